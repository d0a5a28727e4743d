/* tsr --learn */
#ifndef TSR_INTERP_HOSTS_COMMAND_LEARN_H
#define TSR_INTERP_HOSTS_COMMAND_LEARN_H

#include "interp/hosts/shared/lessons/lesson.h"
#include "interp/runtime/interp.h"

/* Teaches until the learner leaves. `choice` is a lesson's file, the number or name of a built-in
 * lesson, or NULL to offer all of those. On failure the cause is in the context. */
bool run_lessons(Interp *interp, const char *choice);

/* The lesson of such a choice, which is not NULL. It needs freeing either way. */
bool read_chosen_lesson(Context *ctx, Lesson *lesson, const char *choice);

#endif
