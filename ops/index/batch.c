/* An index into a batch becomes an index into its packed steps. The entries for the batch and time
 * axes turn into rows, and the rest apply to each of those rows. */
#include "ops/index/region.h"
#include "ops/index/rows.h"
#include "ops/offsets.h"

#include <string.h>

static const IndexEntry whole_axis = {.kind = INDEX_RANGE, .range = {.step = 1}};
static const IndexEntry position_zero = {.kind = INDEX_INTEGER, .integer = 0};

/* The entries that are yet to be used, and the axes that an ellipsis among them stands for. */
typedef struct {
    const IndexEntry *entries;
    int count, left_over;
} Rest;

static IndexEntry next_entry(Rest *rest) {
    if (rest->count > 0 && rest->entries->kind == INDEX_ELLIPSIS) {
        if (rest->left_over-- > 0) return whole_axis;
        rest->entries++, rest->count--;
    }
    if (rest->count == 0) return whole_axis;
    rest->count--;
    return *rest->entries++;
}

static bool has_tensor(Rest rest) {
    for (int i = 0; i < rest.count; i++) {
        if (rest.entries[i].kind == INDEX_TENSOR) return true;
    }
    return false;
}

static bool fail_tensors_mixed(Context *ctx) {
    fail(ctx, "in a batch, index tensors for a step's axes cannot pair up with those that choose "
              "sequences or steps");
    return hint(ctx, "index in two goes, as in s[i][:, :, j]");
}

static bool resolve_after(Context *ctx, Region *region, const Indexed *axes, int lead_count,
                          const IndexEntry *lead, Rest rest) {
    IndexEntry entries[MAX_INDEX_ENTRIES + 2];
    memcpy(entries, lead, (size_t)lead_count * sizeof *entries);
    memcpy(entries + lead_count, rest.entries, (size_t)rest.count * sizeof *entries);
    return region_of_axes(ctx, region, axes, lead_count + rest.count, entries);
}

/* One sequence is indexed as a batch of one would be if it were a plain tensor. */
static bool resolve_in_sequence(Context *ctx, Region *region, const Tensor *batch, int64_t sequence,
                                Rest rest) {
    int64_t count = batch_count(batch), row, shape[MAX_AXES] = {1}, strides[MAX_AXES] = {0};
    if (sequence < -count || sequence >= count) return fail_out_of_range(ctx, sequence, 0, count);
    if (sequence < 0) sequence += count;
    const int64_t *offsets = batch_offsets(batch);
    if (rest.count > 0 && rest.entries->kind == INDEX_INTEGER &&
        !row_of_step(offsets, sequence, rest.entries->integer, &row)) {
        return fail_no_such_step(ctx, offsets, sequence, rest.entries->integer);
    }
    memcpy(shape + 1, batch->shape, (size_t)batch->ndim * sizeof *shape);
    memcpy(strides + 1, batch->strides, (size_t)batch->ndim * sizeof *strides);
    shape[1] = offsets[sequence + 1] - offsets[sequence];
    Indexed axes = {batch, batch->ndim + 1, shape, strides, 0};
    if (!resolve_after(ctx, region, &axes, 1, &position_zero, rest)) return false;
    region->offset += offsets[sequence] * batch->strides[0];
    return true;
}

/* Neighbouring rows become one more outer axis of the region of a step. */
static bool repeat_along_rows(Context *ctx, Region *region, Range rows, int64_t stride) {
    RegionAxes *layout = &region->layout;
    if (!check_axis_count(ctx, layout->ndim + 1)) return false;
    memmove(layout->shape + 1, layout->shape, (size_t)layout->ndim * sizeof(int64_t));
    memmove(layout->strides + 1, layout->strides, (size_t)layout->ndim * sizeof(int64_t));
    layout->shape[0] = rows.stop - rows.start;
    layout->strides[0] = stride;
    layout->ndim++;
    region->outer_ndim++;
    region->offset += rows.start * stride;
    return true;
}

/* At scattered rows, each element of the region of a step becomes a pick of its own. */
static bool repeat_at_rows(Context *ctx, Region *region, const Tensor *batch, const Rows *rows) {
    SCOPED_TENSOR within = region_byte_offsets(ctx, region);
    if (!within || !check_axis_count(ctx, within->ndim + 1)) return false;
    RegionAxes layout = {within->ndim + 1, {rows->entry.tensor->size}, {0}};
    memcpy(layout.shape + 1, within->shape, (size_t)within->ndim * sizeof(int64_t));
    Tensor *places = tensor_new(ctx, DTYPE_INT64, layout.ndim, layout.shape);
    if (!places) return false;
    int64_t *place = integers_of(places);
    for (int64_t i = 0; i < layout.shape[0]; i++) {
        int64_t row = (integers_of(rows->entry.tensor)[i] + rows->shift) * batch->strides[0];
        for (int64_t k = 0; k < within->size; k++) *place++ = row + integers_of(within)[k];
    }
    region_clear(region);
    *region = (Region){.offset = region->offset,
                       .layout = layout,
                       .picks = {.positions = places, .stride = 1},
                       .run = dtype_size(batch->dtype)};
    return true;
}

/* Index tensors for the step's axes pick the same elements from each row, so rows stay first. An
 * integer for time still counts, as it would in one sequence, in where the picked axes go. */
static bool resolve_within_rows(Context *ctx, Region *region, const Tensor *batch, const Rows *rows,
                                Rest rest) {
    int kept = rows->offsets != NULL;
    int64_t shape[MAX_AXES] = {1};
    memcpy(shape + 1, batch->shape + 1, (size_t)(batch->ndim - 1) * sizeof *shape);
    Indexed axes = {batch, batch->ndim - kept, shape + kept, batch->strides + kept, 1 + kept};
    if (!resolve_after(ctx, region, &axes, !kept, &position_zero, rest)) return false;
    return rows->entry.kind == INDEX_RANGE
               ? repeat_along_rows(ctx, region, rows->entry.range, batch->strides[0])
               : repeat_at_rows(ctx, region, batch, rows);
}

static bool resolve_rows(Context *ctx, Region *region, const Tensor *batch, Rows *rows, Rest rest) {
    if (has_tensor(rest)) {
        return rows_list_all(ctx, rows) && resolve_within_rows(ctx, region, batch, rows, rest);
    }
    Indexed axes = {batch, batch->ndim, batch->shape, batch->strides, 1};
    if (!resolve_after(ctx, region, &axes, 1, &rows->entry, rest)) return false;
    region->offset += rows->shift * batch->strides[0];
    region->picks.extent = 0; /* Rows are in range by their making. */
    region->picks.distinct = rows->distinct;
    if (!rows->stretched) return true;
    region->layout.shape[0] = integers_of(rows->offsets)[rows->offsets->size - 1];
    region->picks.stretches = rows->offsets;
    region->picks.step = rows->step * batch->strides[0];
    return !region->within || picks_list_all(ctx, &region->picks);
}

bool region_set_offsets(Context *ctx, Region *region, Tensor *offsets) {
    region->offsets = offsets ? tensor_retain(offsets) : NULL;
    return !offsets || check_axis_count(ctx, region->layout.ndim + 1);
}

static bool resolve_by_mask(Context *ctx, Region *region, const Tensor *batch, Tensor *mask,
                            Rest rest) {
    if (!offsets_check_same(ctx, batch->offsets, mask->offsets)) return false;
    SCOPED_TENSOR flags = batch_packed(ctx, mask);
    IndexEntry entry = {.kind = INDEX_TENSOR, .tensor = flags};
    Indexed axes = {batch, batch->ndim, batch->shape, batch->strides, 1};
    if (!flags || !resolve_after(ctx, region, &axes, 1, &entry, rest)) return false;
    SCOPED_TENSOR offsets = offsets_of_mask(ctx, mask);
    return offsets && region_set_offsets(ctx, region, offsets);
}

/* s[steps] and s[:, steps], where `steps` is itself a batch. */
static bool resolve_by_steps(Context *ctx, Region *region, const Tensor *batch, Tensor *steps,
                             Rest rest) {
    if (has_tensor(rest)) return fail_tensors_mixed(ctx);
    if (steps->dtype == DTYPE_BOOL) return resolve_by_mask(ctx, region, batch, steps, rest);
    SCOPED_ROWS rows = {0};
    return rows_of_steps(ctx, &rows, batch, steps) &&
           resolve_rows(ctx, region, batch, &rows, rest) &&
           region_set_offsets(ctx, region, rows.offsets);
}

static bool check_no_batch_entry(Context *ctx, Rest rest) {
    for (int i = 0; i < rest.count; i++) {
        if (!entry_is_batch(&rest.entries[i])) continue;
        fail(ctx, "an index that is a batch picks steps within every sequence, so it comes first");
        return hint(ctx, "write s[i], and choose sequences or a step's elements in another go");
    }
    return true;
}

bool region_of_batch(Context *ctx, Region *region, const Tensor *batch, const Index *index) {
    region_start(region);
    int at = index->count > 1 && entry_is_whole_axis(index->entries);
    if (at < index->count && entry_is_batch(&index->entries[at])) {
        Rest rest = {index->entries + at + 1, index->count - at - 1, 0};
        return resolve_by_steps(ctx, region, batch, index->entries[at].tensor, rest);
    }
    Rest rest = {index->entries, index->count, 0};
    if (!check_no_batch_entry(ctx, rest)) return false;
    rest.left_over = axes_left_over(ctx, batch, batch->ndim + 1, rest.count, rest.entries);
    if (rest.left_over < 0) return false;
    IndexEntry sequences = next_entry(&rest);
    if (sequences.kind == INDEX_INTEGER) {
        return resolve_in_sequence(ctx, region, batch, sequences.integer, rest);
    }
    IndexEntry time = next_entry(&rest);
    if ((sequences.kind == INDEX_TENSOR || time.kind == INDEX_TENSOR) && has_tensor(rest)) {
        return fail_tensors_mixed(ctx);
    }
    SCOPED_ROWS rows = {0};
    return rows_of_entries(ctx, &rows, batch, &sequences, &time) &&
           resolve_rows(ctx, region, batch, &rows, rest) &&
           region_set_offsets(ctx, region, rows.offsets);
}

Tensor *index_stretches(Context *ctx, Tensor *x, Tensor *starts, int64_t step, Tensor *offsets) {
    Region region;
    region_start(&region);
    SCOPED_ROWS rows = {.entry = {.kind = INDEX_TENSOR, .tensor = tensor_retain(starts)},
                        .offsets = tensor_retain(offsets),
                        .stretched = true,
                        .step = step};
    bool resolved = (x->shape[0] > 0 || rows_list_all(ctx, &rows)) &&
                    resolve_rows(ctx, &region, x, &rows, (Rest){.entries = &whole_axis});
    SCOPED_TENSOR steps = resolved ? region_read(ctx, &region, x) : NULL;
    region_clear(&region);
    return steps ? batch_from_offsets(ctx, steps, offsets) : NULL;
}
