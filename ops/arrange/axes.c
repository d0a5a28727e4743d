#include "ops/arrange/axes.h"

#include "ops/fused/formula.h"
#include "ops/index/index.h"

#include <inttypes.h>
#include <string.h>

/* Consumes a view of x's packed steps, and gives it x's offsets, if x has any. */
static Tensor *rebatch(Context *ctx, Tensor *view, Tensor *x) {
    if (!view || !tensor_is_batch(x)) return view;
    SCOPED_TENSOR steps = view;
    return batch_from_offsets(ctx, steps, x->offsets);
}

static Tensor *steps_of(Context *ctx, Tensor *x) {
    return tensor_is_batch(x) ? batch_packed(ctx, x) : tensor_retain(x);
}

static bool check_step_axes(Context *ctx, const Tensor *x, AxisSet changed) {
    if (!tensor_is_batch(x) || !(changed & axes_all(2))) return true;
    fail(ctx, "the first two axes of a batch of shape %s must stay as they are",
         tensor_shape_text(x).text);
    return hint(ctx, "use axis 2 or later, or make a plain tensor with packed(s) or pad(s)");
}

/* A view under construction, in the terms of x's packed steps. */
typedef struct {
    int ndim;
    int64_t shape[MAX_AXES], strides[MAX_AXES];
} ViewDraft;

static void add_axis(ViewDraft *layout, int64_t size, int64_t stride) {
    layout->shape[layout->ndim] = size;
    layout->strides[layout->ndim++] = stride;
}

static ViewDraft layout_without(const Tensor *x, AxisSet dropped) {
    ViewDraft layout;
    layout.ndim = 0;
    for (int i = 0; i < x->ndim; i++) {
        if (axes_contain(dropped, i + tensor_is_batch(x))) continue;
        add_axis(&layout, x->shape[i], x->strides[i]);
    }
    return layout;
}

static Tensor *view_with(Context *ctx, Tensor *x, int64_t byte_offset, const ViewDraft *layout) {
    Tensor *view = tensor_view(ctx, x, byte_offset, layout->ndim, layout->shape, layout->strides);
    return rebatch(ctx, view, x);
}

Tensor *array_reshape(Context *ctx, Tensor *x, const Shape *shape) {
    SCOPED_TENSOR steps = steps_of(ctx, x);
    if (!steps) return NULL;
    if (!tensor_is_batch(x) || shape->ndim < 2 || shape->sizes[1] != RAGGED) {
        return tensor_reshape(ctx, steps, shape->ndim, shape->sizes);
    }
    if (shape->sizes[0] != -1 && shape->sizes[0] != batch_count(x)) {
        check_step_axes(ctx, x, 1);
        return NULL;
    }
    Shape packed = shape_of(shape->ndim - 1, shape->sizes + 1);
    packed.sizes[0] = x->shape[0];
    return rebatch(ctx, tensor_reshape(ctx, steps, packed.ndim, packed.sizes), x);
}

Tensor *array_permute(Context *ctx, Tensor *x, const int *order) {
    int skipped = tensor_is_batch(x);
    if (skipped && !check_step_axes(ctx, x, order[0] != 0 || order[1] != 1)) return NULL;
    ViewDraft layout;
    layout.ndim = 0;
    for (int i = 0; i < x->ndim; i++) {
        int from = order[i + skipped] - skipped;
        add_axis(&layout, x->shape[from], x->strides[from]);
    }
    return view_with(ctx, x, 0, &layout);
}

Tensor *array_insert_axes(Context *ctx, Tensor *x, AxisSet axes, int rank) {
    if (!check_step_axes(ctx, x, axes)) return NULL;
    ViewDraft layout;
    layout.ndim = 0;
    for (int axis = tensor_is_batch(x), from = 0; axis < rank; axis++) {
        if (axes_contain(axes, axis)) {
            add_axis(&layout, 1, dtype_size(x->dtype));
        } else {
            add_axis(&layout, x->shape[from], x->strides[from]);
            from++;
        }
    }
    return view_with(ctx, x, 0, &layout);
}

Tensor *array_drop_axes(Context *ctx, Tensor *x, AxisSet axes) {
    if (!check_step_axes(ctx, x, axes)) return NULL;
    Shape shape = tensor_shape(x);
    for (int axis = 0; axis < shape.ndim; axis++) {
        if (!axes_contain(axes, axis) || shape.sizes[axis] == 1) continue;
        return fail_null(ctx, "cannot squeeze axis %d of shape %s: its size is not 1", axis,
                         tensor_shape_text(x).text);
    }
    ViewDraft layout = layout_without(x, axes);
    return view_with(ctx, x, 0, &layout);
}

Tensor *array_flip(Context *ctx, Tensor *x, AxisSet axes) {
    Index index;
    index.count = tensor_rank(x);
    for (int axis = 0; axis < index.count; axis++) {
        Range range = {.step = axes_contain(axes, axis) ? -1 : 1};
        index.entries[axis] = (IndexEntry){.kind = INDEX_RANGE, .range = range};
    }
    return index_read(ctx, x, &index);
}

Tensor *array_diagonal(Context *ctx, Tensor *x, int64_t offset, int row_axis, int column_axis) {
    AxisSet both = 1U << row_axis | 1U << column_axis;
    if (!check_step_axes(ctx, x, both)) return NULL;
    int row = row_axis - tensor_is_batch(x), column = column_axis - tensor_is_batch(x);
    offset = max_int(-x->shape[row], min_int(offset, x->shape[column]));
    int64_t top = max_int(-offset, 0), left = max_int(offset, 0);
    int64_t length = min_int(x->shape[row] - top, x->shape[column] - left);
    ViewDraft layout = layout_without(x, both);
    add_axis(&layout, length, x->strides[row] + x->strides[column]);
    int64_t start = length && x->size ? top * x->strides[row] + left * x->strides[column] : 0;
    return view_with(ctx, x, start, &layout);
}

Tensor *array_windows(Context *ctx, Tensor *x, int axis, int64_t length) {
    if (!check_step_axes(ctx, x, 1U << axis)) {
        hint(ctx, "window(s, n) gives the runs of steps within each sequence");
        return NULL;
    }
    if (!check_axis_count(ctx, tensor_rank(x) + 1)) return NULL;
    int along = axis - tensor_is_batch(x);
    if (length < 0 || length > x->shape[along]) {
        return fail_null(ctx, "a window of %" PRId64 " does not fit axis %d of shape %s", length,
                         axis, tensor_shape_text(x).text);
    }
    ViewDraft layout = layout_without(x, 0);
    layout.shape[along] -= length - 1;
    add_axis(&layout, length, x->strides[along]);
    int64_t count;
    if (!shape_count(ctx, layout.ndim, layout.shape, &count)) return NULL;
    return view_with(ctx, x, 0, &layout);
}

/* Regroups the bytes of the last axis, which is contiguous, into elements of `size` bytes. */
static bool regroup_last_axis(Context *ctx, const Tensor *x, ViewDraft *layout, DType dtype) {
    int last = x->ndim - 1, size = dtype_size(dtype);
    if (last < tensor_is_batch(x) || x->shape[last] * dtype_size(x->dtype) % size != 0) {
        fail(ctx, "cannot view %s of shape %s as %s: the last axis must hold whole elements",
             dtype_name(x->dtype), tensor_shape_text(x).text, dtype_name(dtype));
        return hint(ctx, "x.astype(%s) converts the values", dtype_name(dtype));
    }
    layout->shape[last] = x->shape[last] * dtype_size(x->dtype) / size;
    layout->strides[last] = size;
    return true;
}

static Tensor *view_as(Context *ctx, Tensor *x, DType dtype) {
    bool same_size = dtype_size(dtype) == dtype_size(x->dtype);
    bool aligned = (uintptr_t)x->data % (size_t)dtype_size(dtype) == 0;
    SCOPED_TENSOR source = !aligned    ? tensor_copy(ctx, x)
                           : same_size ? tensor_retain(x)
                                       : tensor_contiguous(ctx, x);
    if (!source) return NULL;
    ViewDraft layout = layout_without(source, 0);
    if (!same_size && !regroup_last_axis(ctx, source, &layout, dtype)) return NULL;
    for (int64_t axis = layout.ndim - 1, step = dtype_size(dtype); !same_size && axis >= 0;
         step *= max_int(layout.shape[axis--], 1))
        layout.strides[axis] = step;
    Tensor *view = tensor_view(ctx, source, 0, layout.ndim, layout.shape, layout.strides);
    if (view) view->dtype = dtype;
    return rebatch(ctx, view, x);
}

Tensor *array_reinterpret(Context *ctx, Tensor *x, DType dtype) {
    if (dtype != DTYPE_BOOL || dtype == x->dtype) return view_as(ctx, x, dtype);
    SCOPED_TENSOR bytes = view_as(ctx, x, DTYPE_UINT8); /* A bool may hold only 0 or 1. */
    return bytes ? tensor_cast(ctx, bytes, DTYPE_BOOL) : NULL;
}
