/* Threads claim tasks in order from one counter. Where order is free, each has a share with a
 * counter of its own, and then helps with the other shares.
 *
 * An OpenMP team starts and ends together. When other programs hold the cores, each job then waits
 * for a thread that is not running. So each job measures whether one thread would have been done
 * sooner, and after a run of such losses the caller works alone for several times as long. */
#include "ops/base/parallel.h"

#include "ops/base/team.h"

#include <math.h>
#include <omp.h>
#include <stdatomic.h>

static const double NOTABLE_LOSS = 500e-6, ALONE_PER_LOSS = 16, LONGEST_ALONE = 0.1; /* Seconds. */

static _Thread_local double recent_loss, alone_until;

enum { MOST_SHARES = 32 };

typedef struct {
    _Alignas(64) _Atomic int64_t next;
    int64_t end;
} Share;

typedef struct {
    Task task;
    void *job;
    int64_t count;
    const volatile sig_atomic_t *interrupted;
    bool is_in_order;
    int share_count;
    Share *shares;
} Work;

/* The tests force threads on all work. */
static bool is_forced(const Context *ctx) {
    return ctx->parallel_threshold <= 1;
}

static int thread_budget(const Context *ctx) {
    return is_forced(ctx) ? ctx->threads : (int)min_int(ctx->threads, team_quota());
}

int parallel_workers(const Context *ctx, int64_t tasks, int64_t elements) {
    if (tasks < 2 || elements < ctx->parallel_threshold || omp_in_parallel()) return 1;
    return (int)min_int(thread_budget(ctx), tasks);
}

static void run_shares(const Work *work, int worker) {
    for (int i = 0; i < work->share_count; i++) {
        Share *share = &work->shares[(worker + i) % work->share_count];
        while (!*work->interrupted &&
               atomic_load_explicit(&share->next, memory_order_relaxed) < share->end) {
            int64_t task = atomic_fetch_add_explicit(&share->next, 1, memory_order_relaxed);
            if (task < share->end) work->task(work->job, task, worker);
        }
    }
}

/* Returns the seconds that it took beyond those of its tasks, which is negative if it gained. The
 * team always has the same size, since OpenMP ends the threads that a smaller one leaves out. */
static double run_team(Work *work, int team, int workers) {
    double start = omp_get_wtime(), busy = 0;
#pragma omp parallel num_threads(team) reduction(+ : busy)
    {
        int worker = omp_get_thread_num();
        double joined = omp_get_wtime();
        if (worker < workers) run_shares(work, worker);
        busy += omp_get_wtime() - joined;
    }
    return omp_get_wtime() - start - busy;
}

static void run_shared(const Context *ctx, Work *work, int workers) {
    int64_t done = 0;
    while (!is_forced(ctx) && omp_get_wtime() < alone_until) {
        if (done == work->count || *work->interrupted) return;
        work->task(work->job, done++, 0);
    }
    Share shares[MOST_SHARES];
    work->shares = shares;
    work->share_count = work->is_in_order ? 1 : (int)min_int(workers, MOST_SHARES);
    for (int i = 0; i < work->share_count; i++) {
        atomic_init(&shares[i].next, done);
        shares[i].end = done += (work->count - done) / (work->share_count - i);
    }
    double loss = run_team(work, team_size(thread_budget(ctx)), workers);
    recent_loss = loss > 0 ? recent_loss + loss : 0;
    if (recent_loss < NOTABLE_LOSS) return;
    alone_until = omp_get_wtime() + fmin(recent_loss * ALONE_PER_LOSS, LONGEST_ALONE);
    recent_loss = 0;
}

static void run(const Context *ctx, Work *work, int workers) {
    if (workers > 1) {
        run_shared(ctx, work, workers);
        return;
    }
    for (int64_t i = 0; i < work->count && !*work->interrupted; i++) work->task(work->job, i, 0);
}

bool parallel_run_on(Context *ctx, int workers, int64_t tasks, Task task, void *job) {
    run(ctx, &(Work){task, job, tasks, &ctx->interrupted, .is_in_order = true}, workers);
    return keep_going(ctx);
}

bool parallel_run(Context *ctx, int64_t tasks, int64_t elements, Task task, void *job) {
    return parallel_run_on(ctx, parallel_workers(ctx, tasks, elements), tasks, task, job);
}

bool parallel_run_apart_on(Context *ctx, int workers, int64_t tasks, Task task, void *job) {
    run(ctx, &(Work){task, job, tasks, &ctx->interrupted, .is_in_order = false}, workers);
    return keep_going(ctx);
}

bool parallel_run_apart(Context *ctx, int64_t tasks, int64_t elements, Task task, void *job) {
    return parallel_run_apart_on(ctx, parallel_workers(ctx, tasks, elements), tasks, task, job);
}

void parallel_commit(const Context *ctx, int64_t tasks, int64_t elements, Task task, void *job) {
    static const sig_atomic_t never = 0;
    run(ctx, &(Work){task, job, tasks, &never, .is_in_order = false},
        parallel_workers(ctx, tasks, elements));
}
