/* Arithmetic on bools, integers and floats, as plain loops that the compiler vectorises. Integers
 * compute as unsigned wherever they may overflow, so they wrap. No kernel traps: dividing by zero
 * gives 0, and shifting past the width gives what shifting step by step would. */
#include "ops/kernels/elementwise.h"

#include <tgmath.h>

static inline int64_t floor_quotient(int64_t a, int64_t b) {
    if (b == 0) return 0;
    if (b == -1) return (int64_t)(0 - (uint64_t)a);
    return a / b - ((a % b != 0) & ((a ^ b) < 0));
}

static inline int64_t floor_remainder(int64_t a, int64_t b) {
    if (b == 0 || b == -1) return 0;
    int64_t rest = a % b;
    return rest + (b & -(int64_t)((rest != 0) & ((rest ^ b) < 0)));
}

/* Doubles divide 32-bit integers exactly enough for the floor, and vectorise. */
static inline uint32_t small_floor_quotient(int32_t a, int32_t b) {
    bool trivial = (b == 0) | (b == -1);
    double quotient = (double)a / (trivial ? 1 : b);
    int32_t truncated = (int32_t)quotient;
    return trivial ? (uint32_t)a * (uint32_t)b : (uint32_t)(truncated - (truncated > quotient));
}

static inline uint32_t small_floor_remainder(int32_t a, int32_t b) {
    return b ? (uint32_t)a - small_floor_quotient(a, b) * (uint32_t)b : 0;
}

static inline uint64_t integer_power(uint64_t base, uint64_t exponent) {
    uint64_t power = 1;
    for (; exponent; exponent >>= 1, base *= base) power *= exponent & 1 ? base : 1;
    return power;
}

static inline uint64_t magnitude(int64_t a) {
    return a < 0 ? 0 - (uint64_t)a : (uint64_t)a;
}

static inline uint64_t common_divisor(uint64_t a, uint64_t b) {
    while (b) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static inline uint64_t common_multiple(uint64_t a, uint64_t b) {
    return a ? a / common_divisor(a, b) * b : 0;
}

#ifdef __FP_FAST_FMA
enum { HAS_FMA = true };
#else
enum { HAS_FMA = false };
#endif

/* Python's % and // of floats. The quotient comes from the exact remainder, so the two agree. While
 * the quotient is at most one too large, a fused multiply-add finds what fmod does, far sooner. */
#define DEFINE_FLOAT_DIVISION(Real, largest_whole)                                                 \
    static inline Real Real##_fmod(Real a, Real b) {                                               \
        Real size = fabs(b), quotient = trunc(fabs(a) / size);                                     \
        if (!HAS_FMA || !(quotient < (largest_whole) && size < INFINITY)) return fmod(a, b);       \
        Real rest = fma(-quotient, size, fabs(a));                                                 \
        return copysign(rest < 0 ? rest + size : rest, a);                                         \
    }                                                                                              \
    static inline Real Real##_remainder(Real a, Real b) {                                          \
        Real rest = Real##_fmod(a, b), choices[] = {rest, rest + b};                               \
        return rest == 0 ? copysign((Real)0, b) : choices[(rest < 0) != (b < 0)];                  \
    }                                                                                              \
    static inline Real Real##_quotient(Real a, Real b) {                                           \
        if (b == 0) return a / b;                                                                  \
        Real rest = Real##_fmod(a, b);                                                             \
        Real quotient = (a - rest) / b - ((rest != 0) & ((rest < 0) != (b < 0)));                  \
        if (quotient == 0) return copysign((Real)0, a / b);                                        \
        return floor(quotient) + (quotient - floor(quotient) > (Real)0.5);                         \
    }

DEFINE_FLOAT_DIVISION(float, 0x1p23F)
DEFINE_FLOAT_DIVISION(double, 0x1p52)

static bool fits_31_bits(const int64_t *block, int64_t count) {
    uint64_t high_bits = 0;
    for (int64_t i = 0; i < count; i++) high_bits |= (uint64_t)block[i] + (1U << 30);
    return high_bits >> 31 == 0;
}

/* The floor of a / b, for a divisor above 1. Half-way between two integers, the quotient is too far
 * from a whole number for the reciprocal's rounding to matter. */
static inline int32_t quotient_by_reciprocal(int32_t a, double reciprocal) {
    int32_t sign = a >> 31;
    return (int32_t)(((a ^ sign) + 0.5) * reciprocal) ^ sign;
}

/* What a floor division gives, from its quotient. */
#define AS_floor_quotient(quotient) (quotient)
#define AS_floor_remainder(quotient) ((uint64_t)a - (uint64_t)(quotient) * (uint64_t)b)

/* Division by way of the functions for 32 bits, where a block allows. One positive divisor for all
 * becomes a shift or a product. */
#define DIVIDING_FORMS(name) name, NULL, name##_right
#define DIVIDING_KERNELS(name, Type, Result, function)                                             \
    DIVIDING_LOOPS(name##_each, Type, function, i)                                                 \
    DIVIDING_LOOPS(name##_one, Type, function, 0)                                                  \
    LOOP(name##_shifting, Type, Type, LOAD_TWO(i, 0), AS_##function(a >> __builtin_ctzll(b)))      \
    LOOP(name##_multiplying, Type, Type, LOAD_TWO(i, 0),                                           \
         AS_##function(quotient_by_reciprocal((int32_t)a, 1.0 / b)))                               \
    KERNEL(name) {                                                                                 \
        bool small = IS_SMALL(Type, second, count) && IS_SMALL(Type, first, count);                \
        (small ? name##_each_small : name##_each)(out, first, second, third, count);               \
    }                                                                                              \
    KERNEL(name##_right) {                                                                         \
        int64_t b = AT(Type, second, 0);                                                           \
        (b > 0 && (b & (b - 1)) == 0     ? name##_shifting                                         \
         : !IS_SMALL(Type, first, count) ? name##_one                                              \
         : b > 0                         ? name##_multiplying                                      \
         : IS_SMALL(Type, second, 1)     ? name##_one_small                                        \
                                         : name##_one)(out, first, second, third, count);              \
    }

#define IS_SMALL(Type, block, count) (sizeof(Type) < 8 || fits_31_bits(block, count))
#define DIVIDING_LOOPS(name, Type, function, right)                                                \
    LOOP(name, Type, Type, LOAD_TWO(i, right), function(a, b))                                     \
    LOOP(name##_small, Type, Type, LOAD_TWO(i, right),                                             \
         (int32_t)small_##function((int32_t)a, (int32_t)b))

/* The usual exponent after 2 needs no loop over its bits. */
#define RAISING_FORMS(name) name, NULL, name##_right
#define RAISING_KERNELS(name, Type, Result, ...)                                                   \
    LOOP(name, Type, Type, LOAD_TWO(i, i), __VA_ARGS__)                                            \
    LOOP(name##_one, Type, Type, LOAD_TWO(i, 0), __VA_ARGS__)                                      \
    LOOP(name##_cube, Type, Type, LOAD_ONE, 1U * a * a * a)                                        \
    KERNEL(name##_right) {                                                                         \
        (AT(Type, second, 0) == 3 ? name##_cube : name##_one)(out, first, second, third, count);   \
    }

#define FITTING_INT64(...) SIGNED(__VA_ARGS__) ONLY(UINT8, __VA_ARGS__) ONLY(UINT16, __VA_ARGS__)
#define WIDE_UNSIGNED(...) ONLY(UINT32, __VA_ARGS__) ONLY(UINT64, __VA_ARGS__)
#define BITS (8 * sizeof(Element))
#define BYTE(dtype) UINT8

/* clang-format off */
#define ROWS(DO) \
    BOOLS(DO, BINARY, ADD, SAME, a | b) \
    WRAPPING(DO, CHEAP, ADD, SAME, a + b) \
    FLOATS(DO, CHEAP, ADD, SAME, a + b) \
    WRAPPING(DO, CHEAP, SUBTRACT, SAME, a - b) \
    FLOATS(DO, CHEAP, SUBTRACT, SAME, a - b) \
    BOOLS(DO, BINARY, MULTIPLY, SAME, a & b) \
    WRAPPING(DO, CHEAP, MULTIPLY, SAME, 1U * a * b) \
    FLOATS(DO, CHEAP, MULTIPLY, SAME, a * b) \
    FLOATS(DO, CHEAP, DIVIDE, SAME, a / b) \
    FITTING_INT64(DO, DIVIDING, FLOOR_DIVIDE, SAME, floor_quotient) \
    WIDE_UNSIGNED(DO, BINARY, FLOOR_DIVIDE, SAME, b ? a / b : 0) \
    ONLY(FLOAT32, DO, BINARY, FLOOR_DIVIDE, SAME, float_quotient(a, b)) \
    ONLY(FLOAT64, DO, BINARY, FLOOR_DIVIDE, SAME, double_quotient(a, b)) \
    FITTING_INT64(DO, DIVIDING, REMAINDER, SAME, floor_remainder) \
    WIDE_UNSIGNED(DO, BINARY, REMAINDER, SAME, b ? a % b : 0) \
    ONLY(FLOAT32, DO, BINARY, REMAINDER, SAME, float_remainder(a, b)) \
    ONLY(FLOAT64, DO, BINARY, REMAINDER, SAME, double_remainder(a, b)) \
    SIGNED(DO, BINARY, FMOD, SAME, b == 0 || b == -1 ? 0 : a % b) \
    UNSIGNED(DO, BINARY, FMOD, SAME, b ? a % b : 0) \
    ONLY(FLOAT32, DO, BINARY, FMOD, SAME, float_fmod(a, b)) \
    ONLY(FLOAT64, DO, BINARY, FMOD, SAME, double_fmod(a, b)) \
    WRAPPING(DO, RAISING, POWER, SAME, integer_power(a, b)) \
    SIGNED(DO, BINARY, GCD, SAME, common_divisor(magnitude(a), magnitude(b))) \
    UNSIGNED(DO, BINARY, GCD, SAME, common_divisor(a, b)) \
    SIGNED(DO, BINARY, LCM, SAME, common_multiple(magnitude(a), magnitude(b))) \
    UNSIGNED(DO, BINARY, LCM, SAME, common_multiple(a, b)) \
    WRAPPING(DO, BINARY, LEFT_SHIFT, SAME, b < BITS ? 1U * a << b : 0) \
    SIGNED(DO, BINARY, RIGHT_SHIFT, SAME, a >> (b >= 0 && b < (Element)BITS ? b : (Element)BITS - 1)) \
    UNSIGNED(DO, BINARY, RIGHT_SHIFT, SAME, b < BITS ? a >> b : 0) \
    SIGNED(DO, UNARY, BITWISE_COUNT, BYTE, __builtin_popcountll(magnitude(a))) \
    UNSIGNED(DO, UNARY, BITWISE_COUNT, BYTE, __builtin_popcountll(a)) \
    WRAPPING(DO, UNARY, NEGATIVE, SAME, 0U - a) \
    FLOATS(DO, UNARY, NEGATIVE, SAME, -a) \
    FLOATS(DO, BINARY, PAST_GAP, SAME, ((a == 0) & (copysign(1.0F, a) < 0)) ? a : b + 0) \
    COMPLEXES(DO, BINARY, PAST_GAP, SAME, creal(a) == 0 && signbit(creal(a)) ? a : b + 0) \
    WRAPPING(DO, UNARY, POSITIVE, SAME, a) \
    FLOATS(DO, UNARY, POSITIVE, SAME, a) \
    SIGNED(DO, UNARY, ABSOLUTE, SAME, a < 0 ? (Element)(0 - (uint64_t)a) : a) \
    UNSIGNED(DO, UNARY, ABSOLUTE, SAME, a) \
    BOOLS(DO, UNARY, ABSOLUTE, SAME, a) \
    FLOATS(DO, UNARY, ABSOLUTE, SAME, fabs(a)) \
    FLOATS(DO, UNARY, FABS, SAME, fabs(a)) \
    WRAPPING(DO, UNARY, SQUARE, SAME, 1U * a * a) \
    FLOATS(DO, UNARY, SQUARE, SAME, a * a) \
    SIGNED(DO, UNARY, RECIPROCAL, SAME, a == 1 || a == -1 ? a : 0) \
    UNSIGNED(DO, UNARY, RECIPROCAL, SAME, a == 1) \
    FLOATS(DO, UNARY, RECIPROCAL, SAME, 1 / a) \
    SIGNED(DO, UNARY, SIGN, SAME, (a > 0) - (a < 0)) \
    UNSIGNED(DO, UNARY, SIGN, SAME, a > 0) \
    FLOATS(DO, UNARY, SIGN, SAME, a > 0 ? 1 : a < 0 ? -1 : a == 0 ? 0 : a) \
    BOOLS_AND_WRAPPING(DO, UNARY, FLOOR, SAME, a) \
    FLOATS(DO, UNARY, FLOOR, SAME, floor(a)) \
    BOOLS_AND_WRAPPING(DO, UNARY, CEIL, SAME, a) \
    FLOATS(DO, UNARY, CEIL, SAME, ceil(a)) \
    BOOLS_AND_WRAPPING(DO, UNARY, TRUNC, SAME, a) \
    FLOATS(DO, UNARY, TRUNC, SAME, trunc(a)) \
    FLOATS(DO, UNARY, RINT, SAME, nearbyint(a)) \
    BOOLS_AND_WRAPPING(DO, UNARY, REAL, SAME, a) \
    FLOATS(DO, UNARY, REAL, SAME, a) \
    BOOLS_AND_WRAPPING(DO, UNARY, IMAG, SAME, 0) \
    FLOATS(DO, UNARY, IMAG, SAME, 0) \
    WRAPPING(DO, UNARY, CONJUGATE, SAME, a) \
    FLOATS(DO, UNARY, CONJUGATE, SAME, a)
/* clang-format on */

KERNEL_FILE(elementwise_arithmetic, ROWS);
