#include "ops/fused/compound.h"
#include "ops/fused/node.h"

#include <math.h>

/* These spell a formula as nested calls. `USE` takes another reference to one. */
#define ONE(op, x) formula_unary(ctx, OP_##op, x)
#define TWO(op, a, b) formula_binary(ctx, OP_##op, a, b)
#define NUMBER(value) formula_of_scalar(ctx, scalar_float(value))
#define USE(x) formula_retain(x)

static Formula *done_with(Formula *x, Formula *result) {
    formula_release(x);
    return result;
}

static bool limits_nothing(OperationId bound, DType dtype, const Formula *limit) {
    Scalar value;
    if (!dtype_is_integer(dtype) || !formula_is_constant(limit, &value)) return false;
    if (!value.plain || !dtype_is_integer(value.dtype) || scalar_fits(value, dtype)) return false;
    return (scalar_to_double(value) < 0) == (bound == OP_MAXIMUM);
}

Formula *formula_limit(Context *ctx, OperationId bound, Formula *x, Formula *limit) {
    if (x && limit && limits_nothing(bound, formula_dtype(x), limit)) return done_with(limit, x);
    return formula_binary(ctx, bound, x, limit);
}

static Formula *round_real(Context *ctx, Formula *x, int64_t decimals) {
    double scale = pow(10, fabs((double)decimals));
    if (decimals == 0) return ONE(RINT, x);
    if (decimals < 0) return TWO(MULTIPLY, ONE(RINT, TWO(DIVIDE, x, NUMBER(scale))), NUMBER(scale));
    return TWO(DIVIDE, ONE(RINT, TWO(MULTIPLY, x, NUMBER(scale))), NUMBER(scale));
}

static Formula *round_integers(Context *ctx, Formula *x, int64_t decimals) {
    enum { ALL_DIGITS = 21 };
    DType dtype = formula_dtype(x);
    Scalar value;
    bool plain = formula_is_constant(x, &value) && value.plain;
    Formula *rounded = formula_cast(ctx, round_real(ctx, x, max_int(decimals, -ALL_DIGITS)), dtype);
    if (!plain || !rounded || !formula_is_constant(rounded, &value)) return rounded;
    value.plain = true;
    return done_with(rounded, formula_of_scalar(ctx, value));
}

Formula *formula_round(Context *ctx, Formula *x, int64_t decimals) {
    if (!x) return NULL;
    DType dtype = formula_dtype(x);
    if (dtype_is_integer(dtype)) return decimals >= 0 ? x : round_integers(ctx, x, decimals);
    if (!dtype_is_complex(dtype)) return round_real(ctx, x, decimals);
    Formula *real = round_real(ctx, ONE(REAL, USE(x)), decimals);
    return TWO(COMPLEX, real, round_real(ctx, ONE(IMAG, x), decimals));
}

Formula *formula_fraction(Context *ctx, Formula *x) {
    Formula *size = ONE(FABS, USE(x));
    Formula *rest = TWO(SUBTRACT, USE(size), ONE(TRUNC, USE(size)));
    return TWO(COPYSIGN, formula_cond(ctx, ONE(ISINF, size), NUMBER(0), rest), x);
}

Formula *formula_replace_nonfinite(Context *ctx, Formula *x, Replacements replacements) {
    if (!x || !dtype_is_inexact(formula_dtype(x))) return x;
    if (dtype_is_complex(formula_dtype(x))) {
        Formula *real = formula_replace_nonfinite(ctx, ONE(REAL, USE(x)), replacements);
        return TWO(COMPLEX, real, formula_replace_nonfinite(ctx, ONE(IMAG, x), replacements));
    }
    Formula *result = formula_cond(ctx, ONE(ISNAN, USE(x)), NUMBER(replacements.nan), USE(x));
    result = formula_cond(ctx, ONE(ISPOSINF, USE(x)), NUMBER(replacements.positive), result);
    return formula_cond(ctx, ONE(ISNEGINF, x), NUMBER(replacements.negative), result);
}

static Formula *as_inexact(Context *ctx, Formula *x) {
    return !x || dtype_is_inexact(formula_dtype(x)) ? x : TWO(MULTIPLY, x, NUMBER(1));
}

Formula *formula_isclose(Context *ctx, Formula *a, Formula *b, Formula *relative, Formula *absolute,
                         bool equal_nan) {
    b = as_inexact(ctx, b);
    Formula *distance = ONE(ABSOLUTE, TWO(SUBTRACT, USE(a), USE(b)));
    if (!distance) {
        formula_release(a);
        formula_release(b);
        formula_release(relative);
        return done_with(absolute, NULL);
    }
    Formula *allowed = TWO(ADD, absolute, TWO(MULTIPLY, relative, ONE(ABSOLUTE, USE(b))));
    Formula *near = TWO(LOGICAL_AND, TWO(LESS_EQUAL, distance, allowed), ONE(ISFINITE, USE(b)));
    near = TWO(LOGICAL_OR, near, TWO(EQUAL, USE(a), USE(b)));
    if (!equal_nan) return done_with(a, done_with(b, near));
    return TWO(LOGICAL_OR, near, TWO(LOGICAL_AND, ONE(ISNAN, a), ONE(ISNAN, b)));
}

Formula *formula_squared(const Formula *formula) {
    if (formula->kind != NODE_KERNEL) return NULL;
    Formula *a = formula->operands[0], *b = formula->operands[1];
    bool are_same = a == b || (a->kind == NODE_TENSOR && b->kind == NODE_TENSOR && !a->offsets &&
                               tensors_are_same_view(a->tensor, b->tensor));
    OperationId id = formula->kernel->operation;
    return id == OP_SQUARE || (id == OP_MULTIPLY && are_same) ? a : NULL;
}
