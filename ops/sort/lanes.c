#include "ops/sort/lanes.h"

#include "ops/base/memory.h"
#include "ops/base/parallel.h"
#include "ops/reduce/segments.h"
#include "ops/sort/key.h"
#include "ops/view.h"

enum {
    STRETCH = 1 << 13, /* A task takes the lanes that start in so many elements. */
    PART = 1 << 15,
    LONGEST_IN_A_TASK = 1 << 20 /* Keeps Ctrl-C prompt. */
};

bool lanes_open(Context *ctx, Lanes *lanes, Tensor *x, int axis, DType dtype) {
    *lanes = (Lanes){.offsets = x->offsets, .axis = axis - tensor_is_batch(x)};
    if (lanes->axis < 0) return fail_across_sequences(ctx);
    lanes->split_by_steps = x->offsets && lanes->axis == 0;
    SCOPED_TENSOR steps = batch_packed(ctx, x);
    SCOPED_TENSOR moved = steps ? tensor_move_axis(ctx, steps, lanes->axis, x->ndim - 1) : NULL;
    lanes->elements = moved ? contiguous_as(ctx, moved, dtype) : NULL;
    return lanes->elements != NULL;
}

void lanes_close(Lanes *lanes) {
    tensor_release(lanes->elements);
}

Tensor *lanes_restore(Context *ctx, const Lanes *lanes, Tensor *result) {
    SCOPED_TENSOR moved = tensor_move_axis(ctx, result, result->ndim - 1, lanes->axis);
    return moved ? batch_from_offsets(ctx, moved, lanes->offsets) : NULL;
}

/* ---- Lanes ---- */

/* Short lanes are shared out among threads. A long one gets them all, afterwards. */
typedef struct {
    Segments segments;
    int64_t repeats; /* The segments come once for each element of a batch's step. */
    int64_t stretches, longest_short;
    LaneWork work;
    void *job;
} LaneJob;

/* The lanes of a task's stretch, which start `*base` elements in. */
static void lanes_of_task(const LaneJob *job, int64_t task, int64_t *base, int64_t *first,
                          int64_t *end) {
    int64_t row = task % job->stretches * STRETCH;
    *base = task / job->stretches * segments_rows(&job->segments);
    *first = segment_from_row(&job->segments, row);
    *end = segment_from_row(&job->segments, row + STRETCH);
}

static bool run_lanes(Context *ctx, const LaneJob *job, int64_t base, int64_t first, int64_t end) {
    const LaneWork work = job->work;
    const int64_t start = base + segment_start(&job->segments, first);
    const int64_t count = base + segment_start(&job->segments, end) - start;
    if (work.before && !run_in_parts(ctx, start, count, work.before, job->job)) return false;
    for (int64_t lane = first, at = start, length; lane < end; lane++, at += length) {
        length = segment_length(&job->segments, lane);
        if (length > 0 && !work.each(ctx, job->job, at, length)) return false;
    }
    return !work.after || run_in_parts(ctx, start, count, work.after, job->job);
}

/* Of the lanes that start in a stretch, only the last can be long. */
static bool ends_in_long_lane(const LaneJob *job, int64_t first, int64_t end) {
    return first < end && segment_length(&job->segments, end - 1) > job->longest_short;
}

static void run_short_lanes(void *opaque, int64_t task, int worker) {
    (void)worker;
    const LaneJob *job = opaque;
    int64_t base, first, end;
    lanes_of_task(job, task, &base, &first, &end);
    run_lanes(NULL, job, base, first, end - ends_in_long_lane(job, first, end));
}

static bool run_long_lane(Context *ctx, const LaneJob *job, int64_t task) {
    int64_t base, first, end;
    lanes_of_task(job, task, &base, &first, &end);
    return !ends_in_long_lane(job, first, end) || run_lanes(ctx, job, base, end - 1, end);
}

bool lanes_run(Context *ctx, const Lanes *lanes, LaneWork work, void *job) {
    const Tensor *x = lanes->elements;
    if (x->size == 0) return true;
    int64_t length = x->shape[x->ndim - 1];
    LaneJob all = {{x->size / length, 1, length, NULL}, .repeats = 1, .work = work, .job = job};
    if (lanes->split_by_steps) {
        all.segments =
            (Segments){lanes->offsets->size - 1, 1, 1, (const void *)lanes->offsets->data};
        all.repeats = x->size / length;
    }
    all.stretches = divide_up(segments_rows(&all.segments), STRETCH);
    all.longest_short = min_int(max_int(x->size / 4 / ctx->threads, STRETCH), LONGEST_IN_A_TASK);
    int64_t tasks = all.repeats * all.stretches;
    bool has_short = lanes->split_by_steps || length <= all.longest_short;
    if (has_short && !parallel_run(ctx, tasks, x->size * 8, run_short_lanes, &all)) return false;
    for (int64_t task = 0; length > all.longest_short && task < tasks; task++)
        if (!run_long_lane(ctx, &all, task)) return false;
    return true;
}

/* ---- Parts of one lane ---- */

typedef struct {
    int64_t start, count;
    PartWork work;
    void *job;
} PartJob;

static void run_part(void *opaque, int64_t task, int worker) {
    (void)worker;
    const PartJob *parts = opaque;
    parts->work(parts->job, parts->start + task * PART, min_int(PART, parts->count - task * PART));
}

bool run_in_parts(Context *ctx, int64_t start, int64_t count, PartWork work, void *job) {
    if (ctx)
        return parallel_run(ctx, divide_up(count, PART), count, run_part,
                            &(PartJob){start, count, work, job});
    work(job, start, count);
    return true;
}

/* ---- Quicksort on all threads ---- */

typedef struct {
    const SortKernels *kernels;
    void *keys;
    int64_t longest_sorted;
    KeySpan *spans, *halves;
} Round;

static void split_or_sort(void *opaque, int64_t task, int worker) {
    (void)worker;
    const Round *round = opaque;
    KeySpan *halves = round->halves + 2 * task;
    if (round->spans[task].count > round->longest_sorted) {
        round->kernels->split(round->keys, &round->spans[task], halves);
    } else {
        round->kernels->sort(round->keys, round->spans[task]);
        halves[0] = halves[1] = (KeySpan){0};
    }
}

/* Each round splits the long spans and sorts the short ones. Since the splits are those that one
 * thread would make, even a partition does not depend on the threads. */
static bool sort_in_rounds(Context *ctx, const SortKernels *kernels, void *keys, KeySpan whole) {
    int64_t longest = max_int(whole.count / 8 / ctx->threads, 16 * SORT_LEAST_SPLIT);
    Round round = {kernels, keys, .longest_sorted = min_int(longest, LONGEST_IN_A_TASK)};
    int64_t most = 2 * divide_up(whole.count, round.longest_sorted);
    SCOPED_MEMORY KeySpan *spans = memory_alloc(ctx, 3 * most, sizeof *spans);
    if (!spans) return false;
    round.spans = spans;
    round.halves = spans + most;
    spans[0] = whole;
    for (int64_t count = 1; count > 0;) {
        if (!parallel_run(ctx, count, whole.count * 8, split_or_sort, &round)) return false;
        int64_t halves = 2 * count;
        count = 0;
        for (int64_t i = 0; i < halves; i++)
            if (!key_span_is_done(&round.halves[i])) spans[count++] = round.halves[i];
    }
    return true;
}

bool sort_keys(Context *ctx, const SortKernels *kernels, void *keys, int64_t count, Ranks ranks) {
    int64_t highest = kernels->key_size == sizeof(int32_t) ? INT32_MAX : INT64_MAX;
    int patience = 2 * (64 - __builtin_clzll(count | 1));
    KeySpan whole = {0, count, -highest - 1, highest, patience, ranks};
    if (ctx) return sort_in_rounds(ctx, kernels, keys, whole);
    kernels->sort(keys, whole);
    return true;
}
