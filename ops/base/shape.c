#include "ops/base/shape.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

Shape shape_of(int ndim, const int64_t *sizes) {
    Shape shape;
    shape.ndim = ndim;
    for (int axis = 0; axis < ndim; axis++) {
        shape.sizes[axis] = sizes[axis];
        __asm__(""); /* Keeps this short loop from becoming a slow string instruction. */
    }
    return shape;
}

bool shape_equal(const Shape *a, const Shape *b) {
    if (a->ndim != b->ndim) return false;
    for (int axis = 0; axis < a->ndim; axis++) {
        if (a->sizes[axis] != b->sizes[axis]) return false;
    }
    return true;
}

bool check_axis_count(Context *ctx, int64_t ndim) {
    return ndim <= MAX_AXES ||
           fail(ctx, "a tensor can have at most %d axes, and this needs %" PRId64, MAX_AXES, ndim);
}

bool shape_append(Context *ctx, Shape *shape, int64_t size) {
    if (!check_axis_count(ctx, shape->ndim + 1)) return false;
    shape->sizes[shape->ndim++] = size;
    return true;
}

/* Sizes of zero are left out of the check, since the others still multiply into strides. */
bool shape_count(Context *ctx, int ndim, const int64_t *sizes, int64_t *count) {
    int64_t product = 1;
    bool empty = false, overflow = false;
    for (int axis = 0; axis < ndim; axis++) {
        if (UNLIKELY(sizes[axis] < 0)) {
            return fail(ctx, "the shape %s has a negative size", shape_text(ndim, sizes).text);
        }
        empty |= sizes[axis] == 0;
        overflow |= __builtin_mul_overflow(product, max_int(sizes[axis], 1), &product);
    }
    if (UNLIKELY(overflow || product > INT64_MAX / 32)) {
        return fail(ctx, "the shape %s is too large for any memory", shape_text(ndim, sizes).text);
    }
    *count = empty ? 0 : product;
    return true;
}

typedef struct {
    char text[24];
} SizeText;

static SizeText size_text(int64_t size) {
    SizeText out = {"None"};
    if (size != RAGGED) snprintf(out.text, sizeof out.text, "%" PRId64, size);
    return out;
}

static bool fail_broadcast(Context *ctx, const Shape *a, const Shape *b, int from_end) {
    char which[48] = "the last axes are";
    if (from_end > 1) snprintf(which, sizeof which, "on axis -%d they have", from_end);
    return fail(ctx, "cannot broadcast %s with %s: %s %s and %s",
                shape_text(a->ndim, a->sizes).text, shape_text(b->ndim, b->sizes).text, which,
                size_text(a->sizes[a->ndim - from_end]).text,
                size_text(b->sizes[b->ndim - from_end]).text);
}

bool shape_broadcast(Context *ctx, const Shape *a, const Shape *b, Shape *result) {
    int ndim = a->ndim > b->ndim ? a->ndim : b->ndim;
    int64_t sizes[MAX_AXES];
    for (int from_end = 1; from_end <= ndim; from_end++) {
        int64_t left = from_end <= a->ndim ? a->sizes[a->ndim - from_end] : 1;
        int64_t right = from_end <= b->ndim ? b->sizes[b->ndim - from_end] : 1;
        if (left != right && left != 1 && right != 1) return fail_broadcast(ctx, a, b, from_end);
        sizes[ndim - from_end] = left == 1 ? right : left;
    }
    result->ndim = ndim;
    for (int axis = 0; axis < ndim; axis++) result->sizes[axis] = sizes[axis];
    return true;
}

bool axis_resolve(Context *ctx, int64_t axis, int ndim, int *result) {
    if (axis < -ndim || axis >= ndim) {
        fail(ctx, "axis %" PRId64 " is out of range for a tensor with %d %s", axis, ndim,
             ndim == 1 ? "axis" : "axes");
        return ndim > 0 && hint(ctx, "axes count from 0, so the last one is axis=%d", ndim - 1);
    }
    *result = (int)(axis < 0 ? axis + ndim : axis);
    return true;
}

bool axes_resolve(Context *ctx, const Shape *axes, int ndim, AxisSet *result) {
    *result = 0;
    for (int i = 0; i < axes->ndim; i++) {
        int axis = 0;
        if (!axis_resolve(ctx, axes->sizes[i], ndim, &axis)) return false;
        if (axes_contain(*result, axis)) return fail(ctx, "axis %d is given twice", axis);
        *result |= 1U << axis;
    }
    return true;
}

ShapeText shape_text(int ndim, const int64_t *sizes) {
    ShapeText out = {"("};
    size_t length = 1;
    for (int axis = 0; axis < ndim; axis++) {
        bool room = length + 2 * sizeof(SizeText) < sizeof out.text;
        length += (size_t)snprintf(out.text + length, sizeof out.text - length, "%s%s",
                                   axis ? ", " : "", room ? size_text(sizes[axis]).text : "...");
        if (!room) break;
    }
    snprintf(out.text + length, sizeof out.text - length, ndim == 1 ? ",)" : ")");
    return out;
}
