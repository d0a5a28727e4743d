#include "ops/linalg/matrix.h"

#include <string.h>

bool stack_broadcast(Context *ctx, const Tensor *a, const Tensor *b, Shape *stack) {
    Shape left = shape_of(a->ndim - 2, a->shape);
    Shape right = shape_of(b->ndim - 2, b->shape);
    if (shape_broadcast(ctx, &left, &right, stack)) return true;
    return fail(ctx, "cannot broadcast a %s stack of matrices with a %s stack",
                shape_text(left.ndim, left.sizes).text, shape_text(right.ndim, right.sizes).text);
}

/* Works in strips, so that a transposing copy uses each cache line that it touches. */
static inline void copy_strips(Matrix to, Matrix from, int64_t rows, int64_t columns, int size) {
    enum { STRIP = 16 };
    for (int64_t start = 0; start < columns; start += STRIP) {
        int64_t stop = min_int(start + STRIP, columns);
        for (int64_t i = 0; i < rows; i++) {
            for (int64_t j = start; j < stop; j++) {
                memcpy(matrix_from(to, i, j, size).data, matrix_from(from, i, j, size).data, size);
            }
        }
    }
}

void matrix_copy(Matrix to, Matrix from, int64_t rows, int64_t columns, int element_size) {
    if (to.column_step == 1 && from.column_step == 1) {
        for (int64_t i = 0; i < rows; i++) {
            memcpy(matrix_from(to, i, 0, element_size).data,
                   matrix_from(from, i, 0, element_size).data, columns * element_size);
        }
        return;
    }
    switch (element_size) {
    case 4: copy_strips(to, from, rows, columns, 4); break;
    case 8: copy_strips(to, from, rows, columns, 8); break;
    default: copy_strips(to, from, rows, columns, 16); break;
    }
}
