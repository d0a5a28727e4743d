/* table[tokens]: a plain tensor looked up at each step of a batch. */
#include "ops/index/region.h"

/* Replaces each batch among the entries by its packed steps. Gives one of them. */
static Tensor *unpack_entries(Context *ctx, const Index *index, Index *packed) {
    Tensor *found = NULL;
    for (int i = 0; i < index->count; i++) {
        IndexEntry entry = index->entries[i];
        if (entry_is_batch(&entry)) {
            Tensor *batch = entry.tensor;
            if (entry_is_mask(&entry)) {
                return fail_null(ctx, "a mask of shape %s selects only from a batch",
                                 tensor_shape_text(batch).text);
            }
            if (found && !offsets_check_same(ctx, found->offsets, batch->offsets)) return NULL;
            if (found && found->ndim != batch->ndim) {
                return fail_null(ctx, "index batches of shapes %s and %s do not broadcast",
                                 tensor_shape_text(found).text, tensor_shape_text(batch).text);
            }
            found = batch;
            if (!(entry.tensor = batch_packed(ctx, batch))) return NULL;
        } else if (entry.kind == INDEX_TENSOR) {
            tensor_retain(entry.tensor);
        }
        packed->entries[packed->count++] = entry;
    }
    return found;
}

static bool time_comes_first(const Region *region, const Index *index, const Tensor *steps) {
    for (int i = 0; i < index->count; i++) {
        const IndexEntry *entry = &index->entries[i];
        if (entry->kind != INDEX_TENSOR || entry_is_batch(entry)) continue;
        if ((entry_is_mask(entry) ? 1 : entry->tensor->ndim) >= steps->ndim) return false;
    }
    return region->outer_ndim == 0;
}

bool region_by_batch(Context *ctx, Region *region, const Tensor *x, const Index *index) {
    region_start(region);
    SCOPED_INDEX packed;
    packed.count = 0;
    Tensor *steps = unpack_entries(ctx, index, &packed);
    if (!steps || !region_resolve(ctx, region, x, &packed)) return false;
    if (time_comes_first(region, index, steps))
        return region_set_offsets(ctx, region, steps->offsets);
    fail(ctx, "indexing by a batch gives a batch, whose batch and time axes must come first");
    return hint(ctx, "move the indexed axis to the front, as in x.T[i]");
}
