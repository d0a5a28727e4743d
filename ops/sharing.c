#include "ops/sharing.h"

#include "ops/view.h"

#include <stdlib.h>
#include <string.h>

static void release_tensor(void *x) {
    tensor_release(x);
}

/* The same mapped bytes under a buffer of their own, which a write can replace by a copy. */
static Tensor *mapped_again(Context *ctx, Tensor *x) {
    Tensor *keeper = tensor_on_buffer(ctx, x->buffer, x->data, x->dtype, 1, &(int64_t){0}, NULL);
    Buffer *buffer =
        keeper ? buffer_foreign(ctx, x->data, (size_t)tensor_bytes(x), release_tensor, keeper)
               : NULL;
    if (!buffer) return NULL;
    return tensor_on_buffer(ctx, buffer, x->data, x->dtype, x->ndim, x->shape, NULL);
}

bool tensor_share(Context *ctx, Tensor **x) {
    Tensor *given = *x, *own = given;
    if (given->refs > 1 || given->previous_view || given->next_view ||
        !(given->settable || tensor_elements_are_apart(given))) {
        bool stays_mapped = given->buffer->release && !given->offsets && !given->shared &&
                            tensor_is_contiguous(given);
        if (!(own = stays_mapped ? mapped_again(ctx, given) : tensor_copy(ctx, given)))
            return false;
        tensor_release(given);
    }
    own->shared = true;
    if (!own->buffer->release) own->buffer->owner = own;
    *x = own;
    return true;
}

static Tensor *owner_of(const Buffer *buffer) {
    if (!buffer->release) return buffer->owner;
    Tensor *first = buffer->views;
    while (first && !first->shared) first = first->next_view;
    return first;
}

Tensor *shared_base(Context *ctx, Tensor *x) {
    Tensor *owner = x->shared ? owner_of(x->buffer) : x;
    if (owner) return tensor_retain(owner);
    int64_t count = (int64_t)x->buffer->size / dtype_size(x->dtype);
    return x->buffer->owner = tensor_view(ctx, x, x->buffer->bytes - x->data, 1, &count, NULL);
}

bool shared_reshape(Context *ctx, Tensor **x, int holders, const Shape *shape) {
    Tensor *old = *x;
    SCOPED_TENSOR view = tensor_reshape(ctx, old, shape->ndim, shape->sizes);
    if (!view) return false;
    if (old->shared && view->buffer == old->buffer && view->ndim == old->ndim) {
        memmove(old->shape, view->shape, 2 * (size_t)old->ndim * sizeof *old->shape);
        return true;
    }
    if (!old->shared || view->buffer != old->buffer || old->refs > holders || view->ndim == 0) {
        fail(ctx, view->buffer != old->buffer
                      ? "the elements do not lie so that they could take this shape in place"
                      : "tsr can change the number of axes in place only for an array that one "
                        "variable alone holds");
        return hint(ctx, "write a = a.reshape(...)");
    }
    if (old->buffer->owner == old) old->buffer->owner = view;
    *x = tensor_retain(view);
    tensor_release(old);
    return true;
}

/* Moves all the views of a mapped file onto one copy of it. */
static bool leave_file(Context *ctx, Buffer *mapped) {
    Buffer *copy = buffer_new(ctx, mapped->size, false);
    if (!copy) return false;
    memcpy(copy->bytes, mapped->bytes, mapped->size);
    for (Tensor *view = mapped->views; view; view = view->next_view) {
        view->data = copy->bytes + (view->data - mapped->bytes);
        view->buffer = copy;
    }
    copy->views = mapped->views;
    copy->owner = owner_of(mapped);
    buffer_free(mapped);
    return true;
}

bool shared_make_writable(Context *ctx, Tensor *x) {
    if (!x->shared) {
        fail(ctx, "this array belongs to tsr code, whose values never change behind its back");
        return hint(ctx, "write into x.copy() and return that, or put `import numpy as np` before "
                         "the array is made");
    }
    if (!x->settable && !tensor_elements_are_apart(x)) {
        fail(ctx, "this view is read-only, since its elements share memory");
        return hint(ctx, "write into x.copy()");
    }
    if (x->buffer->release && !leave_file(ctx, x->buffer)) return false;
    x->settable = true;
    while (!x->buffer->views->shared) {
        if (!tensor_move_out(ctx, x->buffer->views)) return false;
    }
    return true;
}

typedef struct {
    const char *start, *end;
} Extent;

static Extent extent_of(const Tensor *x) {
    Extent extent = {x->data, x->data + dtype_size(x->dtype)};
    for (int axis = 0; axis < x->ndim; axis++) {
        int64_t span = (x->shape[axis] - 1) * x->strides[axis];
        *(span < 0 ? &extent.start : &extent.end) += span;
    }
    return extent;
}

/* The smallest of x's strides, or 0 if another is no multiple of it. */
static int64_t period_of(const Tensor *x) {
    int64_t period = 0;
    for (int axis = 0; axis < x->ndim; axis++) {
        int64_t stride = x->shape[axis] > 1 ? llabs(x->strides[axis]) : 0;
        if (stride && (!period || stride < period)) period = stride;
    }
    for (int axis = 0; period > dtype_size(x->dtype) && axis < x->ndim; axis++) {
        if (x->shape[axis] > 1 && x->strides[axis] % period) return 0;
    }
    return period;
}

/* As two columns of a matrix do. */
static bool take_turns(const Tensor *a, const Tensor *b) {
    int64_t period = period_of(a);
    if (period <= dtype_size(a->dtype) || period != period_of(b)) return false;
    int64_t gap = ((b->data - a->data) % period + period) % period;
    return gap >= dtype_size(a->dtype) && period - gap >= dtype_size(b->dtype);
}

bool tensors_may_overlap(const Tensor *a, const Tensor *b) {
    if (a->buffer != b->buffer || a->size == 0 || b->size == 0) return false;
    Extent first = extent_of(a), second = extent_of(b);
    return first.start < second.end && second.start < first.end && !take_turns(a, b);
}
