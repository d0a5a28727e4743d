/* The loops under interp, convolve and correlate. They take real tensors. */
#ifndef TSR_OPS_SIGNAL_SIGNAL_H
#define TSR_OPS_SIGNAL_SIGNAL_H

#include "ops/tensor.h"

/* For two vectors, the `count` sums of signal[shift + i + k] * taps[k] over those k at which both
 * have an element, in their promoted dtype. */
Tensor *tensor_correlate(Context *ctx, Tensor *signal, Tensor *taps, int64_t shift, int64_t count);

/* The float64 heights at x of the broken line through the points (xp, fp), with `left` and `right`
 * beyond its ends. x may be a batch. Fails unless xp and fp are vectors of one length, and xp never
 * decreases. */
Tensor *tensor_interpolate(Context *ctx, Tensor *x, Tensor *xp, Tensor *fp, double left,
                           double right);

#endif
