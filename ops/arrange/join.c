#include "ops/arrange/join.h"

#include "ops/base/memory.h"
#include "ops/copy_box.h"
#include "ops/fused/formula.h"

#include <inttypes.h>
#include <string.h>

/* Below this many bytes, a plain memcpy beats setting up a strided copy on threads. */
enum { SMALL_COPY = 1 << 16 };

bool tensor_list_start(Context *ctx, TensorList *list, int64_t count) {
    list->items = (Tensor **)memory_zeroed(ctx, (size_t)count, sizeof(Tensor *));
    list->count = list->items ? count : 0;
    return list->items != NULL;
}

void tensor_list_free(TensorList *list) {
    for (int64_t i = 0; i < list->count; i++) tensor_release(list->items[i]);
    memory_free((void *)list->items);
}

/* The first axis but `axis` on which two shapes of one rank differ, or -1. */
static int clashing_axis(const Shape *a, const Shape *b, int axis) {
    for (int i = 0; i < a->ndim; i++) {
        bool ragged = a->sizes[i] == RAGGED || b->sizes[i] == RAGGED;
        if (i != axis && !ragged && a->sizes[i] != b->sizes[i]) return i;
    }
    return -1;
}

static bool check_joinable(Context *ctx, const Tensor *first, const Tensor *part, int axis) {
    Shape a = tensor_shape(first), b = tensor_shape(part);
    if (a.ndim != b.ndim) {
        fail(ctx, "cannot join %s with %s: they have %d and %d axes", tensor_shape_text(first).text,
             tensor_shape_text(part).text, a.ndim, b.ndim);
        return hint(ctx, "x[None] adds an axis in front, and x[:, None] adds a second one");
    }
    int clash = clashing_axis(&a, &b, axis);
    if (clash < 0) return true;
    fail(ctx, "cannot join %s with %s along axis %d: on axis %d they have %" PRId64 " and %" PRId64,
         tensor_shape_text(first).text, tensor_shape_text(part).text, axis, clash, a.sizes[clash],
         b.sizes[clash]);
    if (clashing_axis(&a, &b, clash) < 0) hint(ctx, "they fit along axis=%d", clash);
    return false;
}

/* Writes a part into the contiguous `whole`, from a position along `axis`. */
static bool place(Context *ctx, Tensor *whole, int axis, int64_t position, Tensor *part) {
    if (part->size == 0) return true;
    SCOPED_TENSOR from = tensor_cast(ctx, part, whole->dtype);
    if (!from) return false;
    char *to = whole->data + position * whole->strides[axis];
    if (axis > 0 || tensor_bytes(from) >= SMALL_COPY || !tensor_is_contiguous(from)) {
        return copy_strided_fresh(ctx, from->ndim, from->shape, dtype_size(from->dtype), to,
                                  whole->strides, from->data, from->strides);
    }
    memcpy(to, from->data, (size_t)tensor_bytes(from));
    return true;
}

static bool joined_shape(Context *ctx, int64_t count, Tensor *const *parts, int axis,
                         Shape *shape) {
    *shape = shape_of(parts[0]->ndim, parts[0]->shape);
    for (int64_t i = 1; i < count; i++) {
        if (__builtin_add_overflow(shape->sizes[axis], parts[i]->shape[axis],
                                   &shape->sizes[axis])) {
            return fail(ctx, "the joined axis would be too long");
        }
    }
    return true;
}

Tensor *join_plain(Context *ctx, int64_t count, Tensor *const *parts, int axis, DType dtype) {
    Shape shape;
    if (!joined_shape(ctx, count, parts, axis, &shape)) return NULL;
    SCOPED_TENSOR whole = tensor_new(ctx, dtype, shape.ndim, shape.sizes);
    if (!whole) return NULL;
    for (int64_t i = 0, position = 0; i < count; position += parts[i++]->shape[axis]) {
        if (!keep_going(ctx) || !place(ctx, whole, axis, position, parts[i])) return NULL;
    }
    return tensor_retain(whole);
}

Tensor *tensor_concatenate(Context *ctx, int64_t count, Tensor *const *parts, int axis,
                           DType dtype) {
    unsigned dtypes = 0;
    bool any_batch = false;
    for (int64_t i = 0; i < count; i++) {
        if (i > 0 && !check_joinable(ctx, parts[0], parts[i], axis)) return NULL;
        dtypes |= 1U << parts[i]->dtype;
        any_batch |= tensor_is_batch(parts[i]);
    }
    if (dtype == DTYPE_NONE) dtype = dtype_promote_all(dtypes);
    return (any_batch ? join_batches : join_plain)(ctx, count, parts, axis, dtype);
}

/* Whether `bytes` more can follow x in its buffer, where no other view can see them. */
static bool has_room(const Tensor *x, size_t bytes) {
    const Buffer *buffer = x->buffer;
    return !buffer->release && tensor_is_contiguous(x) &&
           x->data + tensor_bytes(x) == buffer->bytes + buffer->size &&
           bytes <= buffer->capacity - buffer->size;
}

/* A tensor of the given shape that starts with a copy of x, on a buffer with half as much again. */
static Tensor *with_room(Context *ctx, Tensor *x, DType dtype, const Shape *shape, size_t bytes) {
    size_t roomy = bytes + bytes / 2;
    Buffer *buffer = buffer_new(ctx, roomy <= memory_limit() ? roomy : bytes, false);
    if (!buffer) return NULL;
    buffer->size = bytes;
    SCOPED_TENSOR grown =
        tensor_on_buffer(ctx, buffer, buffer->bytes, dtype, shape->ndim, shape->sizes, NULL);
    return grown && place(ctx, grown, 0, 0, x) ? tensor_retain(grown) : NULL;
}

static Tensor *extended(Context *ctx, Tensor *x, DType dtype, const Shape *shape) {
    int64_t count;
    if (!shape_count(ctx, shape->ndim, shape->sizes, &count)) return NULL;
    if ((uint64_t)count > memory_limit() / (size_t)dtype_size(dtype)) {
        fail_memory(ctx, (double)count * dtype_size(dtype));
        return NULL;
    }
    size_t bytes = (size_t)count * (size_t)dtype_size(dtype);
    size_t added = bytes - (size_t)tensor_bytes(x);
    if (dtype != x->dtype || !has_room(x, added)) return with_room(ctx, x, dtype, shape, bytes);
    x->buffer->size += added;
    return tensor_on_buffer(ctx, x->buffer, x->data, dtype, shape->ndim, shape->sizes, NULL);
}

Tensor *tensor_append(Context *ctx, Tensor *x, Tensor *more, int axis) {
    Tensor *parts[] = {x, more};
    if (axis != 0 || tensor_is_batch(x) || tensor_is_batch(more)) {
        return tensor_concatenate(ctx, 2, parts, axis, DTYPE_NONE);
    }
    Shape shape;
    if (!check_joinable(ctx, x, more, 0) || !joined_shape(ctx, 2, parts, 0, &shape)) return NULL;
    SCOPED_TENSOR grown = extended(ctx, x, dtype_promote(x->dtype, more->dtype), &shape);
    return grown && place(ctx, grown, 0, x->shape[0], more) ? tensor_retain(grown) : NULL;
}
