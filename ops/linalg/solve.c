/* What comes of an LU factorisation: solutions, inverses and determinants. */
#include "ops/linalg/lu.h"
#include "ops/view.h"

#include <math.h>

static bool begin_lu(Context *ctx, Routine *routine, const char *name, Tensor *a, Tensor *b) {
    if (!routine_begin(ctx, routine, name, a, b, true)) return false;
    routine->index_work = routine->n;
    routine->uses_threads = true;
    routine->failure = "is singular";
    return true;
}

/* ---- Solutions ---- */

static lapack_int solve(const Routine *routine, Scratch *scratch) {
    lapack_int status = lu_factor(routine, scratch);
    return status ? status : lu_solve(routine, scratch);
}

static bool check_sides(Context *ctx, const Tensor *a, const Tensor *b) {
    if (b->ndim > 0 && b->shape[b->ndim == 1 ? 0 : b->ndim - 2] == matrix_rows(a)) return true;
    fail(ctx, "solve: a has shape %s, so b needs %lld rows, but it has shape %s",
         tensor_shape_text(a).text, (long long)matrix_rows(a), tensor_shape_text(b).text);
    bool holds_vectors = b->ndim > 1 && matrix_columns(b) == matrix_rows(a);
    return holds_vectors &&
           hint(ctx, "for a stack of vectors: linalg.solve(a, b[..., None])[..., 0]");
}

/* A stack in b must not meet the time axis of a batch. */
static bool check_steps(Context *ctx, const Tensor *a, const Tensor *b) {
    if (!b->offsets && (!a->offsets || b->ndim < a->ndim)) return true;
    if (a->offsets && b->offsets && a->ndim == b->ndim)
        return offsets_check_same(ctx, a->offsets, b->offsets);
    fail(ctx, "solve: the steps of shapes %s and %s do not pair up", tensor_shape_text(a).text,
         tensor_shape_text(b).text);
    return a->offsets && b->offsets && b->ndim == a->ndim - 1 &&
           hint(ctx, "for steps that are vectors: linalg.solve(a, b[..., None])[..., 0]");
}

bool linalg_solve(Context *ctx, Tensor *a, Tensor *b, Parts *parts) {
    Routine routine;
    if (!begin_lu(ctx, &routine, "solve", a, NULL)) {
        return a->ndim == 2 && !a->offsets &&
               hint(ctx, "linalg.lstsq(a, b) finds the best fit for any shape");
    }
    if (!check_steps(ctx, a, b) || !check_sides(ctx, a, b)) return false;
    SCOPED_TENSOR sides = b->ndim == 1 ? tensor_insert_axis(ctx, b, 1) : tensor_retain(b);
    if (!sides || !begin_lu(ctx, &routine, "solve", a, sides)) return false;
    routine.slots[1] = (Slot){routine.n, matrix_columns(sides), ELEMENT_OWN};
    routine_output(&routine, (Output){1, b->ndim == 1 ? 1 : 2, routine.n, matrix_columns(sides)});
    routine.call = solve;
    routine.hint = "linalg.lstsq(a, b) finds the best fit";
    return routine_run(ctx, &routine, parts);
}

/* ---- Inverses ---- */

static lapack_int invert(const Routine *routine, Scratch *scratch) {
    slot_set_identity(routine, scratch, 1);
    return solve(routine, scratch);
}

static lapack_int invert_or_overflow(const Routine *routine, Scratch *scratch) {
    lapack_int status = invert(routine, scratch);
    if (status <= 0) return status;
    double *values = scratch->slots[1];
    int64_t count = (int64_t)routine->n * routine->n * (routine->is_complex ? 2 : 1);
    for (int64_t i = 0; i < count; i++) values[i] = INFINITY;
    return 0;
}

static bool run_inverse(Context *ctx, const char *name, Tensor *a, bool strict, Parts *parts) {
    Routine routine;
    if (!begin_lu(ctx, &routine, name, a, NULL)) {
        return strict && a->ndim >= 2 && !a->offsets && hint(ctx, "linalg.pinv(a) takes any shape");
    }
    routine.slots[1] = routine.slots[0];
    routine_output(&routine, (Output){1, 2, routine.n, routine.n});
    routine.call = strict ? invert : invert_or_overflow;
    routine.effort = 3;
    routine.hint = "linalg.pinv(a) gives the pseudo-inverse";
    return routine_run(ctx, &routine, parts);
}

bool linalg_inverse(Context *ctx, Tensor *a, Parts *parts) {
    return run_inverse(ctx, "inv", a, true, parts);
}

bool linalg_inverse_or_infinity(Context *ctx, Tensor *a, Parts *parts) {
    return run_inverse(ctx, "cond", a, false, parts);
}

/* ---- Determinants ---- */

enum { SLOT_DETERMINANT = 1, SLOT_SIGN, SLOT_LOGARITHM };

static lapack_int factor_even_if_singular(const Routine *routine, Scratch *scratch) {
    return (lapack_int)min_int(lu_factor(routine, scratch), 0);
}

/* Moves z's binary exponent into *exponent, so that long products do not overflow on the way. */
static double complex split_exponent(double complex z, int *exponent) {
    double larger = fmax(fabs(creal(z)), fabs(cimag(z)));
    if (larger == 0 || !isfinite(larger) || (larger > 0x1p-200 && larger < 0x1p200)) return z;
    int shift = ilogb(larger);
    *exponent += shift;
    return __builtin_complex(ldexp(creal(z), -shift), ldexp(cimag(z), -shift));
}

static void store_number(const Routine *routine, void *slot, double real, double imaginary) {
    ((double *)slot)[0] = real;
    if (routine->is_complex) ((double *)slot)[1] = imaginary;
}

static void multiply_diagonal(const Routine *routine, Scratch *scratch) {
    const lapack_int *pivots = scratch->index.items;
    double complex product = 1;
    int exponent = 0;
    for (int64_t i = 0; i < routine->n; i++) {
        int64_t at = i * (routine->n + 1);
        double complex pivot = routine->is_complex ? ((double complex *)scratch->slots[0])[at]
                                                   : ((double *)scratch->slots[0])[at];
        pivot = split_exponent(pivots[i] == i + 1 ? pivot : -pivot, &exponent);
        product = routine->is_complex ? product * pivot : creal(product) * creal(pivot);
        product = split_exponent(product, &exponent);
    }
    if (product == 0) product = 0; /* Drops the sign of a zero. */
    double size = cabs(product);
    double complex sign = size == 0     ? 0
                          : isinf(size) ? copysign(1, creal(product))
                                        : product / size;
    store_number(routine, scratch->slots[SLOT_DETERMINANT], ldexp(creal(product), exponent),
                 ldexp(cimag(product), exponent));
    store_number(routine, scratch->slots[SLOT_SIGN], creal(sign), cimag(sign));
    *(double *)scratch->slots[SLOT_LOGARITHM] = log(size) + exponent * M_LN2;
}

static bool begin_determinant(Context *ctx, Routine *routine, const char *name, Tensor *a) {
    if (!begin_lu(ctx, routine, name, a, NULL)) return false;
    routine->slots[SLOT_DETERMINANT] = routine->slots[SLOT_SIGN] = (Slot){1, 1, ELEMENT_OWN};
    routine->slots[SLOT_LOGARITHM] = (Slot){1, 1, ELEMENT_REAL};
    routine->call = factor_even_if_singular;
    routine->finish = multiply_diagonal;
    return true;
}

bool linalg_determinant(Context *ctx, Tensor *a, Parts *parts) {
    Routine routine;
    if (!begin_determinant(ctx, &routine, "det", a)) return false;
    routine_output(&routine, (Output){.slot = SLOT_DETERMINANT});
    return routine_run(ctx, &routine, parts);
}

bool linalg_sign_and_log_determinant(Context *ctx, Tensor *a, Parts *parts) {
    Routine routine;
    if (!begin_determinant(ctx, &routine, "slogdet", a)) return false;
    routine_output(&routine, (Output){.slot = SLOT_SIGN});
    routine_output(&routine, (Output){.slot = SLOT_LOGARITHM});
    return routine_run(ctx, &routine, parts);
}
