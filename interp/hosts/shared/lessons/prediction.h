/* A task in which the learner says what some code gives. Its prompt only lets one look at the
 * variables, since running the code would be the answer. */
#ifndef TSR_INTERP_HOSTS_SHARED_LESSONS_PREDICTION_H
#define TSR_INTERP_HOSTS_SHARED_LESSONS_PREDICTION_H

#include "interp/hosts/shared/lessons/task.h"

Outcome prediction_take(Task *task, const char *entry);

/* Sets whether a literal is the right value. A shape of one axis may lack its comma. */
bool judge_prediction(Interp *interp, const Exercise *exercise, const Section *section,
                      const char *literal, bool *is_right);

#endif
