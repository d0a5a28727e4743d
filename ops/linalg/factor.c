/* The Cholesky, QR and singular value decompositions, and least squares. */
#include "ops/linalg/routine.h"

#include <string.h>

/* ---- Cholesky ---- */

static lapack_int cholesky(const Routine *routine, Scratch *scratch) {
    return LAPACK_EITHER(routine->is_complex, dpotrf, zpotrf, routine->triangle, routine->n,
                         scratch->slots[0], leading(routine->n));
}

bool linalg_cholesky(Context *ctx, Tensor *a, bool upper, Parts *parts) {
    Routine routine;
    if (!routine_begin(ctx, &routine, "cholesky", a, NULL, true)) return false;
    routine_output(&routine, (Output){0, 2, routine.n, routine.n});
    routine.triangle = upper ? 'U' : 'L';
    routine.call = cholesky;
    routine.needs_finite = true;
    routine.effort = 0.5;
    routine.failure = "is not positive definite";
    routine.hint = "linalg.eigvalsh(a) shows its eigenvalues, which must all be above 0";
    return routine_run(ctx, &routine, parts);
}

/* ---- QR ---- */

enum { QR_R, QR_Q, QR_SCALES };

static lapack_int qr(const Routine *routine, Scratch *scratch) {
    lapack_int m = routine->m, k = (lapack_int)min_int(m, routine->n);
    lapack_int width = (lapack_int)routine->slots[QR_Q].columns;
    void *r = scratch->slots[QR_R], *q = scratch->slots[QR_Q], *scales = scratch->slots[QR_SCALES];
    Workspace work = scratch->own;
    LAPACK_EITHER(routine->is_complex, dgeqrf, zgeqrf, m, routine->n, r, leading(m), scales,
                  work.items, work.size);
    if (width > 0) {
        memcpy(q, r, (size_t)m * k * element_size(routine));
        LAPACK_EITHER(routine->is_complex, dorgqr, zungqr, m, width, k, q, leading(m), scales,
                      work.items, work.size);
    }
    slot_keep_triangle(routine, scratch, QR_R, 'U');
    return 0;
}

bool linalg_qr(Context *ctx, Tensor *a, Factors factors, Parts *parts) {
    Routine routine;
    if (!routine_begin(ctx, &routine, "qr", a, NULL, false)) return false;
    int64_t k = min_int(routine.m, routine.n), inner = factors == FACTORS_COMPLETE ? routine.m : k;
    routine.slots[QR_SCALES] = (Slot){k, 1, ELEMENT_OWN};
    if (factors != FACTORS_NONE) {
        routine.slots[QR_Q] = (Slot){routine.m, inner, ELEMENT_OWN};
        routine_output(&routine, (Output){QR_Q, 2, routine.m, inner});
    }
    routine_output(&routine, (Output){QR_R, 2, inner, routine.n});
    routine.own_work = 64 * max_int(inner, routine.n);
    routine.call = qr;
    routine.effort = 8 * (double)max_int(inner, 1) / (double)max_int(k, 1);
    return routine_run(ctx, &routine, parts);
}

/* ---- Singular values ---- */

enum { SVD_VALUES = 1, SVD_LEFT, SVD_RIGHT };

static lapack_int svd(const Routine *routine, Scratch *scratch) {
    lapack_int m = routine->m, n = routine->n, right_rows = leading(routine->slots[SVD_RIGHT].rows);
    void **slots = scratch->slots;
    Workspace work = scratch->own;
    if (routine->is_complex) {
        return LAPACK(zgesdd, routine->mode, m, n, slots[0], leading(m), slots[SVD_VALUES],
                      slots[SVD_LEFT], leading(m), slots[SVD_RIGHT], right_rows, work.items,
                      work.size, scratch->real.items, scratch->index.items);
    }
    return LAPACK(dgesdd, routine->mode, m, n, slots[0], leading(m), slots[SVD_VALUES],
                  slots[SVD_LEFT], leading(m), slots[SVD_RIGHT], right_rows, work.items, work.size,
                  scratch->index.items);
}

/* LAPACK leaves the factors of an empty matrix unwritten. */
static void complete_empty_svd(const Routine *routine, Scratch *scratch) {
    slot_set_identity(routine, scratch, SVD_LEFT);
    slot_set_identity(routine, scratch, SVD_RIGHT);
}

bool linalg_svd(Context *ctx, Tensor *a, Factors factors, Parts *parts) {
    Routine routine;
    if (!routine_begin(ctx, &routine, "svd", a, NULL, false)) return false;
    int64_t m = routine.m, n = routine.n, k = min_int(m, n), longer = max_int(m, n);
    bool vectors = factors != FACTORS_NONE, complete = factors == FACTORS_COMPLETE;
    routine.slots[SVD_VALUES] = (Slot){k, 1, ELEMENT_REAL};
    if (vectors) {
        routine.slots[SVD_LEFT] = (Slot){m, complete ? m : k, ELEMENT_OWN};
        routine.slots[SVD_RIGHT] = (Slot){complete ? n : k, n, ELEMENT_OWN};
        routine_output(&routine, (Output){SVD_LEFT, 2, m, complete ? m : k});
    }
    routine_output(&routine, (Output){SVD_VALUES, 1, k, 1});
    if (vectors) routine_output(&routine, (Output){SVD_RIGHT, 2, complete ? n : k, n});
    routine.mode = complete ? 'A' : vectors ? 'S' : 'N';
    routine.index_work = 8 * k;
    if (routine.is_complex) {
        routine.real_work = vectors ? k * max_int(5 * k + 7, 2 * (longer + k) + 1) : 7 * k;
    }
    routine.call = svd;
    routine.finish = k == 0 ? complete_empty_svd : NULL;
    routine.asks_for_work = routine.needs_finite = true;
    routine.effort = 20 + (complete ? 4 * (double)longer / (double)max_int(k, 1) : 0);
    if (routine_run(ctx, &routine, parts)) return true;
    bool too_large = complete && ctx->error.kind == ERROR_MEMORY;
    return too_large && hint(ctx, "full_matrices=False keeps the factors no larger than a");
}

/* ---- Least squares ---- */

enum { FIT_SIDES = 1, FIT_VALUES, FIT_RANK, FIT_RESIDUALS };

static lapack_int least_squares(const Routine *routine, Scratch *scratch) {
    lapack_int m = routine->m, n = routine->n, rows = leading(max_int(m, n));
    lapack_int count = (lapack_int)routine->slots[FIT_SIDES].columns, rank = 0, status = 0;
    void **slots = scratch->slots;
    Workspace work = scratch->own;
    if (routine->is_complex) {
        status = LAPACK(zgelsd, m, n, count, slots[0], leading(m), slots[FIT_SIDES], rows,
                        slots[FIT_VALUES], routine->cutoff, &rank, work.items, work.size,
                        scratch->real.items, scratch->index.items);
    } else {
        status = LAPACK(dgelsd, m, n, count, slots[0], leading(m), slots[FIT_SIDES], rows,
                        slots[FIT_VALUES], routine->cutoff, &rank, work.items, work.size,
                        scratch->index.items);
    }
    if (slots[FIT_RANK]) *(lapack_int *)slots[FIT_RANK] = rank;
    return status;
}

/* LAPACK leaves what it could not fit below each solution, and no solution without equations. */
static void sum_residuals(const Routine *routine, Scratch *scratch) {
    Slot sides = routine->slots[FIT_SIDES];
    int64_t parts = routine->is_complex ? 2 : 1;
    double *column = scratch->slots[FIT_SIDES], *residuals = scratch->slots[FIT_RESIDUALS];
    for (int64_t j = 0; j < sides.columns; j++, column += sides.rows * parts) {
        if (routine->m == 0) memset(column, 0, sides.rows * parts * sizeof *column);
        double sum = 0;
        for (int64_t i = routine->n * parts; i < sides.rows * parts; i++)
            sum += column[i] * column[i];
        residuals[j] = sum;
    }
}

/* LAPACK wants at least one right-hand side. */
static lapack_int least_squares_of_any_count(const Routine *routine, Scratch *scratch) {
    if (scratch->slots[FIT_SIDES] && matrix_columns(routine->b) == 0) {
        slot_set_identity(routine, scratch, FIT_SIDES);
    }
    return least_squares(routine, scratch);
}

bool linalg_least_squares(Context *ctx, Tensor *a, Tensor *b, double cutoff, Parts *parts) {
    if (a->ndim != 2 || b->ndim != 2 || a->shape[0] != b->shape[0]) {
        return fail(ctx, "lstsq needs two matrices with equally many rows, not shapes %s and %s",
                    tensor_shape_text(a).text, tensor_shape_text(b).text);
    }
    Routine routine;
    if (!routine_begin(ctx, &routine, "lstsq", a, b, false)) return false;
    int64_t k = min_int(routine.m, routine.n), count = b->shape[1], room = max_int(count, 1);
    routine.slots[FIT_SIDES] = (Slot){max_int(routine.m, routine.n), room, ELEMENT_OWN};
    routine.slots[FIT_VALUES] = (Slot){k, 1, ELEMENT_REAL};
    routine.slots[FIT_RANK] = (Slot){1, 1, ELEMENT_INDEX};
    routine.slots[FIT_RESIDUALS] = (Slot){room, 1, ELEMENT_REAL};
    routine_output(&routine, (Output){FIT_SIDES, 2, routine.n, count});
    routine_output(&routine, (Output){.slot = FIT_RANK});
    routine_output(&routine, (Output){FIT_VALUES, 1, k, 1});
    routine_output(&routine, (Output){FIT_RESIDUALS, 1, count, 1});
    routine.cutoff = cutoff;
    routine.call = least_squares_of_any_count;
    routine.finish = sum_residuals;
    routine.asks_for_work = routine.needs_finite = true;
    routine.effort = 15;
    return routine_run(ctx, &routine, parts);
}
