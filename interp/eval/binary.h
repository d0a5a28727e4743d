/* Binary operators on any values, for the nodes that apply one. */
#ifndef TSR_INTERP_EVAL_BINARY_H
#define TSR_INTERP_EVAL_BINARY_H

#include "interp/eval/compiler.h"
#include "interp/operators/operator.h"

/* apply_binary for a node and the nodes of its operands, with advice and a place for its error.
 * Borrows the values. */
Value operate(const Node *node, Frame *frame, Node *const *operands, const Value *values);

/* For `+` and `*`: the function of a node that refuses [0] * 5 and its kin, or NULL. */
Run one_item_refusal(const Ast *ast);

#endif
