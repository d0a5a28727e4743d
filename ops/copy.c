/* Copying tensors, and copy on write. */
#include "ops/copy_box.h"
#include "ops/tensor.h"

#include <stdlib.h>

static void copy_elements(const Context *ctx, const Tensor *x, char *to) {
    int64_t strides[MAX_AXES];
    int64_t stride = dtype_size(x->dtype);
    for (int axis = x->ndim - 1; axis >= 0; axis--) {
        strides[axis] = stride;
        stride *= x->shape[axis];
    }
    if (x->size == 0) return;
    copy_strided(ctx, x->ndim, x->shape, dtype_size(x->dtype), to, strides, x->data, x->strides);
}

void tensor_fill_from(const Context *ctx, Tensor *x, int64_t position, const Tensor *part) {
    copy_elements(ctx, part, x->data + position * dtype_size(x->dtype));
}

Tensor *tensor_copy(Context *ctx, Tensor *x) {
    Tensor *copy = tensor_new(ctx, x->dtype, x->ndim, x->shape);
    if (!copy) return NULL;
    if (!copy_strided_fresh(ctx, x->ndim, x->shape, dtype_size(x->dtype), copy->data, copy->strides,
                            x->data, x->strides)) {
        tensor_release(copy);
        return NULL;
    }
    if (x->offsets) copy->offsets = tensor_retain(x->offsets);
    return copy;
}

Tensor *tensor_contiguous(Context *ctx, Tensor *x) {
    return tensor_is_contiguous(x) ? tensor_retain(x) : tensor_copy(ctx, x);
}

/* Each stride must clear all that the smaller strides span. */
bool tensor_elements_are_apart(const Tensor *x) {
    for (int axis = 0; axis < x->ndim; axis++) {
        if (x->shape[axis] < 2) continue;
        int64_t stride = llabs(x->strides[axis]), span = dtype_size(x->dtype);
        for (int other = 0; other < x->ndim; other++) {
            if (other == axis || x->shape[other] < 2 || llabs(x->strides[other]) > stride) continue;
            span += (x->shape[other] - 1) * llabs(x->strides[other]);
        }
        if (stride < span) return false;
    }
    return true;
}

static bool outweighs_other_views(const Tensor *x) {
    int64_t budget = tensor_bytes(x);
    for (const Tensor *view = x->buffer->views; view; view = view->next_view) {
        if (view != x && (view->shared || (budget -= tensor_bytes(view)) <= 0)) return false;
    }
    return true;
}

bool tensor_move_out(Context *ctx, Tensor *x) {
    Buffer *buffer = buffer_new(ctx, tensor_bytes(x), false);
    if (!buffer) return false;
    copy_elements(ctx, x, buffer->bytes);
    tensor_rehouse(x, buffer);
    return true;
}

static bool evict_other_views(Context *ctx, Tensor *x) {
    while (x->previous_view || x->next_view) {
        if (!tensor_move_out(ctx, x->next_view ? x->next_view : x->previous_view)) return false;
    }
    return true;
}

bool tensor_make_writable(Context *ctx, Tensor **x) {
    Tensor *target = *x;
    if (tensor_is_writable(target)) return true;
    if (target->refs > 1) {
        Tensor *copy = tensor_copy(ctx, target);
        if (!copy) return false;
        tensor_release(target);
        *x = copy;
        return true;
    }
    if (!target->settable)
        target->settable = !target->buffer->release && tensor_elements_are_apart(target);
    if (target->settable && outweighs_other_views(target)) return evict_other_views(ctx, target);
    return tensor_move_out(ctx, target);
}
