/* Assigning to several targets at once, all of them or none. */
#ifndef TSR_INTERP_EVAL_UNPACK_H
#define TSR_INTERP_EVAL_UNPACK_H

#include "interp/eval/closure.h"

/* Gives each target the value, which it consumes. A target may be a pattern such as `a, *b`. */
bool assign_to_all(Node *const *targets, uint32_t count, Frame *frame, Value value);

/* The same for the one target of a loop. */
ALWAYS_INLINE bool bind_names(const Node *target, Frame *frame, Value value) {
    if (target->ast->kind != AST_NAME || failed(value))
        return assign_to_all((Node *const *)&target, 1, frame, value);
    cell_set(variable_cell(target, frame), value);
    return true;
}

#endif
