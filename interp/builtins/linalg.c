/* The solvers and decompositions. The compositions of these are in stdlib/linalg/. */
#include "ops/linalg/linalg.h"
#include "interp/values/builtin.h"

#include <string.h>

/* Consumes the parts: one result is itself, and several are a list. */
static Value value_of_parts(Context *ctx, bool done, Parts *parts) {
    if (!done) return FAILED;
    Value items[MAX_PARTS];
    for (int i = 0; i < parts->count; i++) items[i] = value_of_tensor(parts->items[i]);
    return parts->count == 1 ? items[0] : list_of(ctx, parts->count, items);
}

enum { INVERSE, INVERSE_OR_INFINITY, DETERMINANT, SIGN_AND_LOG };

static Value run_on_square(const Call *call) {
    static bool (*const functions[])(Context *, Tensor *, Parts *) = {
        linalg_inverse, linalg_inverse_or_infinity, linalg_determinant,
        linalg_sign_and_log_determinant};
    Parts parts;
    bool done = functions[call->variant](call->ctx, call->args[0].tensor, &parts);
    return list_named(value_of_parts(call->ctx, done, &parts), "SlogdetResult: sign logabsdet");
}

static Value run_solve(const Call *call) {
    Parts parts;
    bool done = linalg_solve(call->ctx, call->args[0].tensor, call->args[1].tensor, &parts);
    return value_of_parts(call->ctx, done, &parts);
}

static Value run_cholesky(const Call *call) {
    Parts parts;
    bool done = linalg_cholesky(call->ctx, call->args[0].tensor, call->args[1].integer, &parts);
    return value_of_parts(call->ctx, done, &parts);
}

static Value run_qr(const Call *call) {
    static const char *const modes[] = {
        [FACTORS_NONE] = "r", [FACTORS_REDUCED] = "reduced", [FACTORS_COMPLETE] = "complete"};
    for (Factors factors = 0; factors < COUNT_OF(modes); factors++) {
        if (strcmp(call->args[1].string->bytes, modes[factors]) != 0) continue;
        Parts parts;
        bool done = linalg_qr(call->ctx, call->args[0].tensor, factors, &parts);
        return list_named(value_of_parts(call->ctx, done, &parts), "QRResult: Q R");
    }
    return fail_value(call->ctx, "mode must be \"reduced\", \"complete\" or \"r\", not %s",
                      describe(call->args[1]).text);
}

static Value run_svd(const Call *call) {
    Factors factors = call->args[1].integer ? FACTORS_COMPLETE : FACTORS_REDUCED;
    SCOPED_VALUE whole = call->args[3].integer
                             ? call_named(call->interp, "_hermitian", 1, call->args)
                             : value_retain(call->args[0]);
    if (failed(whole)) return FAILED;
    Parts parts;
    bool done =
        linalg_svd(call->ctx, whole.tensor, call->args[2].integer ? factors : FACTORS_NONE, &parts);
    return list_named(value_of_parts(call->ctx, done, &parts), "SVDResult: U S Vh");
}

static Value run_least_squares(const Call *call) {
    const Value *args = call->args;
    Parts parts;
    bool done =
        linalg_least_squares(call->ctx, args[0].tensor, args[1].tensor, args[2].real, &parts);
    return value_of_parts(call->ctx, done, &parts);
}

enum { VALUES_ALONE, WITH_VECTORS };

static Value run_eig(const Call *call) {
    Parts parts;
    bool done =
        linalg_eigen(call->ctx, call->args[0].tensor, call->variant == WITH_VECTORS, &parts);
    return list_named(value_of_parts(call->ctx, done, &parts),
                      "EigResult: eigenvalues eigenvectors");
}

static Value run_eigh(const Call *call) {
    const char *triangle = call->args[1].string->bytes;
    bool upper = strcasecmp(triangle, "U") == 0;
    if (!upper && strcasecmp(triangle, "L") != 0) {
        return fail_value(call->ctx, "UPLO must be \"L\" or \"U\", not %s",
                          describe(call->args[1]).text);
    }
    Parts parts;
    bool done = linalg_eigen_hermitian(call->ctx, call->args[0].tensor,
                                       call->variant == WITH_VECTORS, upper, &parts);
    return list_named(value_of_parts(call->ctx, done, &parts),
                      "EighResult: eigenvalues eigenvectors");
}

const Builtin linalg_builtins[] = {
    {"linalg.solve(a: array, b: array)", run_solve,
     "The x for which a @ x is b. a is square, and b is a vector or has a column for each "
     "right-hand side. A singular matrix is an error.",
     "linalg.solve([[2, 1], [1, 3]], [5, 10])", .gives = "[1.0, 3.0]"},
    {"linalg.inv(a: array)", run_on_square,
     "The inverse of a square matrix. To solve equations, linalg.solve is faster and more "
     "accurate.",
     "linalg.inv([[2, 1], [1, 1]])", "[[1.0, -1.0], [-1.0, 2.0]]", .variant = INVERSE},
    {"linalg.det(a: array)", run_on_square, "The determinant of a square matrix.",
     "linalg.det([[2, 1], [1, 3]])", "5.0", .variant = DETERMINANT},
    {"linalg.slogdet(a: array)", run_on_square,
     "The list (sign, logarithm of the absolute value) of the determinant, which do not overflow.",
     "sign, size = linalg.slogdet([[0, 2], [3, 0]]); sign * exp(size)", "-6.0",
     .variant = SIGN_AND_LOG},
    {"linalg.cholesky(a: array, *, upper: bool=False)", run_cholesky,
     "The lower triangular L for which L @ conj(L).mT is the positive definite a, or with upper "
     "its "
     "conjugate transpose. Only that triangle of a is read.",
     "linalg.cholesky([[4, 2], [2, 10]])", .gives = "[[2.0, 0.0], [1.0, 3.0]]"},
    {"linalg.qr(a: array, mode: str=\"reduced\")", run_qr,
     "The list (Q, R) whose product is a, where Q has orthonormal columns and R is upper "
     "triangular. Mode \"complete\" makes Q square, and \"r\" gives R alone.",
     "q, r = linalg.qr([[3, 1], [4, 2]]); q @ r", .gives = "[[3.0, 1.0], [4.0, 2.0]]"},
    {"linalg.svd(a: array, full_matrices: bool=True, compute_uv: bool=True, hermitian: "
     "bool=False)",
     run_svd,
     "The singular value decomposition, as the list (U, S, Vh), with S largest first. With "
     "full_matrices=False, U and Vh are no larger than a, which is U * S @ Vh. With "
     "compute_uv=False it gives S alone. With hermitian, only the lower triangle is read.",
     "u, s, vh = linalg.svd([[3, 0], [4, 0]]); s", .gives = "[5.0, 0.0]"},
    {"linalg.eig(a: array)", run_eig,
     "The list (eigenvalues, eigenvectors) of a square matrix, in no set order. The vectors are "
     "columns of length 1. Both are complex unless a and all its eigenvalues are real.",
     "values, vectors = linalg.eig([[2, 1], [0, 3]]); values", "[2.0, 3.0]",
     .variant = WITH_VECTORS},
    {"linalg.eigvals(a: array)", run_eig, "The eigenvalues of a square matrix, in no set order.",
     "linalg.eigvals([[0, -1], [1, 0]])", "[1j, -1j]", .variant = VALUES_ALONE},
    {"linalg.eigh(a: array, UPLO: str=\"L\")", run_eigh,
     "The list (eigenvalues, eigenvectors) of a symmetric or Hermitian matrix, smallest first. The "
     "vectors are orthonormal columns. Only the lower triangle is read, or with \"U\" the upper.",
     "values, vectors = linalg.eigh([[2, 1], [1, 2]]); values", "[1.0, 3.0]",
     .variant = WITH_VECTORS},
    {"linalg.eigvalsh(a: array, UPLO: str=\"L\")", run_eigh,
     "The eigenvalues of a symmetric or Hermitian matrix, smallest first.",
     "linalg.eigvalsh([[2, 1], [1, 2]])", "[1.0, 3.0]", .variant = VALUES_ALONE},
    {"_least_squares(a: tensor, b: tensor, cutoff: float)", run_least_squares,
     .help = "The list (solutions, rank, singular values, residuals)."},
    {"_inverse_or_infinity(a: array)", run_on_square,
     .help = "The inverse, or infinities for a singular matrix.", .variant = INVERSE_OR_INFINITY},
    {0},
};
