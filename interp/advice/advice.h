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

/* After the error for a keyword that the function lacks. Gives whether it had a hint (keywords.c).
 */
RARE bool advise_on_keyword(Context *ctx, Value callee, const char *keyword);

/* ---- Names that mean nothing, each with the likeliest thing to type instead ---- */

/* A name alone (unknown.c). */
RARE void fail_unknown_name(const Node *name, const Frame *frame);

/* Adds to the error just recorded, for a failed `data` in data.csv. */
RARE void hint_unquoted_path(Context *ctx, const Ast *attribute, const Source *source);

/* The name of a module, and a name that one of the library lacks (unknown_modules.c). */
RARE void fail_unknown_module(Interp *interp, const char *name);
RARE void fail_unknown_member(Interp *interp, const Dict *module, const char *name);

/* object.name(...) and object.name, given the call or the attribute (unknown_members.c). */
RARE void fail_unknown_method(const Node *call, const Frame *frame, Value object);
RARE void fail_unknown_attribute(const Node *attribute, const Frame *frame, Value object);

/* Adds to the error for d.name, where a dict has no such key. */
RARE void advise_on_missing_key(const Node *attribute, const Frame *frame, Value dict);

#endif
