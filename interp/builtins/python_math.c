/* Python's math module: the C library's functions on plain floats, which refuse what has no real or
 * no finite result. The rest is in stdlib/python/math/. */
#include "interp/python/python.h"

#include <math.h>

// clang-format off
#define OF_ONE(X) \
    X(sqrt) X(cbrt) X(exp) X(exp2) X(expm1) X(log2) X(log10) X(log1p) X(sin) X(cos) X(tan) X(asin) \
    X(acos) X(atan) X(sinh) X(cosh) X(tanh) X(asinh) X(acosh) X(atanh) X(erf) X(erfc) X(fabs) X(lgamma)
#define OF_TWO(X) X(atan2) X(pow) X(fmod) X(copysign) X(remainder) X(nextafter)
#define TO_INTEGER(X) X(floor) X(ceil) X(trunc)
// clang-format on

#define NUMBERED(name) MATH_##name,
#define LISTED(name) name,

enum { OF_ONE(NUMBERED) MATH_gamma, MATH_log, TO_INTEGER(NUMBERED) OF_TWO(NUMBERED) };

static double (*const of_one[])(double) = {OF_ONE(LISTED) tgamma, log, TO_INTEGER(LISTED)};
static double (*const of_two[])(double, double) = {OF_TWO(LISTED)};

static Value checked(Context *ctx, double result, double x, double y) {
    if (LIKELY(isfinite(result)) || isnan(x) || isnan(y) ||
        (isinf(result) && (isinf(x) || isinf(y))))
        return value_float(result);
    bool is_pole = x == 0 || fabs(x) == 1 || (x < 0 && x == floor(x) && y == 0);
    if (isinf(result) && !is_pole)
        return fail_value(ctx, "math range error: the result overflows a float");
    fail(ctx, "math domain error: there is no real result for %g", x);
    hint(ctx, "NumPy's function of that name gives nan or inf");
    return FAILED;
}

static Value run_of_one(const Call *call) {
    double x = call->args[0].real;
    return checked(call->ctx, of_one[call->variant](x), x, 0);
}

static Value run_of_two(const Call *call) {
    double x = call->args[0].real, y = call->args[1].real;
    return checked(call->ctx, of_two[call->variant - MATH_atan2](x, y), x, y);
}

static Value run_log(const Call *call) {
    Value result = run_of_one(call);
    if (failed(result) || is_none(call->args[1])) return result;
    double base = call->args[1].real;
    if (base == 1) return fail_value(call->ctx, "a logarithm cannot have the base 1");
    Value unit = checked(call->ctx, log(base), base, 0);
    return failed(unit) ? FAILED : value_float(result.real / unit.real);
}

static Value run_to_integer(const Call *call) {
    double x;
    if (call->args[0].kind == VALUE_INT) return value_int(call->args[0].integer);
    if (!value_to_double(call->ctx, call->args[0], &x)) return FAILED;
    Scalar whole = scalar_float(of_one[call->variant](x));
    if (scalar_fits(whole, DTYPE_INT64)) return value_int((int64_t)whole.real);
    return fail_value(call->ctx, "%s does not fit int64", scalar_text(whole).text);
}

#define HELP "As in Python's math module."
#define RECORD_OF_ONE(name)                                                                        \
    {"py.math." #name "(x: float)", run_of_one, HELP, .variant = MATH_##name},
#define RECORD_OF_TWO(name)                                                                        \
    {"py.math." #name "(x: float, y: float)", run_of_two, HELP, .variant = MATH_##name},
#define RECORD_TO_INTEGER(name)                                                                    \
    {"py.math." #name "(x)", run_to_integer, HELP, .variant = MATH_##name},

// clang-format off
const Builtin python_math_builtins[] = {
    OF_ONE(RECORD_OF_ONE) RECORD_OF_ONE(gamma) OF_TWO(RECORD_OF_TWO) TO_INTEGER(RECORD_TO_INTEGER)
    {"py.math.log(x: float, base: float=None)", run_log, HELP, .variant = MATH_log},
    {0},
};
// clang-format on
