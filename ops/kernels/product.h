/* Matrix products without BLAS: for bools and integers, and for floats when the product is small.
 */
#ifndef TSR_OPS_KERNELS_PRODUCT_H
#define TSR_OPS_KERNELS_PRODUCT_H

#include "ops/base/dtype.h"
#include "ops/base/simd.h"

typedef struct {
    char *data;
    int64_t row_step, column_step; /* In elements. */
} Matrix;

/* c = a @ b, where a is rows by depth and b is depth by columns. c's column_step is 1. */
typedef struct {
    int64_t rows, columns, depth;
    Matrix a, b, c;
} Product;

static inline Matrix matrix_transposed(Matrix matrix) {
    return (Matrix){matrix.data, matrix.column_step, matrix.row_step};
}

static inline Matrix matrix_from(Matrix matrix, int64_t row, int64_t column, int element_size) {
    matrix.data += (row * matrix.row_step + column * matrix.column_step) * element_size;
    return matrix;
}

enum { BLOCK_SIDE = 4, LARGEST_IN_BLOCKS = 2048 };

/* Whether multiply_in_blocks takes a product of this size. It is then no slower than BLAS, whose
 * callers all share one lock on many processors. */
static inline bool suits_blocks(DType dtype, int64_t rows, int64_t columns, int64_t depth) {
    return dtype_is_float(dtype) && rows >= BLOCK_SIDE && columns >= BLOCK_SIDE &&
           (double)rows * (double)columns * (double)depth <= LARGEST_IN_BLOCKS;
}

/* By dtype, but for the 16-bit floats. */
typedef struct {
    void (*multiply[DTYPE_COUNT])(const Product *product);
    void (*accumulate[DTYPE_COUNT])(void *total, const void *part, int64_t count);
    void (*multiply_in_blocks[DTYPE_COUNT])(const Product *product); /* With the same bits. */
} ProductKernels;

KERNELS_DECLARE(ProductKernels, product_kernels)

#endif
