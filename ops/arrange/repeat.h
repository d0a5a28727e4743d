/* NumPy's repeat. */
#ifndef TSR_OPS_ARRANGE_REPEAT_H
#define TSR_OPS_ARRANGE_REPEAT_H

#include "ops/tensor.h"

/* Each position of a resolved axis, as often as `counts` says: integers, one for all positions or
 * one for each. For the time axis of a batch, one for each is a batch of the same lengths. */
Tensor *tensor_repeat(Context *ctx, Tensor *x, Tensor *counts, int axis);

#endif
