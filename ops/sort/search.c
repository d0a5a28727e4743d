/* Binary search. Several values descend together, without branches, so that their cache misses
 * overlap. */
#include "ops/base/parallel.h"
#include "ops/reduce/segments.h"
#include "ops/sort/key.h"
#include "ops/sort/sort.h"

enum { TOGETHER = 64, TASK_VALUES = 1 << 12 };

typedef struct {
    const Tensor *sorted, *values;
    bool right;
    int64_t *places;
} Job;

/* Whether a value, whose first key is given, belongs after an element. */
static inline __attribute__((always_inline)) bool goes_after(DType dtype, bool right,
                                                             const Job *job, int64_t value,
                                                             uint64_t wanted, int64_t element) {
    uint64_t found = key_at(dtype, job->sorted->data, element, 0, 0);
    for (int level = 1; level < key_levels(dtype) && wanted == found; level++) {
        wanted = key_at(dtype, job->values->data, value, level, 0);
        found = key_at(dtype, job->sorted->data, element, level, 0);
    }
    return right ? found <= wanted : found < wanted;
}

static inline __attribute__((always_inline)) void
search_side(DType dtype, bool right, const Job *job, int64_t start, int64_t end) {
    for (; start < end; start += TOGETHER) {
        int64_t low[TOGETHER] = {0}, count = min_int(TOGETHER, end - start);
        uint64_t wanted[TOGETHER];
        for (int64_t i = 0; i < count; i++)
            wanted[i] = key_at(dtype, job->values->data, start + i, 0, 0);
        for (int64_t span = job->sorted->size + 1; span > 1; span -= span / 2) {
            for (int64_t i = 0, half = span / 2; i < count; i++)
                low[i] += half & -(int64_t)goes_after(dtype, right, job, start + i, wanted[i],
                                                      low[i] + half - 1);
        }
        memcpy(job->places + start, low, count * sizeof *low);
    }
}

static inline __attribute__((always_inline)) void search(DType dtype, const Job *job, int64_t start,
                                                         int64_t end) {
    if (job->right) {
        search_side(dtype, true, job, start, end);
    } else {
        search_side(dtype, false, job, start, end);
    }
}

static void search_task(void *opaque, int64_t task, int worker) {
    (void)worker;
    const Job *job = opaque;
    int64_t start = task * TASK_VALUES, end = min_int(start + TASK_VALUES, job->values->size);
    switch (job->sorted->dtype) {
    case DTYPE_FLOAT64: search(DTYPE_FLOAT64, job, start, end); break;
    case DTYPE_FLOAT32: search(DTYPE_FLOAT32, job, start, end); break;
    case DTYPE_INT64: search(DTYPE_INT64, job, start, end); break;
    default: search(job->sorted->dtype, job, start, end);
    }
}

Tensor *tensor_searchsorted(Context *ctx, Tensor *sorted, Tensor *values, bool right) {
    DType dtype = keyed_dtype(dtype_promote(sorted->dtype, values->dtype));
    SCOPED_TENSOR elements = contiguous_as(ctx, sorted, dtype);
    SCOPED_TENSOR wanted = elements ? contiguous_as(ctx, values, dtype) : NULL;
    SCOPED_TENSOR places =
        wanted ? tensor_new(ctx, DTYPE_INT64, values->ndim, values->shape) : NULL;
    if (!places) return NULL;
    Job job = {elements, wanted, right, (void *)places->data};
    if (!parallel_run(ctx, divide_up(values->size, TASK_VALUES), values->size * 8, search_task,
                      &job))
        return NULL;
    return batch_from_offsets(ctx, places, values->offsets);
}
