/* An elementwise operation takes the lightest way that its operands allow: unboxed numbers, other
 * numbers, tiny tensors, or a formula. All call the same kernels. */
#include "interp/operators/operator.h"
#include "interp/values/convert.h"
#include "interp/values/tagged.h"
#include "interp/values/traced.h"
#include "ops/fused/direct.h"

/* For int64 and float64 numbers, or else VALUE_UNBOUND. Going through Scalars would make sqrt(x),
 * abs(i) and cond in a loop take from half as long again to three times as long. */
static Value apply_to_unboxed(OperationId id, const Value *operands) {
    int arity = operations[id].arity;
    Value x = operands[0], last = operands[arity - 1];
    if (last.kind != VALUE_INT && last.kind != VALUE_FLOAT) return UNBOUND;
    if (id == OP_COND) {
        if (x.kind != VALUE_BOOL || operands[1].kind != last.kind) return UNBOUND;
        return (Value){last.kind, x.plain & operands[1].plain & last.plain,
                       .integer = operands[x.integer ? 1 : 2].integer};
    }
    if (x.kind == VALUE_INT && x.integer != INT64_MIN && (id == OP_ABSOLUTE || id == OP_NEGATIVE)) {
        x.integer = id == OP_NEGATIVE || x.integer < 0 ? -x.integer : x.integer;
        return x;
    }
    if (x.kind != VALUE_INT && x.kind != VALUE_FLOAT) return UNBOUND;
    double reals[] = {x.kind == VALUE_INT ? (double)x.integer : x.real,
                      last.kind == VALUE_INT ? (double)last.integer : last.real},
           real;
    if (!direct_on_doubles(id, reals, x.kind == VALUE_INT && last.kind == VALUE_INT, &real))
        return UNBOUND;
    return (Value){VALUE_FLOAT, x.plain & last.plain, .real = real};
}

static Value apply_to_numbers(Context *ctx, OperationId id, const Value *operands) {
    Value quick = apply_to_unboxed(id, operands);
    if (quick.kind != VALUE_UNBOUND) return quick;
    Scalar scalars[MAX_OPERANDS], result;
    for (int i = 0; i < operations[id].arity; i++) scalars[i] = value_scalar(operands[i]);
    return operation_on_scalars(ctx, id, scalars, &result) ? value_of_scalar(ctx, result) : FAILED;
}

static bool apply_directly(Context *ctx, OperationId id, const Value *operands, Tensor **result) {
    DirectOperand direct[MAX_OPERANDS];
    for (int i = 0; i < operations[id].arity; i++) {
        bool single = is_number(operands[i]);
        if (!single && (operands[i].kind != VALUE_TENSOR || has_verdict(operands[i]) ||
                        operands[i].tensor->size > DIRECT_LIMIT))
            return false;
        direct[i].tensor = single ? NULL : operands[i].tensor;
        if (single) direct[i].number = value_scalar(operands[i]);
    }
    return direct_apply(ctx, id, direct, result);
}

/* A mask's verdict goes through `and`, `or` and `not`, as the single bool would have. */
static Value apply_with_verdicts(Context *ctx, OperationId id, const Value *operands) {
    Value masks[MAX_OPERANDS], verdicts[MAX_OPERANDS];
    bool are_single = true;
    for (int i = 0; i < operations[id].arity; i++) {
        masks[i] = operands[i];
        masks[i].plain &= !has_verdict(operands[i]);
        verdicts[i] = verdict_of(operands[i]);
        are_single &= verdicts[i].kind == VALUE_BOOL;
    }
    Value mask = apply_operation(ctx, id, masks);
    if (failed(mask) || !are_single) return mask;
    SCOPED_VALUE verdict = apply_to_numbers(&(Context){0}, id, verdicts);
    return verdict.kind == VALUE_BOOL ? with_verdict(ctx, mask, verdict.integer) : mask;
}

Value apply_operation(Context *ctx, OperationId id, const Value *operands) {
    int arity = operations[id].arity, numbers = 0;
    while (numbers < arity && is_number(operands[numbers])) numbers++;
    if (numbers == arity) return apply_to_numbers(ctx, id, operands);
    for (int i = numbers; i < arity; i++) {
        if (holds_traced(operands[i])) return traced_operate(ctx, id, operands);
    }
    Tensor *result;
    if (!ctx->plans_tiny_work && apply_directly(ctx, id, operands, &result))
        return value_of_tensor(result);
    for (int i = numbers; i < arity; i++) {
        if (UNLIKELY(is_tagged(operands[i]))) return tagged_operate(ctx, id, operands);
        if (UNLIKELY(has_verdict(operands[i]))) return apply_with_verdicts(ctx, id, operands);
    }
    Formula *formulas[MAX_OPERANDS];
    for (int i = 0; i < arity; i++) {
        formulas[i] = i == 0 || formulas[i - 1] ? value_to_formula(ctx, operands[i]) : NULL;
    }
    return value_of_formula(formula_apply(ctx, id, formulas));
}
