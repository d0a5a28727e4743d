/* Writing a formula over a target that it reads a few rows away, as `u[1:-1] = u[:-2] + u[2:]`
 * does.
 *
 * Storing the value first would take it through memory twice more. Here each task walks its rows in
 * bands that stay in cache, and writes one only when the next is computed. Its neighbours read its
 * first and its last, which so wait until all tasks have ended. */
#include "ops/base/parallel.h"
#include "ops/fused/node.h"

enum { LEAST_BAND_BYTES = 16 << 10, LEAST_BANDS_PER_TASK = 6, TASKS_PER_WORKER = 2 };

/* A task's first band, and two that take turns. */
enum { HELD_BANDS = 3 };

typedef struct {
    const Context *ctx;
    Plan plan;
    const Tensor *target;
    Tensor *held; /* HELD_BANDS bands for each task. */
    int64_t band_rows, bands, tasks;
} Lagging;

/* The bytes that one row of x spans, counted from `origin`. */
static void find_span(const Tensor *x, const char *origin, int64_t *start, int64_t *end) {
    *start = x->data - origin;
    *end = *start + dtype_size(x->dtype);
    for (int axis = 1; axis < x->ndim; axis++)
        *(x->strides[axis] < 0 ? start : end) += (x->shape[axis] - 1) * x->strides[axis];
}

static int64_t band_rows_for(const Tensor *target, int64_t reach) {
    return max_int(reach, chunk_count(LEAST_BAND_BYTES, tensor_bytes(target) / target->shape[0]));
}

int64_t reach_in_rows(const Tensor *operand, const Tensor *target) {
    if (target->size < PLAN_BLOCK || target->offsets || operand->ndim != target->ndim ||
        operand->shape[0] != target->shape[0] || operand->strides[0] != target->strides[0])
        return 0;
    const int64_t stride = target->strides[0];
    int64_t start, end;
    find_span(target, target->data, &start, &end);
    if (start < 0 || end > stride) return 0;
    find_span(operand, target->data, &start, &end);
    int64_t reach = max_int(1, max_int((stride - 1 - start) / stride, (end - 1) / stride));
    return target->shape[0] / band_rows_for(target, reach) >= LEAST_BANDS_PER_TASK ? reach : 0;
}

static int64_t first_band(const Lagging *job, int64_t task) {
    return job->bands * task / job->tasks;
}

static char *held_band(const Lagging *job, int64_t task, int64_t band) {
    int64_t turn = band == first_band(job, task) ? 0 : 1 + band % 2;
    return job->held->data + (task * HELD_BANDS + turn) * job->band_rows * job->held->strides[0];
}

static int64_t rows_in_band(const Lagging *job, int64_t band) {
    return min_int(job->band_rows, job->target->shape[0] - band * job->band_rows);
}

static void write_band(const Lagging *job, int64_t task, int64_t band) {
    const Tensor *target = job->target;
    Shape shape = shape_of(target->ndim, target->shape);
    shape.sizes[0] = rows_in_band(job, band);
    copy_strided(job->ctx, shape.ndim, shape.sizes, dtype_size(target->dtype),
                 target->data + band * job->band_rows * target->strides[0], target->strides,
                 held_band(job, task, band), job->held->strides);
}

static void run_task(void *untyped, int64_t task, __attribute__((unused)) int worker) {
    const Lagging *job = untyped;
    const int64_t first = first_band(job, task), row = job->plan.size / job->target->shape[0];
    PlanScratch scratch;
    plan_begin(&job->plan, &scratch);
    plan_lengthen_blocks(&job->plan, &scratch);
    for (int64_t band = first; band < first_band(job, task + 1); band++) {
        plan_write(&job->plan, &scratch, band * job->band_rows * row, rows_in_band(job, band) * row,
                   held_band(job, task, band));
        if (band - 1 > first) write_band(job, task, band - 1);
    }
}

static void finish_task(void *job, int64_t task, __attribute__((unused)) int worker) {
    write_band(job, task, first_band(job, task));
    write_band(job, task, first_band(job, task + 1) - 1);
}

bool write_lagging(Context *ctx, Tensor *target, Formula *formula, int64_t reach) {
    Lagging job; /* Not cleared, since a plan is large. */
    if (!plan_compile(ctx, &job.plan, &formula, 1) || !keep_going(ctx)) return false;
    if (plan_is_slow(ctx, &job.plan) || plan_reuse_distance(&job.plan))
        return overwrite_through_copy(ctx, target, formula);
    job.ctx = ctx;
    job.target = target;
    job.band_rows = band_rows_for(target, reach);
    job.bands = chunk_count(target->shape[0], job.band_rows);
    const int64_t most = job.bands / LEAST_BANDS_PER_TASK, work = plan_work(&job.plan);
    const int workers = parallel_workers(ctx, most, work);
    job.tasks = workers * max_int(1, min_int(TASKS_PER_WORKER, most / workers / 4));
    Shape shape = shape_of(target->ndim, target->shape);
    shape.sizes[0] = job.tasks * HELD_BANDS * job.band_rows;
    SCOPED_TENSOR held = job.held = tensor_new(ctx, target->dtype, shape.ndim, shape.sizes);
    if (!held) return false;
    parallel_commit(ctx, job.tasks, work, run_task, &job);
    parallel_commit(ctx, job.tasks, held->size, finish_task, &job);
    return true;
}
