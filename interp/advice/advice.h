/* Hints and warnings. The evaluator calls these on an error, once before a program runs, and where
 * it has noticed something doubtful. Nothing here changes what a correct program computes. */
#ifndef TSR_INTERP_ADVICE_ADVICE_H
#define TSR_INTERP_ADVICE_ADVICE_H

#include "interp/nodes/node.h"

/* ---- Work that would be lost (lost_work.c) ----
 * Values never change behind one's back, so some habits from Python would silently do nothing. */

/* Refuses a write into a parameter or a loop's variable that is never read again. */
bool advise_before_running(Interp *interp, Program *program);

/* Whether a `for` binds the name, and does nothing with it but append. */
bool is_only_appended_to(const Ast *loop, const Ast *name);

/* The errors for a write into a loop's variable and into an outer name. Both give false. */
RARE bool fail_loop_write(Context *ctx, const char *name);
RARE bool fail_outer_write(Context *ctx, const char *name);

/* The error for a statement whose value goes nowhere. `subject` is what a call worked on, or NULL.
 */
RARE Value fail_dropped(const Node *node, const Frame *frame, const Ast *subject);

/* ---- Writes that a caller never sees (lost_writes.c) ---- */

/* Fills in which parameters a function writes and which it may give back. */
void trace_parameters(Prototype *prototype);

/* As a call that has written into its variables ends: sets interp->lost_writes. */
void find_lost_writes(const Frame *frame, Value result);

/* Clears that, and warns once if the call passed a variable there. Passes the result on. */
RARE Value warn_of_lost_writes(const Node *call, const Frame *frame, Value callee, Value result);

/* ---- Broadcasting (broadcasts.c) ---- */

/* Adds to the error of a failed broadcast a spelling that would fit, if there is one. */
RARE void advise_on_broadcast(const Frame *frame, Node *const *operands, const Value *values);

/* Warns, once, if the two values are (n,) and (n, 1). False if the warning cannot be written. */
bool warn_of_outer_broadcast(const Node *node, const Frame *frame, Node *const *operands,
                             const Value *values);

/* ---- Calls written as another language or library would have them (habits.c) ---- */

/* After a call that failed in the callee itself: replaces the hint if the arguments show a known
 * habit. */
RARE void advise_on_call(const Frame *frame, Value callee, const Arguments *arguments);

/* After the error for a keyword that the function lacks. Gives whether it had a hint. */
RARE bool advise_on_keyword(Context *ctx, const Signature *signature, const char *keyword);

/* ---- Names that mean nothing, each with the likeliest thing to type instead (unknown.c) ---- */

/* name, object.name(...) and object.name. */
RARE void fail_unknown_name(const Frame *frame, const char *name);
RARE void fail_unknown_method(const Frame *frame, Value object, const char *name);
RARE void fail_unknown_attribute(const Frame *frame, Value object, const char *name);

/* For a module of the library, and for the name of one. */
RARE void fail_unknown_member(Context *ctx, const Dict *module, const char *name);
RARE void fail_unknown_module(Interp *interp, const char *name);

/* These add to the error just recorded: for a member that pandas or PyTorch has, saying whether it
 * is one, and for a failed `data` in data.csv. */
RARE bool hint_foreign_member(Context *ctx, const char *name);
RARE void hint_unquoted_path(Context *ctx, const Ast *attribute, const Source *source);

#endif
