/* Linear filters in the transposed direct form II, as in SciPy. Each step needs the one before, so
 * threads share the lanes. Up to order 4, the delays stay in registers. */
#include "ops/signal/filter.h"

#include "ops/base/memory.h"
#include "ops/base/parallel.h"
#include "ops/reduce/segments.h"

#include <complex.h>

enum { WORK_PER_TASK = 1 << 18, WORK_PER_ROUND = 1 << 26, SMALL_ORDER = 4 };

typedef struct {
    const void *b, *a, *x; /* a is NULL without feedback, where a NaN must pass out again. */
    void *y, *state, *rooms;
    int64_t order, lanes_per_task;
    int64_t first, steps; /* This round's part of each lane. */
    Segments segments;
    bool is_complex;
} Filtering;

#define DEFINE_FILTER(name, Number)                                                                \
    static inline __attribute__((always_inline)) void name(const Filtering *job, int64_t lane,     \
                                                           int64_t order, void *room) {            \
        const Segments *segments = &job->segments;                                                 \
        const int64_t width = segments->width, segment = lane / width;                             \
        const int64_t at = segment_start(segments, segment) * width + lane % width;                \
        const int64_t end = min_int(job->first + job->steps, segment_length(segments, segment));   \
        const Number *restrict b = job->b, *restrict a = job->a, *restrict x = job->x;             \
        Number *restrict y = job->y, *restrict z = room;                                           \
        Number *state = (Number *)job->state + segment * order * width + lane % width;             \
        for (int64_t k = 0; k < order; k++) z[k] = state[k * width];                               \
        z[order] = 0;                                                                              \
        for (int64_t i = job->first; i < end; i++) {                                               \
            Number in = x[at + i * width], out = y[at + i * width] = z[0] + b[0] * in;             \
            if (a) {                                                                               \
                _Pragma("GCC unroll 4") for (int64_t k = 1; k <= order; k++) {                     \
                    z[k - 1] = z[k] + b[k] * in - a[k] * out;                                      \
                }                                                                                  \
            } else {                                                                               \
                _Pragma("GCC unroll 4") for (int64_t k = 1; k <= order; k++) {                     \
                    z[k - 1] = z[k] + b[k] * in;                                                   \
                }                                                                                  \
            }                                                                                      \
        }                                                                                          \
        for (int64_t k = 0; k < order; k++) state[k * width] = z[k];                               \
    }

DEFINE_FILTER(filter_real, double)
DEFINE_FILTER(filter_complex, double complex)

static inline __attribute__((always_inline)) void filter_small(const Filtering *job, int64_t lane,
                                                               int64_t order) {
    double delays[SMALL_ORDER + 1];
    filter_real(job, lane, order, delays);
}

static void filter_lane(const Filtering *job, int64_t lane, void *room) {
    if (job->is_complex) {
        filter_complex(job, lane, job->order, room);
        return;
    }
    switch (job->order) {
    case 1: filter_small(job, lane, 1); break;
    case 2: filter_small(job, lane, 2); break;
    case 3: filter_small(job, lane, 3); break;
    case 4: filter_small(job, lane, 4); break;
    default: filter_real(job, lane, job->order, room);
    }
}

/* A worker's delays, and enough more to keep the next worker's off their cache line. */
static int64_t room_size(int64_t order) {
    return order + 8;
}

static void filter_task(void *data, int64_t task, int worker) {
    const Filtering *job = data;
    int64_t first = task * job->lanes_per_task;
    int64_t end = min_int(first + job->lanes_per_task, job->segments.count * job->segments.width);
    double complex *room = (double complex *)job->rooms + worker * room_size(job->order);
    for (int64_t lane = first; lane < end; lane++) filter_lane(job, lane, room);
}

/* Long lanes run in rounds, between which Ctrl-C is heard. */
static bool run_rounds(Context *ctx, Filtering *job, int64_t size) {
    int64_t lanes = job->segments.count * job->segments.width, longest = 0;
    for (int64_t i = 0; i < job->segments.count; i++) {
        longest = max_int(longest, segment_length(&job->segments, i));
    }
    job->lanes_per_task = divide_up(WORK_PER_TASK, divide_up(size, lanes) * (job->order + 1));
    job->steps = divide_up(WORK_PER_ROUND, job->order + 1);
    int64_t tasks = divide_up(lanes, job->lanes_per_task), work = 4 * size;
    SCOPED_MEMORY void *rooms = job->rooms = memory_alloc(
        ctx, parallel_workers(ctx, tasks, work) * room_size(job->order), sizeof(double complex));
    if (!rooms) return false;
    for (; job->first < longest; job->first += job->steps) {
        if (!parallel_run(ctx, tasks, work, filter_task, job)) return false;
    }
    return true;
}

Tensor *tensor_filter(Context *ctx, Tensor *b, Tensor *a, Tensor *x, int axis, Tensor **state) {
    if (x->size == 0) return tensor_retain(x);
    SCOPED_TENSOR forward = tensor_contiguous(ctx, b);
    SCOPED_TENSOR feedback = forward ? tensor_contiguous(ctx, a) : NULL;
    SCOPED_TENSOR input = feedback ? tensor_contiguous(ctx, x) : NULL;
    SCOPED_TENSOR output = input ? tensor_new(ctx, x->dtype, x->ndim, x->shape) : NULL;
    Tensor *delays = output ? tensor_copy(ctx, *state) : NULL;
    if (!delays) return NULL;
    tensor_release(*state);
    *state = delays;
    Shape shape = shape_of(x->ndim, x->shape);

    Filtering job = {.b = forward->data,
                     .a = a->size > 1 ? feedback->data : NULL,
                     .x = input->data,
                     .y = output->data,
                     .state = delays->data,
                     .order = b->size - 1,
                     .segments = segments_along(&shape, axis, axis + 1, x->offsets),
                     .is_complex = dtype_is_complex(x->dtype)};
    return run_rounds(ctx, &job, x->size) ? batch_from_offsets(ctx, output, x->offsets) : NULL;
}
