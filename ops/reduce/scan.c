/* Each column of a segment is one chain, so threads share out segments and tiles of columns. */
#include "ops/reduce/scan.h"

#include "ops/base/parallel.h"
#include "ops/kernels/scan.h"
#include "ops/reduce/feed.h"
#include "ops/reduce/segments.h"

enum { TASK_ELEMENTS = 1 << 14 };

typedef struct {
    const Context *ctx;
    Scanner scanner;
    Segments segments;
    char *results;
    int64_t tiles,
        stretch; /* A task takes one tile of the segments that start in `stretch` rows. */
    Feed feed;
} Job;

static void scan_tile(const Job *job, Reader *reader, int64_t segment, int64_t tile) {
    const int64_t stride = job->segments.width, size = job->feed.element_size;
    const int64_t width = min_int(PLAN_BLOCK, stride - tile * PLAN_BLOCK);
    const int64_t most = stride == 1 ? PLAN_BLOCK : job->tiles == 1 ? PLAN_BLOCK / width : 1;
    const int64_t first = segment_start(&job->segments, segment);
    const int64_t end = segment_start(&job->segments, segment + 1);
    for (int64_t row = first; row < end && !job->ctx->interrupted; row += most) {
        int64_t height = min_int(most, end - row), start = row * stride + tile * PLAN_BLOCK;
        char *out = job->results + start * size;
        job->scanner(out, row == first ? NULL : out - stride * size,
                     reader_get(reader, start, height * width), height, width);
    }
}

static void run_task(void *opaque, int64_t task, int worker) {
    (void)worker;
    const Job *job = opaque;
    Reader reader;
    reader_begin(&reader, &job->feed);
    int64_t row = task / job->tiles * job->stretch, tile = task % job->tiles;
    int64_t end = segment_from_row(&job->segments, row + job->stretch);
    for (int64_t segment = segment_from_row(&job->segments, row); segment < end; segment++)
        scan_tile(job, &reader, segment, tile);
}

static Scanner scanner_of(ReduceKind kind, DType dtype) {
    switch (kind) {
    case REDUCE_SUM: return scan_kernels()->sum[dtype];
    case REDUCE_PROD: return scan_kernels()->prod[dtype];
    case REDUCE_MIN: return scan_kernels()->min[dtype];
    default: return scan_kernels()->max[dtype];
    }
}

static Tensor *scan(Context *ctx, Formula *formula, ReduceKind kind, int axis) {
    Job job; /* Not cleared, since a plan is large. */
    job.scanner = scanner_of(kind, formula_dtype(formula));
    if (!job.scanner) return fail_null(ctx, "complex numbers have no running extreme");
    if (!segments_of_axis(ctx, formula, axis, &job.segments)) return NULL;
    Shape shape = packed_shape(formula);
    SCOPED_TENSOR result = tensor_new(ctx, formula_dtype(formula), shape.ndim, shape.sizes);
    if (!result || !feed_open(ctx, &job.feed, formula)) return NULL;
    if (result->size > 0) {
        job.ctx = ctx;
        job.results = result->data;
        job.tiles = divide_up(job.segments.width, PLAN_BLOCK);
        job.stretch = TASK_ELEMENTS / min_int(job.segments.width, PLAN_BLOCK);
        if (!job.segments.offsets) job.stretch = max_int(job.stretch, job.segments.length);
        int64_t tasks = job.tiles * divide_up(segments_rows(&job.segments), job.stretch);
        if (!parallel_run(ctx, tasks, result->size, run_task, &job) || !keep_going(ctx))
            return NULL;
    }
    return batch_from_offsets(ctx, result, formula_offsets(formula));
}

Tensor *formula_scan(Context *ctx, Formula *formula, ReduceKind kind, int axis, DType dtype) {
    if (!formula) return NULL;
    if (dtype == DTYPE_NONE) dtype = sum_dtype(formula_dtype(formula));
    formula = formula_cast(ctx, formula, dtype);
    Tensor *result = formula ? scan(ctx, formula, kind, axis) : NULL;
    formula_release(formula);
    return result;
}
