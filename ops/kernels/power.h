/* log, and fractional powers, as plain C without branches. A power is exp(y log(x)). This gives
 * that exponent, as the sum of two numbers, since it must be more precise than the result. For what
 * it leaves to the C library it gives minus infinity: a base that is not a positive normal number,
 * a large y, or a result near the ends of the range.
 *
 * x is split into 2^k m, with m between sqrt(1/2) and sqrt(2). Then log(m) is 2 atanh(s) for
 * s = (m - 1) / (m + 1), whose series has only odd terms. It needs a fused multiply-add. */
#ifndef TSR_OPS_KERNELS_POWER_H
#define TSR_OPS_KERNELS_POWER_H

#include "ops/kernels/exponential.h"

#include <stdbool.h>

/* The logarithm's error grows with the exponent, and here reaches a quarter of an ULP. */
enum { LARGEST_INLINE_EXPONENT = 24 };

/* Gives m. */
SPECIALISED double split_base(double x, double *k) {
    const uint64_t one = 0x3ff0000000000000, root_of_half = 0x3fe6a09e667f3bcd;
    uint64_t bits = (double_either){x}.bits, biased = (bits + (one - root_of_half)) >> 52;
    *k = (double_either){.bits = biased | 0x4330000000000000}.real - (0x1p52 + 1023);
    return (double_either){.bits = bits - (biased << 52) + one}.real;
}

/* 2 / 3 + 2 z / 5 + 2 z^2 / 7 + ..., as two chains of an even number of terms in all. */
SPECIALISED double atanh_series(double z, int terms) {
    double square = z * z, even = 2.0 / (2 * terms - 1), odd = 2.0 / (2 * terms + 1);
    UNROLLED for (int i = terms - 4; i >= 0; i -= 2) {
        even = fma(even, square, 2.0 / (2 * i + 3));
        odd = fma(odd, square, 2.0 / (2 * i + 5));
    }
    return fma(odd, z, even);
}

/* Precise enough for a float, with so many terms. */
SPECIALISED double rough_logarithm(double x, int terms) {
    double k, m = split_base(x, &k), s = (m - 1) / (m + 1);
    return fma(k, M_LN2, s * fma(s * s, atanh_series(s * s, terms), 2));
}

/* log(x / 2^scale), for a normal x, is the result plus *low. */
SPECIALISED double precise_logarithm(double x, double scale, double *low) {
    double k, m = split_base(x, &k), above = m - 1, inverse = 1 / (m + 1), s = above * inverse;
    double s_lost = fma(-s, above, fma(-s, 2, above)) * inverse, z = s * s;
    double whole = (k - scale) * DBL_LN2_HIGH, rough = whole + 2 * s;
    double small = fma(k - scale, DBL_LN2_LOW, fma(2 * s_lost, 1 + z, (whole - rough) + 2 * s));
    double rest = fma(s * z, atanh_series(z, 10), small), high = rough + rest;
    *low = (rough - high) + rest;
    return high;
}

#define LOGARITHM_OR_LIMIT(x, logarithm)                                                           \
    ((x) < 0 ? NAN : (x) == 0 ? -INFINITY : (x) < INFINITY ? (logarithm) : (x))

SPECIALISED float float_log(float x) {
    float logarithm = (float)rough_logarithm(x, 4);
    return LOGARITHM_OR_LIMIT(x, logarithm);
}

SPECIALISED double double_log(double x) {
    bool is_subnormal = x < DBL_MIN;
    double low,
        high = precise_logarithm(x * (is_subnormal ? 0x1p54 : 1), is_subnormal ? 54 : 0, &low);
    return LOGARITHM_OR_LIMIT(x, high);
}

SPECIALISED float float_power_exponent(float x, float y, float *lost) {
    double product = y * rough_logarithm(x, 6);
    float rounded = (float)product;
    *lost = (float)(product - rounded);
    return x > 0 && x <= FLT_MAX && fabs(rounded) < 88 ? rounded : -INFINITY;
}

SPECIALISED double double_power_exponent(double x, double y, double *lost) {
    double low, high = precise_logarithm(x, 0, &low), product = y * high;
    *lost = fma(y, low, fma(y, high, -product));
    bool applies = x >= DBL_MIN && x <= DBL_MAX && fabs(y) <= LARGEST_INLINE_EXPONENT;
    return applies && fabs(product) < 700 ? product : -INFINITY;
}

#endif
