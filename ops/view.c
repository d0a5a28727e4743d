#include "ops/view.h"

#include <inttypes.h>

static int64_t clamp_bound(int64_t bound, int64_t length, bool backward) {
    if (bound < 0) return max_int(bound + length, backward ? -1 : 0);
    return min_int(bound, backward ? length - 1 : length);
}

int64_t range_resolve(Range range, int64_t length, int64_t *first) {
    bool backward = range.step < 0;
    int64_t start = backward ? length - 1 : 0, stop = backward ? -1 : length;
    if (range.has_start) start = clamp_bound(range.start, length, backward);
    if (range.has_stop) stop = clamp_bound(range.stop, length, backward);
    int64_t distance = backward ? start - stop : stop - start;
    *first = distance > 0 ? start : 0;
    if (distance <= 0) return 0;
    if (range.step == 1 || range.step == -1) return distance;
    return 1 + (backward ? (1 - distance) / range.step : (distance - 1) / range.step);
}

__attribute__((flatten)) Tensor *tensor_slice(Context *ctx, Tensor *x, int axis, Range range) {
    int64_t start, count = range_resolve(range, x->shape[axis], &start);
    return tensor_stepped(ctx, x, axis, start, count, range.step);
}

Tensor *tensor_narrow(Context *ctx, Tensor *x, int axis, int64_t start, int64_t count) {
    return tensor_stepped(ctx, x, axis, start, count, 1);
}

Tensor *tensor_pick(Context *ctx, Tensor *x, int axis, int64_t position) {
    int64_t shape[MAX_AXES], strides[MAX_AXES];
    for (int i = 0; i < x->ndim - 1; i++) {
        shape[i] = x->shape[i + (i >= axis)];
        strides[i] = x->strides[i + (i >= axis)];
    }
    int64_t offset = x->size ? position * x->strides[axis] : 0;
    return tensor_view(ctx, x, offset, x->ndim - 1, shape, strides);
}

/* Fills in a size of -1, and checks that the shape holds exactly x's elements. */
static bool complete_shape(Context *ctx, const Tensor *x, int ndim, const int64_t *wanted,
                           Shape *shape) {
    if (!check_axis_count(ctx, ndim)) return false;
    *shape = shape_of(ndim, wanted);
    int unknown = -1;
    for (int axis = 0; axis < ndim; axis++) {
        if (wanted[axis] != -1) continue;
        if (unknown >= 0) return fail(ctx, "only one size of a shape can be -1");
        shape->sizes[unknown = axis] = 1;
    }
    int64_t known;
    if (!shape_count(ctx, ndim, shape->sizes, &known)) return false;
    if (unknown < 0 ? known == x->size : known > 0 && x->size % known == 0) {
        if (unknown >= 0) shape->sizes[unknown] = x->size / known;
        return true;
    }
    fail(ctx, "cannot reshape %s, which has %" PRId64 " elements, to %s, which needs %s%" PRId64,
         tensor_shape_text(x).text, x->size, shape_text(ndim, wanted).text,
         unknown < 0 ? "" : "a multiple of ", known);
    return hint(ctx,
                unknown < 0 ? "the sizes must multiply to %" PRId64
                              "; -1 stands for whichever size does"
                            : "the other sizes must divide %" PRId64 ", so slice or pad first",
                x->size);
}

/* Walks both shapes from the last axis. Each new axis must lie within one evenly spaced run of x.
 */
static bool strides_for_shape(const Tensor *x, const Shape *shape, int64_t *strides) {
    int next = x->ndim - 1;
    int64_t run = 1, stride = dtype_size(x->dtype);
    for (int axis = shape->ndim - 1; axis >= 0; axis--) {
        for (; run % shape->sizes[axis] != 0; next--) {
            if (x->shape[next] == 1) continue;
            if (run == 1) stride = x->strides[next];
            if (x->strides[next] != stride * run) return false;
            run *= x->shape[next];
        }
        strides[axis] = stride;
        stride *= shape->sizes[axis];
        run /= shape->sizes[axis];
    }
    return true;
}

Tensor *tensor_reshape(Context *ctx, Tensor *x, int ndim, const int64_t *shape) {
    Shape whole;
    int64_t strides[MAX_AXES];
    if (!complete_shape(ctx, x, ndim, shape, &whole)) return NULL;
    if (!tensor_is_contiguous(x) && strides_for_shape(x, &whole, strides)) {
        return tensor_view(ctx, x, 0, ndim, whole.sizes, strides);
    }
    SCOPED_TENSOR rows = tensor_contiguous(ctx, x);
    return rows ? tensor_view(ctx, rows, 0, ndim, whole.sizes, NULL) : NULL;
}

Tensor *tensor_flatten(Context *ctx, Tensor *x) {
    return tensor_reshape(ctx, x, 1, &x->size);
}

Tensor *tensor_permute(Context *ctx, Tensor *x, const int *order) {
    int64_t shape[MAX_AXES], strides[MAX_AXES];
    for (int axis = 0; axis < x->ndim; axis++) {
        int source = order ? order[axis] : x->ndim - 1 - axis;
        shape[axis] = x->shape[source];
        strides[axis] = x->strides[source];
    }
    return tensor_view(ctx, x, 0, x->ndim, shape, strides);
}

Tensor *tensor_move_axis(Context *ctx, Tensor *x, int from, int to) {
    int order[MAX_AXES];
    for (int axis = 0, source = 0; axis < x->ndim; axis++) {
        if (source == from) source++;
        order[axis] = axis == to ? from : source++;
    }
    return tensor_permute(ctx, x, order);
}

Tensor *tensor_insert_axis(Context *ctx, Tensor *x, int axis) {
    int64_t shape[MAX_AXES + 1], strides[MAX_AXES + 1];
    for (int i = 0; i <= x->ndim; i++) {
        shape[i] = i == axis ? 1 : x->shape[i - (i > axis)];
        strides[i] = i == axis ? 0 : x->strides[i - (i > axis)];
    }
    return tensor_view(ctx, x, 0, x->ndim + 1, shape, strides);
}

Tensor *tensor_broadcast(Context *ctx, Tensor *x, int ndim, const int64_t *shape) {
    if (!check_axis_count(ctx, ndim)) return NULL;
    int64_t strides[MAX_AXES];
    bool fits = ndim >= x->ndim;
    for (int axis = 0; fits && axis < ndim; axis++) {
        int source = axis - (ndim - x->ndim);
        bool kept = source >= 0 && x->shape[source] == shape[axis];
        strides[axis] = kept ? x->strides[source] : 0;
        fits = kept || source < 0 || x->shape[source] == 1;
    }
    if (fits) return tensor_view(ctx, x, 0, ndim, shape, strides);
    return fail_null(ctx, "cannot broadcast %s to %s", tensor_shape_text(x).text,
                     shape_text(ndim, shape).text);
}
