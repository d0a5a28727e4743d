#include "ops/fused/direct.h"

#include "ops/fused/typing.h"
#include "ops/kernels/move.h"

#include <string.h>

typedef struct {
    _Alignas(32) char bytes[DIRECT_LIMIT * MAX_ELEMENT_SIZE];
} Block;

static inline bool is_direct(const Tensor *x, const Tensor *model) {
    if (x->size > DIRECT_LIMIT || x->offsets || x->ndim != model->ndim) return false;
    if (x->ndim == 1) return x->size == model->size && x->strides[0] == dtype_size(x->dtype);
    for (int axis = 0; axis < x->ndim; axis++) {
        if (x->shape[axis] != model->shape[axis]) return false;
    }
    return tensor_is_contiguous(x);
}

static inline bool store_number(const Scalar *number, DType dtype, char *to) {
    if (number->dtype == dtype && (dtype == DTYPE_INT64 || dtype == DTYPE_FLOAT64)) {
        memcpy(to, &number->natural, sizeof number->natural);
    } else if (number->dtype == DTYPE_INT64 && dtype == DTYPE_FLOAT64) {
        memcpy(to, &(double){(double)number->integer}, sizeof(double));
    } else {
        if (dtype_is_integer(dtype) && !scalar_fits(*number, dtype)) return false;
        scalar_store(*number, dtype, to);
    }
    return true;
}

static void repeat_first(char *block, DType dtype, int64_t count) {
    int size = dtype_size(dtype);
    move_kernels()->copy(size, block + size, block, &(CopyAxis){.size = 1},
                         &(CopyAxis){max_int(count - 1, 0), size, 0});
}

/* Inlined for each arity, which unrolls its loops. */
SPECIALISED bool apply(int arity, Context *ctx, OperationId id, const DirectOperand *operands,
                       Tensor **result) {
    const Tensor *model = NULL;
    OperandType types[MAX_OPERANDS];
    int form = SINGLE_NONE;
#pragma GCC unroll 3
    for (int i = 0; i < arity; i++) {
        const Tensor *x = operands[i].tensor;
        if (!model) model = x;
        if (x && !is_direct(x, model)) return false;
        types[i] = x ? (OperandType){x->dtype, false}
                     : (OperandType){operands[i].number.dtype, operands[i].number.plain};
        if (!x) form |= i == arity - 1 ? SINGLE_RIGHT : i == arity - 2 ? SINGLE_LEFT : SINGLE_FORMS;
    }
    Signature signature;
    if (!model || form >= SINGLE_FORMS || !signature_find(id, types, &signature) ||
        signature.widens)
        return false;
    Kernel kernel = signature.kernel->forms[form];
    Block numbers[MAX_OPERANDS];
    const void *inputs[MAX_OPERANDS];
#pragma GCC unroll 3
    for (int i = 0; i < arity; i++) {
        const Tensor *x = operands[i].tensor;
        DType dtype = signature.operands[i];
        if (x ? x->dtype != dtype : !store_number(&operands[i].number, dtype, numbers[i].bytes))
            return false;
        if (!x && !kernel) repeat_first(numbers[i].bytes, dtype, model->size);
        inputs[i] = x ? x->data : numbers[i].bytes;
    }
    if (!kernel) kernel = signature.kernel->forms[SINGLE_NONE];
    *result = tensor_new(ctx, signature.result, model->ndim, model->shape);
    if (*result)
        kernel((*result)->data, inputs[0], inputs[arity > 1], inputs[arity - 1], model->size);
    return true;
}

static bool apply_power(Context *ctx, const DirectOperand *operands, Tensor **result) {
    const Tensor *base = operands[0].tensor;
    Scalar exponent = operands[1].number;
    if (!base || operands[1].tensor || !exponent.plain || base->dtype == DTYPE_BOOL) return false;
    if (dtype_promote_plain(base->dtype, exponent.dtype) != base->dtype) return false;
    OperationId shortcut = power_shortcut(base->dtype, exponent);
    return shortcut != OP_POWER && direct_apply(ctx, shortcut, operands, result);
}

bool direct_apply(Context *ctx, OperationId id, const DirectOperand *operands, Tensor **result) {
    if (id == OP_POWER) return apply_power(ctx, operands, result);
    switch (operations[id].arity) {
    case 1: return apply(1, ctx, id, operands, result);
    case 2: return apply(2, ctx, id, operands, result);
    default: return apply(3, ctx, id, operands, result);
    }
}

bool direct_select(Context *ctx, const Tensor *values, const Tensor *mask, Tensor **result) {
    if (ctx->plans_tiny_work || mask->dtype != DTYPE_BOOL || !is_direct(values, values) ||
        !is_direct(mask, values))
        return false;
    Block kept;
    int64_t count = compact_kernels()->compact(dtype_size(values->dtype), kept.bytes, values->data,
                                               (const uint8_t *)mask->data, mask->size);
    *result = tensor_vector(ctx, values->dtype, count);
    if (*result) memcpy((*result)->data, kept.bytes, (size_t)tensor_bytes(*result));
    return true;
}

bool direct_on_doubles(OperationId id, const double *operands, bool from_integers, double *result) {
    Typing typing = operations[id].typing;
    if (id == OP_POWER || typing >= TYPING_LOGICAL || (from_integers && typing != TYPING_FLOAT))
        return false;
    const KernelEntry *kernel = kernel_find(id, DTYPE_FLOAT64);
    if (!kernel || kernel->result != DTYPE_FLOAT64) return false;
    const double *last = operands + operations[id].arity - 1;
    kernel->forms[SINGLE_NONE](result, operands, last, last, 1);
    return true;
}
