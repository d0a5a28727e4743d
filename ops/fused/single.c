/* Operations on single numbers. They call the tensors' kernels on one element, except that int64
 * arithmetic is done in 128 bits, to notice overflow. */
#include "ops/base/comparison.h"
#include "ops/fused/typing.h"

__extension__ typedef __int128 Wide;

/* Stands for any result that is far too large. */
static const Wide TOO_LARGE = (Wide)1 << 100;

static Wide widen(Scalar value) {
    return value.dtype == DTYPE_UINT64 ? (Wide)value.natural : (Wide)value.integer;
}

static Wide product(Wide a, Wide b) {
    double estimate = (double)a * (double)b;
    return estimate > 0x1p70 || estimate < -0x1p70 ? TOO_LARGE : a * b;
}

static Wide power(Wide base, Wide exponent) {
    if (exponent == 0) return 1;
    Wide half = power(base, exponent / 2);
    return product(product(half, half), exponent % 2 ? base : 1);
}

static Wide floor_quotient(Wide a, Wide b) {
    return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

static Wide magnitude(Wide a) {
    return a < 0 ? -a : a;
}

static Wide common_divisor(Wide a, Wide b) {
    return b ? common_divisor(b, a % b) : magnitude(a);
}

/* False for the operations that cannot overflow. */
static bool compute_exactly(OperationId id, Wide a, Wide b, Wide *result) {
    switch (id) {
    case OP_ADD: *result = a + b; break;
    case OP_SUBTRACT: *result = a - b; break;
    case OP_MULTIPLY: *result = product(a, b); break;
    case OP_FLOOR_DIVIDE: *result = floor_quotient(a, b); break;
    case OP_REMAINDER: *result = a - floor_quotient(a, b) * b; break;
    case OP_POWER: *result = power(a, b); break;
    case OP_LEFT_SHIFT: *result = product(a, power(2, b)); break;
    case OP_NEGATIVE: *result = -a; break;
    case OP_ABSOLUTE: *result = magnitude(a); break;
    case OP_SQUARE: *result = product(a, a); break;
    case OP_GCD: *result = common_divisor(a, b); break;
    case OP_LCM: *result = a ? magnitude(product(a / common_divisor(a, b), b)) : 0; break;
    default: return false;
    }
    return true;
}

static bool check_right_operand(Context *ctx, OperationId id, Wide b) {
    if (b == 0 && (id == OP_FLOOR_DIVIDE || id == OP_REMAINDER))
        return fail(ctx, "integer division by zero");
    if (b < 0 && (id == OP_LEFT_SHIFT || id == OP_RIGHT_SHIFT))
        return fail(ctx, "the shift count is negative");
    return true;
}

/* A plain result may also be as large as a literal can, if an operand already was. */
static bool narrow(Context *ctx, OperationId id, Wide exact, DType dtype, Scalar *result) {
    if (exact < INT64_MIN || exact > (Wide)dtype_info[dtype].max) {
        fail(ctx, "integer overflow: the result of %s does not fit in int64",
             operation_name(id).text);
        return hint(ctx, "use a float for larger numbers, as in 2.0 ** 100");
    }
    *result = (Scalar){.dtype = exact > INT64_MAX ? DTYPE_UINT64 : DTYPE_INT64,
                       .natural = (uint64_t)exact};
    return true;
}

static bool call_kernel(Context *ctx, const Signature *signature, const Scalar *operands, int arity,
                        Scalar *result) {
    _Alignas(double) char inputs[MAX_OPERANDS][MAX_ELEMENT_SIZE], output[MAX_ELEMENT_SIZE];
    for (int i = 0; i < arity; i++) {
        if (!check_operand_fits(ctx, operands[i], signature->operands[i])) return false;
        Scalar operand =
            signature->widens ? scalar_cast(operands[i], signature->operands[i]) : operands[i];
        scalar_store(operand, signature_input(signature, i), inputs[i]);
    }
    signature->kernel->forms[SINGLE_NONE](output, inputs[0], inputs[arity > 1], inputs[arity - 1],
                                          1);
    *result = scalar_load(signature->kernel->result, output);
    if (signature->widens) *result = scalar_cast(*result, signature->result);
    return true;
}

static bool compute_integers(Context *ctx, OperationId id, const Scalar *operands,
                             const Signature *signature, bool plain, Scalar *result) {
    int arity = operations[id].arity;
    Wide a = widen(operands[0]), b = widen(operands[arity - 1]), exact = 0;
    if (id == OP_POWER && b < 0) {
        Scalar floats[] = {scalar_float((double)a), scalar_float((double)b)};
        return plain ? operation_on_scalars(ctx, id, floats, result) : fail_negative_power(ctx);
    }
    if (plain || signature->result == DTYPE_INT64) {
        if (!check_right_operand(ctx, id, b)) return false;
        if (compute_exactly(id, a, b, &exact))
            return narrow(ctx, id, exact, signature->result, result);
    }
    return call_kernel(ctx, signature, operands, arity, result);
}

static bool compute(Context *ctx, OperationId id, const Scalar *operands, bool plain,
                    Scalar *result) {
    int arity = operations[id].arity;
    OperandType types[MAX_OPERANDS];
    for (int i = 0; i < arity; i++) types[i] = (OperandType){operands[i].dtype, operands[i].plain};
    if (operations[id].typing == TYPING_COMPARE && !dtype_is_inexact(operands[0].dtype) &&
        !dtype_is_inexact(operands[1].dtype)) {
        Wide a = widen(operands[0]), b = widen(operands[1]);
        *result = scalar_bool(comparison_outcome(id, (a > b) - (a < b)));
        return true;
    }
    Signature signature;
    if (!signature_resolve(ctx, id, types, &signature)) return false;
    if (dtype_is_integer(signature.operands[0]))
        return compute_integers(ctx, id, operands, &signature, plain, result);
    if (id == OP_POWER) {
        OperationId shortcut = power_shortcut(signature.result, operands[1]);
        Scalar base = scalar_cast(operands[0], signature.result);
        if (shortcut != OP_POWER)
            return compute(ctx, shortcut, (Scalar[]){base, base}, plain, result);
    }
    return call_kernel(ctx, &signature, operands, arity, result);
}

bool operation_on_scalars(Context *ctx, OperationId id, const Scalar *operands, Scalar *result) {
    bool plain = true;
    for (int i = 0; i < operations[id].arity; i++) plain &= operands[i].plain;
    if (!compute(ctx, id, operands, plain, result)) return false;
    if (plain && dtype_is_integer(result->dtype) && scalar_fits(*result, DTYPE_INT64))
        result->dtype = DTYPE_INT64;
    result->plain = plain;
    return true;
}
