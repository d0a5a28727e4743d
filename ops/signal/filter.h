/* The loop under lfilter. */
#ifndef TSR_OPS_SIGNAL_FILTER_H
#define TSR_OPS_SIGNAL_FILTER_H

#include "ops/tensor.h"

/* Runs the filter b / a along an axis of x. For a batch it is 0, and means time. All four have
 * one dtype, float64 or complex128. b is a vector of order + 1 coefficients, and a is another that
 * starts with 1, or just [1].
 *
 * *state, which the caller owns, has x's shape with the order in place of that axis. It holds the
 * delays to start from, and is replaced by those at the end. */
Tensor *tensor_filter(Context *ctx, Tensor *b, Tensor *a, Tensor *x, int axis, Tensor **state);

#endif
