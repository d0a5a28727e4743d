/* WebAssembly has two stacks. C's arrays and structures are on one in memory, which build.mk makes
 * large. The calls themselves are on the browser's, which a program can neither see nor enlarge,
 * and whose overflow ends the interpreter. The two grow together, so the first is given a floor
 * that comes before the end of the second. */
#include "interp/runtime/stack.h"

/* In a worker of Chromium's, each form of recursion that was tried got past 400 kB, and most
 * failed before 800 kB. */
enum { BUDGET = 320000 };

bool stack_run(Context *ctx, Stack *stack, void (*work)(void *job), void *job) {
    (void)ctx;
    bool was_in_use = stack->in_use;
    if (!was_in_use) stack->floor = (uintptr_t)__builtin_frame_address(0) - BUDGET;
    stack->in_use = true;
    work(job);
    stack->in_use = was_in_use;
    return true;
}

void stack_free(Stack *stack) {
    *stack = (Stack){0};
}
