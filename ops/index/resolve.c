/* Walks an index once, and sorts its entries into a view and picks by NumPy's rules. */
#include "ops/index/region.h"

#include <string.h>

bool index_add(Context *ctx, Index *index, IndexEntry entry) {
    if (index->count == MAX_INDEX_ENTRIES) {
        if (entry.kind == INDEX_TENSOR) tensor_release(entry.tensor);
        return fail(ctx, "too many indices: a tensor has at most %d axes", MAX_AXES);
    }
    index->entries[index->count++] = entry;
    return true;
}

void index_clear(Index *index) {
    for (int i = 0; i < index->count; i++) {
        if (index->entries[i].kind == INDEX_TENSOR) tensor_release(index->entries[i].tensor);
    }
    index->count = 0;
}

bool entry_is_mask(const IndexEntry *entry) {
    return entry->kind == INDEX_TENSOR && entry->tensor->dtype == DTYPE_BOOL;
}

int entry_span(const IndexEntry *entry) {
    if (entry->kind == INDEX_ELLIPSIS || entry->kind == INDEX_NEW_AXIS) return 0;
    if (entry->kind != INDEX_TENSOR) return 1;
    return entry_is_mask(entry) ? tensor_rank(entry->tensor) : 1;
}

int axes_left_over(Context *ctx, const Tensor *x, int ndim, int count, const IndexEntry *entries) {
    int used = 0, ellipses = 0;
    for (int i = 0; i < count; i++) {
        used += entry_span(&entries[i]);
        ellipses += entries[i].kind == INDEX_ELLIPSIS;
    }
    if (LIKELY(ellipses < 2 && used <= ndim)) return ndim - used;
    if (ellipses > 1) {
        fail(ctx, "an index can have only one ellipsis (...)");
    } else {
        int rank = tensor_rank(x), indexed = used + rank - ndim;
        fail(ctx, "too many indices: the index covers %d %s, but shape %s has %d", indexed,
             indexed == 1 ? "axis" : "axes", tensor_shape_text(x).text, rank);
        if (rank == 0) hint(ctx, "this is a single number already, so leave the index out");
        if (rank == 1)
            hint(ctx, "a vector takes one entry: x[i], x[1:3], or x[[0, 1]] for several positions");
        if (rank > 1) hint(ctx, "give at most one entry for each axis, as in x[i, j] for a matrix");
    }
    return -1;
}

static bool add_axis(Context *ctx, RegionAxes *layout, int64_t size, int64_t stride) {
    if (UNLIKELY(layout->ndim == MAX_AXES)) return check_axis_count(ctx, MAX_AXES + 1);
    layout->shape[layout->ndim] = size;
    layout->strides[layout->ndim++] = stride;
    return true;
}

static bool keep_axes(Context *ctx, Region *region, const Indexed *axes, int from, int to) {
    for (int axis = from; axis < to; axis++) {
        if (!add_axis(ctx, &region->layout, axes->shape[axis], axes->strides[axis])) return false;
    }
    return true;
}

static bool take_position(Context *ctx, Region *region, const Indexed *axes, int axis, int64_t at) {
    int64_t size = axes->shape[axis];
    if (at < -size || at >= size) return fail_out_of_range(ctx, at, axes->first_axis + axis, size);
    region->offset += (at < 0 ? at + size : at) * axes->strides[axis];
    return true;
}

static bool take_range(Context *ctx, Region *region, const Indexed *axes, int axis, Range range) {
    int64_t first, stride = axes->strides[axis];
    int64_t count = range_resolve(range, axes->shape[axis], &first);
    if (count > 0) region->offset += first * stride;
    return add_axis(ctx, &region->layout, count, count > 1 ? stride * range.step : stride);
}

static bool take_tensor(Context *ctx, Region *region, const Indexed *axes, int axis,
                        Tensor *index) {
    if (region_is_view(region)) {
        region->outer_ndim = region->layout.ndim;
        return picks_of_tensor(ctx, &region->picks, axes, axis, index);
    }
    Picks more;
    return picks_of_tensor(ctx, &more, axes, axis, index) && picks_join(ctx, &region->picks, &more);
}

/* Whether the tensors, and the integers that count as tensors beside them, stand side by side. */
static bool picks_are_adjacent(int count, const IndexEntry *entries) {
    int groups = 0;
    bool inside = false;
    for (int i = 0; i < count; i++) {
        bool picks = entries[i].kind == INDEX_TENSOR || entries[i].kind == INDEX_INTEGER;
        groups += picks && !inside;
        inside = picks;
    }
    return groups == 1;
}

/* Describes the axes from `first` on as runs of neighbouring bytes. */
static bool find_runs(Context *ctx, Region *region, int first, DType dtype) {
    const RegionAxes *layout = &region->layout;
    int end = layout->ndim;
    region->run = dtype_size(dtype);
    while (end > first && (layout->strides[end - 1] == region->run || layout->shape[end - 1] < 2)) {
        region->run *= layout->shape[--end];
    }
    if (end == first || region->run == 0) return true;
    region->within =
        layout_byte_offsets(ctx, end - first, layout->shape + first, layout->strides + first);
    return region->within != NULL;
}

static bool insert_picked_axes(Context *ctx, Region *region, DType dtype) {
    RegionAxes *layout = &region->layout;
    const Tensor *positions = region->picks.positions;
    int at = region->outer_ndim, after = at + positions->ndim;
    if (!check_axis_count(ctx, layout->ndim + positions->ndim)) return false;
    size_t moved = (size_t)(layout->ndim - at) * sizeof(int64_t);
    memmove(layout->shape + after, layout->shape + at, moved);
    memmove(layout->strides + after, layout->strides + at, moved);
    for (int axis = at; axis < after; axis++) {
        layout->shape[axis] = positions->shape[axis - at];
        layout->strides[axis] = 0;
    }
    layout->ndim += positions->ndim;
    return find_runs(ctx, region, after, dtype);
}

bool region_of_axes(Context *ctx, Region *region, const Indexed *axes, int count,
                    const IndexEntry *entries) {
    region_start(region);
    int left_over = axes_left_over(ctx, axes->x, axes->ndim, count, entries), axis = 0;
    bool ok = left_over >= 0;
    for (const IndexEntry *entry = entries; ok && entry < entries + count; entry++) {
        switch (entry->kind) {
        case INDEX_INTEGER: ok = take_position(ctx, region, axes, axis, entry->integer); break;
        case INDEX_RANGE: ok = take_range(ctx, region, axes, axis, entry->range); break;
        case INDEX_TENSOR: ok = take_tensor(ctx, region, axes, axis, entry->tensor); break;
        case INDEX_NEW_AXIS: ok = add_axis(ctx, &region->layout, 1, 0); break;
        case INDEX_ELLIPSIS: ok = keep_axes(ctx, region, axes, axis, axis + left_over); break;
        }
        axis += entry->kind == INDEX_ELLIPSIS ? left_over : entry_span(entry);
    }
    if (!ok || !keep_axes(ctx, region, axes, axis, axes->ndim)) return false;
    if (region_is_view(region)) return true;
    if (!picks_are_adjacent(count, entries)) region->outer_ndim = 0;
    return insert_picked_axes(ctx, region, axes->x->dtype);
}

bool region_resolve(Context *ctx, Region *region, const Tensor *x, const Index *index) {
    if (tensor_is_batch(x)) return region_of_batch(ctx, region, x, index);
    for (int i = 0; i < index->count; i++) {
        if (entry_is_batch(&index->entries[i])) return region_by_batch(ctx, region, x, index);
    }
    Indexed axes = {x, x->ndim, x->shape, x->strides, 0};
    return region_of_axes(ctx, region, &axes, index->count, index->entries);
}
