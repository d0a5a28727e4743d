/* OpenBLAS, loaded on first use and kept to one thread: its own threads would fight tsr's, and
 * would make the bits depend on their number. */
#ifndef TSR_OPS_LINALG_BLAS_H
#define TSR_OPS_LINALG_BLAS_H

#include "ops/base/lock.h"
#include "ops/base/parallel.h"
#include "ops/linalg/matrix.h"

/* Comes before all below that call it. Also fails if there is no room for its buffer. */
bool blas_load(Context *ctx);

/* tsr holds OpenBLAS to one thread, and calls it from its own. This restores the former number
 * until the next blas_load, for a host that uses the same library. No interpreter may be running.
 */
void blas_give_back(void);

/* To be held around any work with BLAS or LAPACK. It is NULL unless OpenBLAS was built without
 * threads, when it gives wrong results to two callers at once. */
pthread_mutex_t *blas_lock(void);

/* Whether BLAS can read a matrix of this size where it lies. */
bool blas_can_read(Matrix matrix, int64_t rows, int64_t columns);

/* For the 32- and 64-bit floats and complex numbers, on any thread, with no size of zero. */
void blas_multiply(DType dtype, const Product *product);

/* The same where b is the transpose of a. Writes only c's diagonal and what is above it. */
void blas_multiply_symmetric(DType dtype, const Product *product);

/* One step of a blocked LU on column-major float64 or complex128 matrices: solves b in place
 * against the unit lower triangle `lower`, then subtracts a @ b from c. */
void blas_eliminate(bool is_complex, Matrix lower, const Product *update);

/* parallel_workers and parallel_run, for tasks that call BLAS or LAPACK. */
int blas_workers(const Context *ctx, int64_t tasks, int64_t elements);
bool blas_parallel_run(Context *ctx, int64_t tasks, int64_t elements, Task task, void *job);

#endif
