/* seq(rows, by=keys). Integer keys from a narrow range take a counting sort, and all others a
 * stable sort. Both keep the rows of a group in their order. */
#include "ops/base/memory.h"
#include "ops/index/index.h"
#include "ops/offsets.h"
#include "ops/reduce/reduce.h"
#include "ops/sequence/sequence.h"
#include "ops/sort/sort.h"

#include <inttypes.h>

typedef struct {
    int64_t lowest, count; /* No count if the keys are not dense. */
} KeyRange;

static bool find_key_range(Context *ctx, Tensor *keys, KeyRange *range) {
    *range = (KeyRange){0};
    if (keys->size == 0 || dtype_promote(keys->dtype, DTYPE_INT64) != DTYPE_INT64) return true;
    Scalar low, high;
    if (!formula_reduce_all(ctx, formula_of(ctx, keys), REDUCE_MIN, &low) ||
        !formula_reduce_all(ctx, formula_of(ctx, keys), REDUCE_MAX, &high)) {
        return false;
    }
    range->lowest = scalar_cast(low, DTYPE_INT64).integer;
    uint64_t span = (uint64_t)scalar_cast(high, DTYPE_INT64).integer - (uint64_t)range->lowest;
    if (span <= (uint64_t)keys->size) range->count = (int64_t)span + 1;
    return true;
}

/* Turns the count of each key into its first row, and gives the offsets of those that occur. */
static Tensor *offsets_of_counts(Context *ctx, int64_t *counts, int64_t key_count) {
    int64_t groups = 0;
    for (int64_t key = 0; key < key_count; key++) groups += counts[key] > 0;
    Tensor *offsets = offsets_new(ctx, groups);
    if (!offsets) return NULL;
    for (int64_t *end = integers_of(offsets), key = 0; key < key_count; key++) {
        if (counts[key] == 0) continue;
        end[1] = end[0] + counts[key];
        counts[key] = *end++;
    }
    return offsets;
}

static Tensor *group_by_counting(Context *ctx, Tensor *rows, Tensor *keys, KeyRange range) {
    SCOPED_TENSOR wide = tensor_cast(ctx, keys, DTYPE_INT64);
    SCOPED_TENSOR places = wide ? tensor_copy(ctx, wide) : NULL;
    SCOPED_MEMORY int64_t *next =
        places ? memory_zeroed(ctx, (size_t)range.count, sizeof *next) : NULL;
    if (!next) return NULL;
    int64_t *place = integers_of(places), count = places->size;
    for (int64_t row = 0; row < count; row++) next[place[row] - range.lowest]++;
    SCOPED_TENSOR offsets = offsets_of_counts(ctx, next, range.count);
    if (!offsets) return NULL;
    for (int64_t row = 0; row < count; row++) place[row] = next[place[row] - range.lowest]++;
    SCOPED_TENSOR steps = tensor_new(ctx, rows->dtype, rows->ndim, rows->shape);
    Index index = {1, {{.kind = INDEX_TENSOR, .tensor = places}}};
    if (!steps || !index_write(ctx, &steps, &index, rows)) return NULL;
    return batch_from_offsets(ctx, steps, offsets);
}

/* Where sorted keys change, counted from the second. All NaN, which sort last, are one key. */
static Tensor *changes_of(Context *ctx, Tensor *sorted) {
    SCOPED_TENSOR before = tensor_narrow(ctx, sorted, 0, 0, sorted->size - 1);
    SCOPED_TENSOR after = before ? tensor_narrow(ctx, sorted, 0, 1, sorted->size - 1) : NULL;
    if (!after) return NULL;
    Formula *differs =
        formula_binary(ctx, OP_NOT_EQUAL, formula_of(ctx, before), formula_of(ctx, after));
    Formula *follows_number =
        formula_binary(ctx, OP_EQUAL, formula_of(ctx, before), formula_of(ctx, before));
    return formula_flatnonzero(ctx, formula_binary(ctx, OP_LOGICAL_AND, differs, follows_number));
}

static Tensor *offsets_of_runs(Context *ctx, Tensor *sorted) {
    if (sorted->size == 0) return offsets_new(ctx, 0);
    SCOPED_TENSOR changes = changes_of(ctx, sorted);
    Tensor *offsets = changes ? offsets_new(ctx, changes->size + 1) : NULL;
    if (!offsets) return NULL;
    for (int64_t i = 0; i < changes->size; i++)
        integers_of(offsets)[i + 1] = integers_of(changes)[i] + 1;
    integers_of(offsets)[changes->size + 1] = sorted->size;
    return offsets;
}

static Tensor *group_by_sorting(Context *ctx, Tensor *rows, Tensor *keys) {
    SCOPED_TENSOR order = tensor_argsort(ctx, keys, 0, false);
    SCOPED_TENSOR sorted = order ? index_rows(ctx, keys, order) : NULL;
    SCOPED_TENSOR offsets = sorted ? offsets_of_runs(ctx, sorted) : NULL;
    SCOPED_TENSOR steps = offsets ? index_rows(ctx, rows, order) : NULL;
    return steps ? batch_from_offsets(ctx, steps, offsets) : NULL;
}

Tensor *batch_of_groups(Context *ctx, Tensor *rows, Tensor *keys) {
    if (tensor_rank(keys) != 1 || keys->size != rows->shape[0]) {
        return fail_null(
            ctx, "by= needs one key for each of the %" PRId64 " rows, but the keys have shape %s",
            rows->shape[0], tensor_shape_text(keys).text);
    }
    KeyRange range;
    if (!find_key_range(ctx, keys, &range)) return NULL;
    return range.count ? group_by_counting(ctx, rows, keys, range)
                       : group_by_sorting(ctx, rows, keys);
}
