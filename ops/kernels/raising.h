/* The loops of `**` on floats, for elementwise_math.c. An exponent picks one of three inline
 * methods, each about as accurate as pow, and all in need of a fused multiply-add. The C library
 * takes the other exponents, and each result that is zero, NaN, or near an end of the range. */
#ifndef TSR_OPS_KERNELS_RAISING_H
#define TSR_OPS_KERNELS_RAISING_H

#include "ops/kernels/elementwise.h"
#include "ops/kernels/power.h"

#include <string.h>

typedef enum { BY_LIBRARY, BY_PRODUCTS, BY_ROOT, BY_LOGARITHM } PowerMethod;

enum { LARGEST_MULTIPLIED_POWER = 8 };

/* The C library rounds other whole powers best, so that 10.0 ** -3 is 0.001. */
SPECIALISED PowerMethod power_method(double exponent) {
#if defined(__FP_FAST_FMA) || defined(__FMA__)
    bool is_whole = exponent == trunc(exponent),
         is_root = (fabs(exponent) == 1.5) | (exponent == -0.5);
    bool is_small = (exponent >= 3) & (exponent <= LARGEST_MULTIPLIED_POWER);
    return is_whole ? is_small * BY_PRODUCTS : BY_LOGARITHM - is_root;
#else
    return (void)exponent, BY_LIBRARY;
#endif
}

/* A choice between finite numbers. GCC vectorises no `?:` on a flag that is the same all along. */
SPECIALISED double either(bool flag, double a, double b) {
    return fma(a, flag, b * !flag);
}

/* Carries each product's rounding error along. The exponent is at most `limit`. */
SPECIALISED double multiplied_power(double base, double exponent, int limit) {
    double high = base, low = 0;
    UNROLLED for (int i = 1; i < limit; i++) {
        double factor = i < 3 ? base : either(i < exponent, base, 1), product = high * factor;
        low = fma(low, factor, fma(high, factor, -product));
        high = product;
    }
    return high + low;
}

/* The root, times the base for a power of 3 / 2, is high + low. For a tiny base that would
 * underflow. */
SPECIALISED double root_power(double base, double exponent) {
    bool is_cubed = exponent != -0.5;
    double root = sqrt(base), factor = either(is_cubed, base, 1), high = factor * root;
    double inverse = 1 / high, slope = 0.5 * either(is_cubed, root, inverse);
    double low = fma(fma(-root, root, base), slope, fma(factor, root, -high));
    double correction = fma(-inverse, low, fma(-inverse, high, 1));
    double power = either(exponent > 0, high + low, fma(inverse, correction, inverse));
    return base < 0x1p-600 ? 0 : power;
}

#define IS_MIDDLING(x) (fabs(x) > LIMIT(x, MIN) * 0x1p60F && fabs(x) < LIMIT(x, MAX) / 2)
#define LIMIT(x, end) _Generic(x, float : FLT_##end, double : DBL_##end)

#define EACH_POWER(...)                                                                            \
    for (int64_t i = 0; i < count; i++) out[i] = (__VA_ARGS__)

/* `step` is 0 where the exponent is one number, and else 1. */
#define RAISING_FORMS(name) name, NULL, name##_right
#define RAISING_KERNELS(name, Type, ...)                                                           \
    SPECIALISED void name##_by(PowerMethod method, Type *restrict out, const Type *a,              \
                               const Type *b, int step, int64_t count) {                           \
        Type lost[KERNEL_MAX_COUNT];                                                               \
        if (method == BY_PRODUCTS && !step && *b <= 4) {                                           \
            EACH_POWER(multiplied_power(a[i], *b, 4));                                             \
        } else if (method == BY_PRODUCTS) {                                                        \
            EACH_POWER(multiplied_power(a[i], b[i * step], LARGEST_MULTIPLIED_POWER));             \
        } else if (method == BY_ROOT) {                                                            \
            EACH_POWER(root_power(a[i], b[i * step]));                                             \
        } else { /* One loop would be too long a chain to overlap itself. */                       \
            EACH_POWER(EXPONENTIAL(power_exponent, a[i], b[i * step], &lost[i]));                  \
            EACH_POWER(EXPONENTIAL(exp_of_sum, out[i], lost[i]));                                  \
        }                                                                                          \
    }                                                                                              \
    static void name##_rest(Type *restrict out, const Type *a, const Type *b, int step,            \
                            int64_t count) {                                                       \
        int64_t left = 0;                                                                          \
        for (int64_t i = 0; i < count; i++) left |= !IS_MIDDLING(out[i]);                          \
        if (left) EACH_POWER(IS_MIDDLING(out[i]) ? out[i] : pow(a[i], b[i * step]));               \
    }                                                                                              \
    KERNEL(name##_right) {                                                                         \
        PowerMethod method = power_method(AT(Type, second, 0));                                    \
        if (method == BY_LIBRARY) {                                                                \
            memset(out, 0, (size_t)count * sizeof(Type));                                          \
        } else {                                                                                   \
            name##_by(method, out, first, second, 0, count);                                       \
        }                                                                                          \
        name##_rest(out, first, second, 0, count);                                                 \
    }                                                                                              \
    static void name##_each(Type *restrict out, const Type *a, const Type *b, int64_t count) {     \
        Type some[KERNEL_MAX_COUNT];                                                               \
        int64_t wholes = 0, roots = 0, others = 0;                                                 \
        for (int64_t i = 0; i < count; i++) {                                                      \
            wholes |= power_method(b[i]) == BY_PRODUCTS;                                           \
            roots |= power_method(b[i]) == BY_ROOT;                                                \
            others |= power_method(b[i]) == BY_LOGARITHM;                                          \
            out[i] = 0;                                                                            \
        }                                                                                          \
        const int64_t is_needed[] = {0, wholes, roots, others};                                    \
        for (PowerMethod method = BY_PRODUCTS; method <= BY_LOGARITHM; method++) {                 \
            if (!is_needed[method]) continue;                                                      \
            name##_by(method, some, a, b, 1, count);                                               \
            for (int64_t i = 0; i < count; i++) {                                                  \
                Type chosen = some[i], other = out[i];                                             \
                out[i] = power_method(b[i]) == method ? chosen : other;                            \
            }                                                                                      \
        }                                                                                          \
        name##_rest(out, a, b, 1, count);                                                          \
    }                                                                                              \
    KERNEL(name) {                                                                                 \
        if (count == 1) {                                                                          \
            name##_right(out, first, second, third, count);                                        \
        } else {                                                                                   \
            name##_each(out, first, second, count);                                                \
        }                                                                                          \
    }

#endif
