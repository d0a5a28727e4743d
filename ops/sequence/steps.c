/* Operations along time. Most name the rows they want, and leave the moving to ops/index/. */
#include "ops/arrange/create.h"
#include "ops/index/index.h"
#include "ops/offsets.h"
#include "ops/sequence/sequence.h"

#include <inttypes.h>

/* Sets `index` to x[time] for one sequence, and to x[:, time] for a batch. */
static const Index *along_time(Index *index, const Tensor *x, IndexEntry time) {
    index->entries[0] = (IndexEntry){.kind = INDEX_RANGE, .range = {.step = 1}};
    index->count = 1 + tensor_is_batch(x);
    index->entries[index->count - 1] = time;
    return index;
}

static IndexEntry step_at(SequenceEnd end) {
    return (IndexEntry){.kind = INDEX_INTEGER, .integer = end == END_FIRST ? 0 : -1};
}

/* The `count` >= 1 steps nearest to one end. */
static IndexEntry steps_at(SequenceEnd end, int64_t count) {
    Range range = {end == END_LAST, end == END_FIRST, -count, count, 1};
    return (IndexEntry){.kind = INDEX_RANGE, .range = range};
}

/* The first empty sequence, or -1. */
static int64_t find_empty(const Tensor *x) {
    if (!tensor_is_batch(x)) return x->shape[0] ? -1 : 0;
    const int64_t *offsets = batch_offsets(x);
    for (int64_t i = 0; i < batch_count(x); i++) {
        if (offsets[i] == offsets[i + 1]) return i;
    }
    return -1;
}

static Tensor *end_or_error(Context *ctx, Tensor *x, SequenceEnd end) {
    Index index;
    Tensor *result = index_read(ctx, x, along_time(&index, x, step_at(end)));
    int64_t empty = result ? -1 : find_empty(x);
    if (empty < 0) return result;
    const char *name = end == END_FIRST ? "first" : "last";
    if (tensor_is_batch(x)) {
        fail(ctx, "sequence %" PRId64 " is empty, so it has no %s step", empty, name);
    } else {
        fail(ctx, "the sequence is empty, so it has no %s step", name);
    }
    hint(ctx, "%s(x, default=0) gives 0 for an empty sequence", name);
    return NULL;
}

/* Writes the end of each sequence that has one into its row of *result. */
static bool write_ends(Context *ctx, Tensor **result, Tensor *batch, SequenceEnd end) {
    SCOPED_TENSOR lengths = batch_lengths(ctx, batch);
    SCOPED_TENSOR has_steps = lengths ? tensor_cast(ctx, lengths, DTYPE_BOOL) : NULL;
    if (!has_steps) return false;
    Index index;
    along_time(&index, batch, step_at(end));
    index.entries[0] = (IndexEntry){.kind = INDEX_TENSOR, .tensor = has_steps};
    SCOPED_TENSOR ends = index_read(ctx, batch, &index);
    index.count = 1;
    return ends && index_write(ctx, result, &index, ends);
}

Tensor *sequence_end(Context *ctx, Tensor *x, SequenceEnd end, Formula *fill) {
    if (!fill) return end_or_error(ctx, x, end);
    SCOPED_TENSOR value = fill_promoted(ctx, x->dtype, fill);
    if (!value) return NULL;
    if (tensor_is_batch(value)) return fail_null(ctx, "the default cannot be a batch");
    Shape shape = shape_of(x->ndim - 1, x->shape + 1);
    if (tensor_is_batch(x)) {
        shape = shape_of(x->ndim, x->shape);
        shape.sizes[0] = batch_count(x);
    }
    SCOPED_TENSOR result = tensor_full(ctx, shape.ndim, shape.sizes, value);
    if (!result) return NULL;
    if (tensor_is_batch(x)) return write_ends(ctx, &result, x, end) ? tensor_retain(result) : NULL;
    if (x->shape[0] == 0) return tensor_retain(result);
    SCOPED_TENSOR step = end_or_error(ctx, x, end);
    return step ? tensor_cast(ctx, step, value->dtype) : NULL;
}

/* `steps`, which is consumed, with x's lengths and with `value` in the `count` steps at one end. */
static Tensor *with_end_set(Context *ctx, Tensor *steps, const Tensor *x, SequenceEnd end,
                            int64_t count, Tensor *value) {
    SCOPED_TENSOR result = steps ? batch_from_offsets(ctx, steps, x->offsets) : NULL;
    tensor_release(steps);
    Index index;
    if (!result || !index_write(ctx, &result, along_time(&index, x, steps_at(end, count)), value)) {
        return NULL;
    }
    return tensor_retain(result);
}

Tensor *sequence_mark_end(Context *ctx, Tensor *x, SequenceEnd end) {
    SCOPED_TENSOR mark = tensor_of_scalar(ctx, scalar_bool(true));
    if (!mark) return NULL;
    return with_end_set(ctx, tensor_zeros(ctx, DTYPE_BOOL, 1, x->shape), x, end, 1, mark);
}

/* All packed steps move together. Those that cross into another sequence land in its gap. */
Tensor *sequence_shift(Context *ctx, Tensor *x, SequenceEnd end, int64_t distance, Formula *fill) {
    SCOPED_TENSOR value = fill_promoted(ctx, x->dtype, fill);
    SCOPED_TENSOR from = value ? tensor_cast(ctx, x, value->dtype) : NULL;
    if (!from) return NULL;
    if (distance == 0) return tensor_retain(from);
    Tensor *to = tensor_new(ctx, from->dtype, from->ndim, from->shape);
    if (to && to->size > 0 && distance < to->shape[0]) {
        Shape moved = shape_of(to->ndim, to->shape);
        moved.sizes[0] -= distance;
        char *target = to->data + (end == END_FIRST ? distance * to->strides[0] : 0);
        const char *source = from->data + (end == END_LAST ? distance * from->strides[0] : 0);
        copy_strided(ctx, moved.ndim, moved.sizes, dtype_size(to->dtype), target, to->strides,
                     source, from->strides);
    }
    return with_end_set(ctx, to, x, end, distance, value);
}

/* The windows over all packed steps, whatever their sequences, as a view. */
static Tensor *sliding_view(Context *ctx, Tensor *x, int64_t size) {
    if (!check_axis_count(ctx, x->ndim + 1)) return NULL;
    int64_t shape[MAX_AXES] = {max_int(x->shape[0] - size + 1, 0), size};
    int64_t strides[MAX_AXES] = {x->strides[0], x->strides[0]};
    for (int axis = 1; axis < x->ndim; axis++) {
        shape[axis + 1] = x->shape[axis];
        strides[axis + 1] = x->strides[axis];
    }
    return tensor_view(ctx, x, 0, x->ndim + 1, shape, strides);
}

Tensor *sequence_window(Context *ctx, Tensor *x, int64_t size) {
    SCOPED_TENSOR windows = sliding_view(ctx, x, size);
    if (!windows || !tensor_is_batch(x)) return windows ? tensor_retain(windows) : NULL;
    SCOPED_TENSOR offsets = offsets_new(ctx, batch_count(x));
    if (!offsets) return NULL;
    const int64_t *starts = batch_offsets(x);
    for (int64_t *kept = integers_of(offsets), i = 0; i < batch_count(x); i++) {
        kept[i + 1] = kept[i] + max_int(starts[i + 1] - starts[i] - size + 1, 0);
    }
    SCOPED_TENSOR first_rows = tensor_narrow(ctx, x->offsets, 0, 0, batch_count(x));
    return first_rows ? index_stretches(ctx, windows, first_rows, 1, offsets) : NULL;
}
