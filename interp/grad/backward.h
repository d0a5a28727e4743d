/* Tracing a call, and the backward pass over its tape. */
#ifndef TSR_INTERP_GRAD_BACKWARD_H
#define TSR_INTERP_GRAD_BACKWARD_H

#include "interp/grad/tape.h"

/* The list (function(argument), its closed tape). Unless the value is wanted, the result's first
 * leaf may have only the right dtype. */
Value trace_function(Interp *interp, Value function, Value argument, bool wants_value);

/* The gradient, in the form of the argument, given a cotangent or None for each of the result's
 * first leaves. The last pass over a tape frees each step as it goes. */
Value tape_backward(Tape *tape, const List *seeds, bool have_gaps, bool is_last);

#endif
