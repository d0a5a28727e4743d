#include "ops/linalg/matrix.h"

#include "ops/kernels/move.h"

bool stack_broadcast(Context *ctx, const Tensor *a, const Tensor *b, Shape *stack) {
    Shape left = shape_of(a->ndim - 2, a->shape);
    Shape right = shape_of(b->ndim - 2, b->shape);
    if (shape_broadcast(ctx, &left, &right, stack)) return true;
    return fail(ctx, "cannot broadcast a %s stack of matrices with a %s stack",
                shape_text(left.ndim, left.sizes).text, shape_text(right.ndim, right.sizes).text);
}

void matrix_copy(Matrix to, Matrix from, int64_t rows, int64_t columns, int element_size) {
    CopyAxis down = {rows, to.row_step * element_size, from.row_step * element_size};
    CopyAxis across = {columns, to.column_step * element_size, from.column_step * element_size};
    bool is_by_rows = to.column_step == 1 || to.row_step != 1;
    move_kernels()->copy(element_size, to.data, from.data, is_by_rows ? &down : &across,
                         is_by_rows ? &across : &down);
}
