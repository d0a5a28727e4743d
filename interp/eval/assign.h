/* What `=` and `+=` share. */
#ifndef TSR_INTERP_EVAL_ASSIGN_H
#define TSR_INTERP_EVAL_ASSIGN_H

#include "interp/eval/place.h"

/* Makes a change to a located place for a statement whose children are the target and the value. */
Value finish_write(const Node *statement, Frame *frame, const Place *place, const Change *change);

#endif
