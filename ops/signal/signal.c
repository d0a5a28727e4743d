#include "ops/signal/signal.h"

#include "ops/base/parallel.h"
#include "ops/fused/formula.h"
#include "ops/kernels/correlate.h"
#include "ops/reduce/feed.h"
#include "ops/reduce/reduce.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static Tensor *contiguous_as(Context *ctx, Tensor *x, DType dtype) {
    SCOPED_TENSOR cast = tensor_cast(ctx, x, dtype);
    return cast ? tensor_contiguous(ctx, cast) : NULL;
}

/* ---- Correlation. Taps go in blocks, which keeps them in cache and rounding errors small. ---- */

enum {
    TAPS_PER_BLOCK = 512,
    PRODUCTS_PER_TASK = 1 << 22,
    FEWEST_OUTPUTS = 64,
    MOST_OUTPUTS = 8192
};

typedef struct {
    Tensor *result, *signal, *taps;
    int64_t shift, outputs_per_task;
} CorrelationJob;

static void correlate_task(void *data, int64_t task, int worker) {
    (void)worker;
    const CorrelationJob *job = data;
    const CorrelateKernels *kernels = correlate_kernels();
    DType dtype = job->result->dtype;
    int64_t first = task * job->outputs_per_task, size = dtype_size(dtype);
    Correlation part = {.out = job->result->data + first * size,
                        .count = min_int(job->outputs_per_task, job->result->size - first),
                        .signal = job->signal->data,
                        .signal_length = job->signal->size};
    memset(part.out, 0, (size_t)(part.count * size));
    for (int64_t tap = 0; tap < job->taps->size; tap += TAPS_PER_BLOCK) {
        part.taps = job->taps->data + tap * size;
        part.tap_count = min_int(TAPS_PER_BLOCK, job->taps->size - tap);
        part.shift = job->shift + first + tap;
        (dtype == DTYPE_FLOAT64   ? kernels->float64
         : dtype == DTYPE_FLOAT32 ? kernels->float32
                                  : kernels->int64)(&part);
    }
}

Tensor *tensor_correlate(Context *ctx, Tensor *signal, Tensor *taps, int64_t shift, int64_t count) {
    DType dtype = dtype_promote(signal->dtype, taps->dtype);
    DType working = dtype_is_float(dtype) ? dtype_promote(dtype, DTYPE_FLOAT32) : DTYPE_INT64;
    SCOPED_TENSOR a = contiguous_as(ctx, signal, working);
    SCOPED_TENSOR v = a ? contiguous_as(ctx, taps, working) : NULL;
    SCOPED_TENSOR result = v ? tensor_vector(ctx, working, count) : NULL;
    if (!result) return NULL;
    int64_t outputs = FEWEST_OUTPUTS;
    while (outputs < MOST_OUTPUTS && outputs * v->size < PRODUCTS_PER_TASK) outputs *= 2;
    CorrelationJob job = {result, a, v, shift, outputs};
    int64_t tasks = (count + outputs - 1) / outputs, work = count * min_int(v->size, 1024);
    if (!parallel_run(ctx, tasks, work, correlate_task, &job)) return NULL;
    return tensor_cast(ctx, result, dtype);
}

/* ---- Interpolation. The last segment is tried first, since x is often in order. ---- */

enum { POINTS_PER_TASK = 1 << 13 };

typedef struct {
    double *out;
    const double *x, *xp, *fp;
    int64_t count, knots;
    double left, right;
} Interpolation;

/* The last j with xp[j] <= x. It has no branch on the data to mispredict. */
static int64_t find_segment(const double *xp, int64_t knots, double x) {
    int64_t low = 0;
    for (int64_t span = knots; span > 1; span -= span / 2) {
        low += (xp[low + span / 2] <= x) * (span / 2);
    }
    return low;
}

/* The same, at once if the knots are evenly spaced: `density` of them to a unit of x. */
static inline int64_t guess_segment(const double *xp, int64_t knots, double density, double x) {
    double place = (x - xp[0]) * density;
    int64_t guess = place < (double)(knots - 1) ? (int64_t)place : 0;
    bool is_right = (x >= xp[guess]) & (x < xp[guess + 1]);
    return is_right ? guess : find_segment(xp, knots, x);
}

static double knot_density(const double *xp, int64_t knots) {
    return (double)(knots - 1) / (xp[knots - 1] - xp[0]);
}

/* Between two knots. Near an infinite height, only one end gives a number. */
static double height_within(const double *xp, const double *fp, double x) {
    if (x == xp[0]) return fp[0];
    double slope = (fp[1] - fp[0]) / (xp[1] - xp[0]), height = slope * (x - xp[0]) + fp[0];
    if (isnan(height)) height = slope * (x - xp[1]) + fp[1];
    return isnan(height) && fp[0] == fp[1] ? fp[0] : height;
}

static void interpolate_task(void *data, int64_t task, int worker) {
    (void)worker;
    const Interpolation job = *(const Interpolation *)data;
    const double *xp = job.xp, last = xp[job.knots - 1], density = knot_density(xp, job.knots);
    int64_t end = min_int((task + 1) * POINTS_PER_TASK, job.count), segment = 0;
    for (int64_t i = task * POINTS_PER_TASK; i < end; i++) {
        double x = job.x[i];
        if (x >= xp[0] && x < last) {
            bool same = (x >= xp[segment]) & (x < xp[segment + 1]);
            if (!same) segment = guess_segment(xp, job.knots, density, x);
            job.out[i] = height_within(xp + segment, job.fp + segment, x);
        } else if (x == last) {
            job.out[i] = job.fp[job.knots - 1];
        } else {
            job.out[i] = x < xp[0] ? job.left : x > last ? job.right : x;
        }
    }
}

static bool check_rising(Context *ctx, const double *xp, int64_t knots) {
    for (int64_t i = 1; i < knots; i++) {
        if (xp[i] >= xp[i - 1]) continue;
        fail(ctx, "interp needs xp in rising order, but xp[%" PRId64 "] is %g, after %g", i, xp[i],
             xp[i - 1]);
        return hint(ctx, "order = argsort(xp); interp(x, xp[order], fp[order])");
    }
    return true;
}

static double *doubles(Tensor *x) {
    return (double *)(void *)x->data;
}

Tensor *tensor_interpolate(Context *ctx, Tensor *x, Tensor *xp, Tensor *fp, double left,
                           double right) {
    if (xp->ndim != 1 || fp->ndim != 1 || xp->size != fp->size || xp->size == 0) {
        return fail_null(ctx, "interp needs xp and fp to be vectors of one length, not %s and %s",
                         tensor_shape_text(xp).text, tensor_shape_text(fp).text);
    }
    SCOPED_TENSOR points = contiguous_as(ctx, x, DTYPE_FLOAT64);
    SCOPED_TENSOR knots = points ? contiguous_as(ctx, xp, DTYPE_FLOAT64) : NULL;
    SCOPED_TENSOR heights = knots ? contiguous_as(ctx, fp, DTYPE_FLOAT64) : NULL;
    if (!heights || !check_rising(ctx, doubles(knots), knots->size)) return NULL;
    SCOPED_TENSOR result = tensor_new(ctx, DTYPE_FLOAT64, x->ndim, x->shape);
    if (!result) return NULL;
    Interpolation job = {doubles(result), doubles(points), doubles(knots), doubles(heights),
                         x->size,         xp->size,        left,           right};
    int64_t tasks = (x->size + POINTS_PER_TASK - 1) / POINTS_PER_TASK;
    if (!parallel_run(ctx, tasks, x->size * 8, interpolate_task, &job)) return NULL;
    return batch_from_offsets(ctx, result, x->offsets);
}

/* ---- Bins ---- */

typedef struct {
    int64_t *out;
    int64_t count, edge_count;
    int64_t row_length; /* If `out` has a row of counts for each worker, rather than the bins. */
    const double *edges;
    Feed points;
} Binning;

static int64_t binning_tasks(const Tensor *x) {
    return (x->size + POINTS_PER_TASK - 1) / POINTS_PER_TASK;
}

static void bin_task(void *data, int64_t task, int worker) {
    const Binning *job = data;
    const double *edges = job->edges;
    const int64_t edge_count = job->edge_count, row_length = job->row_length;
    const double first = edges[0], last = edges[edge_count - 1],
                 density = knot_density(edges, edge_count);
    int64_t *out = job->out + worker * row_length,
            end = min_int((task + 1) * POINTS_PER_TASK, job->count);
    Reader reader;
    reader_begin(&reader, &job->points);
    for (int64_t start = task * POINTS_PER_TASK; start < end; start += PLAN_BLOCK) {
        const int64_t count = min_int(PLAN_BLOCK, end - start);
        const double *x = reader_get(&reader, start, count);
        for (int64_t i = 0; i < count; i++) {
            bool inside = (x[i] >= first) & (x[i] < last);
            int64_t bin = inside         ? 1 + guess_segment(edges, edge_count, density, x[i])
                          : x[i] < first ? 0
                                         : edge_count - (x[i] == last);
            if (row_length) {
                out[bin]++;
            } else {
                out[start + i] = bin;
            }
        }
    }
}

static bool run_binning(Context *ctx, Tensor *x, Tensor *edges, Tensor *out, int64_t row_length,
                        int workers) {
    SCOPED_TENSOR knots = contiguous_as(ctx, edges, DTYPE_FLOAT64);
    Formula *points = knots ? formula_cast(ctx, formula_of(ctx, x), DTYPE_FLOAT64) : NULL;
    if (!points) return false;
    Binning job = {(void *)out->data, x->size, edges->size, row_length, .edges = doubles(knots)};
    bool done = feed_open(ctx, &job.points, points) &&
                parallel_run_on(ctx, workers, binning_tasks(x), bin_task, &job);
    formula_release(points);
    return done;
}

Tensor *tensor_find_bins(Context *ctx, Tensor *x, Tensor *edges) {
    SCOPED_TENSOR bins = tensor_new(ctx, DTYPE_INT64, x->ndim, x->shape);
    int workers = parallel_workers(ctx, binning_tasks(x), x->size * 4);
    return bins && run_binning(ctx, x, edges, bins, 0, workers) ? tensor_retain(bins) : NULL;
}

Tensor *tensor_count_bins(Context *ctx, Tensor *x, Tensor *edges) {
    enum { CACHE_LINE_APART = 8 };
    int64_t row_length = edges->size + 1 + CACHE_LINE_APART;
    int workers =
        parallel_workers(ctx, min_int(binning_tasks(x), x->size / row_length), x->size * 4);
    SCOPED_TENSOR rows = tensor_zeros(ctx, DTYPE_INT64, 2, (int64_t[]){workers, row_length});
    if (!rows || !run_binning(ctx, x, edges, rows, row_length, workers)) return NULL;
    SCOPED_TENSOR inside = tensor_stepped(ctx, rows, 1, 1, edges->size - 1, 1);
    return formula_reduce(ctx, formula_of(ctx, inside),
                          &(Reduction){REDUCE_SUM, 1, .dtype = DTYPE_NONE});
}
