/* Applying an operation to formulas: every check that a kernel could not make, then the casts. */
#include "ops/base/comparison.h"
#include "ops/fused/node.h"
#include "ops/fused/typing.h"

static Formula *fold_constants(Context *ctx, OperationId id, Formula *const *operands, int arity) {
    Scalar values[MAX_OPERANDS], result;
    for (int i = 0; i < arity; i++) values[i] = node_scalar(operands[i]);
    nodes_release(operands, arity);
    return operation_on_scalars(ctx, id, values, &result) ? formula_of_scalar(ctx, result) : NULL;
}

static Formula *is_negative(Context *ctx, Formula *x) {
    return formula_binary(ctx, OP_LESS, x, formula_of_scalar(ctx, scalar_int(0)));
}

/* ---- Comparing integers that no integer dtype holds together ---- */

/* `side` is the operand that is a plain number out of the other's range. */
static Formula *compare_out_of_range(Context *ctx, OperationId id, Formula *const *operands,
                                     int side) {
    int order = scalar_to_double(node_scalar(operands[side])) < 0 ? -1 : 1;
    bool outcome = comparison_outcome(id, side == 0 ? order : -order);
    Formula *x = operands[!side];
    formula_release(operands[side]);
    return formula_binary(ctx, outcome ? OP_EQUAL : OP_NOT_EQUAL, formula_retain(x), x);
}

/* `side` is the signed operand, and the other is uint64. */
static Formula *compare_across_signs(Context *ctx, OperationId id, Formula **operands, int side) {
    Formula *negative = is_negative(ctx, formula_retain(operands[side]));
    Scalar outcome = scalar_bool(comparison_outcome(id, side == 0 ? -1 : 1));
    operands[side] = formula_cast(ctx, operands[side], DTYPE_UINT64);
    return formula_cond(ctx, negative, formula_of_scalar(ctx, outcome),
                        formula_apply(ctx, id, operands));
}

/* The side that needs one of the two above, or -1. */
static int awkward_side(Formula *const *operands, DType common) {
    if (dtype_is_inexact(operands[0]->dtype) || dtype_is_inexact(operands[1]->dtype)) return -1;
    if (dtype_is_inexact(common)) return operands[0]->dtype == DTYPE_UINT64;
    for (int side = 0; side < 2; side++) {
        if (operands[side]->plain && !scalar_fits(node_scalar(operands[side]), common)) return side;
    }
    return -1;
}

/* ---- Powers ---- */

static bool check_exponent(Context *ctx, Formula *const *operands, DType dtype) {
    if (!dtype_is_integer(dtype) || dtype_kind(operands[1]->dtype) != KIND_SIGNED ||
        operands[0]->size == 0)
        return true;
    int64_t position = -1;
    if (!formula_find(ctx, is_negative(ctx, formula_retain(operands[1])), &position)) return false;
    return position < 0 || fail_negative_power(ctx);
}

static OperationId shortcut_for(const Formula *exponent, DType dtype) {
    return exponent->kind == NODE_CONSTANT ? power_shortcut(dtype, node_scalar(exponent))
                                           : OP_POWER;
}

/* ---- The general case ---- */

static Formula *convert_operand(Context *ctx, Formula *operand, const Signature *signature,
                                int index) {
    DType dtype = signature->operands[index];
    if (operand->plain && dtype_is_integer(dtype) &&
        !check_operand_fits(ctx, node_scalar(operand), dtype)) {
        return nodes_release(&operand, 1);
    }
    operand = formula_cast(ctx, operand, dtype);
    return signature->widens ? formula_cast(ctx, operand, signature_input(signature, index))
                             : operand;
}

static inline Formula *call_kernel(Context *ctx, const Signature *signature, Formula **operands,
                                   int arity) {
    for (int i = 0; i < arity; i++) {
        if (operands[i]->dtype == signature->operands[i] && !signature->widens) continue;
        operands[i] = convert_operand(ctx, operands[i], signature, i);
        if (!operands[i]) return nodes_release(operands, arity);
    }
    Formula *result = node_of_kernel(ctx, signature->kernel, operands, arity);
    return signature->widens ? formula_cast(ctx, result, signature->result) : result;
}

static Formula *raise_to_power(Context *ctx, const Signature *signature, Formula **operands) {
    OperationId shortcut = shortcut_for(operands[1], signature->result);
    if (shortcut != OP_POWER) {
        formula_release(operands[1]);
        return formula_unary(ctx, shortcut, formula_cast(ctx, operands[0], signature->result));
    }
    if (!check_exponent(ctx, operands, signature->result)) return nodes_release(operands, 2);
    return call_kernel(ctx, signature, operands, 2);
}

/* `operands` is the caller's copy, which this may change. */
static inline Formula *apply_checked(Context *ctx, OperationId id, Formula **operands,
                                     const OperandType *types) {
    int arity = operations[id].arity;
    Signature signature;
    if (!signature_resolve(ctx, id, types, &signature)) return nodes_release(operands, arity);
    if (id == OP_POWER) return raise_to_power(ctx, &signature, operands);
    if (operations[id].typing == TYPING_COMPARE && operands[0]->dtype != operands[1]->dtype) {
        int side = awkward_side(operands, signature.operands[0]);
        if (side >= 0 && operands[side]->plain)
            return compare_out_of_range(ctx, id, operands, side);
        if (side >= 0) return compare_across_signs(ctx, id, operands, side);
    }
    return call_kernel(ctx, &signature, operands, arity);
}

Formula *formula_apply(Context *ctx, OperationId id, Formula *const *operands) {
    int arity = operations[id].arity;
    Formula *own[MAX_OPERANDS] = {operands[0], operands[arity > 1], operands[arity - 1]};
    if (!own[0] || !own[1] || !own[2]) return nodes_release(own, arity);
    OperandType types[MAX_OPERANDS];
    bool constant = true;
    for (int i = 0; i < arity; i++) {
        if (own[i]->kind == NODE_SELECTION && !node_settle(ctx, own[i]))
            return nodes_release(own, arity);
        constant &= own[i]->kind == NODE_CONSTANT;
        types[i] = (OperandType){own[i]->dtype, own[i]->plain};
    }
    return constant ? fold_constants(ctx, id, own, arity) : apply_checked(ctx, id, own, types);
}

Formula *formula_unary(Context *ctx, OperationId id, Formula *x) {
    return formula_apply(ctx, id, (Formula *[MAX_OPERANDS]){x});
}

Formula *formula_binary(Context *ctx, OperationId id, Formula *a, Formula *b) {
    return formula_apply(ctx, id, (Formula *[MAX_OPERANDS]){a, b});
}

Formula *formula_cond(Context *ctx, Formula *flag, Formula *a, Formula *b) {
    return formula_apply(ctx, OP_COND, (Formula *[]){flag, a, b});
}
