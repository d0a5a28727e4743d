/* The few constructs that leave a list of records waiting; see interp/files/records.h. They are
 * x = load(...), x.key, x[i], len(x) and table(x). All others read it, and get the list. */
#ifndef TSR_INTERP_EVAL_WAITING_H
#define TSR_INTERP_EVAL_WAITING_H

#include "interp/nodes/node.h"

/* Runs a node as its own `run` would, but may give a VALUE_DEFERRED that waits. */
Value run_or_wait(const Node *node, Frame *frame);

ALWAYS_INLINE Words eval_or_wait(const Node *node, Frame *frame) {
    Words cell = words_at(cell_of(node, frame));
    return is_at_hand(kind_of(cell)) ? words_retain(cell) : words_of(run_or_wait(node, frame));
}

/* Consumes. Gives the list for a value that waits, and any other as it is. */
Value stop_waiting(const Node *node, Frame *frame, Value value);

/* x.key, which may wait. Places its error (subscript.c). */
Value attribute_or_wait(const Node *node, Frame *frame);

Value run_plain_call(const Node *node, Frame *frame); /* call.c */

/* Whether the code is a call of tsr's function of that name, or of one that hides it. */
bool is_call_of(const Ast *ast, const char *name);

/* For len(x) and table(x). */
Value run_call_on_records(const Node *node, Frame *frame);

/* For name = load(...). */
Value run_assign_loaded(const Node *node, Frame *frame);

#endif
