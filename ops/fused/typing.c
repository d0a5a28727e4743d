#include "ops/fused/typing.h"

static inline DType common_dtype(OperandType a, OperandType b) {
    if (a.dtype == b.dtype) return a.dtype;
    if (a.plain != b.plain)
        return a.plain ? dtype_promote_plain(b.dtype, a.dtype)
                       : dtype_promote_plain(a.dtype, b.dtype);
    bool plain_integers = a.plain && dtype_is_integer(a.dtype) && dtype_is_integer(b.dtype);
    return plain_integers ? DTYPE_UINT64 : dtype_promote(a.dtype, b.dtype);
}

static DType smallest_float(DType dtype) {
    return dtype_is_inexact(dtype) ? dtype : dtype_promote(dtype, DTYPE_FLOAT16);
}

static DType common_float(OperandType a, OperandType b, DType common) {
    if (dtype_is_inexact(common)) return common;
    if (a.plain && b.plain) return DTYPE_FLOAT64;
    if (a.plain || b.plain) return smallest_float(common);
    return dtype_promote(smallest_float(a.dtype), smallest_float(b.dtype));
}

/* From the last two operands, or the only one twice. */
static inline DType working_dtype(Typing typing, OperandType a, OperandType b) {
    DType common = common_dtype(a, b);
    bool bools = common == DTYPE_BOOL;
    switch (typing) {
    case TYPING_ARITHMETIC: return bools && a.plain && b.plain ? DTYPE_INT64 : common;
    case TYPING_COUNTING: return !bools ? common : a.plain && b.plain ? DTYPE_INT64 : DTYPE_INT8;
    case TYPING_FLOAT: return common_float(a, b, common);
    case TYPING_DIVIDE: return dtype_is_inexact(common) ? common : DTYPE_FLOAT64;
    case TYPING_DOUBLE: return dtype_promote(common, DTYPE_FLOAT64);
    case TYPING_LOGICAL: return DTYPE_BOOL;
    case TYPING_SCALE: return common_float(a, a, a.dtype);
    default: return common;
    }
}

static const char *operator_symbol(OperationId id) {
    static const char symbols[OP_COUNT][8] = {
        [OP_SUBTRACT] = " (-)",      [OP_NEGATIVE] = " (-)",    [OP_POSITIVE] = " (+)",
        [OP_FLOOR_DIVIDE] = " (//)", [OP_REMAINDER] = " (%)",   [OP_BITWISE_AND] = " (&)",
        [OP_BITWISE_OR] = " (|)",    [OP_BITWISE_XOR] = " (^)", [OP_INVERT] = " (~)",
        [OP_LEFT_SHIFT] = " (<<)",   [OP_RIGHT_SHIFT] = " (>>)"};
    return symbols[id];
}

static bool hint_other_operation(Context *ctx, OperationId id, DType dtype) {
    if (dtype_is_complex(dtype)) return hint(ctx, "take real(z), imag(z) or abs(z) first");
    if (id == OP_SUBTRACT)
        return hint(ctx, "a ^ b is true where two masks differ; a.astype(int) - b subtracts them");
    if (id == OP_NEGATIVE)
        return hint(ctx, "~x flips a mask; -x.astype(int) negates it as numbers");
    if (id == OP_BITWISE_XOR) return hint(ctx, "a power is written a ** b");
    if (id == OP_BITWISE_AND || id == OP_BITWISE_OR || id == OP_INVERT) {
        return hint(ctx, "compare first, as in x != 0, or convert with x.astype(int)");
    }
    return hint(ctx, "convert with x.astype(int)");
}

static __attribute__((cold)) bool fail_undefined(Context *ctx, OperationId id,
                                                 const OperandType *operands) {
    OperandType a = operands[0], b = operands[operations[id].arity - 1];
    if (a.dtype == b.dtype) {
        fail(ctx, "%s%s is not defined for %s", operation_name(id).text, operator_symbol(id),
             dtype_name(a.dtype));
    } else {
        fail(ctx, "%s%s is not defined for %s and %s", operation_name(id).text, operator_symbol(id),
             dtype_name(a.dtype), dtype_name(b.dtype));
    }
    return hint_other_operation(ctx, id, common_dtype(a, b));
}

bool signature_find(OperationId id, const OperandType *operands, Signature *result) {
    const Operation *operation = &operations[id];
    OperandType a = operands[operation->arity == 3], b = operands[operation->arity - 1];
    DType dtype = working_dtype(operation->typing, a, b);
    const KernelEntry *kernel = kernel_find(id, dtype);
    result->widens = !kernel && is_half(dtype);
    if (result->widens) kernel = kernel_find(id, DTYPE_FLOAT32);
    bool scales = operation->typing == TYPING_SCALE;
    if (!kernel || (scales && b.dtype >= DTYPE_UINT64)) return false;
    result->kernel = kernel;
    result->operands[0] = operation->typing == TYPING_CHOOSE ? DTYPE_BOOL : dtype;
    result->operands[1] = scales ? DTYPE_INT64 : dtype;
    result->operands[2] = dtype;
    result->result = result->widens && kernel->result == DTYPE_FLOAT32 ? dtype : kernel->result;
    return true;
}

bool signature_resolve(Context *ctx, OperationId id, const OperandType *operands,
                       Signature *result) {
    return signature_find(id, operands, result) || fail_undefined(ctx, id, operands);
}

OperationId power_shortcut(DType dtype, Scalar exponent) {
    double value = scalar_to_double(exponent);
    if (exponent.imaginary != 0) return OP_POWER;
    if (value == 2) return OP_SQUARE;
    if (value == 1) return OP_POSITIVE;
    if (!dtype_is_inexact(dtype)) return OP_POWER;
    return value == 0.5 ? OP_SQRT : value == -1 ? OP_RECIPROCAL : OP_POWER;
}

bool check_operand_fits(Context *ctx, Scalar operand, DType dtype) {
    return !operand.plain || !dtype_is_integer(dtype) || scalar_check_fits(ctx, operand, dtype);
}

bool fail_negative_power(Context *ctx) {
    fail(ctx, "integers cannot be raised to a negative integer power");
    return hint(ctx, "make either side a float, as in x ** -1.0 or 2.0 ** n");
}
