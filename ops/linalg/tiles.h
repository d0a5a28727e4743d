/* Running a stack of matrix products as fixed tiles on the context's threads. */
#ifndef TSR_OPS_LINALG_TILES_H
#define TSR_OPS_LINALG_TILES_H

#include "ops/linalg/matrix.h"

/* Fills the contiguous `result` with a @ b. All three have one dtype, which is no 16-bit float, and
 * no size of zero. a and b have two or more axes, and their stacks broadcast to `stack`. */
bool multiply_in_tiles(Context *ctx, Tensor *result, Tensor *a, Tensor *b, const Shape *stack);

/* The short way to the same bits, for a product that is not empty and needs no cut or copy. */
bool is_one_tile(DType dtype, const Product *product);
bool multiply_one_tile(Context *ctx, DType dtype, const Product *product);

#endif
