/* Operators on unboxed numbers, inline. Whatever is unusual, every error included, is declined and
 * left to operation_on_scalars, which gives the same results for the rest. */
#ifndef TSR_INTERP_EVAL_ARITHMETIC_H
#define TSR_INTERP_EVAL_ARITHMETIC_H

#include "interp/eval/node.h"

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

/* Python's // or % for a positive divisor. 32-bit division is several times faster on some
 * processors. */
ALWAYS_INLINE int64_t divide_floored(AstOperator op, int64_t a, int64_t b) {
    if ((uint64_t)(a | b) <= UINT32_MAX) {
        return op == OPERATOR_MODULO ? (uint32_t)a % (uint32_t)b : (uint32_t)a / (uint32_t)b;
    }
    int64_t remainder = a % b;
    return op == OPERATOR_MODULO ? remainder + (remainder < 0 ? b : 0) : a / b - (remainder < 0);
}

ALWAYS_INLINE Value on_integers(AstOperator op, int64_t a, int64_t b) {
    int64_t result;
    switch (op) {
    case OPERATOR_ADD: return __builtin_add_overflow(a, b, &result) ? UNBOUND : value_int(result);
    case OPERATOR_SUBTRACT:
        return __builtin_sub_overflow(a, b, &result) ? UNBOUND : value_int(result);
    case OPERATOR_MULTIPLY:
        return __builtin_mul_overflow(a, b, &result) ? UNBOUND : value_int(result);
    case OPERATOR_DIVIDE: return value_float((double)a / (double)b);
    case OPERATOR_FLOOR_DIVIDE:
    case OPERATOR_MODULO: return b > 0 ? value_int(divide_floored(op, a, b)) : UNBOUND;
    case OPERATOR_POWER:
        return b != 2 || __builtin_mul_overflow(a, a, &result) ? UNBOUND : value_int(result);
    case OPERATOR_BIT_AND: return value_int(a & b);
    case OPERATOR_BIT_OR: return value_int(a | b);
    case OPERATOR_BIT_XOR: return value_int(a ^ b);
    case OPERATOR_SHIFT_RIGHT: return (uint64_t)b < 64 ? value_int(a >> b) : UNBOUND;
    default: return orders(op) ? value_bool(COMPARE(op, a, b)) : UNBOUND;
    }
}

ALWAYS_INLINE Value on_floats(AstOperator op, double a, double b) {
    switch (op) {
    case OPERATOR_ADD: return value_float(a + b);
    case OPERATOR_SUBTRACT: return value_float(a - b);
    case OPERATOR_MULTIPLY: return value_float(a * b);
    case OPERATOR_DIVIDE: return value_float(a / b);
    case OPERATOR_POWER: return b == 2 ? value_float(a * a) : UNBOUND;
    default: return orders(op) ? value_bool(COMPARE(op, a, b)) : UNBOUND;
    }
}

ALWAYS_INLINE bool is_int_or_float(Value value) {
    return value.kind == VALUE_INT || value.kind == VALUE_FLOAT;
}

ALWAYS_INLINE double as_double(Value value) {
    return value.kind == VALUE_FLOAT ? value.real : (double)value.integer;
}

/* `a op b`, or UNBOUND to decline. */
ALWAYS_INLINE Value quick_binary(AstOperator op, Value a, Value b) {
    Value result;
    if (LIKELY(a.kind == VALUE_INT && b.kind == VALUE_INT)) {
        result = on_integers(op, a.integer, b.integer);
    } else if (is_int_or_float(a) && is_int_or_float(b)) {
        result = on_floats(op, as_double(a), as_double(b));
    } else {
        return UNBOUND;
    }
    result.plain = a.plain & b.plain;
    return result;
}

#endif
