/* The elementwise functions that are more than one row of ops/base/operation.c. */
#include "interp/files/mapped.h"
#include "interp/operators/operator.h"
#include "interp/values/builtin.h"
#include "ops/fused/compound.h"

#include <math.h>

enum { AS_PYTHON = 1 };

/* Consumes. A number stays a number, and plain if it was. */
static Value result_of(Context *ctx, Formula *formula) {
    Scalar number;
    if (!formula || !formula_is_constant(formula, &number)) return value_of_formula(formula);
    formula_release(formula);
    return value_of_scalar(ctx, number);
}

static Formula *argument(const Call *call, int index) {
    return value_to_formula(call->ctx, call->args[index]);
}

/* Converts the first arguments in order. On failure the first bad one is the error, and all are
 * NULL. */
static void leading_arguments(const Call *call, int count, Formula **formulas) {
    for (int i = 0; i < count; i++)
        formulas[i] = i == 0 || formulas[i - 1] ? argument(call, i) : NULL;
    if (formulas[count - 1]) return;
    for (int i = 0; i < count; i++) {
        formula_release(formulas[i]);
        formulas[i] = NULL;
    }
}

static Value pair_of(Context *ctx, Formula *first, Formula *second) {
    Value items[] = {value_force(ctx, result_of(ctx, first)),
                     value_force(ctx, result_of(ctx, second))};
    return list_of(ctx, 2, items);
}

static Value run_cond(const Call *call) {
    return apply_operation(call->ctx, OP_COND, call->args);
}

static Value run_astype(const Call *call) {
    Value x = call->args[0];
    if (x.kind != VALUE_FORMULA && has_axes(x) && x.tensor->dtype == call->args[1].dtype &&
        call->args[2].integer)
        return value_free_of_files(call->ctx, value_retain(x));
    return result_of(call->ctx, formula_cast(call->ctx, value_to_unsized_formula(call->ctx, x),
                                             call->args[1].dtype));
}

static Value run_clip(const Call *call) {
    static const OperationId bounds[] = {OP_MAXIMUM, OP_MINIMUM};
    for (int side = 0; side < 2; side++) {
        if (is_none(call->args[1 + side]) || is_none(call->args[3 + side])) continue;
        return fail_value(call->ctx, "clip got its %s limit twice", side ? "upper" : "lower");
    }
    Formula *x = argument(call, 0);
    for (int side = 0; x && side < 2; side++) {
        int index = is_none(call->args[1 + side]) ? 3 + side : 1 + side;
        if (!is_none(call->args[index]))
            x = formula_limit(call->ctx, bounds[side], x, argument(call, index));
    }
    return result_of(call->ctx, x);
}

static Value run_round(const Call *call) {
    Value a = call->args[0], decimals = call->args[1];
    if (call->variant == AS_PYTHON && is_none(decimals) && a.kind == VALUE_FLOAT && a.plain &&
        fabs(a.real) < 0x1p63) {
        return value_int((int64_t)nearbyint(a.real));
    }
    return result_of(call->ctx, formula_round(call->ctx, argument(call, 0),
                                              is_none(decimals) ? 0 : decimals.integer));
}

static Value run_divmod(const Call *call) {
    Context *ctx = call->ctx;
    Formula *operands[2];
    leading_arguments(call, 2, operands);
    Formula *quotient = formula_binary(ctx, OP_FLOOR_DIVIDE, formula_retain(operands[0]),
                                       formula_retain(operands[1]));
    if (quotient) return pair_of(ctx, quotient, formula_apply(ctx, OP_REMAINDER, operands));
    formula_release(operands[0]);
    formula_release(operands[1]);
    return FAILED;
}

/* The first argument as floats. */
static Formula *real_argument(const Call *call, const char *name) {
    Formula *x = argument(call, 0);
    if (x && dtype_is_complex(formula_dtype(x))) {
        fail(call->ctx, "%s is not defined for %s", name, dtype_name(formula_dtype(x)));
        formula_release(x);
        return NULL;
    }
    return formula_binary(call->ctx, OP_COPYSIGN, formula_retain(x), x);
}

static Value run_modf(const Call *call) {
    Formula *x = real_argument(call, "modf");
    Formula *fraction = formula_fraction(call->ctx, formula_retain(x));
    return pair_of(call->ctx, fraction, formula_unary(call->ctx, OP_TRUNC, x));
}

static Value run_frexp(const Call *call) {
    Formula *x = real_argument(call, "frexp");
    Formula *mantissa = formula_unary(call->ctx, OP_MANTISSA, formula_retain(x));
    return pair_of(call->ctx, mantissa, formula_unary(call->ctx, OP_EXPONENT, x));
}

static Value run_nan_to_num(const Call *call) {
    const Value *args = call->args;
    if (!args[1].integer) {
        fail(call->ctx, "nan_to_num cannot change its argument, so copy=False is not supported");
        hint(call->ctx, "write x = nan_to_num(x), or give a replacement as nan=0");
        return FAILED;
    }
    Formula *x = argument(call, 0);
    if (!x) return FAILED;
    double largest = dtype_info[formula_dtype(x)].largest;
    Replacements replacements = {args[2].real, is_none(args[3]) ? largest : args[3].real,
                                 is_none(args[4]) ? -largest : args[4].real};
    return result_of(call->ctx, formula_replace_nonfinite(call->ctx, x, replacements));
}

static Formula *closeness(const Call *call) {
    Formula *given[4];
    leading_arguments(call, 4, given);
    return formula_isclose(call->ctx, given[0], given[1], given[2], given[3],
                           call->args[4].integer);
}

static Value run_isclose(const Call *call) {
    return result_of(call->ctx, closeness(call));
}

static Value run_allclose(const Call *call) {
    Formula *apart = formula_unary(call->ctx, OP_LOGICAL_NOT, closeness(call));
    int64_t position = -1;
    return formula_find(call->ctx, apart, &position) ? value_bool(position < 0) : FAILED;
}

const Builtin elementwise_builtins[] = {
    {.signature = "cond(flag: formula, a: formula, b: formula)",
     .run = run_cond,
     .help = "Elements of a where flag is not zero, and of b elsewhere. The three broadcast "
             "together, and a NaN flag counts as true. Nothing on the side not taken, not even "
             "NaN, reaches the result.",
     .example = "cond([1, 0, 1], [10, 20, 30], -1)",
     .gives = "[10, -1, 30]"},
    {.signature = "astype(x: formula, dtype: dtype, *, copy: bool=True)",
     .run = run_astype,
     .help =
         "The elements converted to another dtype. Floats are cut toward zero, integers wrap, "
         "and complex numbers lose their imaginary part. With copy=False, a tensor that has the "
         "dtype may stay tied to a mapped file.",
     .example = "[1.7, -1.7].astype(int32)",
     .gives = "int32([1, -1])"},
    {.signature = "clip(a: formula, a_min: formula=None, a_max: formula=None, *, min: "
                  "formula=None, max: formula=None)",
     .run = run_clip,
     .help = "The elements moved into a range. None leaves that side open, and min and max are "
             "other names for the limits.",
     .example = "clip([-5, 2, 9], 0, 3)",
     .gives = "[0, 2, 3]"},
    {.signature = "round(a: formula, decimals: int=None)",
     .run = run_round,
     .variant = AS_PYTHON,
     .help = "Each element rounded to some decimals, with halves to even. Negative decimals round "
             "to tens, hundreds and so on. A plain number with no decimals given becomes an "
             "integer, as in Python.",
     .example = "round([1.234, 5.678], 1)",
     .gives = "[1.2, 5.7]"},
    {.signature = "around(a: formula, decimals: int=0)",
     .run = run_round,
     .help = "The same as round, except that a float always stays a float.",
     .example = "around(2.5)",
     .gives = "2.0"},
    {.signature = "divmod(x1: formula, x2: formula)",
     .run = run_divmod,
     .help = "The list (x1 // x2, x1 % x2).",
     .example = "minutes, seconds = divmod([59, 61], 60); seconds",
     .gives = "[59, 1]"},
    {.signature = "modf(x: formula)",
     .run = run_modf,
     .help = "The list of the fractional parts and the whole parts. Both have the sign of x.",
     .example = "fraction, whole = modf([2.5, -1.25]); fraction",
     .gives = "[0.5, -0.25]"},
    {.signature = "frexp(x: formula)",
     .run = run_frexp,
     .help = "The list (m, e) for which x is m * 2 ** e. The size of m is from 0.5 up to 1, or 0.",
     .example = "m, e = frexp([8.0, 0.75]); e",
     .gives = "int32([4, 0])"},
    {.signature = "nan_to_num(x: formula, copy: bool=True, nan: float=0.0, posinf: float=None, "
                  "neginf: float=None)",
     .run = run_nan_to_num,
     .help = "The elements with NaN and the infinities replaced. The infinities become the dtype's "
             "largest numbers, unless posinf and neginf say otherwise.",
     .example = "nan_to_num([1, nan, inf], posinf=99)",
     .gives = "[1.0, 0.0, 99.0]"},
    {.signature = "isclose(a: formula, b: formula, rtol=1e-5, atol=1e-8, equal_nan: bool=False)",
     .run = run_isclose,
     .help = "Where abs(a - b) <= atol + rtol * abs(b). An infinity is close only to itself, and "
             "NaN to nothing unless equal_nan is set.",
     .example = "isclose([0.1 + 0.2, 0.31], 0.3)",
     .gives = "[True, False]"},
    {.signature = "allclose(a: formula, b: formula, rtol=1e-5, atol=1e-8, equal_nan: bool=False)",
     .run = run_allclose,
     .help =
         "Whether isclose holds for every element. It stops at the first for which it does not.",
     .example = "allclose([1, 2], [1, 2.0000001])",
     .gives = "True"},
    {0}};
