/* Masks and index tensors become positions. A single one keeps its own positions, so that a[idx]
 * needs no temporary. Several are turned into byte offsets and summed. */
#include "ops/base/parallel.h"
#include "ops/fused/formula.h"
#include "ops/index/movers.h"
#include "ops/index/region.h"
#include "ops/offsets.h"

#include <inttypes.h>
#include <string.h>

enum { CHUNK = 1 << 15 };

bool fail_out_of_range(Context *ctx, int64_t position, int axis, int64_t size) {
    fail(ctx, "index %" PRId64 " is out of range for axis %d, which has size %" PRId64, position,
         axis, size);
    return size > 0 && position >= size &&
           hint(ctx, "indices count from 0, so the last is %" PRId64 ", or -1", size - 1);
}

Tensor *positions_of(Context *ctx, Tensor *integers) {
    if (integers->dtype == DTYPE_INT64) return tensor_contiguous(ctx, integers);
    if (!dtype_is_integer(integers->dtype) && integers->size > 0) {
        fail(ctx, "an index tensor must hold integers or bools, not %s",
             dtype_name(integers->dtype));
        hint(ctx, "int64(i) converts it");
        return NULL;
    }
    SCOPED_TENSOR wide = tensor_cast_exact(ctx, integers, DTYPE_INT64);
    return wide ? tensor_contiguous(ctx, wide) : NULL;
}

bool merged_stride(int ndim, const int64_t *shape, const int64_t *strides, int64_t *merged) {
    int64_t count = 1;
    *merged = 0;
    for (int axis = ndim - 1; axis >= 0; axis--) {
        if (shape[axis] == 1) continue;
        if (count == 1) *merged = strides[axis];
        if (strides[axis] != *merged * count) return false;
        count *= shape[axis];
    }
    return true;
}

static bool fail_mask_shape(Context *ctx, const Indexed *axes, int axis, const Tensor *mask) {
    int wrong = 0;
    while (mask->shape[wrong] == axes->shape[axis + wrong]) wrong++;
    fail(ctx,
         "a mask of shape %s does not fit shape %s: axis %d has size %" PRId64 ", not %" PRId64,
         tensor_shape_text(mask).text, tensor_shape_text(axes->x).text,
         axes->first_axis + axis + wrong, axes->shape[axis + wrong], mask->shape[wrong]);
    if (axis == 0 && mask->ndim == 1 && axes->ndim > 1 && axes->shape[axes->ndim - 1] == mask->size)
        return hint(ctx, "x[..., mask] selects along the last axis, which fits");
    return hint(ctx,
                "a mask has one flag for each position, so make it from the same tensor: x[x > 0]");
}

static bool picks_of_mask(Context *ctx, Picks *picks, const Indexed *axes, int axis, Tensor *mask) {
    const int64_t *shape = axes->shape + axis, *strides = axes->strides + axis;
    if (memcmp(mask->shape, shape, (size_t)mask->ndim * sizeof *shape) != 0) {
        return fail_mask_shape(ctx, axes, axis, mask);
    }
    picks->distinct = true;
    picks->positions = formula_flatnonzero(ctx, formula_of(ctx, mask));
    if (!picks->positions) return false;
    if (merged_stride(mask->ndim, shape, strides, &picks->stride)) return true;
    int64_t *positions = integers_of(picks->positions);
    for (int64_t i = 0; i < picks->positions->size; i++) {
        positions[i] = byte_offset_at(positions[i], mask->ndim, shape, strides);
    }
    picks->stride = 1;
    return true;
}

bool picks_of_tensor(Context *ctx, Picks *picks, const Indexed *axes, int axis, Tensor *index) {
    *picks = (Picks){.axis = axes->first_axis + axis};
    if (index->dtype == DTYPE_BOOL) return picks_of_mask(ctx, picks, axes, axis, index);
    SCOPED_TENSOR positions = positions_of(ctx, index);
    if (!positions) return false;
    picks->stride = axes->strides[axis];
    picks->extent = axes->shape[axis];
    if (picks->extent == 0 && positions->size > 0) {
        return fail_out_of_range(ctx, integers_of(positions)[0], picks->axis, 0);
    }
    picks->positions = tensor_retain(positions);
    return true;
}

typedef struct {
    const Picks *picks;
    int64_t *byte_offsets; /* Or NULL, to check only. */
    bool out_of_range;
} Scan;

static void scan_chunk(void *job, int64_t task, int worker) {
    (void)worker;
    Scan *scan = job;
    const int64_t *positions = integers_of(scan->picks->positions);
    int64_t begin = task * CHUNK, end = min_int(begin + CHUNK, scan->picks->positions->size);
    uint64_t extent = (uint64_t)scan->picks->extent, signs = 0;
#pragma omp simd reduction(| : signs)
    for (int64_t i = begin; i < end; i++) {
        signs |= ((uint64_t)positions[i] + extent) | (extent - 1 - (uint64_t)positions[i]);
    }
    if (extent && signs >> 63) {
        __atomic_store_n(&scan->out_of_range, true, __ATOMIC_RELAXED);
    } else if (scan->byte_offsets) {
        int64_t *byte_offsets = scan->byte_offsets, stride = scan->picks->stride;
        for (int64_t i = begin; i < end; i++) {
            byte_offsets[i] = (int64_t)from_start(positions[i], (int64_t)extent) * stride;
        }
    }
}

static bool scan_positions(Context *ctx, const Picks *picks, const Tensor *byte_offsets) {
    Scan scan = {picks, byte_offsets ? integers_of(byte_offsets) : NULL, false};
    int64_t count = picks->positions->size;
    if (!parallel_run(ctx, (count + CHUNK - 1) / CHUNK, count, scan_chunk, &scan)) return false;
    if (!scan.out_of_range) return true;
    const int64_t *position = integers_of(picks->positions);
    while (*position >= -picks->extent && *position < picks->extent) position++;
    return fail_out_of_range(ctx, *position, picks->axis, picks->extent);
}

bool picks_check(Context *ctx, const Picks *picks) {
    return !picks->positions || picks->extent == 0 || scan_positions(ctx, picks, NULL);
}

static Tensor *picks_byte_offsets(Context *ctx, const Picks *picks) {
    Tensor *positions = picks->positions;
    if (picks->extent == 0 && picks->stride == 1) return tensor_retain(positions);
    SCOPED_TENSOR result = tensor_new(ctx, DTYPE_INT64, positions->ndim, positions->shape);
    return result && scan_positions(ctx, picks, result) ? tensor_retain(result) : NULL;
}

static Tensor *broadcast_sum(Context *ctx, Tensor *a, Tensor *b) {
    SCOPED_TENSOR sum =
        formula_store(ctx, formula_binary(ctx, OP_ADD, formula_of(ctx, a), formula_of(ctx, b)));
    return sum ? tensor_contiguous(ctx, sum) : NULL;
}

bool picks_join(Context *ctx, Picks *picks, Picks *other) {
    SCOPED_TENSOR consumed = other->positions;
    Shape first = tensor_shape(picks->positions), second = tensor_shape(consumed), both;
    if (!shape_broadcast(ctx, &first, &second, &both)) {
        fail(ctx, "index tensors pair up element by element, but shapes %s and %s do not broadcast",
             tensor_shape_text(picks->positions).text, tensor_shape_text(consumed).text);
        return hint(ctx, "for every row with every column, write x[rows][:, columns]");
    }
    SCOPED_TENSOR so_far = picks_byte_offsets(ctx, picks);
    SCOPED_TENSOR more = so_far ? picks_byte_offsets(ctx, other) : NULL;
    Tensor *sum = more ? broadcast_sum(ctx, so_far, more) : NULL;
    if (!sum) return false;
    tensor_release(picks->positions);
    *picks = (Picks){.positions = sum, .stride = 1};
    return true;
}

bool picks_list_all(Context *ctx, Picks *picks) {
    if (!picks->stretches) return true;
    int64_t step = picks->stride ? picks->step / picks->stride : 0;
    Tensor *all = offsets_spread(ctx, picks->stretches, integers_of(picks->positions), step);
    if (!all) return false;
    tensor_release(picks->positions);
    picks->positions = all;
    picks->stretches = NULL;
    return true;
}

Tensor *layout_byte_offsets(Context *ctx, int ndim, const int64_t *shape, const int64_t *strides) {
    Tensor *result = tensor_new(ctx, DTYPE_INT64, ndim, shape);
    if (!result || result->size == 0) return result;
    int64_t *offsets = integers_of(result), filled = 1;
    offsets[0] = 0;
    for (int axis = ndim - 1; axis >= 0; filled *= shape[axis--]) {
        for (int64_t i = filled; i < filled * shape[axis]; i++) {
            offsets[i] = offsets[i - filled] + strides[axis];
        }
    }
    return result;
}

Tensor *region_byte_offsets(Context *ctx, const Region *region) {
    const RegionAxes *layout = &region->layout;
    SCOPED_TENSOR picked = picks_byte_offsets(ctx, &region->picks);
    if (!picked) return NULL;
    int64_t shape[MAX_AXES];
    int ndim = layout->ndim - region->outer_ndim;
    for (int axis = 0; axis < ndim; axis++) {
        shape[axis] = axis < picked->ndim ? picked->shape[axis] : 1;
    }
    SCOPED_TENSOR placed = tensor_reshape(ctx, picked, ndim, shape);
    SCOPED_TENSOR others =
        placed ? layout_byte_offsets(ctx, layout->ndim, layout->shape, layout->strides) : NULL;
    return others ? broadcast_sum(ctx, others, placed) : NULL;
}
