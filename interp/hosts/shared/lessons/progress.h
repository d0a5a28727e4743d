/* Which tasks the learner has solved, as a text that the host stores:
 *
 *     tsr-progress 1
 *     2 slices
 *     1 /home/ada/week-3.lesson
 *
 * Each line after the first has a task's number and its lesson's key. Lines are only ever appended,
 * so runs side by side lose nothing, and lines of any other form are ignored. */
#ifndef TSR_INTERP_HOSTS_SHARED_LESSONS_PROGRESS_H
#define TSR_INTERP_HOSTS_SHARED_LESSONS_PROGRESS_H

#include "ops/base/text.h"

#define PROGRESS_HEADER "tsr-progress 1\n"

/* Starts as {0}. */
typedef struct Progress {
    Text lines; /* The whole text. */
    /* Told of each new line, for a host that appends to a file. May be NULL. */
    void (*keep)(Context *ctx, struct Progress *progress, const char *line);
} Progress;

/* Starts from a stored text. False, and empty, if that is in a format that is not known. */
bool progress_restore(Progress *progress, const char *text, size_t length);

void progress_add(Context *ctx, Progress *progress, const char *key, int task);
bool progress_has(const Progress *progress, const char *key, int task);

/* How many of the tasks from 1 to `task_count` are solved. */
int progress_count(const Progress *progress, const char *key, int task_count);

void progress_free(Progress *progress);

#endif
