/* Solvers and decompositions, with NumPy's shapes and dtypes, for a matrix or a stack of them.
 * All but least squares also take a batch whose steps are matrices, and then give batches.
 * They compute in double precision. An error about one matrix of a stack gives its index.
 *
 * Each puts its results, in NumPy's order, in `parts` on success. */
#ifndef TSR_OPS_LINALG_LINALG_H
#define TSR_OPS_LINALG_LINALG_H

#include "ops/tensor.h"

enum { MAX_PARTS = 4 };

typedef struct {
    int count;
    Tensor *items[MAX_PARTS];
} Parts;

void parts_release(Parts *parts);

/* ---- solve.c ---- */

bool linalg_solve(Context *ctx, Tensor *a, Tensor *b, Parts *parts);
bool linalg_inverse(Context *ctx, Tensor *a, Parts *parts);
bool linalg_determinant(Context *ctx, Tensor *a, Parts *parts);
bool linalg_sign_and_log_determinant(Context *ctx, Tensor *a, Parts *parts);

/* The inverse, with infinities in place of an error for a singular matrix. */
bool linalg_inverse_or_infinity(Context *ctx, Tensor *a, Parts *parts);

/* ---- factor.c ---- */

typedef enum { FACTORS_NONE, FACTORS_REDUCED, FACTORS_COMPLETE } Factors;

bool linalg_cholesky(Context *ctx, Tensor *a, bool upper, Parts *parts);

/* FACTORS_NONE gives R alone, or the singular values alone. */
bool linalg_qr(Context *ctx, Tensor *a, Factors factors, Parts *parts);
bool linalg_svd(Context *ctx, Tensor *a, Factors factors, Parts *parts);

/* For two matrices: the solution, the rank and the singular values. Those below `cutoff` times the
 * largest count as zero. A fourth part has the squared residuals, if a is tall and of full rank. */
bool linalg_least_squares(Context *ctx, Tensor *a, Tensor *b, double cutoff, Parts *parts);

/* ---- eigen.c ---- */

/* The first gives real results for a real matrix whose eigenvalues are all real. */
bool linalg_eigen(Context *ctx, Tensor *a, bool vectors, Parts *parts);
bool linalg_eigen_hermitian(Context *ctx, Tensor *a, bool vectors, bool upper, Parts *parts);

#endif
