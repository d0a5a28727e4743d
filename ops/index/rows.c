#include "ops/index/rows.h"

#include "ops/base/parallel.h"
#include "ops/index/region.h"
#include "ops/offsets.h"

#include <inttypes.h>

enum { CHUNK = 1 << 14 };

void rows_clear(Rows *rows) {
    if (rows->entry.kind == INDEX_TENSOR) tensor_release(rows->entry.tensor);
    tensor_release(rows->offsets);
}

/* Takes over `positions`, and gives them back. */
static Tensor *hold_positions(Rows *rows, Tensor *positions) {
    rows->entry = (IndexEntry){.kind = INDEX_TENSOR, .tensor = positions};
    return positions;
}

bool fail_no_such_step(Context *ctx, const int64_t *offsets, int64_t sequence, int64_t step) {
    int64_t length = offsets[sequence + 1] - offsets[sequence];
    fail(ctx,
         "index %" PRId64 " is out of range for sequence %" PRId64 ", which has %" PRId64 " step%s",
         step, sequence, length, length == 1 ? "" : "s");
    return hint(ctx, "s[lengths(s) > n] keeps the sequences that have a step n, and a slice such "
                     "as s[:, 2:3] is never out of range");
}

bool rows_list_all(Context *ctx, Rows *rows) {
    if (!rows->stretched) return true;
    SCOPED_TENSOR starts = rows->entry.tensor;
    rows->stretched = false;
    return hold_positions(rows,
                          offsets_spread(ctx, rows->offsets, integers_of(starts), rows->step));
}

/* The sequences that the first entry chooses: those listed, or else evenly spaced ones. */
typedef struct {
    const int64_t *offsets, *listed;
    int64_t total, count, first, step;
} Choice;

static inline int64_t chosen(const Choice *choice, int64_t i) {
    if (!choice->listed) return choice->first + i * choice->step;
    return choice->listed[i] + (choice->listed[i] < 0 ? choice->total : 0);
}

/* Whole sequences that lie side by side need no copy. */
static bool rows_of_neighbours(Context *ctx, Rows *rows, const Tensor *batch,
                               const Choice *choice) {
    const int64_t *offsets = choice->offsets + choice->first;
    Range range = {true, true, offsets[0], offsets[choice->count], 1};
    rows->entry = (IndexEntry){.kind = INDEX_RANGE, .range = range};
    if (choice->count == choice->total) {
        rows->offsets = tensor_retain(batch->offsets);
        return true;
    }
    rows->offsets = offsets_new(ctx, choice->count);
    for (int64_t i = 1; rows->offsets && i <= choice->count; i++) {
        integers_of(rows->offsets)[i] = offsets[i] - offsets[0];
    }
    return rows->offsets != NULL;
}

typedef struct {
    Choice choice;
    Range time;
    int64_t *starts, *counts;
} Slicing;

static void slice_sequences(void *job, int64_t task, int worker) {
    (void)worker;
    Slicing work = *(Slicing *)job;
    for (int64_t i = task * CHUNK; i < min_int((task + 1) * CHUNK, work.choice.count); i++) {
        const int64_t *bounds = work.choice.offsets + chosen(&work.choice, i);
        int64_t first;
        work.counts[i] = range_resolve(work.time, bounds[1] - bounds[0], &first);
        work.starts[i] = bounds[0] + first;
    }
}

static bool rows_of_range(Context *ctx, Rows *rows, const Choice *choice, Range time) {
    int64_t count = choice->count, total = 0;
    Tensor *starts = hold_positions(rows, tensor_vector(ctx, DTYPE_INT64, count));
    rows->offsets = starts ? offsets_new(ctx, count) : NULL;
    if (!rows->offsets) return false;
    Slicing work = {*choice, time, integers_of(starts), integers_of(rows->offsets) + 1};
    if (!parallel_run(ctx, (count + CHUNK - 1) / CHUNK, count, slice_sequences, &work))
        return false;
    for (int64_t i = 0; i < count; work.counts[i++] = total) {
        if (__builtin_add_overflow(total, work.counts[i], &total)) return fail_memory(ctx, 0);
    }
    rows->stretched = true;
    int64_t all_rows = choice->offsets[choice->total]; /* No longer step is ever taken. */
    rows->step = max_int(-all_rows, min_int(time.step, all_rows));
    return total > 0 || rows_list_all(ctx, rows);
}

/* Each chosen sequence gives `each` rows, and the next one reads its times `advance` further on. */
static bool fill_rows(Context *ctx, int64_t *rows, Choice choice, const int64_t *times,
                      int64_t each, int64_t advance) {
    for (int64_t i = 0; i < choice.count; i++, times += advance) {
        int64_t sequence = chosen(&choice, i);
        for (int64_t k = 0; k < each; k++) {
            if (LIKELY(row_of_step(choice.offsets, sequence, times[k], rows++))) continue;
            return fail_no_such_step(ctx, choice.offsets, sequence, times[k]);
        }
    }
    return true;
}

static Tensor *stretched(Context *ctx, Tensor *x, const Shape *shape) {
    SCOPED_TENSOR view = tensor_broadcast(ctx, x, shape->ndim, shape->sizes);
    return view ? tensor_contiguous(ctx, view) : NULL;
}

/* Listed sequences pair up with the times, as two index tensors do. */
static bool rows_of_pairs(Context *ctx, Rows *rows, Choice choice, Tensor *listed, Tensor *times) {
    Shape shape = tensor_shape(listed), other = tensor_shape(times);
    if (!shape_broadcast(ctx, &shape, &other, &shape)) return false;
    SCOPED_TENSOR all_listed = stretched(ctx, listed, &shape);
    SCOPED_TENSOR all_times = all_listed ? stretched(ctx, times, &shape) : NULL;
    Tensor *positions = all_times ? tensor_new(ctx, DTYPE_INT64, shape.ndim, shape.sizes) : NULL;
    if (!hold_positions(rows, positions)) return false;
    choice.listed = integers_of(all_listed);
    choice.count = positions->size;
    return fill_rows(ctx, integers_of(positions), choice, integers_of(all_times), 1, 1);
}

static bool rows_of_times(Context *ctx, Rows *rows, Choice choice, Tensor *listed,
                          const IndexEntry *time) {
    SCOPED_TENSOR times = time->kind == INDEX_TENSOR
                              ? positions_of(ctx, time->tensor)
                              : tensor_of_scalar(ctx, scalar_int(time->integer));
    if (!times) return false;
    rows->distinct &= times->size == 1;
    if (listed) return rows_of_pairs(ctx, rows, choice, listed, times);
    Shape shape = {1, {choice.count}};
    for (int axis = 0; axis < times->ndim; axis++) {
        if (!shape_append(ctx, &shape, times->shape[axis])) return false;
    }
    Tensor *positions = hold_positions(rows, tensor_new(ctx, DTYPE_INT64, shape.ndim, shape.sizes));
    return positions &&
           fill_rows(ctx, integers_of(positions), choice, integers_of(times), times->size, 0);
}

/* The same step of neighbouring sequences lies at a fixed distance from their offsets. */
static bool rows_beside_offsets(Context *ctx, Rows *rows, const Tensor *batch, Choice choice,
                                int64_t step) {
    int64_t too_short;
    if (!offsets_find_shorter(ctx, choice.offsets + choice.first, choice.count,
                              step < 0 ? ~step : step, &too_short)) {
        return false;
    }
    if (too_short >= 0)
        return fail_no_such_step(ctx, choice.offsets, choice.first + too_short, step);
    rows->shift = choice.count ? step : 0;
    int64_t start = choice.first + (step < 0);
    return hold_positions(rows, tensor_narrow(ctx, batch->offsets, 0, start, choice.count));
}

static bool check_entries(Context *ctx, const IndexEntry *sequences, const IndexEntry *time) {
    if (sequences->kind == INDEX_NEW_AXIS || time->kind == INDEX_NEW_AXIS) {
        fail(ctx,
             "a batch's first two axes are the batch and time, so a new axis must follow them");
        return hint(ctx, "s[:, :, None] adds one to each step");
    }
    if (entry_is_mask(time) || entry_span(sequences) > 1) {
        fail(ctx, "a plain mask cannot select the steps of sequences of unequal length");
        return hint(ctx, "use a mask that is a batch, as in s[s > 0]");
    }
    if (sequences->kind == INDEX_TENSOR && sequences->tensor->ndim > 1 &&
        time->kind == INDEX_RANGE) {
        return fail(ctx, "an index that chooses sequences must be a vector, not of shape %s",
                    tensor_shape_text(sequences->tensor).text);
    }
    return true;
}

static Tensor *list_sequences(Context *ctx, const Tensor *batch, Tensor *index) {
    int64_t count = batch_count(batch), stride = 1;
    Indexed axes = {batch, 1, &count, &stride, 0};
    Picks picks;
    if (!picks_of_tensor(ctx, &picks, &axes, 0, index)) return NULL;
    SCOPED_TENSOR listed = picks.positions;
    return picks_check(ctx, &picks) ? tensor_retain(listed) : NULL;
}

bool rows_of_entries(Context *ctx, Rows *rows, const Tensor *batch, const IndexEntry *sequences,
                     const IndexEntry *time) {
    if (!check_entries(ctx, sequences, time)) return false;
    Choice choice = {.offsets = batch_offsets(batch), .total = batch_count(batch)};
    SCOPED_TENSOR listed = NULL;
    if (sequences->kind == INDEX_TENSOR) {
        if (!(listed = list_sequences(ctx, batch, sequences->tensor))) return false;
        choice.listed = integers_of(listed);
        choice.count = listed->size;
    } else {
        choice.count = range_resolve(sequences->range, choice.total, &choice.first);
        choice.step = sequences->range.step;
    }
    rows->distinct = !listed || entry_is_mask(sequences);
    if (time->kind == INDEX_INTEGER && choice.step == 1) {
        return rows_beside_offsets(ctx, rows, batch, choice, time->integer);
    }
    if (time->kind != INDEX_RANGE) return rows_of_times(ctx, rows, choice, listed, time);
    return choice.step == 1 && entry_is_whole_axis(time)
               ? rows_of_neighbours(ctx, rows, batch, &choice)
               : rows_of_range(ctx, rows, &choice, time->range);
}

typedef struct {
    const int64_t *offsets, *steps;
    int64_t *rows;
    int64_t width; /* Indices in one step of the index batch. */
    bool out_of_range;
} StepLookup;

static void look_up_steps(void *job, int64_t sequence, int64_t begin, int64_t end) {
    StepLookup *lookup = job;
    for (int64_t i = begin * lookup->width; i < end * lookup->width; i++) {
        if (row_of_step(lookup->offsets, sequence, lookup->steps[i], &lookup->rows[i])) continue;
        lookup->rows[i] = -1;
        __atomic_store_n(&lookup->out_of_range, true, __ATOMIC_RELAXED);
    }
}

bool rows_of_steps(Context *ctx, Rows *rows, const Tensor *batch, Tensor *steps) {
    if (batch_count(steps) != batch_count(batch)) {
        return fail(ctx, "the index has %" PRId64 " sequences, but the batch has %" PRId64,
                    batch_count(steps), batch_count(batch));
    }
    rows->offsets = tensor_retain(steps->offsets);
    SCOPED_TENSOR packed = batch_packed(ctx, steps);
    SCOPED_TENSOR local = packed ? positions_of(ctx, packed) : NULL;
    Tensor *positions = local ? tensor_new(ctx, DTYPE_INT64, local->ndim, local->shape) : NULL;
    if (!hold_positions(rows, positions)) return false;
    StepLookup lookup = {batch_offsets(batch), integers_of(local), integers_of(positions),
                         step_size(local), false};
    if (!offsets_visit(ctx, steps->offsets, lookup.width, look_up_steps, &lookup)) return false;
    if (!lookup.out_of_range) return true;
    int64_t bad = 0;
    while (lookup.rows[bad] >= 0) bad++;
    int64_t sequence = offsets_find(steps->offsets, bad / lookup.width);
    return fail_no_such_step(ctx, lookup.offsets, sequence, lookup.steps[bad]);
}
