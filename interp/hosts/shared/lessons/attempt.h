/* A task in which the learner writes code. Its prompt is a real REPL on the first input. Each entry
 * that shows a value is run again on every input, after the learner's earlier assignments, and
 * solves the task if it is right on all. Any other may be a look or a step on the way, so it is
 * compared with the right value only when the learner asks. */
#ifndef TSR_INTERP_HOSTS_SHARED_LESSONS_ATTEMPT_H
#define TSR_INTERP_HOSTS_SHARED_LESSONS_ATTEMPT_H

#include "interp/hosts/shared/lessons/task.h"

Outcome attempt_take(Task *task, const char *entry);

/* Says how the last value that was shown differs from the right one. */
Outcome attempt_check(Task *task);

#endif
