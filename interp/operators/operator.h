/* What the operators mean for every kind of value. */
#ifndef TSR_INTERP_OPERATORS_OPERATOR_H
#define TSR_INTERP_OPERATORS_OPERATOR_H

#include "interp/values/value.h"
#include "lang/ast.h"

/* An elementwise function of any values, which may be formulas. The result may be one too. */
Value apply_operation(Context *ctx, OperationId id, const Value *operands);

/* `a op b`: as above, and also for strings, lists, dicts and dtypes. The result may be a formula.
 */
Value apply_operator(Context *ctx, OperationId id, Value a, Value b);

/* `a is b`. */
Value value_is(Context *ctx, Value a, Value b);

/* `item in container`. */
Value value_contains(Context *ctx, Value container, Value item);

/* The elementwise operation of an operator, or OP_COUNT if it has none. */
OperationId operation_of(AstOperator op);

/* `a op b`, for any operator but `and` and `or`. The result may be a formula. */
Value apply_binary(Context *ctx, AstOperator op, Value a, Value b);

#endif
