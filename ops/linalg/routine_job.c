/* Threads take the matrices of a stack in groups, each thread with its own scratch memory. */
#include "ops/linalg/routine_job.h"

#include "ops/base/isolate.h"
#include "ops/base/memory.h"
#include "ops/base/text.h"
#include "ops/linalg/blas.h"

#include <math.h>

/* In operations. A call with more than LONG_CALL would keep Ctrl-C waiting. */
#define CALL_COST 2e3
#define TASK_COST 1e6
#define THREADED_CALL 3e7
#define LONG_CALL 4e9

enum { STATUS_NOT_FINITE = INT32_MIN, STATUS_ENDED };

/* The start of a thread's scratch memory. */
typedef struct {
    const Routine *routine;
    Scratch scratch;
    lapack_int status, first_failure;
    int64_t failed_at; /* The lowest position at which this thread failed, if it did. */
} Worker;

/* ---- Scratch memory ---- */

static void size_regions(Job *job) {
    const Routine *routine = job->routine;
    double complex own = 0;
    double real = 0;
    lapack_int index = 0;
    if (routine->asks_for_work) {
        Scratch query = {.own = {&own, -1}, .real = {&real, -1}, .index = {&index, -1}};
        routine->call(routine, &query);
    }
    for (int i = 0; i < MAX_SLOTS; i++) job->regions[i] = routine->slots[i];
    job->regions[OWN_WORK] = (Slot){max_int(routine->own_work, creal(own)) + 1, 1, ELEMENT_OWN};
    job->regions[REAL_WORK] = (Slot){max_int(routine->real_work, real) + 1, 1, ELEMENT_REAL};
    job->regions[INDEX_WORK] = (Slot){max_int(routine->index_work, index) + 1, 1, ELEMENT_INDEX};
}

/* Where a region starts. All threads get the same alignment, on which BLAS's bits can depend. */
static size_t region_offset(const Job *job, int region) {
    size_t offset = sizeof(Worker);
    for (int i = 0; i < region; i++) {
        Slot slot = job->regions[i];
        offset = (offset + 63) / 64 * 64;
        offset += slot.rows * slot.columns * dtype_size(element_dtype(job->routine, slot.element));
    }
    return (offset + 63) / 64 * 64;
}

static Worker *worker_at(const Job *job, int number) {
    return (void *)(job->memory + number * job->worker_bytes);
}

static Workspace workspace(const Job *job, Worker *worker, int region) {
    return (Workspace){(char *)worker + region_offset(job, region),
                       (lapack_int)min_int(job->regions[region].rows, INT32_MAX)};
}

static void prepare_worker(const Job *job, Worker *worker) {
    *worker = (Worker){.routine = job->routine, .failed_at = INT64_MAX};
    Scratch *scratch = &worker->scratch;
    for (int i = 0; i < MAX_SLOTS; i++) scratch->slots[i] = workspace(job, worker, i).items;
    scratch->own = workspace(job, worker, OWN_WORK);
    scratch->real = workspace(job, worker, REAL_WORK);
    scratch->index = workspace(job, worker, INDEX_WORK);
    scratch->ctx = job->threaded ? job->ctx : NULL;
}

/* ---- One matrix ---- */

static bool first_slot_is_finite(const Routine *routine, const Scratch *scratch) {
    const double *values = scratch->slots[0];
    int64_t count = (int64_t)routine->m * routine->n * (routine->is_complex ? 2 : 1);
    for (int64_t i = 0; i < count; i++) {
        if (!isfinite(values[i])) return false;
    }
    return true;
}

static void compute(void *untyped) {
    Worker *worker = untyped;
    const Routine *routine = worker->routine;
    Scratch *scratch = &worker->scratch;
    if (routine->triangle) slot_keep_triangle(routine, scratch, 0, routine->triangle);
    bool refused = routine->needs_finite && !first_slot_is_finite(routine, scratch);
    worker->status = refused ? STATUS_NOT_FINITE : routine->call(routine, scratch);
    if (worker->status == 0 && routine->finish) routine->finish(routine, scratch);
}

static void copy_in(const Job *job, const Scratch *scratch, int64_t position) {
    for (int i = 0; i < 2 && job->inputs[i]; i++) {
        const Tensor *x = job->inputs[i];
        matrix_copy(slot_matrix(job->routine, scratch, i), stack_matrix(x, &job->stack, position),
                    matrix_rows(x), matrix_columns(x), dtype_size(x->dtype));
    }
}

static void copy_out(const Job *job, const Scratch *scratch, int64_t position) {
    for (int i = 0; i < job->parts->count; i++) {
        Output output = job->routine->outputs[i];
        Tensor *result = job->parts->items[i];
        int size = dtype_size(result->dtype);
        int64_t rows = output.ndim > 0 ? output.rows : 1;
        int64_t columns = output.ndim > 1 ? output.columns : 1;
        Matrix from = {scratch->slots[output.slot], 1, job->regions[output.slot].rows};
        Matrix to = {result->data + position * rows * columns * size, columns, 1};
        matrix_copy(to, from, rows, columns, size);
    }
}

static void run_task(void *untyped, int64_t task, int worker_number) {
    const Job *job = untyped;
    Worker *worker = worker_at(job, worker_number);
    int64_t stop = min_int((task + 1) * job->per_task, job->matrices);
    for (int64_t at = task * job->per_task; at < stop && at < worker->failed_at; at++) {
        copy_in(job, &worker->scratch, at);
        if (!job->isolated) {
            compute(worker);
        } else if (!run_isolated(job->ctx, compute, worker)) {
            worker->status = STATUS_ENDED;
        }
        if (worker->status == 0) {
            copy_out(job, &worker->scratch, at);
        } else {
            worker->first_failure = worker->status;
            worker->failed_at = at;
        }
    }
}

/* ---- The stack ---- */

static void name_matrix(Text *text, const Shape *stack, int64_t matrices, int64_t position) {
    text_add(text, stack->ndim ? "matrix [" : "the matrix");
    for (int axis = 0; axis < stack->ndim; axis++) {
        matrices /= stack->sizes[axis];
        text_printf(text, "%lld%s", (long long)(position / matrices),
                    axis + 1 < stack->ndim ? ", " : "] of the stack");
        position %= matrices;
    }
}

static bool check_workers(Context *ctx, const Job *job, int count) {
    const Worker *first = worker_at(job, 0);
    for (int i = 1; i < count; i++) {
        if (worker_at(job, i)->failed_at < first->failed_at) first = worker_at(job, i);
    }
    if (first->failed_at == INT64_MAX) return true;
    const Routine *routine = job->routine;
    SCOPED_TEXT matrix = {0};
    name_matrix(&matrix, &job->stack, job->matrices, first->failed_at);
    if (!keep_going(ctx) || !text_check(ctx, &matrix)) return false;
    if (first->first_failure == STATUS_NOT_FINITE) {
        fail(ctx, "%s: %s holds NaN or infinity", routine->name, text_string(&matrix));
        return hint(ctx, "argwhere(not isfinite(a)) shows where");
    }
    if (first->first_failure < 0) {
        return fail(ctx, "%s: LAPACK could not finish, perhaps for lack of memory", routine->name);
    }
    fail(ctx, "%s: %s %s", routine->name, text_string(&matrix), routine->failure);
    return routine->hint && hint(ctx, "%s", routine->hint);
}

static bool run_workers(Context *ctx, Job *job, int count, int64_t tasks, int64_t elements) {
    for (int i = 0; i < count; i++) prepare_worker(job, worker_at(job, i));
    if (job->threaded) {
        for (int64_t task = 0; task < tasks; task++) run_task(job, task, 0);
    } else if (!blas_parallel_run(ctx, tasks, elements, run_task, job)) {
        return false;
    }
    return check_workers(ctx, job, count);
}

bool job_run(Context *ctx, Job *job) {
    SCOPED_LOCK(blas_lock());
    const Routine *routine = job->routine;
    double width = routine->n + (routine->b ? (double)matrix_columns(routine->b) : 0);
    double cost = CALL_COST + routine->effort * routine->m * width * fmin(routine->m, routine->n);
    job->threaded = routine->uses_threads && cost > THREADED_CALL;
    job->isolated = !routine->uses_threads && cost > LONG_CALL;
    job->per_task = (int64_t)ceil(TASK_COST / cost);
    size_regions(job);
    job->worker_bytes = region_offset(job, REGION_COUNT);

    int64_t tasks = (job->matrices + job->per_task - 1) / job->per_task;
    int64_t elements = (int64_t)fmin(cost * (double)job->matrices / 8, 0x1p62);
    int workers = job->threaded ? 1 : blas_workers(ctx, tasks, elements);
    size_t size = job->worker_bytes * workers;
    job->memory =
        job->isolated ? shared_memory_new(ctx, size) : memory_take_large(ctx, &size, false);
    if (!job->memory) return false;
    bool done = run_workers(ctx, job, workers, tasks, elements);
    (job->isolated ? shared_memory_free : memory_give_large)(job->memory, size);
    return done;
}
