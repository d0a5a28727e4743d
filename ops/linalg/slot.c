/* Describing a routine, and small edits to its slots. */
#include "ops/linalg/routine.h"

#include <string.h>

/* LAPACK counts in 32 bits, and its workspaces hold up to 64 rows or columns. */
enum { LONGEST_SIDE = INT32_MAX / 64 };

static bool check_matrices(Context *ctx, const char *name, const Tensor *a, bool square) {
    if (tensor_is_batch(a) && a->ndim < 3) {
        fail(ctx, "%s needs a batch whose steps are matrices, not shape %s", name,
             tensor_shape_text(a).text);
        return hint(ctx, "to take each sequence as a matrix: [linalg.%s(x) for x in s]", name);
    }
    if (a->ndim < 2) {
        return fail(ctx, "%s needs a matrix or a stack of matrices, not shape %s", name,
                    tensor_shape_text(a).text);
    }
    if (square && matrix_rows(a) != matrix_columns(a)) {
        return fail(ctx, "%s needs a square matrix, not shape %s", name, tensor_shape_text(a).text);
    }
    return true;
}

static bool check_sides(Context *ctx, const char *name, const Tensor *x) {
    if (max_int(matrix_rows(x), matrix_columns(x)) <= LONGEST_SIDE) return true;
    return fail(ctx, "%s takes at most %d rows and columns, not shape %s", name, LONGEST_SIDE,
                tensor_shape_text(x).text);
}

bool routine_begin(Context *ctx, Routine *routine, const char *name, Tensor *a, Tensor *b,
                   bool square) {
    if (!check_matrices(ctx, name, a, square) || !check_sides(ctx, name, a)) return false;
    if (b && !check_sides(ctx, name, b)) return false;
    *routine = (Routine){
        .name = name,
        .a = a,
        .b = b,
        .is_complex = dtype_is_complex(a->dtype) || (b && dtype_is_complex(b->dtype)),
        .m = (lapack_int)matrix_rows(a),
        .n = (lapack_int)matrix_columns(a),
        .slots = {{matrix_rows(a), matrix_columns(a), ELEMENT_OWN}},
        .effort = 1,
        .failure = "made the iteration fail to converge",
    };
    return true;
}

void routine_output(Routine *routine, Output output) {
    routine->outputs[routine->output_count++] = output;
}

void slot_set_identity(const Routine *routine, const Scratch *scratch, int slot) {
    Slot shape = routine->slots[slot];
    Matrix matrix = slot_matrix(routine, scratch, slot);
    int size = element_size(routine);
    memset(matrix.data, 0, shape.rows * shape.columns * size);
    for (int64_t i = 0; i < min_int(shape.rows, shape.columns); i++) {
        memcpy(matrix_from(matrix, i, i, size).data, &(double){1}, sizeof(double));
    }
}

void slot_keep_triangle(const Routine *routine, const Scratch *scratch, int slot, char triangle) {
    Slot shape = routine->slots[slot];
    Matrix matrix = slot_matrix(routine, scratch, slot);
    int size = element_size(routine);
    for (int64_t j = 0; j < shape.columns; j++) {
        int64_t start = triangle == 'U' ? min_int(j + 1, shape.rows) : 0;
        int64_t stop = triangle == 'U' ? shape.rows : min_int(j, shape.rows);
        memset(matrix_from(matrix, start, j, size).data, 0, (stop - start) * size);
    }
}

void parts_release(Parts *parts) {
    while (parts->count > 0) tensor_release(parts->items[--parts->count]);
}
