/* The evaluator. One pass turns the syntax tree into nodes (node.h), each with its own C function
 * and with names resolved to cells, so that running looks nothing up. */
#ifndef TSR_INTERP_EVAL_EVAL_H
#define TSR_INTERP_EVAL_EVAL_H

#include "interp/library/stdlib_source.h"
#include "interp/values/value.h"

/* Parses and compiles one function of stdlib/. */
Value eval_stdlib_function(Interp *interp, const StdlibSource *source);

#endif
