/* LAPACKE's column-major routines, loaded on first use. */
#ifndef TSR_OPS_LINALG_LAPACK_H
#define TSR_OPS_LINALG_LAPACK_H

#include "ops/base/context.h"

#include <complex.h>
#include <lapacke.h>

/* Each real routine with its complex twin. */
#define LAPACK_ROUTINES(X)                                                                         \
    X(dgetrf, zgetrf)                                                                              \
    X(dgetrs, zgetrs)                                                                              \
    X(dlaswp, zlaswp)                                                                              \
    X(dpotrf, zpotrf)                                                                              \
    X(dgeqrf, zgeqrf)                                                                              \
    X(dorgqr, zungqr)                                                                              \
    X(dgesdd, zgesdd)                                                                              \
    X(dgelsd, zgelsd)                                                                              \
    X(dgeev, zgeev)                                                                                \
    X(dsyevd, zheevd)

typedef struct {
#define X(real, twin)                                                                              \
    __typeof__(LAPACKE_##real##_work) *real;                                                       \
    __typeof__(LAPACKE_##twin##_work) *twin;
    LAPACK_ROUTINES(X)
#undef X
} Lapack;

extern Lapack lapack;

/* Also loads BLAS. */
bool lapack_load(Context *ctx);

#define LAPACK(routine, ...) lapack.routine(LAPACK_COL_MAJOR, __VA_ARGS__)

/* For twins that take the same arguments. */
#define LAPACK_EITHER(is_complex, real, twin, ...)                                                 \
    ((is_complex) ? LAPACK(twin, __VA_ARGS__) : LAPACK(real, __VA_ARGS__))

#endif
