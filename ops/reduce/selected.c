/* Reducing values[mask] in the pass that chooses them: each run gives a total. */
#include "ops/base/memory.h"
#include "ops/fused/compaction.h"
#include "ops/reduce/method.h"

_Static_assert((int)REDUCE_RUN <= (int)PLAN_BLOCK, "a sink's run is at most a block");

enum { RUNS_ON_STACK = 64 };

typedef struct {
    const Method *method;
    char *totals; /* One for each run. */
} Job;

static void reduce_runs(void *opaque, const char *elements, int64_t first, int64_t count) {
    const Job *job = opaque;
    const Reducer *reducer = job->method->reducer;
    for (int64_t at = 0; at < count; at += REDUCE_RUN) {
        Rows run = {.count = 1, .length = min_int(REDUCE_RUN, count - at)};
        reducer->rows(job->totals + (first + at) / REDUCE_RUN * reducer->total_size,
                      elements + at * dtype_size(job->method->input), &run, first + at);
    }
}

bool reduce_selected(Context *ctx, const Method *method, Formula *values, Formula *mask,
                     void *result, int64_t *chosen) {
    Plan plan;
    if (!plan_compile(ctx, &plan, (Formula *[]){mask, values}, 2)) return false;
    int64_t most_runs = plan.size / REDUCE_RUN + 1;
    _Alignas(64) char few[RUNS_ON_STACK * MAX_TOTAL_SIZE];
    SCOPED_MEMORY char *many = NULL;
    if (most_runs > RUNS_ON_STACK) many = memory_alloc(ctx, most_runs, method->reducer->total_size);
    Job job = {method, most_runs > RUNS_ON_STACK ? many : few};
    if (!job.totals) return false;
    method->reducer->clear(job.totals, 1);
    *chosen = plan_compact(ctx, &plan, (Receiver){reduce_runs, &job, REDUCE_RUN, NULL});
    if (*chosen < 0) return false;
    method->reducer->merge(job.totals, divide_up(*chosen, REDUCE_RUN), 1);
    method_finish(method, result, job.totals, &(Rows){.count = 1, .length = *chosen});
    return true;
}
