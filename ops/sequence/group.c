/* seq(rows, by=keys). Integer keys take a counting sort, and all others a stable sort. Both keep
 * the rows of a group in their order. */
#include "ops/index/index.h"
#include "ops/offsets.h"
#include "ops/sequence/sequence.h"
#include "ops/sort/sort.h"
#include "ops/table/groups.h"
#include "ops/table/ranks.h"

#include <inttypes.h>

static Tensor *group_by_counting(Context *ctx, Tensor *rows, Tensor *keys) {
    SCOPED_TENSOR ranks = NULL;
    SCOPED_TENSOR firsts = NULL;
    if (!rank_keys(ctx, keys, &ranks, &firsts)) return NULL;
    return batch_of_ranked_rows(ctx, rows, ranks, firsts->size);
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
    bool counts = !dtype_is_inexact(keys->dtype) && keys->size < INT32_MAX;
    return (counts ? group_by_counting : group_by_sorting)(ctx, rows, keys);
}
