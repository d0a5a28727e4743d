/* One section of a lesson, from its first words until the learner has dealt with its task. */
#ifndef TSR_INTERP_HOSTS_SHARED_LESSONS_TASK_H
#define TSR_INTERP_HOSTS_SHARED_LESSONS_TASK_H

#include "interp/hosts/shared/lessons/exercise.h"

typedef enum {
    OUTCOME_OPEN, /* The task waits for an entry. */
    OUTCOME_SOLVED,
    OUTCOME_PASSED_OVER, /* Skipped, or there is no task. */
    OUTCOME_QUIT,
    OUTCOME_ERROR /* The cause is in the context. */
} Outcome;

static inline Outcome open_if(bool ok) {
    return ok ? OUTCOME_OPEN : OUTCOME_ERROR;
}

/* Starts as {0}. */
typedef struct {
    Interp *interp;
    Context *ctx;
    const Lesson *lesson;
    const Section *section;
    Exercise exercise;
    Value work;                /* A list of the entries so far that assigned something. */
    Value last;                /* The last entry that showed a value, or None. */
    int64_t steps_before_last; /* Of `work`. */
    const LessonItem *hint;    /* The last one given. */
    bool was_nudged;
} Task;

/* Presents the section, in place of any earlier one. Borrows the lesson and the section. */
Outcome task_start(Task *task, Interp *interp, const Lesson *lesson, const Section *section);

/* Takes a command or code, with no blanks around it. */
Outcome task_take(Task *task, const char *entry);

void task_free(Task *task);

#endif
