/* x[index] = value. Making x writable comes first: that gives a value or an index that shares x's
 * buffer its own bytes, so no write can overlap what it reads. */
#include "ops/fused/formula.h"
#include "ops/index/region.h"

#include <string.h>

static Shape region_shape(const Region *region) {
    Shape shape = shape_of(region->layout.ndim, region->layout.shape);
    if (!region->offsets) return shape;
    memmove(shape.sizes + 1, shape.sizes, (size_t)shape.ndim++ * sizeof *shape.sizes);
    shape.sizes[0] = region->offsets->size - 1;
    shape.sizes[1] = RAGGED;
    return shape;
}

/* Whether `from` broadcasts to `to`, once surplus leading axes of size 1 are dropped. */
static bool stretches_to(int from_ndim, const int64_t *from, int to_ndim, const int64_t *to) {
    for (int back = 1; back <= from_ndim; back++) {
        int64_t size = from[from_ndim - back];
        if (size != 1 && (back > to_ndim || size != to[to_ndim - back])) return false;
    }
    return true;
}

static Tensor *fail_misfit(Context *ctx, const Region *region, const Tensor *value) {
    Shape shape = region_shape(region);
    fail(ctx, "cannot assign a value of shape %s to a selection of shape %s",
         tensor_shape_text(value).text, shape_text(shape.ndim, shape.sizes).text);
    if (region->offsets && value->ndim > 0 && value->shape[0] == shape.sizes[0]) {
        hint(ctx, "for one value per sequence, give it a time axis: v[:, None]");
    } else {
        hint(ctx, "give a single number, or a value whose shape broadcasts to %s",
             shape_text(shape.ndim, shape.sizes).text);
    }
    return NULL;
}

/* Drops leading axes, which have size 1. */
static Tensor *last_axes(Context *ctx, Tensor *value, int count) {
    int dropped = value->ndim - count;
    if (dropped <= 0) return tensor_retain(value);
    return tensor_view(ctx, value, 0, count, value->shape + dropped, value->strides + dropped);
}

static Tensor *align_with_batch(Context *ctx, const Region *region, Tensor *value) {
    Shape to = region_shape(region), from = tensor_shape(value);
    if (!stretches_to(from.ndim, from.sizes, to.ndim, to.sizes)) {
        return fail_misfit(ctx, region, value);
    }
    if (tensor_is_batch(value)) {
        bool same = offsets_check_same(ctx, region->offsets, value->offsets);
        return same ? batch_packed(ctx, value) : NULL;
    }
    if (from.ndim < to.ndim || to.sizes[0] == 1 || from.sizes[from.ndim - to.ndim] == 1) {
        return last_axes(ctx, value, to.ndim - 2);
    }
    SCOPED_TENSOR timed = last_axes(ctx, value, to.ndim);
    SCOPED_TENSOR per_sequence = timed ? tensor_pick(ctx, timed, 1, 0) : NULL;
    SCOPED_TENSOR batch = per_sequence ? batch_repeat(ctx, per_sequence, region->offsets) : NULL;
    return batch ? batch_packed(ctx, batch) : NULL;
}

Tensor *region_align(Context *ctx, const Region *region, Tensor *value) {
    if (region->offsets) return align_with_batch(ctx, region, value);
    const RegionAxes *layout = &region->layout;
    if (tensor_is_batch(value) ||
        !stretches_to(value->ndim, value->shape, layout->ndim, layout->shape)) {
        return fail_misfit(ctx, region, value);
    }
    return last_axes(ctx, value, layout->ndim);
}

Tensor *region_spread(Context *ctx, const Region *region, Tensor *aligned) {
    if (region_is_view(region)) return tensor_retain(aligned);
    const RegionAxes *layout = &region->layout;
    int within = layout->ndim - region->outer_ndim - region->picks.positions->ndim;
    bool same_for_each_pick = true;
    for (int axis = 0; axis < aligned->ndim - within; axis++) {
        same_for_each_pick &= aligned->shape[axis] == 1;
    }
    int ndim = same_for_each_pick ? within : layout->ndim;
    SCOPED_TENSOR trimmed = last_axes(ctx, aligned, ndim);
    SCOPED_TENSOR spread =
        trimmed ? tensor_broadcast(ctx, trimmed, ndim, layout->shape + layout->ndim - ndim) : NULL;
    return spread ? tensor_contiguous(ctx, spread) : NULL;
}

void region_store(const Context *ctx, const Region *region, Tensor *x, const Tensor *values) {
    const RegionAxes *layout = &region->layout;
    int size = dtype_size(x->dtype);
    if (!region_is_view(region)) {
        region_scatter(ctx, region, x, values);
    } else if (layout->ndim == 0) {
        memcpy(x->data + region->offset, values->data, (size_t)size);
    } else {
        int64_t strides[MAX_AXES];
        for (int axis = 0, own = values->ndim - layout->ndim; axis < layout->ndim; axis++, own++) {
            strides[axis] = own >= 0 && values->shape[own] != 1 ? values->strides[own] : 0;
        }
        copy_strided(ctx, layout->ndim, layout->shape, size, x->data + region->offset,
                     layout->strides, values->data, strides);
    }
}

static bool write_region(Context *ctx, const Region *region, Tensor *x, Tensor *value) {
    SCOPED_TENSOR aligned =
        picks_check(ctx, &region->picks) ? region_align(ctx, region, value) : NULL;
    SCOPED_TENSOR values = aligned ? region_spread(ctx, region, aligned) : NULL;
    if (values) region_store(ctx, region, x, values);
    return values != NULL;
}

bool index_write(Context *ctx, Tensor **x, const Index *index, Tensor *value) {
    SCOPED_TENSOR converted = tensor_cast_exact(ctx, value, (*x)->dtype);
    if (!converted || !tensor_make_writable(ctx, x)) return false;
    Tensor *mask = converted->ndim == 0 && tensor_is_contiguous(*x) ? lone_tensor(index) : NULL;
    if (mask && is_element_mask(STORED(*x), STORED(mask)))
        return mask_write(ctx, x, formula_of(ctx, mask), formula_of(ctx, converted));
    Region region;
    bool ok = region_resolve(ctx, &region, *x, index) && write_region(ctx, &region, *x, converted);
    region_clear(&region);
    return ok;
}

static void leave_bytes(void *owner) {
    (void)owner;
}

Tensor *view_for_writing(Context *ctx, const Tensor *view) {
    Buffer *same = buffer_foreign(ctx, view->buffer->bytes, view->buffer->size, leave_bytes, NULL);
    if (!same) return NULL;
    Tensor *x = tensor_on_buffer(ctx, same, view->data, view->dtype, view->ndim, view->shape,
                                 view->strides);
    if (!x) return NULL;
    x->settable = true;
    x->offsets = view->offsets ? tensor_retain(view->offsets) : NULL;
    return x;
}
