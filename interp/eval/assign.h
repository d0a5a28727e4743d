/* What `=` and `+=` share. */
#ifndef TSR_INTERP_EVAL_ASSIGN_H
#define TSR_INTERP_EVAL_ASSIGN_H

#include "interp/eval/place.h"

/* Makes a change to a located place for a statement whose children are the target and the value. */
Value finish_write(const Node *statement, Frame *frame, const Place *place, const Change *change);

/* For `xs = append(xs, v)`, `xs = xs[:-1]` and `s = s + t`: the function of a node with the same
 * two children that has the assignment as its `plain_form`. NULL for any other. */
Run resizing_run(const Node *assignment);

#endif
