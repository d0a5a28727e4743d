/* Complex numbers. They order by real part, then by imaginary part. The mathematical functions are
 * the C library's, but for the exp in elementwise_math.c. */
#include "ops/kernels/complex_product.h"
#include "ops/kernels/elementwise.h"
#include "ops/kernels/hypotenuse.h"

#include <tgmath.h>

#define RE(z) __real__(z)
#define IM(z) __imag__(z)
#define MAKE(real, imaginary) __builtin_complex(real, imaginary)
#define IS_NAN(z) (isnan(RE(z)) || isnan(IM(z)))
#define BEFORE(a, b, op)                                                                           \
    ((RE(a) < RE(b) && !isnan(IM(a)) && !isnan(IM(b))) || (RE(a) == RE(b) && IM(a) op IM(b)))

typedef double _Complex Complex;

/* Smith's method, which scales by the larger part so that nothing overflows early. */
static inline Complex quotient(Complex a, Complex b) {
    if (b == 0) return MAKE(RE(a) / 0.0, IM(a) / 0.0);
    if (fabs(RE(b)) < fabs(IM(b))) {
        a = MAKE(IM(a), -RE(a));
        b = MAKE(IM(b), -RE(b));
    }
    double ratio = IM(b) / RE(b), scale = 1 / (RE(b) + IM(b) * ratio);
    return MAKE((RE(a) + IM(a) * ratio) * scale, (IM(a) - RE(a) * ratio) * scale);
}

static Complex whole_power(Complex base, int exponent) {
    if (exponent == 1) return base;
    Complex half = whole_power(base, exponent / 2), square = COMPLEX_PRODUCT(half, half);
    return exponent % 2 ? COMPLEX_PRODUCT(square, base) : square;
}

/* Small whole exponents multiply, so that 1j ** 2 is exactly -1. */
static Complex power(Complex a, Complex b) {
    if (b == 0) return 1;
    if (a == 0) return RE(b) > 0 ? 0 : MAKE((double)NAN, (double)NAN);
    if (IM(b) != 0 || RE(b) != trunc(RE(b)) || fabs(RE(b)) >= 100) return pow(a, b);
    Complex product = whole_power(a, (int)fabs(RE(b)));
    return RE(b) < 0 ? quotient(1, product) : product;
}

static Complex direction(Complex a) {
    if (isinf(RE(a)) && isinf(IM(a))) return MAKE((double)NAN, (double)NAN);
    if (isinf(RE(a))) return copysign(1.0, RE(a));
    if (isinf(IM(a))) return MAKE(0.0, copysign(1.0, IM(a)));
    return a == 0 ? 0 : a / fabs(a);
}

static Complex exp_minus_one(Complex a) {
    double half_sine = sin(IM(a) / 2);
    return MAKE(expm1(RE(a)) * cos(IM(a)) - 2 * half_sine * half_sine, exp(RE(a)) * sin(IM(a)));
}

/* `left` and `right` are as in EACH_PAIR. */
#define PRODUCT_LOOP(name, Type, left, right)                                                      \
    OVERWRITING_KERNEL(name) {                                                                     \
        int64_t i = multiply_vectors(sizeof(Type), out, first, left, second, right, count);        \
        EACH_PAIR(Type, first, left, second, right, ((Type *)out)[i] = COMPLEX_PRODUCT(a, b))      \
    }

#define PRODUCT_FORMS CHEAP_FORMS
#define PRODUCT_KERNELS(name, Type, ...)                                                           \
    PRODUCT_LOOP(name, Type, 1, 1)                                                                 \
    PRODUCT_LOOP(name##_left, Type, 0, 1)                                                          \
    PRODUCT_LOOP(name##_right, Type, 1, 0)

#define SQUARING_FORMS(name) name
#define SQUARING_KERNELS(name, Type, ...)                                                          \
    PRODUCT_LOOP(name##_product, Type, 1, 1)                                                       \
    KERNEL(name) {                                                                                 \
        name##_product(out, first, first, first, count);                                           \
    }

/* A block in which no square leaves the range needs none of hypotenuse's scaling. */
#define MEASURING_FORMS(name) name
#define MEASURING_KERNELS(name, Type, Result, ...)                                                 \
    LOOP(name##_scaled, Type, Result, LOAD_ONE, hypotenuse(RE(a), IM(a)))                          \
    KERNEL(name) {                                                                                 \
        int64_t needs_scaling = 0;                                                                 \
        for (int64_t i = 0; i < count; i++) {                                                      \
            double x = AT(Result, first, 2 * i), y = AT(Result, first, 2 * i + 1);                 \
            double square = x * x + y * y;                                                         \
            bool fits = (square < 0x1p990) & ((square > 0x1p-890) | ((x == 0) & (y == 0)));        \
            needs_scaling |= !fits;                                                                \
            ((Result *)out)[i] = (Result)sqrt(square);                                             \
        }                                                                                          \
        if (needs_scaling) name##_scaled(out, first, second, third, count);                        \
    }

#define PART(dtype) PART_OF_##dtype
#define PART_OF_COMPLEX64 FLOAT32
#define PART_OF_COMPLEX128 FLOAT64
#define WHOLE(dtype) WHOLE_OF_##dtype
#define WHOLE_OF_FLOAT32 COMPLEX64
#define WHOLE_OF_FLOAT64 COMPLEX128

/* clang-format off */
#define ROWS(DO) \
    FLOATS(DO, BINARY, COMPLEX, WHOLE, MAKE(a, b)) \
    COMPLEXES(DO, UNARY, REAL, PART, RE(a)) \
    COMPLEXES(DO, UNARY, IMAG, PART, IM(a)) \
    COMPLEXES(DO, MEASURING, ABSOLUTE, PART, ) \
    COMPLEXES(DO, UNARY, CONJUGATE, SAME, MAKE(RE(a), -IM(a))) \
    COMPLEXES(DO, UNARY, NEGATIVE, SAME, -a) \
    COMPLEXES(DO, UNARY, POSITIVE, SAME, a) \
    COMPLEXES(DO, UNARY, SIGN, SAME, direction(a)) \
    COMPLEXES(DO, UNARY, RINT, SAME, MAKE(nearbyint(RE(a)), nearbyint(IM(a)))) \
    COMPLEXES(DO, CHEAP, ADD, SAME, a + b) \
    COMPLEXES(DO, CHEAP, SUBTRACT, SAME, a - b) \
    COMPLEXES(DO, PRODUCT, MULTIPLY, SAME, ) \
    COMPLEXES(DO, SQUARING, SQUARE, SAME, ) \
    COMPLEXES(DO, BINARY, DIVIDE, SAME, quotient(a, b)) \
    COMPLEXES(DO, UNARY, RECIPROCAL, SAME, quotient(1, a)) \
    COMPLEXES(DO, BINARY, POWER, SAME, power(a, b)) \
    ONLY(COMPLEX128, DO, BINARY, FLOAT_POWER, SAME, power(a, b)) \
    COMPLEXES(DO, BINARY, EQUAL, TRUTH, a == b) \
    COMPLEXES(DO, BINARY, NOT_EQUAL, TRUTH, a != b) \
    COMPLEXES(DO, BINARY, LESS, TRUTH, BEFORE(a, b, <)) \
    COMPLEXES(DO, BINARY, LESS_EQUAL, TRUTH, BEFORE(a, b, <=)) \
    COMPLEXES(DO, BINARY, GREATER, TRUTH, BEFORE(b, a, <)) \
    COMPLEXES(DO, BINARY, GREATER_EQUAL, TRUTH, BEFORE(b, a, <=)) \
    COMPLEXES(DO, BINARY, MAXIMUM, SAME, IS_NAN(a) || BEFORE(b, a, <=) ? a : b) \
    COMPLEXES(DO, BINARY, MINIMUM, SAME, IS_NAN(a) || BEFORE(a, b, <=) ? a : b) \
    COMPLEXES(DO, BINARY, FMAX, SAME, IS_NAN(b) || BEFORE(b, a, <=) ? a : b) \
    COMPLEXES(DO, BINARY, FMIN, SAME, IS_NAN(b) || BEFORE(a, b, <=) ? a : b) \
    COMPLEXES(DO, UNARY, ISNAN, TRUTH, IS_NAN(a)) \
    COMPLEXES(DO, UNARY, ISINF, TRUTH, isinf(RE(a)) || isinf(IM(a))) \
    COMPLEXES(DO, UNARY, ISFINITE, TRUTH, isfinite(RE(a)) && isfinite(IM(a))) \
    COMPLEXES(DO, UNARY, SQRT, SAME, sqrt(a)) \
    ONLY(COMPLEX64, DO, UNARY, EXP, SAME, exp(a)) \
    COMPLEXES(DO, UNARY, EXP2, SAME, exp(a * M_LN2)) \
    COMPLEXES(DO, UNARY, EXPM1, SAME, exp_minus_one(a)) \
    COMPLEXES(DO, UNARY, LOG, SAME, log(a)) \
    COMPLEXES(DO, UNARY, LOG2, SAME, log(a) * M_LOG2E) \
    COMPLEXES(DO, UNARY, LOG10, SAME, log(a) * M_LOG10E) \
    COMPLEXES(DO, UNARY, LOG1P, SAME, log(MAKE(RE(a) + 1, IM(a)))) \
    COMPLEXES(DO, UNARY, SIN, SAME, sin(a)) \
    COMPLEXES(DO, UNARY, COS, SAME, cos(a)) \
    COMPLEXES(DO, UNARY, TAN, SAME, tan(a)) \
    COMPLEXES(DO, UNARY, ARCSIN, SAME, asin(a)) \
    COMPLEXES(DO, UNARY, ARCCOS, SAME, acos(a)) \
    COMPLEXES(DO, UNARY, ARCTAN, SAME, atan(a)) \
    COMPLEXES(DO, UNARY, SINH, SAME, sinh(a)) \
    COMPLEXES(DO, UNARY, COSH, SAME, cosh(a)) \
    COMPLEXES(DO, UNARY, TANH, SAME, tanh(a)) \
    COMPLEXES(DO, UNARY, ARCSINH, SAME, asinh(a)) \
    COMPLEXES(DO, UNARY, ARCCOSH, SAME, acosh(a)) \
    COMPLEXES(DO, UNARY, ARCTANH, SAME, atanh(a))
/* clang-format on */

KERNEL_FILE(elementwise_complex, ROWS);
