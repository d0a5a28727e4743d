#include "interp/runtime/stack.h"

#include "ops/base/sanitizer.h"

#include <sys/mman.h>
#include <ucontext.h>

#if UNDER_ASAN
#include <sanitizer/common_interface_defs.h>
#else
#define __sanitizer_start_switch_fiber(saved, bottom, size) ((void)(saved), (void)(bottom))
#define __sanitizer_finish_switch_fiber(saved, bottom, size) ((void)(saved), (void)(bottom))
#endif

/* Pages cost nothing until touched. The reserve holds the deepest work that checks no depth of its
 * own: one expression, a kernel's scratch, or printing a value nested to its limit. */
enum { STACK_SIZE = 128 << 20, STACK_RESERVE = 32 << 20, GUARD_SIZE = 64 << 10 };

typedef struct {
    void (*work)(void *job);
    void *job;
} Errand;

/* makecontext passes only ints. */
static _Thread_local Errand errand;

static void run_errand(void) {
    const void *caller_bottom = NULL;
    size_t caller_size = 0;
    __sanitizer_finish_switch_fiber(NULL, &caller_bottom, &caller_size);
    errand.work(errand.job);
    (void)caller_size;
    __sanitizer_start_switch_fiber(NULL, caller_bottom, caller_size);
}

static bool map_stack(Context *ctx, Stack *stack) {
    char *memory = mmap(NULL, STACK_SIZE, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (memory == MAP_FAILED) return fail_memory(ctx, STACK_SIZE);
    mprotect(memory, GUARD_SIZE, PROT_NONE);
    madvise(memory, STACK_SIZE, MADV_NOHUGEPAGE);
    stack->memory = memory;
    stack->floor = (uintptr_t)memory + STACK_RESERVE;
    return true;
}

static void switch_to(const Stack *stack) {
    ucontext_t caller, callee;
    getcontext(&callee);
    callee.uc_stack = (stack_t){.ss_sp = stack->memory, .ss_size = STACK_SIZE};
    callee.uc_link = &caller;
    makecontext(&callee, run_errand, 0);
    void *saved = NULL;
    __sanitizer_start_switch_fiber(&saved, stack->memory, STACK_SIZE);
    swapcontext(&caller, &callee);
    __sanitizer_finish_switch_fiber(saved, NULL, NULL);
}

bool stack_run(Context *ctx, Stack *stack, void (*work)(void *job), void *job) {
    if (stack->in_use) {
        work(job);
        return true;
    }
    if (!stack->memory && !map_stack(ctx, stack)) return false;
    errand = (Errand){work, job};
    stack->in_use = true;
    switch_to(stack);
    stack->in_use = false;
    return true;
}

void stack_free(Stack *stack) {
    if (stack->memory) munmap(stack->memory, STACK_SIZE);
    *stack = (Stack){0};
}
