#include "ops/tensor.h"

#include "ops/base/memory.h"

#include <inttypes.h>
#include <string.h>

static size_t header_size(int ndim) {
    return sizeof(Tensor) + 2 * (size_t)ndim * sizeof(int64_t);
}

static void join_buffer(Tensor *x, Buffer *buffer) {
    x->buffer = buffer;
    x->previous_view = NULL;
    x->next_view = buffer->views;
    if (buffer->views) buffer->views->previous_view = x;
    buffer->views = x;
}

static void join_as_view_of(Tensor *x, Tensor *parent) {
    if (!parent->shared) {
        join_buffer(x, parent->buffer);
        return;
    }
    x->shared = true;
    x->buffer = parent->buffer;
    x->previous_view = parent;
    x->next_view = parent->next_view;
    if (x->next_view) x->next_view->previous_view = x;
    parent->next_view = x;
}

static void leave_buffer(Tensor *x) {
    if (x->buffer->owner == x) x->buffer->owner = NULL; /* See shared_base. */
    if (x->next_view) x->next_view->previous_view = x->previous_view;
    if (x->previous_view) {
        x->previous_view->next_view = x->next_view;
    } else {
        x->buffer->views = x->next_view;
        if (!x->next_view) buffer_free(x->buffer);
    }
}

static inline void set_row_major_strides(Tensor *x) {
    int64_t stride = dtype_size(x->dtype);
    for (int axis = x->ndim - 1; axis >= 0; axis--) {
        x->strides[axis] = stride;
        stride *= max_int(x->shape[axis], 1);
    }
}

/* A tensor with no sizes, strides or buffer yet. */
static inline Tensor *blank_header(Context *ctx, DType dtype, int ndim) {
    Tensor *x = memory_take(ctx, header_size(ndim));
    if (!x) return NULL;
    x->refs = 1;
    x->dtype = dtype;
    x->ndim = ndim;
    x->settable = x->shared = false;
    x->version = NULL;
    x->strides = x->shape + ndim;
    x->offsets = x->lengths = NULL;
    return x;
}

static inline __attribute__((always_inline)) Tensor *
new_header(Context *ctx, DType dtype, int ndim, const int64_t *shape, const int64_t *strides) {
    int64_t size = ndim == 1 ? shape[0] : 1;
    if (ndim > 1 || (uint64_t)size > INT32_MAX) {
        if (!check_axis_count(ctx, ndim) || !shape_count(ctx, ndim, shape, &size)) return NULL;
    }
    Tensor *x = blank_header(ctx, dtype, ndim);
    if (!x) return NULL;
    x->size = size;
    for (int axis = 0; axis < ndim; axis++) {
        x->shape[axis] = shape[axis];
        if (strides) x->strides[axis] = strides[axis];
    }
    if (!strides) set_row_major_strides(x);
    return x;
}

static Tensor *new_contiguous(Context *ctx, DType dtype, int ndim, const int64_t *shape,
                              bool zeroed) {
    /* Spelled out for vectors, so that their loops over axes go. */
    Tensor *x = ndim == 1 ? new_header(ctx, dtype, 1, shape, NULL)
                          : new_header(ctx, dtype, ndim, shape, NULL);
    if (!x) return NULL;
    Buffer *buffer = buffer_new(ctx, tensor_bytes(x), zeroed);
    if (!buffer) {
        memory_give(x, header_size(ndim));
        fail(ctx, "%s for %s of shape %s", ctx->error.message, dtype_name(dtype),
             shape_text(ndim, shape).text);
        ctx->error.kind = ERROR_MEMORY;
        return NULL;
    }
    join_buffer(x, buffer);
    x->data = buffer->bytes;
    x->settable = true;
    return x;
}

Tensor *tensor_new(Context *ctx, DType dtype, int ndim, const int64_t *shape) {
    return new_contiguous(ctx, dtype, ndim, shape, false);
}

Tensor *tensor_zeros(Context *ctx, DType dtype, int ndim, const int64_t *shape) {
    return new_contiguous(ctx, dtype, ndim, shape, true);
}

Tensor *tensor_vector(Context *ctx, DType dtype, int64_t length) {
    return tensor_new(ctx, dtype, 1, &length);
}

Tensor *tensor_of_scalar(Context *ctx, Scalar value) {
    Tensor *x = tensor_new(ctx, value.dtype, 0, NULL);
    if (x) tensor_set(x, 0, value);
    return x;
}

Tensor *tensor_on_buffer(Context *ctx, Buffer *buffer, char *data, DType dtype, int ndim,
                         const int64_t *shape, const int64_t *strides) {
    Tensor *x = new_header(ctx, dtype, ndim, shape, strides);
    if (!x) {
        if (!buffer->views) buffer_free(buffer);
        return NULL;
    }
    join_buffer(x, buffer);
    x->data = data;
    return x;
}

Tensor *tensor_view(Context *ctx, Tensor *x, int64_t byte_offset, int ndim, const int64_t *shape,
                    const int64_t *strides) {
    Tensor *view = new_header(ctx, x->dtype, ndim, shape, strides);
    if (!view) return NULL;
    view->data = x->data + byte_offset;
    join_as_view_of(view, x);
    return view;
}

bool tensors_are_same_view(const Tensor *a, const Tensor *b) {
    return a->data == b->data && a->dtype == b->dtype && a->ndim == b->ndim &&
           a->offsets == b->offsets &&
           memcmp(a->shape, b->shape, 2 * (size_t)a->ndim * sizeof *a->shape) == 0;
}

/* The latest snapshot serves again, so that a plan reads a * a once. */
Tensor *tensor_snapshot(Context *ctx, Tensor *x) {
    if (!x->shared) return tensor_retain(x);
    Tensor *latest = x->buffer->views;
    if (!latest->shared && tensors_are_same_view(latest, x)) return tensor_retain(latest);
    Tensor *snapshot =
        tensor_on_buffer(ctx, x->buffer, x->data, x->dtype, x->ndim, x->shape, x->strides);
    if (snapshot && x->offsets) snapshot->offsets = tensor_retain(x->offsets);
    return snapshot;
}

Tensor *tensor_stepped(Context *ctx, Tensor *x, int axis, int64_t start, int64_t count,
                       int64_t step) {
    Tensor *view = blank_header(ctx, x->dtype, x->ndim);
    if (!view) return NULL;
    int64_t size = 1, stride = x->strides[axis];
    for (int i = 0; i < x->ndim; i++) {
        size *= view->shape[i] = i == axis ? count : x->shape[i];
        view->strides[i] = x->strides[i];
    }
    if (count > 1) view->strides[axis] = stride * step;
    view->size = size;
    view->data = x->data + (size ? start * stride : 0);
    join_as_view_of(view, x);
    return view;
}

void tensor_free(Tensor *x) {
    if (x->offsets) {
        tensor_release(x->offsets);
        tensor_release(x->lengths);
    }
    leave_buffer(x);
    memory_give(x, header_size(x->ndim));
}

void tensor_rehouse(Tensor *x, Buffer *buffer) {
    leave_buffer(x);
    join_buffer(x, buffer);
    x->data = buffer->bytes;
    x->settable = true;
    set_row_major_strides(x);
}

bool tensor_is_contiguous(const Tensor *x) {
    int64_t expected = dtype_size(x->dtype);
    for (int axis = x->ndim - 1; axis >= 0; axis--) {
        if (x->shape[axis] != 1 && x->strides[axis] != expected) return x->size == 0;
        expected *= x->shape[axis];
    }
    return true;
}

Scalar tensor_get(const Tensor *x, int64_t position) {
    const char *element = x->data;
    for (int axis = x->ndim - 1; axis > 0; axis--) {
        element += position % x->shape[axis] * x->strides[axis];
        position /= x->shape[axis];
    }
    return scalar_load(x->dtype, x->ndim ? element + position * x->strides[0] : element);
}

void tensor_set(Tensor *x, int64_t position, Scalar value) {
    scalar_store(value, x->dtype, x->data + position * dtype_size(x->dtype));
}

Shape tensor_shape(const Tensor *x) {
    if (!tensor_is_batch(x)) return shape_of(x->ndim, x->shape);
    Shape shape = {x->ndim + 1, {batch_count(x), RAGGED}};
    for (int axis = 1; axis < x->ndim; axis++) shape.sizes[axis + 1] = x->shape[axis];
    return shape;
}

ShapeText tensor_shape_text(const Tensor *x) {
    Shape shape = tensor_shape(x);
    return shape_text(shape.ndim, shape.sizes);
}

Tensor *batch_from_offsets(Context *ctx, Tensor *steps, Tensor *offsets) {
    if (!offsets) return tensor_retain(steps);
    if (!check_axis_count(ctx, steps->ndim + 1)) return NULL;
    Tensor *batch = batch_packed(ctx, steps);
    if (batch) batch->offsets = tensor_retain(offsets);
    return batch;
}

Tensor *batch_packed(Context *ctx, Tensor *batch) {
    return tensor_view(ctx, batch, 0, batch->ndim, batch->shape, batch->strides);
}

bool offsets_check_same(Context *ctx, const Tensor *a, const Tensor *b) {
    if (a->size != b->size) {
        return fail(ctx, "the batches differ in length: %" PRId64 " and %" PRId64 " sequences",
                    a->size - 1, b->size - 1);
    }
    const int64_t *left = (const void *)a->data, *right = (const void *)b->data;
    for (int64_t i = 1; left != right && i < a->size; i++) {
        if (left[i] == right[i]) continue;
        return fail(ctx,
                    "the batches have different lengths: sequence %" PRId64 " has %" PRId64
                    " steps in one and %" PRId64 " in the other",
                    i - 1, left[i] - left[i - 1], right[i] - right[i - 1]);
    }
    return true;
}
