/* Running numbered tasks on the context's threads. Tasks are fixed by the work, never by the thread
 * count, so that results do not depend on it. */
#ifndef TSR_OPS_BASE_PARALLEL_H
#define TSR_OPS_BASE_PARALLEL_H

#include "ops/base/context.h"

/* Runs on any thread: it must not record errors, or make, retain or release tensors. `worker` is
 * below parallel_workers, for indexing scratch space. */
typedef void (*Task)(void *job, int64_t task, int worker);

/* The most threads that a job of `tasks` tasks, which touches `elements` elements in all, gets. */
int parallel_workers(const Context *ctx, int64_t tasks, int64_t elements);

/* Runs tasks 0 to tasks - 1. They start in that order, so one may wait for an earlier one. Fails
 * only on Ctrl-C, which it checks between tasks. */
bool parallel_run(Context *ctx, int64_t tasks, int64_t elements, Task task, void *job);

/* The same on no more than `workers` threads, which is at most what parallel_workers gave. */
bool parallel_run_on(Context *ctx, int workers, int64_t tasks, Task task, void *job);

/* The first, for tasks that may start in any order. A thread starts on the same share of them in
 * each job, so that a loop over the same tensors finds them in that thread's cache. */
bool parallel_run_apart(Context *ctx, int64_t tasks, int64_t elements, Task task, void *job);
bool parallel_run_apart_on(Context *ctx, int workers, int64_t tasks, Task task, void *job);

/* The same, deaf to Ctrl-C, for committing a write. */
void parallel_commit(const Context *ctx, int64_t tasks, int64_t elements, Task task, void *job);

#endif
