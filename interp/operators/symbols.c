/* From an operator as it is written to what it does. */
#include "interp/operators/operator.h"
#include "interp/values/convert.h"
#include "interp/values/traced.h"
#include "ops/linalg/matmul.h"

OperationId operation_of(AstOperator op) {
    switch (op) {
    case OPERATOR_ADD: return OP_ADD;
    case OPERATOR_SUBTRACT: return OP_SUBTRACT;
    case OPERATOR_MULTIPLY: return OP_MULTIPLY;
    case OPERATOR_DIVIDE: return OP_DIVIDE;
    case OPERATOR_FLOOR_DIVIDE: return OP_FLOOR_DIVIDE;
    case OPERATOR_MODULO: return OP_REMAINDER;
    case OPERATOR_POWER: return OP_POWER;
    case OPERATOR_BIT_AND: return OP_BITWISE_AND;
    case OPERATOR_BIT_OR: return OP_BITWISE_OR;
    case OPERATOR_BIT_XOR: return OP_BITWISE_XOR;
    case OPERATOR_SHIFT_LEFT: return OP_LEFT_SHIFT;
    case OPERATOR_SHIFT_RIGHT: return OP_RIGHT_SHIFT;
    case OPERATOR_EQUAL: return OP_EQUAL;
    case OPERATOR_NOT_EQUAL: return OP_NOT_EQUAL;
    case OPERATOR_LESS: return OP_LESS;
    case OPERATOR_LESS_EQUAL: return OP_LESS_EQUAL;
    case OPERATOR_GREATER: return OP_GREATER;
    case OPERATOR_GREATER_EQUAL: return OP_GREATER_EQUAL;
    case OPERATOR_NEGATE: return OP_NEGATIVE;
    case OPERATOR_PLUS: return OP_POSITIVE;
    case OPERATOR_INVERT: return OP_INVERT;
    default: return OP_COUNT;
    }
}

static Value matrix_product(Context *ctx, Value a, Value b) {
    if (holds_traced(a) || holds_traced(b)) return traced_call_named("matmul", 2, (Value[]){a, b});
    SCOPED_TENSOR left = value_to_array(ctx, a);
    SCOPED_TENSOR right = left ? value_to_array(ctx, b) : NULL;
    return value_of_tensor(right ? tensor_matmul(ctx, left, right) : NULL);
}

static Value negated_if(bool negates, Value verdict) {
    return negates && !failed(verdict) ? value_bool(!verdict.integer) : verdict;
}

Value apply_binary(Context *ctx, AstOperator op, Value a, Value b) {
    switch (op) {
    case OPERATOR_MATMUL: return matrix_product(ctx, a, b);
    case OPERATOR_IN:
    case OPERATOR_NOT_IN: return negated_if(op == OPERATOR_NOT_IN, value_contains(ctx, b, a));
    case OPERATOR_IS:
    case OPERATOR_IS_NOT: return negated_if(op == OPERATOR_IS_NOT, value_is(ctx, a, b));
    default: return apply_operator(ctx, operation_of(op), a, b);
    }
}
