/* Values never change behind one's back, so some habits from Python would silently do nothing.
 * These checks make them errors. */
#ifndef TSR_INTERP_EVAL_LOST_WORK_H
#define TSR_INTERP_EVAL_LOST_WORK_H

#include "interp/eval/compiler.h"

/* The error for a statement whose value goes nowhere. `subject` is what a call worked on, or NULL.
 */
RARE Value fail_dropped(const Node *node, const Frame *frame, const Ast *subject);

/* Refuses a function's write into a name that is not its own. Takes any target. */
bool check_write_is_local(Compiler *compiler, const Ast *target, bool is_update);

/* Refuses a write into a parameter, or into a name of a loop's target, that the body never reads.
 */
bool check_writes_are_read(Compiler *compiler, const Ast *names, const Ast *body);

#endif
