/* A counting sort. Each thread counts a stretch of rows, the counts tell it where its rows of each
 * group go, and it moves them there. */
#include "ops/table/groups.h"

#include "ops/base/memory.h"
#include "ops/base/parallel.h"
#include "ops/offsets.h"
#include "ops/text/build.h"

enum { PREFETCHED = 16 };

typedef struct {
    const int32_t *ranks;
    const Tensor *rows;
    Tensor *result;
    int64_t groups, stretches;
    uint32_t *places; /* For each stretch and group: its count, and then where its next row goes. */
} Grouping;

static int64_t stretch_start(const Grouping *grouping, int64_t stretch) {
    return grouping->rows->shape[0] * stretch / grouping->stretches;
}

static void count_stretch(void *job, int64_t stretch, int worker) {
    (void)worker;
    const Grouping *grouping = job;
    uint32_t *counts = grouping->places + stretch * grouping->groups;
    int64_t end = stretch_start(grouping, stretch + 1);
    for (int64_t row = stretch_start(grouping, stretch); row < end; row++)
        counts[grouping->ranks[row]]++;
}

static void turn_counts_into_places(const Grouping *grouping, int64_t *offsets) {
    uint32_t next = 0;
    for (int64_t group = 0; group < grouping->groups; group++) {
        for (int64_t stretch = 0; stretch < grouping->stretches; stretch++) {
            uint32_t *place = &grouping->places[stretch * grouping->groups + group], count = *place;
            *place = next;
            next += count;
        }
        offsets[group + 1] = next;
    }
}

static inline __attribute__((always_inline)) void move_rows(const Grouping *grouping,
                                                            int64_t stretch, size_t size) {
    uint32_t *places = grouping->places + stretch * grouping->groups;
    const int32_t *ranks = grouping->ranks;
    const char *from = grouping->rows->data;
    char *to = grouping->result->data;
    int64_t end = stretch_start(grouping, stretch + 1);
    for (int64_t row = stretch_start(grouping, stretch); row < end; row++) {
        if (row + PREFETCHED < end)
            __builtin_prefetch(to + places[ranks[row + PREFETCHED]] * size, 1);
        memcpy(to + places[ranks[row]]++ * size, from + row * size, size);
    }
}

static void move_stretch(void *job, int64_t stretch, int worker) {
    (void)worker;
    const Grouping *grouping = job;
    size_t size = step_size(grouping->rows) * dtype_size(grouping->rows->dtype);
    switch (size) {
    case 4: move_rows(grouping, stretch, 4); break;
    case 8: move_rows(grouping, stretch, 8); break;
    default: move_rows(grouping, stretch, size);
    }
}

Tensor *batch_of_ranked_rows(Context *ctx, Tensor *rows, const Tensor *ranks, int64_t count) {
    SCOPED_TENSOR source = tensor_contiguous(ctx, rows);
    SCOPED_TENSOR result = source ? tensor_new(ctx, rows->dtype, rows->ndim, rows->shape) : NULL;
    SCOPED_TENSOR offsets = result ? offsets_new(ctx, count) : NULL;
    int64_t work = ranks->size + rows->size;
    int stretches = parallel_workers(ctx, 1 + 2 * ranks->size / (count + 1), work);
    SCOPED_MEMORY uint32_t *places =
        offsets ? memory_zeroed(ctx, stretches * count, sizeof *places) : NULL;
    Grouping grouping = {codes_of(ranks), source, result, count, stretches, places};
    if (!places || !parallel_run(ctx, stretches, work, count_stretch, &grouping)) return NULL;
    turn_counts_into_places(&grouping, integers_of(offsets));
    if (!parallel_run(ctx, stretches, work, move_stretch, &grouping)) return NULL;
    return batch_from_offsets(ctx, result, offsets);
}
