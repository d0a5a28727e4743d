/* What `=` and `+=` share. */
#ifndef TSR_INTERP_EVAL_ASSIGN_H
#define TSR_INTERP_EVAL_ASSIGN_H

#include "interp/eval/place.h"

/* Makes a change to a located place for a statement whose children are the target and the value. */
Value finish_write(const Node *statement, Frame *frame, const Place *place, const Change *change);

/* ---- python_assign.c ---- */

/* Gives a NAME, an INDEX or an ATTRIBUTE of Python code a value, which it consumes. */
bool python_store(const Node *target, Frame *frame, Value value);

/* For statements whose children are such a target and a value. */
Value run_python_assignment(const Node *node, Frame *frame);
Value run_python_element_assignment(const Node *node, Frame *frame); /* For name[name]. */
Value run_python_update(const Node *node, Frame *frame);

/* *cell op= operand, for a variable of Python code. Consumes the operand. */
Value python_update_cell(const Node *node, Frame *frame, Value *cell, Value operand);

#endif
