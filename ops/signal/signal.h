/* The loops under interp, histogram, convolve and correlate. They take real tensors. */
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

/* For each element, the int64 number of its bin between one or more rising edges, counted from 1.
 * The last bin holds both its edges. Below all edges it is 0, and above them or for NaN their
 * count. */
Tensor *tensor_find_bins(Context *ctx, Tensor *x, Tensor *edges);

/* How many elements fall in each of those bins, in one pass that lists none. */
Tensor *tensor_count_bins(Context *ctx, Tensor *x, Tensor *edges);

#endif
