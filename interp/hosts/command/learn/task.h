/* One section of a lesson, from its first words until the learner has dealt with its task. */
#ifndef TSR_INTERP_HOSTS_COMMAND_LEARN_TASK_H
#define TSR_INTERP_HOSTS_COMMAND_LEARN_TASK_H

#include "interp/hosts/command/learn/lesson.h"
#include "interp/runtime/interp.h"

typedef enum {
    OUTCOME_OPEN, /* The task goes on. */
    OUTCOME_SOLVED,
    OUTCOME_PASSED_OVER, /* Skipped, or there is no task. */
    OUTCOME_QUIT,
    OUTCOME_ERROR /* The cause is in the context. */
} Outcome;

/* Never gives OUTCOME_OPEN. */
Outcome teach_section(Interp *interp, const Lesson *lesson, const Section *section);

/* What the learner typed, without the blanks around it. */
const char *without_blanks(Text *entry);

#endif
