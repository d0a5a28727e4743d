/* Reducing values[mask] in the pass that chooses them.
 *
 * To get the bits of the stored selection, runs must be cut by position after selection, which a
 * task knows only once all earlier tasks have counted theirs. So each task first compacts its
 * stretch into the cache, then waits its turn just long enough to take over the unfinished run and
 * leave its own, and only then reduces its whole runs. */
#include "ops/base/memory.h"
#include "ops/base/parallel.h"
#include "ops/fused/plan.h"
#include "ops/kernels/move.h"
#include "ops/reduce/method.h"

#include <sched.h>
#include <stdatomic.h>
#include <string.h>

enum {
    STRETCH_BYTES = 1 << 17,
    RUN_BYTES = REDUCE_RUN * MAX_ELEMENT_SIZE,
    RUNS_ON_STACK = 64,
    SPINS_BEFORE_YIELDING = 4096
};

typedef struct {
    const Reducer *reducer;
    int element_size;
    int64_t stretch;
    char *totals; /* One for each run. */
    Plan plan;
    /* Tasks start in order, so each only ever waits for one that is running. */
    _Alignas(64) _Atomic int64_t turn;
    int64_t chosen; /* By the stretches before `turn`. */
    _Alignas(64) char unfinished[RUN_BYTES];
} Job;

static int64_t compact_stretch(const Job *job, int64_t stretch, char *to) {
    PlanScratch scratch;
    plan_begin(&job->plan, &scratch);
    int64_t kept = 0, end = min_int((stretch + 1) * job->stretch, job->plan.size);
    for (int64_t start = stretch * job->stretch; start < end; start += scratch.pace) {
        int64_t count = min_int(scratch.pace, end - start);
        const void *blocks[2];
        plan_run(&job->plan, &scratch, start, count, blocks);
        kept += compact_kernels()->compact(job->element_size, to + kept * job->element_size,
                                           blocks[0], blocks[1], count);
    }
    return kept;
}

static void wait_for_turn(const Job *job, int64_t stretch) {
    for (int64_t spins = 0; atomic_load_explicit(&job->turn, memory_order_acquire) != stretch;
         spins++)
        if (spins > SPINS_BEFORE_YIELDING) sched_yield();
}

static void reduce_run(const Job *job, const char *x, int64_t run, int64_t length) {
    Rows row = {.count = 1, .length = length};
    job->reducer->rows(job->totals + run * job->reducer->total_size, x, &row, run * REDUCE_RUN);
}

static void run_stretch(void *opaque, int64_t stretch, int worker) {
    (void)worker;
    Job *job = opaque;
    const int64_t size = job->element_size;
    _Alignas(64) char room[RUN_BYTES + STRETCH_BYTES];
    int64_t kept = compact_stretch(job, stretch, room + RUN_BYTES);

    wait_for_turn(job, stretch);
    int64_t first_run = job->chosen / REDUCE_RUN, taken = job->chosen % REDUCE_RUN;
    int64_t runs = (taken + kept) / REDUCE_RUN, left = (taken + kept) % REDUCE_RUN;
    char *x = room + RUN_BYTES - taken * size;
    if (runs == 0) {
        memcpy(job->unfinished + taken * size, room + RUN_BYTES, kept * size);
    } else {
        memcpy(x, job->unfinished, taken * size);
        memcpy(job->unfinished, x + runs * REDUCE_RUN * size, left * size);
    }
    job->chosen += kept;
    atomic_store_explicit(&job->turn, stretch + 1, memory_order_release);

    for (int64_t i = 0; i < runs; i++)
        reduce_run(job, x + i * REDUCE_RUN * size, first_run + i, REDUCE_RUN);
}

static void finish(const Job *job, const Method *method, void *result) {
    int64_t runs = job->chosen / REDUCE_RUN, left = job->chosen % REDUCE_RUN;
    if (left > 0 || runs == 0) reduce_run(job, job->unfinished, runs++, left);
    job->reducer->merge(job->totals, runs, 1);
    method_finish(method, result, job->totals, &(Rows){.count = 1, .length = job->chosen});
}

bool reduce_selected(Context *ctx, const Method *method, Formula *values, Formula *mask,
                     void *result, int64_t *chosen) {
    Job job; /* Not cleared, since a plan is large. */
    if (!plan_compile(ctx, &job.plan, (Formula *[]){values, mask}, 2)) return false;
    job.reducer = method->reducer;
    job.element_size = dtype_size(method->input);
    job.stretch = STRETCH_BYTES / max_int(job.element_size, 4);
    job.chosen = 0;
    atomic_init(&job.turn, 0);

    int64_t size = job.plan.size, most_runs = size / REDUCE_RUN + 1;
    _Alignas(64) char few[RUNS_ON_STACK * MAX_TOTAL_SIZE];
    SCOPED_MEMORY char *many = NULL;
    if (most_runs > RUNS_ON_STACK) many = memory_alloc(ctx, most_runs, job.reducer->total_size);
    job.totals = most_runs > RUNS_ON_STACK ? many : few;
    if (!job.totals || !parallel_run(ctx, divide_up(size, job.stretch), size, run_stretch, &job))
        return false;
    finish(&job, method, result);
    *chosen = job.chosen;
    return true;
}
