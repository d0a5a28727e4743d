/* Matrices in a tensor's memory, and stacks of them: a tensor's last two axes, under all others. */
#ifndef TSR_OPS_LINALG_MATRIX_H
#define TSR_OPS_LINALG_MATRIX_H

#include "ops/kernels/product.h"
#include "ops/tensor.h"

static inline int64_t matrix_rows(const Tensor *x) {
    return x->shape[x->ndim - 2];
}

static inline int64_t matrix_columns(const Tensor *x) {
    return x->shape[x->ndim - 1];
}

/* The shape to which the stacks of a and b broadcast. */
bool stack_broadcast(Context *ctx, const Tensor *a, const Tensor *b, Shape *stack);

/* The matrix of x at a row-major position of `stack`, to which x's own stack broadcasts. */
static inline Matrix stack_matrix(const Tensor *x, const Shape *stack, int64_t position) {
    char *data = x->data;
    for (int axis = x->ndim - 3, outer = stack->ndim - 1; axis >= 0; axis--, outer--) {
        int64_t size = stack->sizes[outer];
        int64_t index = position < size ? position : position % size;
        position = position < size ? 0 : position / size;
        if (x->shape[axis] > 1) data += index * x->strides[axis];
    }
    int shift = __builtin_ctz((unsigned)dtype_size(x->dtype));
    return (Matrix){data, x->strides[x->ndim - 2] >> shift, x->strides[x->ndim - 1] >> shift};
}

/* Copies a matrix of 4-, 8- or 16-byte elements between any two layouts. */
void matrix_copy(Matrix to, Matrix from, int64_t rows, int64_t columns, int element_size);

#endif
