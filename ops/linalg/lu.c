/* A large matrix is factored a panel of columns at a time. Each later panel is then updated as one
 * task, and the task for the very next panel goes on to factor it, so that this serial step
 * overlaps the other updates. Right-hand sides are solved in panels too. */
#include "ops/linalg/lu.h"

#include "ops/linalg/blas.h"
#include "ops/linalg/lu_tiny.h"

enum { PANEL = 128, SOLVED_TOGETHER = 256, INTERRUPTED = -1 };

typedef struct {
    const Routine *routine;
    const Scratch *scratch;
    lapack_int done; /* The first column of the last panel that was factored. */
    lapack_int status;
} Job;

static Matrix block_at(const Job *job, int slot, int64_t row, int64_t column) {
    Matrix whole = slot_matrix(job->routine, job->scratch, slot);
    return matrix_from(whole, row, column, element_size(job->routine));
}

static lapack_int panel_width(const Job *job, lapack_int column) {
    return (lapack_int)min_int(PANEL, job->routine->n - column);
}

static void factor_columns(Job *job, lapack_int first, lapack_int width) {
    lapack_int n = job->routine->n, *pivots = (lapack_int *)job->scratch->index.items + first;
    void *block = block_at(job, 0, first, first).data;
    lapack_int status = LAPACK_EITHER(job->routine->is_complex, dgetrf, zgetrf, n - first, width,
                                      block, leading(n), pivots);
    for (lapack_int i = 0; i < width; i++) pivots[i] += first;
    if (status) job->status = status;
}

/* Makes the exchanges that were chosen for rows `start` to `stop` in one panel. */
static void exchange_rows(const Job *job, lapack_int column, lapack_int start, lapack_int stop) {
    void *panel = block_at(job, 0, 0, column).data;
    LAPACK_EITHER(job->routine->is_complex, dlaswp, zlaswp, panel_width(job, column), panel,
                  job->routine->n, start + 1, stop, job->scratch->index.items, 1);
}

static void update_panel(void *untyped, int64_t task, int worker) {
    (void)worker;
    Job *job = untyped;
    lapack_int done = job->done, next = done + PANEL, column = next + (lapack_int)task * PANEL;
    lapack_int width = panel_width(job, column);
    exchange_rows(job, column, done, next);
    Product update = {job->routine->n - next,
                      width,
                      PANEL,
                      block_at(job, 0, next, done),
                      block_at(job, 0, done, column),
                      block_at(job, 0, next, column)};
    blas_eliminate(job->routine->is_complex, block_at(job, 0, done, done), &update);
    if (task == 0) factor_columns(job, column, width);
}

static void finish_panel(void *untyped, int64_t task, int worker) {
    (void)worker;
    const Job *job = untyped;
    lapack_int column = (lapack_int)task * PANEL;
    exchange_rows(job, column, column + PANEL, job->routine->n);
}

static bool share_out(Job *job, int64_t tasks, Task task) {
    int64_t elements = (int64_t)job->routine->n * job->routine->n * PANEL;
    return blas_parallel_run(job->scratch->ctx, tasks, elements, task, job);
}

static bool is_tiny(const Routine *routine) {
    return routine->n <= TINY_ORDER && !routine->is_complex;
}

lapack_int lu_factor(const Routine *routine, Scratch *scratch) {
    if (is_tiny(routine)) return tiny_factor(routine->n, scratch->slots[0], scratch->index.items);
    Job job = {routine, scratch, 0, 0};
    factor_columns(&job, 0, scratch->ctx ? panel_width(&job, 0) : routine->n);
    if (!scratch->ctx) return job.status;
    int64_t later_panels = (routine->n - 1) / PANEL;
    for (int64_t tasks = later_panels; tasks > 0; tasks--, job.done += PANEL) {
        if (!share_out(&job, tasks, update_panel)) return INTERRUPTED;
    }
    return share_out(&job, later_panels, finish_panel) ? job.status : INTERRUPTED;
}

static void solve_columns(const Job *job, int64_t first, int64_t count) {
    lapack_int n = job->routine->n;
    void *sides = block_at(job, 1, 0, first).data;
    if (is_tiny(job->routine)) {
        for (int64_t i = 0; i < count; i++)
            tiny_solve(n, job->scratch->slots[0], job->scratch->index.items,
                       (double *)sides + i * n);
        return;
    }
    LAPACK_EITHER(job->routine->is_complex, dgetrs, zgetrs, 'N', n, (lapack_int)count,
                  job->scratch->slots[0], leading(n), job->scratch->index.items, sides, leading(n));
}

static void solve_panel(void *untyped, int64_t task, int worker) {
    (void)worker;
    const Job *job = untyped;
    int64_t first = task * SOLVED_TOGETHER;
    solve_columns(job, first, min_int(SOLVED_TOGETHER, job->routine->slots[1].columns - first));
}

lapack_int lu_solve(const Routine *routine, Scratch *scratch) {
    Job job = {routine, scratch, 0, 0};
    int64_t count = routine->slots[1].columns;
    if (!scratch->ctx) {
        solve_columns(&job, 0, count);
        return 0;
    }
    int64_t tasks = (count + SOLVED_TOGETHER - 1) / SOLVED_TOGETHER;
    return share_out(&job, tasks, solve_panel) ? 0 : INTERRUPTED;
}
