/* The evaluator. One pass turns the syntax tree into nodes (node.h), each with its own C function
 * and with names resolved to cells, so that running looks nothing up. */
#ifndef TSR_INTERP_EVAL_EVAL_H
#define TSR_INTERP_EVAL_EVAL_H

#include "interp/interp.h"
#include "interp/module.h"
#include "interp/program.h"
#include "interp/stdlib_source.h"

/* Compiles and runs a program among a module's names, or reports its syntax error. */
Value eval_program(Interp *interp, Program *program, Module *module, RunMode mode);

/* Parses and compiles one function of stdlib/. */
Value eval_stdlib_function(Interp *interp, const StdlibSource *source);

#endif
