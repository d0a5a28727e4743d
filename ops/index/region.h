/* An index resolved against one tensor's strides. Private to ops/index/.
 *
 * An index without tensors resolves to a view. Any other resolves to picks, and the result's axes
 * then fall into three groups: outer axes, the picked axes, and the axes within one pick. */
#ifndef TSR_OPS_INDEX_REGION_H
#define TSR_OPS_INDEX_REGION_H

#include "ops/index/index.h"
#include "ops/index/mask.h"

typedef struct {
    int ndim;
    int64_t shape[MAX_AXES], strides[MAX_AXES];
} RegionAxes;

/* The axes that an index speaks of. */
typedef struct {
    const Tensor *x; /* For its dtype, and for messages. */
    int ndim;
    const int64_t *shape, *strides;
    int first_axis; /* The number by which users know axis 0. */
} Indexed;

typedef struct {
    Tensor *positions; /* Owned, contiguous int64. A pick is at position * stride bytes. */
    int64_t stride;
    int64_t extent; /* The axis's size while the positions are as the user gave them, else 0. */
    int axis;       /* For the error if one of those is out of range. */
    bool distinct;  /* Known to name no element twice. */
    /* Borrowed offsets, or NULL. With them, position i is the first of as many picks as sequence i
     * has steps, `step` bytes apart. That spares a slice of a batch a position for every step. */
    const Tensor *stretches;
    int64_t step;
} Picks;

typedef struct {
    int64_t offset;    /* Bytes from the tensor's element 0. */
    RegionAxes layout; /* The result's, packed if it is a batch. Picked axes have stride 0. */
    Tensor *offsets;   /* Owned. Set if the result is a batch. */
    Picks picks;       /* The rest is unset while picks.positions is NULL. */
    int outer_ndim;
    int64_t run;    /* Bytes that lie side by side within a pick. */
    Tensor *within; /* Owned: the byte offsets of a pick's runs, or NULL if it is one run. */
} Region;

/* Each of these leaves a region that needs region_clear, also on failure. */
bool region_resolve(Context *ctx, Region *region, const Tensor *x, const Index *index);
bool region_of_axes(Context *ctx, Region *region, const Indexed *axes, int count,
                    const IndexEntry *entries);
bool region_of_batch(Context *ctx, Region *region, const Tensor *batch, const Index *index);
bool region_by_batch(Context *ctx, Region *region, const Tensor *x, const Index *index);

/* Makes the result a batch, unless `offsets` is NULL. */
bool region_set_offsets(Context *ctx, Region *region, Tensor *offsets);

static inline void region_start(Region *region) {
    region->offset = 0;
    region->layout.ndim = 0;
    region->offsets = region->picks.positions = region->within = NULL;
}

static inline void region_clear(Region *region) {
    tensor_release(region->offsets);
    tensor_release(region->picks.positions);
    tensor_release(region->within);
}

static inline bool region_is_view(const Region *region) {
    return !region->picks.positions;
}

/* The index's only entry, if that is a tensor with axes. Else NULL. */
static inline Tensor *lone_tensor(const Index *index) {
    const IndexEntry *entry = index->entries;
    return index->count == 1 && entry->kind == INDEX_TENSOR && entry->tensor->ndim ? entry->tensor
                                                                                   : NULL;
}

/* The region's elements, never as a batch (read.c). */
Tensor *region_read(Context *ctx, const Region *region, Tensor *x);

/* ---- Checks shared by tensors and batches (resolve.c) ---- */

bool entry_is_mask(const IndexEntry *entry);

static inline bool entry_is_batch(const IndexEntry *entry) {
    return entry->kind == INDEX_TENSOR && tensor_is_batch(entry->tensor);
}

/* How many axes an entry uses up; 0 for an ellipsis. */
int entry_span(const IndexEntry *entry);

/* How many of `ndim` axes the entries leave to an ellipsis, or -1 if they are not a valid index. */
int axes_left_over(Context *ctx, const Tensor *x, int ndim, int count, const IndexEntry *entries);

/* ---- From index tensors to picks (picks.c) ---- */

bool fail_out_of_range(Context *ctx, int64_t position, int axis, int64_t size);

/* What a plain mask or index tensor picks from `axis` on. Positions are not yet checked. */
bool picks_of_tensor(Context *ctx, Picks *picks, const Indexed *axes, int axis, Tensor *index);

/* Fails if a position is out of range. */
bool picks_check(Context *ctx, const Picks *picks);

/* Broadcasts `other` into `picks`, and consumes it. */
bool picks_join(Context *ctx, Picks *picks, Picks *other);

/* Replaces stretches by a position for each pick. */
bool picks_list_all(Context *ctx, Picks *picks);

/* The stride that steps through all these axes in row-major order, if there is one. */
bool merged_stride(int ndim, const int64_t *shape, const int64_t *strides, int64_t *merged);

/* The byte offset of each element of a layout, as a contiguous tensor of its shape. */
Tensor *layout_byte_offsets(Context *ctx, int ndim, const int64_t *shape, const int64_t *strides);

/* The same for a region of picks, counted from region->offset. */
Tensor *region_byte_offsets(Context *ctx, const Region *region);

static inline int64_t byte_offset_at(int64_t position, int ndim, const int64_t *shape,
                                     const int64_t *strides) {
    int64_t offset = 0;
    for (int axis = ndim - 1; axis > 0; axis--) {
        offset += position % shape[axis] * strides[axis];
        position /= shape[axis];
    }
    return ndim ? offset + position * strides[0] : 0;
}

/* ---- Moving the elements of a region of picks (transfer.c) ---- */

/* Fills `result`, which is contiguous and has the region's shape. Checks the positions. */
bool region_gather(Context *ctx, const Region *region, const Tensor *x, Tensor *result);

/* The positions must have been checked. `values` is contiguous, has x's dtype, and holds either the
 * whole region or the elements of one pick, for use at each. Picks are taken in order. */
void region_scatter(const Context *ctx, const Region *region, Tensor *x, const Tensor *values);
void region_add(const Context *ctx, const Region *region, Tensor *x, const Tensor *values);
bool region_can_add(DType dtype);

/* ---- Values to be written (write.c) ---- */

/* `value` as a plain tensor that broadcasts to the region's layout. Fails if it does not fit. */
Tensor *region_align(Context *ctx, const Region *region, Tensor *value);

/* An aligned value in the form that region_store and region_add take. */
Tensor *region_spread(Context *ctx, const Region *region, Tensor *aligned);
void region_store(const Context *ctx, const Region *region, Tensor *x, const Tensor *values);

#endif
