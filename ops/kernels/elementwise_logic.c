/* Comparisons, tests, bit operations and choices, as loops without branches. cond moves bits, so
 * one kernel serves every dtype of a size, and a NaN on the side not taken cannot leak. */
#include "ops/kernels/elementwise.h"
#include "ops/kernels/flags.h"

#include <tgmath.h>

/* `left` and `right` are as in EACH_PAIR. The vector parts advance `i` over what they have done. */
#if VECTOR_BYTES == 32
#define HAS_LANES(Type) (sizeof(Type) == 4 || sizeof(Type) == 8)

#define COMPARE_VECTORS(Type, left, right, ...)                                                    \
    for (; HAS_LANES(Type) && i + FLAGS_AT_ONCE <= count; i += FLAGS_AT_ONCE) {                    \
        typedef Type Lanes __attribute__((vector_size(32)));                                       \
        __m256i masks[8];                                                                          \
        _Pragma("GCC unroll 8") for (int k = 0; k < (int)sizeof(Type); k++) {                      \
            int64_t at = i + k * (int)(32 / sizeof(Type));                                         \
            Lanes a = (Lanes)load_lanes(sizeof(Type), first, at, left);                            \
            Lanes b = (Lanes)load_lanes(sizeof(Type), second, at, right);                          \
            masks[k] = (__m256i)(__VA_ARGS__);                                                     \
        }                                                                                          \
        store_flags(sizeof(Type), (uint8_t *)out + i, masks);                                      \
    }

#define CHOOSE_VECTORS(Type, left, right)                                                          \
    for (int lanes = 32 / sizeof(Type); HAS_LANES(Type) && i + lanes <= count; i += lanes) {       \
        __m256i taken = load_lanes(sizeof(Type), second, i, left),                                 \
                other = load_lanes(sizeof(Type), third, i, right);                                 \
        _mm256_storeu_si256((void *)((Type *)out + i),                                             \
                            choose_lanes(sizeof(Type), &AT(uint8_t, first, i), taken, other));     \
    }
#else
#define COMPARE_VECTORS(...)
#define CHOOSE_VECTORS(...)
#endif

#define COMPARISON_LOOP(name, Type, left, right, ...)                                              \
    OVERWRITING_KERNEL(name) {                                                                     \
        int64_t i = 0;                                                                             \
        COMPARE_VECTORS(Type, left, right, __VA_ARGS__)                                            \
        EACH_PAIR(Type, first, left, second, right, ((uint8_t *)out)[i] = __VA_ARGS__)             \
    }

#define COMPARISON_FORMS CHEAP_FORMS
#define COMPARISON_KERNELS(name, Type, Result, ...)                                                \
    COMPARISON_LOOP(name, Type, 1, 1, __VA_ARGS__)                                                 \
    COMPARISON_LOOP(name##_left, Type, 0, 1, __VA_ARGS__)                                          \
    COMPARISON_LOOP(name##_right, Type, 1, 0, __VA_ARGS__)

/* Of an operand with itself. */
#define SELF_COMPARISON_FORMS(name) name
#define SELF_COMPARISON_KERNELS(name, Type, Result, ...)                                           \
    COMPARISON_LOOP(name##_with, Type, 1, 1, __VA_ARGS__)                                          \
    KERNEL(name) {                                                                                 \
        name##_with(out, first, first, first, count);                                              \
    }

#define CHOICE_LOOP(name, Type, left, right)                                                       \
    OVERWRITING_KERNEL(name) {                                                                     \
        int64_t i = 0;                                                                             \
        CHOOSE_VECTORS(Type, left, right)                                                          \
        EACH_PAIR(Type, second, left, third, right,                                                \
                  ((Type *)out)[i] = AT(uint8_t, first, i) ? a : b)                                \
    }

#define CHOICE_FORMS(name) name, name##_left, name##_right, name##_both
#define CHOICE_KERNELS(name, Type, ...)                                                            \
    CHOICE_LOOP(name, Type, 1, 1)                                                                  \
    CHOICE_LOOP(name##_left, Type, 0, 1)                                                           \
    CHOICE_LOOP(name##_right, Type, 1, 0)                                                          \
    CHOICE_LOOP(name##_both, Type, 0, 0)

#define EVERY_SIZE(...)                                                                            \
    BOOLS_AND_WRAPPING(__VA_ARGS__)                                                                \
    COMPLEXES(__VA_ARGS__)                                                                         \
    LIKE(FLOAT16, UINT16, __VA_ARGS__)                                                             \
    LIKE(BFLOAT16, UINT16, __VA_ARGS__)                                                            \
    LIKE(FLOAT32, UINT32, __VA_ARGS__) LIKE(FLOAT64, UINT64, __VA_ARGS__)

#define ORDERED(...) BOOLS_AND_INTEGERS(__VA_ARGS__) FLOATS(__VA_ARGS__)

/* clang-format off */
#define ROWS(DO) \
    BOOLS_AND_WRAPPING(DO, COMPARISON, EQUAL, TRUTH, a == b) \
    FLOATS(DO, COMPARISON, EQUAL, TRUTH, a == b) \
    BOOLS_AND_WRAPPING(DO, COMPARISON, NOT_EQUAL, TRUTH, a != b) \
    FLOATS(DO, COMPARISON, NOT_EQUAL, TRUTH, a != b) \
    ORDERED(DO, COMPARISON, LESS, TRUTH, a < b) \
    ORDERED(DO, COMPARISON, LESS_EQUAL, TRUTH, a <= b) \
    ORDERED(DO, COMPARISON, GREATER, TRUTH, a > b) \
    ORDERED(DO, COMPARISON, GREATER_EQUAL, TRUTH, a >= b) \
    BOOLS(DO, BINARY, LOGICAL_AND, SAME, a & b) \
    BOOLS(DO, BINARY, LOGICAL_OR, SAME, a | b) \
    BOOLS(DO, BINARY, LOGICAL_XOR, SAME, a ^ b) \
    BOOLS(DO, UNARY, LOGICAL_NOT, SAME, a ^ 1) \
    BOOLS_AND_WRAPPING(DO, CHEAP, BITWISE_AND, SAME, a & b) \
    BOOLS_AND_WRAPPING(DO, CHEAP, BITWISE_OR, SAME, a | b) \
    BOOLS_AND_WRAPPING(DO, CHEAP, BITWISE_XOR, SAME, a ^ b) \
    BOOLS(DO, UNARY, INVERT, SAME, a ^ 1) \
    WRAPPING(DO, UNARY, INVERT, SAME, ~a) \
    BOOLS_AND_INTEGERS(DO, CHEAP, MAXIMUM, SAME, a > b ? a : b) \
    FLOATS(DO, CHEAP, MAXIMUM, SAME, ((a > b) | (a != a)) ? a : b) \
    BOOLS_AND_INTEGERS(DO, CHEAP, MINIMUM, SAME, a < b ? a : b) \
    FLOATS(DO, CHEAP, MINIMUM, SAME, ((a < b) | (a != a)) ? a : b) \
    BOOLS_AND_INTEGERS(DO, BINARY, FMAX, SAME, a > b ? a : b) \
    FLOATS(DO, CHEAP, FMAX, SAME, ((a > b) | (b != b)) ? a : b) \
    BOOLS_AND_INTEGERS(DO, BINARY, FMIN, SAME, a < b ? a : b) \
    FLOATS(DO, CHEAP, FMIN, SAME, ((a < b) | (b != b)) ? a : b) \
    INTEGERS(DO, UNARY, RELU, SAME, a > 0 ? a : 0) \
    FLOATS(DO, UNARY, RELU, SAME, a <= 0 ? 0 : a) \
    FLOATS(DO, BINARY, HEAVISIDE, SAME, a > 0 ? 1 : a < 0 ? 0 : a == 0 ? b : a) \
    FLOATS(DO, BINARY, COPYSIGN, SAME, copysign(a, b)) \
    FLOATS(DO, UNARY, SIGNBIT, TRUTH, copysign((Element)1, a) < 0) \
    BOOLS_AND_WRAPPING(DO, UNARY, ISNAN, TRUTH, false) \
    FLOATS(DO, SELF_COMPARISON, ISNAN, TRUTH, a != b) \
    BOOLS_AND_WRAPPING(DO, UNARY, ISINF, TRUTH, false) \
    FLOATS(DO, UNARY, ISINF, TRUTH, fabs(a) == INFINITY) \
    BOOLS_AND_WRAPPING(DO, UNARY, ISFINITE, TRUTH, true) \
    FLOATS(DO, UNARY, ISFINITE, TRUTH, fabs(a) < INFINITY) \
    FLOATS(DO, UNARY, ISPOSINF, TRUTH, a == INFINITY) \
    FLOATS(DO, UNARY, ISNEGINF, TRUTH, a == -INFINITY) \
    EVERY_SIZE(DO, CHOICE, COND, SAME, )
/* clang-format on */

KERNEL_FILE(elementwise_logic, ROWS);
