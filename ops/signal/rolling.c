/* Cuts a rolling statistic into stretches. They are counted from the start of each sequence, so a
 * result depends neither on the threads nor on the rest of a batch. */
#include "ops/base/memory.h"
#include "ops/base/parallel.h"
#include "ops/offsets.h"
#include "ops/reduce/segments.h"
#include "ops/signal/stretch.h"

#include <math.h>

/* Each stretch also reads the window before it, so it is several windows long. */
enum { FEWEST_STEPS = 1 << 14, FEWEST_WINDOWS = 8, COLUMNS_PER_TASK = 8 };

typedef struct {
    const double *x;
    double *result;
    Segments segments;
    Rolling rolling;
    int64_t steps; /* In a whole stretch. */
    int64_t column_groups;
    /* Each worker has room for a stretch's input, its output and its scratch, in doubles. */
    double *rooms;
    int64_t in_room, out_room, room;
} Job;

/* One column of one sequence. */
typedef struct {
    int64_t at, stride, length;
} Lane;

/* `count` steps from `first`, with NaN for those beyond the ends. */
static const double *read_steps(const Job *job, Lane lane, int64_t first, int64_t count,
                                double *room) {
    const double *x = job->x + lane.at;
    if (lane.stride == 1 && first >= 0 && first + count <= lane.length) return x + first;
    int64_t i = 0;
    for (; i < -first; i++) room[i] = NAN;
    for (; i < min_int(count, lane.length - first); i++) room[i] = x[(first + i) * lane.stride];
    for (; i < count; i++) room[i] = NAN;
    return room;
}

static void roll_stretch(const Job *job, Lane lane, int64_t first, double *room) {
    int64_t before = min_int(job->rolling.before, lane.length - 1);
    int64_t window = before + 1 + min_int(job->rolling.after, lane.length - 1);
    int64_t count = min_int(job->steps, lane.length - first);
    double *result = job->result + lane.at + first * lane.stride;
    Stretch stretch = {.out = lane.stride == 1 ? result : room + job->in_room,
                       .in = read_steps(job, lane, first - before, count + window - 1, room),
                       .count = count,
                       .window = window,
                       .rolling = &job->rolling,
                       .scratch = room + job->in_room + job->out_room};
    (job->rolling.kind == ROLLING_QUANTILE ? roll_quantile : roll_totals)(&stretch);
    for (int64_t i = 0; lane.stride > 1 && i < count; i++) result[i * lane.stride] = stretch.out[i];
}

/* A task takes the stretches that start in its rows. No sequence has two of those. */
static void roll_task(void *data, int64_t task, int worker) {
    const Job *job = data;
    const Segments *segments = &job->segments;
    int64_t begin = task / job->column_groups * job->steps, end = begin + job->steps;
    int64_t left = task % job->column_groups * COLUMNS_PER_TASK, width = segments->width;
    int64_t i = segment_from_row(segments, begin + 1) - 1;
    for (; i < segments->count && segment_start(segments, i) < end; i++) {
        int64_t start = segment_start(segments, i), length = segment_length(segments, i);
        int64_t first = start < begin ? divide_up(begin - start, job->steps) * job->steps : 0;
        if (first >= length) continue;
        for (int64_t column = left; column < min_int(left + COLUMNS_PER_TASK, width); column++) {
            Lane lane = {start * width + column, width, length};
            roll_stretch(job, lane, first, job->rooms + worker * job->room);
        }
    }
}

static bool plan_stretches(Context *ctx, Job *job) {
    int64_t longest = 0;
    for (int64_t i = 0; i < job->segments.count; i++) {
        longest = max_int(longest, segment_length(&job->segments, i));
    }
    int64_t window =
        min_int(job->rolling.before, longest - 1) + 1 + min_int(job->rolling.after, longest - 1);
    bool is_quantile = job->rolling.kind == ROLLING_QUANTILE;
    if (is_quantile && window > MAX_QUANTILE_WINDOW) {
        return fail(ctx, "a rolling median or quantile spans at most %d steps",
                    MAX_QUANTILE_WINDOW);
    }
    job->steps = window * max_int(FEWEST_WINDOWS, divide_up(FEWEST_STEPS, window));
    job->column_groups = divide_up(job->segments.width, COLUMNS_PER_TASK);
    job->in_room = min_int(job->steps, longest) + window;
    job->out_room = job->segments.width > 1 ? min_int(job->steps, longest) : 0;
    int64_t scratch = is_quantile ? quantile_scratch_bytes(window) : totals_scratch_bytes(window);
    job->room = job->in_room + job->out_room + divide_up(scratch, sizeof(double));
    return true;
}

Tensor *sequence_rolling(Context *ctx, Tensor *x, Rolling rolling) {
    SCOPED_TENSOR cast = tensor_cast(ctx, x, DTYPE_FLOAT64);
    SCOPED_TENSOR steps = cast ? tensor_contiguous(ctx, cast) : NULL;
    if (!steps || steps->size == 0) return steps ? tensor_retain(steps) : NULL;
    SCOPED_TENSOR result = tensor_new(ctx, DTYPE_FLOAT64, x->ndim, x->shape);
    if (!result) return NULL;
    Shape shape = shape_of(x->ndim, x->shape);
    Job job = {.x = (const void *)steps->data,
               .result = (void *)result->data,
               .segments = segments_along(&shape, 0, 1, x->offsets),
               .rolling = rolling};
    if (!plan_stretches(ctx, &job)) return NULL;
    int64_t tasks = divide_up(x->shape[0], job.steps) * job.column_groups, work = 4 * x->size;
    SCOPED_MEMORY double *rooms = job.rooms =
        memory_alloc(ctx, parallel_workers(ctx, tasks, work) * job.room, sizeof(double));
    if (!rooms || !parallel_run(ctx, tasks, work, roll_task, &job)) return NULL;
    return batch_from_offsets(ctx, result, x->offsets);
}
