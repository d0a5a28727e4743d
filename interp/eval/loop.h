/* Going on with a `for` that has begun. */
#ifndef TSR_INTERP_EVAL_LOOP_H
#define TSR_INTERP_EVAL_LOOP_H

#include "interp/nodes/heat.h"

/* Runs the rounds that are left, and then the loop's `else`. */
Value run_rounds(const Node *node, Frame *frame, Rounds *rounds);

#endif
