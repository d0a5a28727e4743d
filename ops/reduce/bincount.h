/* Counting how often each small integer occurs. */
#ifndef TSR_OPS_REDUCE_BINCOUNT_H
#define TSR_OPS_REDUCE_BINCOUNT_H

#include "ops/tensor.h"

/* NumPy's bincount. `weights` may be NULL; with them the result is float64. Both may be batches of
 * the same lengths, which gives a row of counts for each sequence. */
Tensor *tensor_bincount(Context *ctx, Tensor *bins, Tensor *weights, int64_t least_length);

#endif
