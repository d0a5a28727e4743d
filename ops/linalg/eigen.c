/* Eigenvalues and eigenvectors. */
#include "ops/fused/formula.h"
#include "ops/linalg/routine.h"

enum { VALUES = 1, VECTORS, REAL_PARTS, IMAGINARY_PARTS, PACKED_VECTORS };

/* ---- Symmetric and Hermitian matrices ---- */

static lapack_int hermitian(const Routine *routine, Scratch *scratch) {
    lapack_int n = routine->n;
    Workspace own = scratch->own, real = scratch->real, index = scratch->index;
    void *a = scratch->slots[0], *values = scratch->slots[VALUES];
    if (routine->is_complex) {
        return LAPACK(zheevd, routine->mode, routine->triangle, n, a, leading(n), values, own.items,
                      own.size, real.items, real.size, index.items, index.size);
    }
    return LAPACK(dsyevd, routine->mode, routine->triangle, n, a, leading(n), values, own.items,
                  own.size, index.items, index.size);
}

static bool begin_eigen(Context *ctx, Routine *routine, const char *name, Tensor *a, bool vectors) {
    if (!routine_begin(ctx, routine, name, a, NULL, true)) return false;
    routine_output(routine, (Output){VALUES, 1, routine->n, 1});
    routine->mode = vectors ? 'V' : 'N';
    routine->asks_for_work = routine->needs_finite = true;
    return true;
}

bool linalg_eigen_hermitian(Context *ctx, Tensor *a, bool vectors, bool upper, Parts *parts) {
    Routine routine;
    if (!begin_eigen(ctx, &routine, vectors ? "eigh" : "eigvalsh", a, vectors)) return false;
    routine.slots[VALUES] = (Slot){routine.n, 1, ELEMENT_REAL};
    if (vectors) routine_output(&routine, (Output){0, 2, routine.n, routine.n});
    routine.triangle = upper ? 'U' : 'L';
    routine.call = hermitian;
    routine.effort = 10;
    return routine_run(ctx, &routine, parts);
}

/* ---- Any square matrix ---- */

static lapack_int general(const Routine *routine, Scratch *scratch) {
    lapack_int n = routine->n;
    void **slots = scratch->slots;
    Workspace own = scratch->own;
    if (routine->is_complex) {
        return LAPACK(zgeev, 'N', routine->mode, n, slots[0], leading(n), slots[VALUES], NULL, 1,
                      slots[VECTORS], leading(n), own.items, own.size, scratch->real.items);
    }
    return LAPACK(dgeev, 'N', routine->mode, n, slots[0], leading(n), slots[REAL_PARTS],
                  slots[IMAGINARY_PARTS], NULL, 1, slots[PACKED_VECTORS], leading(n), own.items,
                  own.size);
}

/* For a real matrix, LAPACK gives a conjugate pair of vectors as its real and imaginary parts. */
static void unpack_pairs(const Routine *routine, Scratch *scratch) {
    int64_t n = routine->n;
    const double *real = scratch->slots[REAL_PARTS], *imaginary = scratch->slots[IMAGINARY_PARTS];
    double complex *values = scratch->slots[VALUES], *vector = scratch->slots[VECTORS];
    for (int64_t j = 0; j < n; j++) values[j] = __builtin_complex(real[j], imaginary[j]);
    if (routine->mode == 'N') return;
    const double *packed = scratch->slots[PACKED_VECTORS];
    for (int64_t j = 0; j < n; j++, vector += n, packed += n) {
        for (int64_t i = 0; i < n; i++) {
            vector[i] = imaginary[j] < 0
                            ? conj(vector[i - n])
                            : __builtin_complex(packed[i], imaginary[j] > 0 ? packed[i + n] : 0);
        }
    }
}

static bool all_real(const Tensor *values) {
    for (int64_t i = 0; i < values->size; i++) {
        if (tensor_get(values, i).imaginary != 0) return false;
    }
    return true;
}

static bool keep_real_parts(Context *ctx, Parts *parts) {
    for (int i = 0; i < parts->count; i++) {
        SCOPED_TENSOR whole = parts->items[i];
        parts->items[i] = formula_store(ctx, formula_unary(ctx, OP_REAL, formula_of(ctx, whole)));
        if (parts->items[i]) continue;
        parts_release(parts);
        return false;
    }
    return true;
}

bool linalg_eigen(Context *ctx, Tensor *a, bool vectors, Parts *parts) {
    Routine routine;
    if (!begin_eigen(ctx, &routine, vectors ? "eig" : "eigvals", a, vectors)) return false;
    int64_t n = routine.n, width = vectors ? n : 0;
    routine.slots[VALUES] = (Slot){n, 1, ELEMENT_COMPLEX};
    routine.slots[VECTORS] = (Slot){n, width, ELEMENT_COMPLEX};
    if (vectors) routine_output(&routine, (Output){VECTORS, 2, n, n});
    if (!routine.is_complex) {
        routine.slots[REAL_PARTS] = routine.slots[IMAGINARY_PARTS] = (Slot){n, 1, ELEMENT_REAL};
        routine.slots[PACKED_VECTORS] = (Slot){n, width, ELEMENT_REAL};
        routine.finish = unpack_pairs;
    }
    routine.real_work = 2 * n;
    routine.call = general;
    routine.effort = 60;
    if (!routine_run(ctx, &routine, parts)) return false;
    return routine.is_complex || !all_real(parts->items[0]) || keep_real_parts(ctx, parts);
}
