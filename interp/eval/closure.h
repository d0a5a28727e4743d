/* What a function keeps of the functions around it. tsr's take the values when they are made.
 * Python's must see later assignments, so they take a Reference, which points into the frame while
 * that lasts and then keeps the value itself. The frame's own code uses its slots as ever. */
#ifndef TSR_INTERP_EVAL_CLOSURE_H
#define TSR_INTERP_EVAL_CLOSURE_H

#include "interp/nodes/node.h"
#include "interp/nodes/reference.h"

/* Where the value of a NAME is, for writing it. */
ALWAYS_INLINE Value *variable_cell(const Node *name, const Frame *frame) {
    if (LIKELY(!name->variable.is_reference)) return cell_of(name, frame);
    return ((Reference *)frame->slots[name->variable.slot].object)->cell;
}

/* A function with its captures, and VALUE_UNBOUND for each default. */
Value closure_new(Frame *frame, const Prototype *prototype);

/* Moves a slot's value into its Reference, if it has one. A NULL cell stands for all the slots. */
void close_references(Frame *frame, const Value *cell);

#endif
