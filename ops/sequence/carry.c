/* ffill and bfill: one pass over each column of each sequence, with no branch on the mask. */
#include "ops/base/parallel.h"
#include "ops/offsets.h"
#include "ops/reduce/segments.h"
#include "ops/sequence/sequence.h"

#include <string.h>

enum { ELEMENTS_PER_TASK = 1 << 16 };

typedef struct {
    char *elements;
    const char *missing;
    Segments segments;
    int64_t size, limit, rows_per_task;
    SequenceEnd end;
} Carrying;

/* `at` and `stride` count elements. A constant `size` makes each copy one move. */
static inline void carry_lane(const Carrying *job, int64_t at, int64_t stride, int64_t count,
                              int64_t size) {
    char *elements = job->elements;
    const char *missing = job->missing;
    for (int64_t source = at, left = 0, limit = job->limit; count > 0; count--, at += stride) {
        left = missing[at] ? left - 1 : limit;
        source = missing[at] && left >= 0 ? source : at;
        memmove(elements + at * size, elements + source * size, (size_t)size);
    }
}

static void carry_task(void *data, int64_t task, int worker) {
    (void)worker;
    const Carrying *job = data;
    const Segments *segments = &job->segments;
    int64_t width = segments->width, stride = job->end == END_FIRST ? width : -width;
    int64_t last = segment_from_row(segments, (task + 1) * job->rows_per_task);
    for (int64_t i = segment_from_row(segments, task * job->rows_per_task); i < last; i++) {
        int64_t count = segment_length(segments, i);
        int64_t row = segment_start(segments, i) + (job->end == END_FIRST ? 0 : count - 1);
        for (int64_t at = row * width; at < (row + 1) * width; at++) {
            if (job->size == sizeof(double)) {
                carry_lane(job, at, stride, count, sizeof(double));
            } else {
                carry_lane(job, at, stride, count, job->size);
            }
        }
    }
}

Tensor *sequence_carry(Context *ctx, Tensor *x, Tensor *missing, SequenceEnd end, int64_t limit) {
    if (x->size == 0) return tensor_retain(x);
    SCOPED_TENSOR marks = tensor_contiguous(ctx, missing);
    SCOPED_TENSOR result = marks ? tensor_copy(ctx, x) : NULL;
    if (!result) return NULL;
    Shape shape = shape_of(x->ndim, x->shape);
    Carrying job = {.elements = result->data,
                    .missing = marks->data,
                    .segments = segments_along(&shape, 0, 1, x->offsets),
                    .size = dtype_size(x->dtype),
                    .limit = limit,
                    .rows_per_task = divide_up(ELEMENTS_PER_TASK, step_size(x)),
                    .end = end};
    int64_t tasks = divide_up(x->shape[0], job.rows_per_task);
    return parallel_run(ctx, tasks, x->size, carry_task, &job) ? tensor_retain(result) : NULL;
}
