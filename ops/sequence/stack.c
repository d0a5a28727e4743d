#include "ops/sequence/stack.h"

#include "ops/fused/formula.h"

#include <string.h>

static DType joint_dtype(const RowStack *stack, DType dtype, bool plain) {
    if (!stack->rows) return dtype;
    DType old = stack->rows->dtype;
    if (stack->plain == plain) return dtype_promote(old, dtype);
    return plain ? dtype_promote_plain(old, dtype) : dtype_promote_plain(dtype, old);
}

/* Copies `from` over the axes of `to` from `axis` on. Missing trailing axes repeat it. */
static void fill_rows(const Context *ctx, Tensor *to, int axis, char *at, const Tensor *from) {
    int64_t strides[MAX_AXES];
    for (int i = 0; i < to->ndim - axis; i++) strides[i] = i < from->ndim ? from->strides[i] : 0;
    if (to->size == 0) return;
    copy_strided(ctx, to->ndim - axis, to->shape + axis, dtype_size(to->dtype), at,
                 to->strides + axis, from->data, strides);
}

static bool rebuild(Context *ctx, RowStack *stack, DType dtype, int ndim, const int64_t *shape) {
    Shape whole = {1, {stack->count}};
    for (int axis = 0; axis < ndim; axis++) {
        if (!shape_append(ctx, &whole, shape[axis])) return false;
    }
    SCOPED_TENSOR rows = tensor_zeros(ctx, dtype, whole.ndim, whole.sizes);
    if (!rows) return false;
    if (stack->rows) {
        SCOPED_TENSOR old = tensor_cast_exact(ctx, stack->rows, dtype);
        if (!old) return false;
        fill_rows(ctx, rows, 0, rows->data, old);
    }
    tensor_release(stack->rows);
    stack->rows = tensor_retain(rows);
    return true;
}

bool stack_admit(Context *ctx, RowStack *stack, DType dtype, bool plain, int ndim,
                 const int64_t *shape) {
    const Tensor *rows = stack->rows;
    DType joint = joint_dtype(stack, dtype, plain);
    stack->plain = plain && (!rows || stack->plain);
    if (!rows || (rows->ndim == 1 && ndim > 0)) return rebuild(ctx, stack, joint, ndim, shape);
    if (ndim > 0 && (ndim != rows->ndim - 1 ||
                     memcmp(shape, rows->shape + 1, (size_t)ndim * sizeof *shape) != 0)) {
        return fail(ctx, "all states must have one shape, but one has %s and another %s",
                    shape_text(rows->ndim - 1, rows->shape + 1).text, shape_text(ndim, shape).text);
    }
    return joint == rows->dtype || rebuild(ctx, stack, joint, rows->ndim - 1, rows->shape + 1);
}

bool stack_put_number(Context *ctx, RowStack *stack, int64_t row, Scalar value) {
    bool as_before =
        stack->rows && stack->rows->dtype == value.dtype && stack->plain <= value.plain;
    if (!as_before && !(stack_admit(ctx, stack, value.dtype, value.plain, 0, NULL) &&
                        scalar_check_fits(ctx, value, stack->rows->dtype))) {
        return false;
    }
    Tensor *rows = stack->rows;
    if (rows->size == 0) return true;
    char *at = rows->data + row * rows->strides[0], *end = at + rows->strides[0];
    for (; at < end; at += dtype_size(rows->dtype)) scalar_store(value, rows->dtype, at);
    return true;
}

bool stack_put(Context *ctx, RowStack *stack, int64_t row, Tensor *value) {
    if (!stack_admit(ctx, stack, value->dtype, false, value->ndim, value->shape)) return false;
    Tensor *rows = stack->rows;
    SCOPED_TENSOR converted = tensor_cast(ctx, value, rows->dtype);
    if (converted) fill_rows(ctx, rows, 1, rows->data + row * rows->strides[0], converted);
    return converted != NULL;
}
