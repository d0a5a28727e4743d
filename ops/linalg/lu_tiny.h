/* LAPACK's getrf and getrs for tiny real matrices, in column-major order. OpenBLAS takes a global
 * lock in each call, which for a stack of such matrices costs more than the work. */
#ifndef TSR_OPS_LINALG_LU_TINY_H
#define TSR_OPS_LINALG_LU_TINY_H

#include "ops/linalg/lapack.h"

#include <math.h>

enum { TINY_ORDER = 6 };

static inline void swap_doubles(double *a, double *b) {
    double held = *a;
    *a = *b;
    *b = held;
}

/* Rows count from 1, in `pivots` and in the result: the first zero pivot, or else 0. An element
 * loses its products in one subtraction, which more often leaves a singular matrix a true zero. */
static inline lapack_int tiny_factor(int64_t n, double *a, lapack_int *pivots) {
    lapack_int status = 0;
    for (int64_t k = 0; k < n; k++) {
        double *column = a + k * n;
        int64_t best = k;
        for (int64_t i = 0; i < n; i++) {
            double products = 0;
            for (int64_t j = 0; j < min_int(i, k); j++) products += a[j * n + i] * column[j];
            column[i] -= products;
            if (i > k && fabs(column[i]) > fabs(column[best])) best = i;
        }
        pivots[k] = (lapack_int)best + 1;
        for (int64_t j = 0; j < n; j++) swap_doubles(&a[j * n + k], &a[j * n + best]);
        if (column[k] == 0 && !status) status = (lapack_int)k + 1;
        for (int64_t i = k + 1; i < n && column[k] != 0; i++) column[i] /= column[k];
    }
    return status;
}

/* Replaces one right-hand side by its solution. */
static inline void tiny_solve(int64_t n, const double *lu, const lapack_int *pivots, double *x) {
    for (int64_t k = 0; k < n; k++) swap_doubles(&x[k], &x[pivots[k] - 1]);
    for (int64_t k = 0; k < n; k++) {
        for (int64_t i = k + 1; i < n; i++) x[i] -= lu[k * n + i] * x[k];
    }
    for (int64_t k = n - 1; k >= 0; k--) {
        x[k] /= lu[k * n + k];
        for (int64_t i = 0; i < k; i++) x[i] -= lu[k * n + i] * x[k];
    }
}

#endif
