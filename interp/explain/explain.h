/* explain(expr): an expression step by step, from the inside out. */
#ifndef TSR_INTERP_EXPLAIN_EXPLAIN_H
#define TSR_INTERP_EXPLAIN_EXPLAIN_H

#include "interp/eval/quote.h"

/* Runs the expression once, and prints each step as it ends. If the expression fails, so does this,
 * with the same error. */
bool explain(Interp *interp, const Quote *expression);

#endif
