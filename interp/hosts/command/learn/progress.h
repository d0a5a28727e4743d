/* Which tasks the learner has solved, kept in the file `progress` of tsr's state folder:
 *
 *     tsr-progress 1
 *     2 slices
 *     1 /home/ada/week-3.lesson
 *
 * Each line after the first has a task's number and its lesson's key. Lines are only ever appended,
 * so sessions side by side lose nothing, and lines of any other form are ignored. */
#ifndef TSR_INTERP_HOSTS_COMMAND_LEARN_PROGRESS_H
#define TSR_INTERP_HOSTS_COMMAND_LEARN_PROGRESS_H

#include "ops/base/text.h"

/* Starts as {0}. */
typedef struct {
    Text lines;
    bool is_kept; /* In the file, and not only for this run. */
} Progress;

/* These two warn, once, if progress cannot be kept. */
void progress_load(Context *ctx, Progress *progress);
void progress_add(Context *ctx, Progress *progress, const char *key, int task);

bool progress_has(const Progress *progress, const char *key, int task);

/* How many of the tasks from 1 to `task_count` are solved. */
int progress_count(const Progress *progress, const char *key, int task_count);

void progress_free(Progress *progress);

#endif
