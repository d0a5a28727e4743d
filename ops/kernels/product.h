/* Matrix products without BLAS: for bools and integers, and for floats when the product is tiny. */
#ifndef TSR_OPS_KERNELS_PRODUCT_H
#define TSR_OPS_KERNELS_PRODUCT_H

#include "ops/linalg/matrix.h"
#include "ops/simd.h"

/* By dtype, but for the 16-bit floats. */
typedef struct {
    void (*multiply[DTYPE_COUNT])(const Product *product);
    void (*accumulate[DTYPE_COUNT])(void *total, const void *part, int64_t count);
} ProductKernels;

KERNELS_DECLARE(ProductKernels, product_kernels)

#endif
