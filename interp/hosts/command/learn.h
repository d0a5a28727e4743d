/* tsr --learn */
#ifndef TSR_INTERP_HOSTS_COMMAND_LEARN_H
#define TSR_INTERP_HOSTS_COMMAND_LEARN_H

#include "interp/runtime/interp.h"

/* Teaches until the learner leaves. `choice` is a lesson's file, the number or name of a built-in
 * lesson, or NULL to offer all of those. On failure the cause is in the context. */
bool run_lessons(Interp *interp, const char *choice);

#endif
