/* What the evaluator calls so that mistakes can be found. Code that uses none of it runs as it
 * would without it. */
#ifndef TSR_INTERP_DEBUG_DEBUG_H
#define TSR_INTERP_DEBUG_DEBUG_H

#include "interp/nodes/node.h"

/* A node is watched by putting another function in place of its `run`, which moves here. The tree
 * keeps its form, and a node that is running goes on undisturbed. Its maker embeds this first. */
typedef struct Probe {
    Run run;
} Probe;

/* ---- Statements (probes.c and failed_calls.c) ---- */

/* Lists a statement or a function's body, to be probed if the debugger or the profile ever needs
 * it. Gives the node, and passes NULL on. */
Node *list_for_probing(Interp *interp, Program *program, Node *node, const Ast *ast);

/* Runs the top level of a program, with probes if any live program has a breakpoint. */
Value run_debuggably(const Node *body, Frame *frame);

/* Whether compiled code, which passes the probes by, may start on a loop or a function's body. Once
 * the count of stops has changed it must leave, since any variable may have too. */
bool may_pass_probes(const Interp *interp, bool is_body);
int64_t debugger_stop_count(const Interp *interp);

/* As an error leaves a call: keeps its variables if a prompt will follow. */
RARE void keep_failed_call(const Frame *frame);

/* ---- The operands of `assert` (operands.c) ---- */

enum { MOST_KEPT_OPERANDS = 16 };

typedef struct Assertion {
    int count;
    Value *kept; /* While the statement runs, a place for each: VALUE_UNBOUND until evaluated. */
} Assertion;

/* Sets the node's assertion, and has the operands of its test leave their values there. */
bool keep_operands(Context *ctx, Program *program, Node *assert);

/* Whole lines on why the test gave `verdict`. Nothing is evaluated again but names. */
RARE bool describe_assertion(Text *out, const Node *assert, Frame *frame, Value verdict);

/* ---- Stated shapes (shapes.c) ---- */

/* An argument that does not fit is an error with no place yet, so that it gets the caller's. */
Value run_with_shapes(const Node *node, Frame *frame);

#endif
