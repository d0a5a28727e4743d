/* Tensors made from a value or a rule. */
#ifndef TSR_OPS_ARRANGE_CREATE_H
#define TSR_OPS_ARRANGE_CREATE_H

#include "ops/tensor.h"

/* A new tensor of the plain tensor `fill`'s dtype, over which `fill` is broadcast. */
Tensor *tensor_full(Context *ctx, int ndim, const int64_t *shape, Tensor *fill);

/* A new tensor of a larger shape, with the plain tensor x at `corner` and zeros around it. */
Tensor *tensor_framed(Context *ctx, Tensor *x, const int64_t *shape, const int64_t *corner);

/* NumPy's arange, to the bit. With DTYPE_NONE it is int64 if all three are integers, and else
 * float64. A zero step, and a length that is not finite, are errors. */
Tensor *tensor_arange(Context *ctx, Scalar start, Scalar stop, Scalar step, DType dtype);

#endif
