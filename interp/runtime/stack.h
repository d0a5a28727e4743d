/* The large stack that programs run on: call depth and nesting multiply, far past a thread's 8 MB.
 */
#ifndef TSR_INTERP_RUNTIME_STACK_H
#define TSR_INTERP_RUNTIME_STACK_H

#include "ops/base/context.h"

/* Starts as {0}. */
typedef struct {
    char *memory;
    uintptr_t floor; /* Below this, only what one call may need is left. */
    bool in_use;
} Stack;

/* Runs `work` on the stack, or directly if the caller is on it already. */
bool stack_run(Context *ctx, Stack *stack, void (*work)(void *job), void *job);
void stack_free(Stack *stack);

static inline bool stack_is_low(const Stack *stack) {
    return (uintptr_t)__builtin_frame_address(0) < stack->floor;
}

#endif
