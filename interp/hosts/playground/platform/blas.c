/* Eigen's products, on the one thread. */
#include "ops/linalg/blas.h"

#include "interp/hosts/playground/platform/eigen/eigen.h"

bool blas_load(Context *ctx) {
    (void)ctx;
    return true;
}

pthread_mutex_t *blas_lock(void) {
    return NULL;
}

int blas_workers(const Context *ctx, int64_t tasks, int64_t elements) {
    return parallel_workers(ctx, tasks, elements);
}

bool blas_parallel_run(Context *ctx, int64_t tasks, int64_t elements, Task task, void *job) {
    return parallel_run(ctx, tasks, elements, task, job);
}

static bool lies_in_rows(Matrix matrix, int64_t rows, int64_t columns) {
    return (columns == 1 || matrix.column_step == 1) && (rows == 1 || matrix.row_step >= columns);
}

bool blas_can_read(Matrix matrix, int64_t rows, int64_t columns) {
    return lies_in_rows(matrix, rows, columns) ||
           lies_in_rows(matrix_transposed(matrix), columns, rows);
}

static EigenMatrix by_columns(Matrix matrix, int64_t rows, int64_t columns) {
    return (EigenMatrix){matrix.data, rows, columns, columns == 1 ? rows : matrix.column_step,
                         false};
}

static EigenMatrix as_it_lies(Matrix matrix, int64_t rows, int64_t columns) {
    if (!lies_in_rows(matrix, rows, columns)) return by_columns(matrix, rows, columns);
    return (EigenMatrix){matrix.data, rows, columns, rows == 1 ? columns : matrix.row_step, true};
}

void blas_multiply(DType dtype, const Product *product) {
    Product p = *product;
    EigenType type = {dtype_real_part(dtype) == DTYPE_FLOAT32, dtype_is_complex(dtype)};
    eigen_multiply(type, as_it_lies(p.a, p.rows, p.depth), as_it_lies(p.b, p.depth, p.columns),
                   as_it_lies(p.c, p.rows, p.columns));
}

/* It also writes below the diagonal, which the caller then overwrites. */
void blas_multiply_symmetric(DType dtype, const Product *product) {
    blas_multiply(dtype, product);
}

void blas_eliminate(bool is_complex, Matrix lower, const Product *update) {
    Product p = *update;
    eigen_eliminate(is_complex, by_columns(lower, p.depth, p.depth),
                    by_columns(p.a, p.rows, p.depth), by_columns(p.b, p.depth, p.columns),
                    by_columns(p.c, p.rows, p.columns));
}
