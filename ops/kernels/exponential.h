/* exp and tanh as plain C without branches. They are the functions that programs spend most time
 * in, and inlined into a vectorised loop they run several times faster than SLEEF's calls.
 *
 * x is split into n log(2) + r, with r at most log(2) / 2. Taylor's series gives exp(r) - 1, and n
 * goes into the exponent's bits. */
#ifndef TSR_OPS_KERNELS_EXPONENTIAL_H
#define TSR_OPS_KERNELS_EXPONENTIAL_H

#include "ops/kernels/vector.h"

#include <float.h>
#include <stdint.h>
#include <tgmath.h>

#ifdef __FP_FAST_FMA
#define MULTIPLY_ADD(a, b, c) fma(a, b, c)
#else
#define MULTIPLY_ADD(a, b, c) ((a) * (b) + (c))
#endif

/* log(2) in two parts. The first is short enough for its product with any n to be exact. */
#define FLT_LN2_HIGH 0x1.62e4p-1F
#define FLT_LN2_LOW 0x1.7f7d1cp-20F
#define DBL_LN2_HIGH 0x1.62e42fefa38p-1
#define DBL_LN2_LOW 0x1.ef35793c7673p-45

static const double inverse_factorials[] = {1,
                                            1,
                                            1.0 / 2,
                                            1.0 / 6,
                                            1.0 / 24,
                                            1.0 / 120,
                                            1.0 / 720,
                                            1.0 / 5040,
                                            1.0 / 40320,
                                            1.0 / 362880,
                                            1.0 / 3628800,
                                            1.0 / 39916800,
                                            1.0 / 479001600,
                                            1.0 / 6227020800};

/* `LIMITS` is the type's prefix in float.h. Past `reach` either way, exp is 0 or infinite. */
#define DEFINE_EXPONENTIALS(Real, Bits, LIMITS, degree, reach)                                     \
    typedef union {                                                                                \
        Real real;                                                                                 \
        Bits bits;                                                                                 \
    } Real##_either;                                                                               \
                                                                                                   \
    /* exp(r) - 1 is `high`, which is exact, plus `low`. */                                        \
    typedef struct {                                                                               \
        Real high, low;                                                                            \
        Bits n; /* In its low bits, with an offset. */                                             \
    } Real##_parts;                                                                                \
                                                                                                   \
    /* The series runs as two chains, of its even and its odd terms, which overlap in time. */     \
    SPECIALISED Real##_parts Real##_split(Real x, int offset) {                                    \
        const Real rounder = (Real)1.5 / LIMITS##_EPSILON + (Real)offset;                          \
        Real rounded = MULTIPLY_ADD(x, (Real)M_LOG2E, rounder), n = rounded - rounder;             \
        Real high = MULTIPLY_ADD(n, -LIMITS##_LN2_HIGH, x), low = n * -LIMITS##_LN2_LOW;           \
        Real r = high + low, square = r * r;                                                       \
        Real odd = (Real)inverse_factorials[degree], even = (Real)inverse_factorials[(degree)-1];  \
        UNROLLED for (int i = (degree)-3; i >= 2; i -= 2) {                                        \
            even = MULTIPLY_ADD(even, square, (Real)inverse_factorials[i]);                        \
            odd = MULTIPLY_ADD(odd, square, (Real)inverse_factorials[i + 1]);                      \
        }                                                                                          \
        low = MULTIPLY_ADD(MULTIPLY_ADD(odd, r, even), square, low);                               \
        return (Real##_parts){high, low, (Real##_either){.real = rounded}.bits};                   \
    }                                                                                              \
                                                                                                   \
    SPECIALISED Real Real##_with_exponent(Bits biased) {                                           \
        return (Real##_either){.bits = biased << (LIMITS##_MANT_DIG - 1)}.real;                    \
    }                                                                                              \
                                                                                                   \
    /* Scaling in two halves reaches the subnormal numbers and infinity. */                        \
    SPECIALISED Real Real##_exp(Real x) {                                                          \
        Real##_parts parts = Real##_split(x > (reach) ? (reach) : x, 2 * (LIMITS##_MAX_EXP - 1));  \
        Real sum = 1 + parts.high, lost = (1 - sum) + parts.high;                                  \
        Bits half = parts.n >> 1;                                                                  \
        Real power = (sum + (lost + parts.low)) * Real##_with_exponent(half) *                     \
                     Real##_with_exponent(parts.n - half);                                         \
        return x < -(reach) ? 0 : power;                                                           \
    }                                                                                              \
                                                                                                   \
    /* -m / (m + 2) for m = exp(-2|x|) - 1. A double is then corrected by its residual. */         \
    SPECIALISED Real Real##_tanh(Real x) {                                                         \
        Real##_parts parts =                                                                       \
            Real##_split(-2 * (fabs(x) > 20 ? 20 : fabs(x)), LIMITS##_MAX_EXP - 1);                \
        Real scale = Real##_with_exponent(parts.n), rest = parts.high + parts.low;                 \
        Real m = MULTIPLY_ADD(scale, rest, scale - 1);                                             \
        if (sizeof(Real) == sizeof(float))                                                         \
            return copysign(m / MULTIPLY_ADD(scale, rest, scale + 1), x);                          \
        Real lost =                                                                                \
            MULTIPLY_ADD(scale, parts.low, MULTIPLY_ADD(scale, parts.high, (scale - 1) - m));      \
        Real inverse = -1 / (m + 2), guess = m * inverse;                                          \
        Real residual = MULTIPLY_ADD(lost, 1 + guess, MULTIPLY_ADD(guess, m, m + 2 * guess));      \
        return copysign(MULTIPLY_ADD(residual, inverse, guess), x);                                \
    }

DEFINE_EXPONENTIALS(float, uint32_t, FLT, 7, 104)
DEFINE_EXPONENTIALS(double, uint64_t, DBL, 13, 746)

#define EXPONENTIAL(name, x) _Generic(x, float : float_##name, double : double_##name)(x)

#endif
