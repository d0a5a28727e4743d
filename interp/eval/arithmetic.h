/* Operators on unboxed numbers, inline. Whatever is unusual, every error included, is declined and
 * left to operation_on_scalars, which gives the same results for the rest. */
#ifndef TSR_INTERP_EVAL_ARITHMETIC_H
#define TSR_INTERP_EVAL_ARITHMETIC_H

#include "interp/nodes/node.h"

#define DECLINED ((Words){0})

#define COMPARE(op, a, b)                                                                          \
    ((op) == OPERATOR_EQUAL        ? (a) == (b)                                                    \
     : (op) == OPERATOR_NOT_EQUAL  ? (a) != (b)                                                    \
     : (op) == OPERATOR_LESS       ? (a) < (b)                                                     \
     : (op) == OPERATOR_LESS_EQUAL ? (a) <= (b)                                                    \
     : (op) == OPERATOR_GREATER    ? (a) > (b)                                                     \
                                   : (a) >= (b))

ALWAYS_INLINE bool orders(AstOperator op) {
    return op >= OPERATOR_EQUAL && op <= OPERATOR_GREATER_EQUAL;
}

ALWAYS_INLINE Words float_words(uint64_t plain, double real) {
    Words words = {plain | VALUE_FLOAT, 0};
    memcpy(&words.bits, &real, sizeof real);
    return words;
}

ALWAYS_INLINE double as_double(Words number) {
    double real;
    memcpy(&real, &number.bits, sizeof real);
    return kind_of(number) == VALUE_FLOAT ? real : (double)number.bits;
}

/* Python's // for a positive divisor. Below 2^52 the quotient of floats is exact enough, and on
 * many processors several times faster. */
ALWAYS_INLINE int64_t divide_floored(int64_t a, int64_t b) {
    if (LIKELY((uint64_t)(a | b) >> 52 == 0)) return (int64_t)((double)a / (double)b);
    return a / b - (a % b < 0);
}

ALWAYS_INLINE Words on_integers(AstOperator op, uint64_t plain, int64_t a, int64_t b) {
    uint64_t tag = plain | VALUE_INT;
    switch (op) {
    case OPERATOR_ADD: return __builtin_add_overflow(a, b, &a) ? DECLINED : (Words){tag, a};
    case OPERATOR_SUBTRACT: return __builtin_sub_overflow(a, b, &a) ? DECLINED : (Words){tag, a};
    case OPERATOR_MULTIPLY: return __builtin_mul_overflow(a, b, &a) ? DECLINED : (Words){tag, a};
    case OPERATOR_POWER:
        return b != 2 || __builtin_mul_overflow(a, a, &a) ? DECLINED : (Words){tag, a};
    case OPERATOR_DIVIDE: return b ? float_words(plain, (double)a / (double)b) : DECLINED;
    case OPERATOR_FLOOR_DIVIDE: return b > 0 ? (Words){tag, divide_floored(a, b)} : DECLINED;
    case OPERATOR_MODULO:
        return b > 0
                   ? (Words){tag,
                             (int64_t)((uint64_t)a - (uint64_t)divide_floored(a, b) * (uint64_t)b)}
                   : DECLINED;
    case OPERATOR_BIT_AND: return (Words){tag, a & b};
    case OPERATOR_BIT_OR: return (Words){tag, a | b};
    case OPERATOR_BIT_XOR: return (Words){tag, a ^ b};
    case OPERATOR_SHIFT_RIGHT: return (uint64_t)b < 64 ? (Words){tag, a >> b} : DECLINED;
    default: return orders(op) ? (Words){plain | VALUE_BOOL, COMPARE(op, a, b)} : DECLINED;
    }
}

ALWAYS_INLINE Words on_floats(AstOperator op, uint64_t plain, double a, double b) {
    switch (op) {
    case OPERATOR_ADD: return float_words(plain, a + b);
    case OPERATOR_SUBTRACT: return float_words(plain, a - b);
    case OPERATOR_MULTIPLY: return float_words(plain, a * b);
    case OPERATOR_DIVIDE: return b != 0 ? float_words(plain, a / b) : DECLINED;
    case OPERATOR_POWER: return b == 2 && a * a < 1e308 ? float_words(plain, a * a) : DECLINED;
    default: return orders(op) ? (Words){plain | VALUE_BOOL, COMPARE(op, a, b)} : DECLINED;
    }
}

ALWAYS_INLINE bool is_int_or_float(Words value) {
    return kind_of(value) == VALUE_INT || kind_of(value) == VALUE_FLOAT;
}

/* `a op b`, or a tag of 0 to decline. */
ALWAYS_INLINE Words quick_binary(AstOperator op, Words a, Words b) {
    uint64_t plain = a.tag & b.tag & PLAIN_TAG;
    if (LIKELY(kind_of(a) == VALUE_INT && kind_of(b) == VALUE_INT))
        return on_integers(op, plain, a.bits, b.bits);
    if (is_int_or_float(a) && is_int_or_float(b))
        return on_floats(op, plain, as_double(a), as_double(b));
    return DECLINED;
}

/* The same for values. It declines with VALUE_UNBOUND. */
ALWAYS_INLINE Value quick_binary_of(AstOperator op, Value a, Value b) {
    return value_of(quick_binary(op, words_of(a), words_of(b)));
}

#endif
