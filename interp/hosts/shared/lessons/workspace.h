/* Running code on chosen variables, out of the learner's sight. A set of variables is a dict, and
 * since values never change, keeping one costs no copy. */
#ifndef TSR_INTERP_HOSTS_SHARED_LESSONS_WORKSPACE_H
#define TSR_INTERP_HOSTS_SHARED_LESSONS_WORKSPACE_H

#include "interp/runtime/interp.h"

/* Makes these the only variables, or with None leaves none. Code is then tsr's, unless the second
 * is told otherwise. */
bool workspace_replace(Interp *interp, Value variables);
bool workspace_restore(Interp *interp, Value variables, bool in_python);
bool workspace_add(Interp *interp, Value variables);

/* Whether the set has that very value under the name. */
bool workspace_holds(Value variables, const char *name, Value value);

/* Whether a variable has been assigned since `before`. With `only_those`, new names do not count.
 */
bool workspace_differs(Interp *interp, Value before, bool only_those);

/* entry_run, which also sets the last value that the entry shows, or None. False if it exits. */
bool run_aloud(Interp *interp, const char *entry, Value *shown);

/* Runs code with no input, output, report or breakpoint. Gives the last value that it would show,
 * or None. */
Value run_quietly(Interp *interp, const char *code);

#endif
