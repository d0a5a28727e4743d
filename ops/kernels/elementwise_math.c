/* The mathematical functions of floats. Most are SLEEF's, accurate to 1 ULP, in the variants whose
 * result in one lane does not depend on the others. The end of a block, and so also a single
 * number, goes through the same vector function, which gives an element the same bits wherever it
 * lies. exp, log, tanh, hypot and most powers are inline, and the rest are the C library's. */
#include "ops/base/half.h"
#include "ops/kernels/elementwise.h"
#include "ops/kernels/exponential.h"
#include "ops/kernels/hypotenuse.h"
#include "ops/kernels/raising.h"

#include <sleef.h>
#include <tgmath.h>

#if defined(__AVX512F__)
#define SLEEF_float(name, error) Sleef_finz_##name##f16_##error##avx512f
#define SLEEF_double(name, error) Sleef_finz_##name##d8_##error##avx512f
typedef __m512 Lanes_float;
typedef __m512d Lanes_double;
#elif defined(__AVX2__)
#define SLEEF_float(name, error) Sleef_finz_##name##f8_##error##avx2
#define SLEEF_double(name, error) Sleef_finz_##name##d4_##error##avx2
typedef __m256 Lanes_float;
typedef __m256d Lanes_double;
#elif defined(__SSE2__)
#define SLEEF_float(name, error) Sleef_cinz_##name##f4_##error##sse2
#define SLEEF_double(name, error) Sleef_cinz_##name##d2_##error##sse2
typedef __m128 Lanes_float;
typedef __m128d Lanes_double;
#elif defined(__aarch64__)
#define SLEEF_float(name, error) Sleef_finz_##name##f4_##error##advsimd
#define SLEEF_double(name, error) Sleef_finz_##name##d2_##error##advsimd
typedef float32x4_t Lanes_float;
typedef float64x2_t Lanes_double;
#else
#define SLEEF_float(name, error) Sleef_cinz_##name##f1_##error##purec
#define SLEEF_double(name, error) Sleef_cinz_##name##d1_##error##purec
typedef float Lanes_float;
typedef double Lanes_double;
#endif

typedef Lanes_float Lanes_Element_FLOAT32;
typedef Lanes_double Lanes_Element_FLOAT64;

#define SLEEF_WITHIN(error, name)                                                                  \
    _Generic((Element)0, float : SLEEF_float(name, error), double : SLEEF_double(name, error))
#define SLEEF(name) SLEEF_WITHIN(u10, name)

/* A loop whose `a` and `b` are vectors. */
#define VECTOR_FORMS(name) name
#define VECTOR_KERNELS(name, Type, Result, ...) VECTOR_LOOP(name, Type, __VA_ARGS__)
#define VECTOR_LOOP(name, Type, ...)                                                               \
    static inline Lanes_##Type name##_lanes(Lanes_##Type a,                                        \
                                            __attribute__((unused)) Lanes_##Type b) {              \
        typedef Type Element;                                                                      \
        return __VA_ARGS__;                                                                        \
    }                                                                                              \
    KERNEL(name) {                                                                                 \
        union {                                                                                    \
            Lanes_##Type all;                                                                      \
            Type each[sizeof(Lanes_##Type) / sizeof(Type)];                                        \
        } left, right;                                                                             \
        int64_t done = 0, lanes = COUNT_OF(left.each);                                             \
        for (Lanes_##Type a, b; done + lanes <= count; done += lanes) {                            \
            memcpy(&a, &AT(Type, first, done), sizeof a);                                          \
            memcpy(&b, &AT(Type, second, done), sizeof b);                                         \
            a = name##_lanes(a, b);                                                                \
            memcpy((Type *)out + done, &a, sizeof a);                                              \
        }                                                                                          \
        if (done == count) return;                                                                 \
        for (int64_t i = 0; i < lanes; i++) {                                                      \
            left.each[i] = AT(Type, first, min_int(done + i, count - 1));                          \
            right.each[i] = AT(Type, second, min_int(done + i, count - 1));                        \
        }                                                                                          \
        left.all = name##_lanes(left.all, right.all);                                              \
        for (int64_t i = 0; done + i < count; i++) ((Type *)out)[done + i] = left.each[i];         \
    }

/* SLEEF overflows early in some functions. Past `limit`, the C library's take over. */
#define BOUNDED_FORMS(name) name
#define BOUNDED_KERNELS(name, Type, Result, function, limit)                                       \
    VECTOR_LOOP(name##_within, Type, SLEEF(function)(a))                                           \
    KERNEL(name) {                                                                                 \
        name##_within(out, first, first, first, count);                                            \
        for (int64_t i = 0; i < count; i++) {                                                      \
            Type a = AT(Type, first, i);                                                           \
            if (UNLIKELY(fabs(a) > (limit))) ((Type *)out)[i] = (function)(a);                     \
        }                                                                                          \
    }

/* ldexp, whose second operand is int64. */
#define SCALING_FORMS(name) name
#define SCALING_KERNELS(name, Type, ...)                                                           \
    KERNEL(name) {                                                                                 \
        for (int64_t i = 0; i < count; i++) {                                                      \
            int exponent = (int)max_int(-INT16_MAX, min_int(AT(int64_t, second, i), INT16_MAX));   \
            ((Type *)out)[i] = ldexp(AT(Type, first, i), exponent);                                \
        }                                                                                          \
    }

/* The logarithm of base ** a + base ** b, where `scale` is log(base): the larger of the two, plus a
 * term for their ratio. */
#define LOGARITHMIC_FORMS(name) name
#define LOGARITHMIC_KERNELS(name, Type, Result, scale)                                             \
    LOOP(name##_ratio, Type, Type, LOAD_TWO(i, i),                                                 \
         EXPONENTIAL(exp, (a == b ? 0 : -fabs(a - b)) * (Element)(scale)))                         \
    VECTOR_LOOP(name##_term, Type, SLEEF(log1p)(a) / (Element)(scale))                             \
    KERNEL(name) {                                                                                 \
        Type terms[KERNEL_MAX_COUNT];                                                              \
        name##_ratio(out, first, second, third, count);                                            \
        name##_term(terms, out, out, out, count);                                                  \
        for (int64_t i = 0; i < count; i++) {                                                      \
            Type a = AT(Type, first, i), b = AT(Type, second, i);                                  \
            ((Type *)out)[i] = (a > b ? a : b) + terms[i];                                         \
        }                                                                                          \
    }

/* The complex exp, from the real kernels, whose rows must come first. The C library takes what is
 * not finite, and sizes that would lose their range on the way. */
#define TURNING_FORMS(name) name
#define TURNING_KERNELS(name, Type, ...)                                                           \
    KERNEL(name) {                                                                                 \
        double reals[KERNEL_MAX_COUNT], angles[KERNEL_MAX_COUNT];                                  \
        double sizes[KERNEL_MAX_COUNT], sines[KERNEL_MAX_COUNT], *cosines = reals;                 \
        reals[0] = angles[0] = 0;                                                                  \
        for (int64_t i = 0; i < count; i++) {                                                      \
            reals[i] = AT(double, first, 2 * i);                                                   \
            angles[i] = AT(double, first, 2 * i + 1);                                              \
        }                                                                                          \
        EXP_FLOAT64_FLOAT64(sizes, reals, reals, reals, count);                                    \
        SIN_FLOAT64_FLOAT64(sines, angles, angles, angles, count);                                 \
        COS_FLOAT64_FLOAT64(cosines, angles, angles, angles, count);                               \
        for (int64_t i = 0; i < count; i++) {                                                      \
            ((Type *)out)[i] = LIKELY(IS_MIDDLING(sizes[i]) && isfinite(angles[i]))                \
                                   ? __builtin_complex(sizes[i] * cosines[i], sizes[i] * sines[i]) \
                                   : exp(AT(Type, first, i));                                      \
        }                                                                                          \
    }

static inline int binary_exponent(double a) {
    int exponent = 0;
    return isfinite(a) && frexp(a, &exponent) != 0 ? exponent : 0;
}

/* nextafter on the bits of a 16-bit float, whose values are `from` and `to`. */
static inline uint16_t next_half(uint16_t a, uint16_t b, float from, float to) {
    if (isnan(from)) return a;
    if (isnan(to) || from == to) return b;
    if (from == 0) return (b & 0x8000U) | 1U;
    return (from < to) == (from > 0) ? a + 1 : a - 1;
}

#if defined(__FP_FAST_FMA) || defined(__FMA__)
#define LOGARITHMS(DO) FLOATS(DO, UNARY, LOG, SAME, EXPONENTIAL(log, a))
#else
#define LOGARITHMS(DO) FLOATS(DO, VECTOR, LOG, SAME, SLEEF(log)(a))
#endif

#define EXPONENT_TYPE(dtype) INT32

/* clang-format off */
#define ROWS(DO) \
    FLOATS(DO, UNARY, SQRT, SAME, sqrt(a)) \
    FLOATS(DO, VECTOR, CBRT, SAME, SLEEF(cbrt)(a)) \
    FLOATS(DO, BINARY, HYPOT, SAME, hypotenuse(a, b)) \
    FLOATS(DO, RAISING, POWER, SAME, ) \
    ONLY(FLOAT64, DO, BINARY, FLOAT_POWER, SAME, pow(a, b)) \
    FLOATS(DO, UNARY, EXP, SAME, EXPONENTIAL(exp, a)) \
    FLOATS(DO, VECTOR, EXP2, SAME, SLEEF(exp2)(a)) \
    FLOATS(DO, VECTOR, EXPM1, SAME, SLEEF(expm1)(a)) \
    LOGARITHMS(DO) \
    FLOATS(DO, VECTOR, LOG2, SAME, SLEEF(log2)(a)) \
    FLOATS(DO, VECTOR, LOG10, SAME, SLEEF(log10)(a)) \
    FLOATS(DO, BOUNDED, LOG1P, SAME, log1p, 1e37F) \
    FLOATS(DO, LOGARITHMIC, LOGADDEXP, SAME, 1) \
    FLOATS(DO, LOGARITHMIC, LOGADDEXP2, SAME, M_LN2) \
    FLOATS(DO, VECTOR, SIN, SAME, SLEEF(sin)(a)) \
    FLOATS(DO, VECTOR, COS, SAME, SLEEF(cos)(a)) \
    ONLY(COMPLEX128, DO, TURNING, EXP, SAME, ) \
    FLOATS(DO, VECTOR, TAN, SAME, SLEEF(tan)(a)) \
    FLOATS(DO, VECTOR, ARCSIN, SAME, SLEEF(asin)(a)) \
    FLOATS(DO, VECTOR, ARCCOS, SAME, SLEEF(acos)(a)) \
    FLOATS(DO, VECTOR, ARCTAN, SAME, SLEEF(atan)(a)) \
    FLOATS(DO, VECTOR, ARCTAN2, SAME, SLEEF(atan2)(a, b)) \
    FLOATS(DO, BOUNDED, SINH, SAME, sinh, 88) \
    FLOATS(DO, BOUNDED, COSH, SAME, cosh, 88) \
    FLOATS(DO, UNARY, TANH, SAME, EXPONENTIAL(tanh, a)) \
    FLOATS(DO, BOUNDED, ARCSINH, SAME, asinh, 1e18F) \
    FLOATS(DO, BOUNDED, ARCCOSH, SAME, acosh, 1e18F) \
    FLOATS(DO, VECTOR, ARCTANH, SAME, SLEEF(atanh)(a)) \
    FLOATS(DO, UNARY, DEG2RAD, SAME, a * ((Element)M_PI / 180)) \
    FLOATS(DO, UNARY, RAD2DEG, SAME, a * (180 / (Element)M_PI)) \
    FLOATS(DO, VECTOR, ERF, SAME, SLEEF(erf)(a)) \
    FLOATS(DO, VECTOR, ERFC, SAME, SLEEF_WITHIN(u15, erfc)(a)) \
    FLOATS(DO, UNARY, SIGMOID, SAME, 1 / (1 + EXPONENTIAL(exp, -a))) \
    FLOATS(DO, SCALING, LDEXP, SAME, ) \
    FLOATS(DO, UNARY, MANTISSA, SAME, frexp(a, &(int){0})) \
    FLOATS(DO, UNARY, EXPONENT, EXPONENT_TYPE, binary_exponent(a)) \
    FLOATS(DO, BINARY, NEXTAFTER, SAME, nextafter(a, b)) \
    ONLY(FLOAT16, DO, BINARY, NEXTAFTER, SAME, next_half(a, b, float16_to_float(a), float16_to_float(b))) \
    ONLY(BFLOAT16, DO, BINARY, NEXTAFTER, SAME, next_half(a, b, bfloat16_to_float(a), bfloat16_to_float(b)))
/* clang-format on */

KERNEL_FILE(elementwise_math, ROWS);
