/* The `@` operator. */
#ifndef TSR_OPS_LINALG_MATMUL_H
#define TSR_OPS_LINALG_MATMUL_H

#include "ops/tensor.h"

/* NumPy's matmul, for every dtype. Either operand may be a batch, as long as its time axis is not
 * one that the product sums over. The bits do not depend on the number of threads. */
Tensor *tensor_matmul(Context *ctx, Tensor *a, Tensor *b);

#endif
