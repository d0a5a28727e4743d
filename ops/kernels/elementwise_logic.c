/* Comparisons, tests, bit operations and choices, as loops without branches. cond moves bits, so
 * one kernel serves every dtype of a size, and a NaN on the side not taken cannot leak. */
#include "ops/kernels/elementwise.h"

#include <tgmath.h>

#define CHOICE_LOOP(name, Type, left, right)                                                       \
    KERNEL(name) {                                                                                 \
        for (int64_t i = 0; i < count; i++) {                                                      \
            Type taken = AT(Type, second, left), other = AT(Type, third, right);                   \
            ((Type *)out)[i] = AT(uint8_t, first, i) ? taken : other;                              \
        }                                                                                          \
    }

#define CHOICE_FORMS(name) name, name##_left, name##_right, name##_both
#define CHOICE_KERNELS(name, Type, ...)                                                            \
    CHOICE_LOOP(name, Type, i, i)                                                                  \
    CHOICE_LOOP(name##_left, Type, 0, i)                                                           \
    CHOICE_LOOP(name##_right, Type, i, 0)                                                          \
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
    BOOLS_AND_WRAPPING(DO, CHEAP, EQUAL, TRUTH, a == b) \
    FLOATS(DO, CHEAP, EQUAL, TRUTH, a == b) \
    BOOLS_AND_WRAPPING(DO, CHEAP, NOT_EQUAL, TRUTH, a != b) \
    FLOATS(DO, CHEAP, NOT_EQUAL, TRUTH, a != b) \
    ORDERED(DO, CHEAP, LESS, TRUTH, a < b) \
    ORDERED(DO, CHEAP, LESS_EQUAL, TRUTH, a <= b) \
    ORDERED(DO, CHEAP, GREATER, TRUTH, a > b) \
    ORDERED(DO, CHEAP, GREATER_EQUAL, TRUTH, a >= b) \
    BOOLS(DO, BINARY, LOGICAL_AND, SAME, a & b) \
    BOOLS(DO, BINARY, LOGICAL_OR, SAME, a | b) \
    BOOLS(DO, BINARY, LOGICAL_XOR, SAME, a ^ b) \
    BOOLS(DO, UNARY, LOGICAL_NOT, SAME, a ^ 1) \
    BOOLS_AND_WRAPPING(DO, BINARY, BITWISE_AND, SAME, a & b) \
    BOOLS_AND_WRAPPING(DO, BINARY, BITWISE_OR, SAME, a | b) \
    BOOLS_AND_WRAPPING(DO, BINARY, BITWISE_XOR, SAME, a ^ b) \
    BOOLS(DO, UNARY, INVERT, SAME, a ^ 1) \
    WRAPPING(DO, UNARY, INVERT, SAME, ~a) \
    BOOLS_AND_INTEGERS(DO, BINARY, MAXIMUM, SAME, a > b ? a : b) \
    FLOATS(DO, CHEAP, MAXIMUM, SAME, (a > b) | (a != a) ? a : b) \
    BOOLS_AND_INTEGERS(DO, BINARY, MINIMUM, SAME, a < b ? a : b) \
    FLOATS(DO, CHEAP, MINIMUM, SAME, (a < b) | (a != a) ? a : b) \
    BOOLS_AND_INTEGERS(DO, BINARY, FMAX, SAME, a > b ? a : b) \
    FLOATS(DO, BINARY, FMAX, SAME, (a > b) | (b != b) ? a : b) \
    BOOLS_AND_INTEGERS(DO, BINARY, FMIN, SAME, a < b ? a : b) \
    FLOATS(DO, BINARY, FMIN, SAME, (a < b) | (b != b) ? a : b) \
    INTEGERS(DO, UNARY, RELU, SAME, a > 0 ? a : 0) \
    FLOATS(DO, UNARY, RELU, SAME, a <= 0 ? 0 : a) \
    FLOATS(DO, BINARY, HEAVISIDE, SAME, a > 0 ? 1 : a < 0 ? 0 : a == 0 ? b : a) \
    FLOATS(DO, BINARY, COPYSIGN, SAME, copysign(a, b)) \
    FLOATS(DO, UNARY, SIGNBIT, TRUTH, copysign((Element)1, a) < 0) \
    BOOLS_AND_WRAPPING(DO, UNARY, ISNAN, TRUTH, false) \
    FLOATS(DO, UNARY, ISNAN, TRUTH, a != a) \
    BOOLS_AND_WRAPPING(DO, UNARY, ISINF, TRUTH, false) \
    FLOATS(DO, UNARY, ISINF, TRUTH, fabs(a) == INFINITY) \
    BOOLS_AND_WRAPPING(DO, UNARY, ISFINITE, TRUTH, true) \
    FLOATS(DO, UNARY, ISFINITE, TRUTH, fabs(a) < INFINITY) \
    FLOATS(DO, UNARY, ISPOSINF, TRUTH, a == INFINITY) \
    FLOATS(DO, UNARY, ISNEGINF, TRUTH, a == -INFINITY) \
    EVERY_SIZE(DO, CHOICE, COND, SAME, )
/* clang-format on */

KERNEL_FILE(elementwise_logic, ROWS);
