/* Einstein summation. */
#ifndef TSR_OPS_LINALG_EINSUM_H
#define TSR_OPS_LINALG_EINSUM_H

#include "ops/tensor.h"

enum { MAX_EINSUM_OPERANDS = 64 };

/* NumPy's einsum of 1 to MAX_EINSUM_OPERANDS plain tensors, in `dtype` or, for DTYPE_NONE, in the
 * one that they promote to. */
Tensor *tensor_einsum(Context *ctx, const char *pattern, int count, Tensor *const *operands,
                      DType dtype);

#endif
