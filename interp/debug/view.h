/* The variables that a prompt's entry would see: those of the call that the debugger is at, and
 * otherwise the top-level ones. */
#ifndef TSR_INTERP_DEBUG_VIEW_H
#define TSR_INTERP_DEBUG_VIEW_H

#include "interp/values/value.h"

/* As a dict, without the top-level ones behind those of a call. */
Value variables_in_view(Interp *interp);

/* As interp_get. */
Value variable_in_view(Interp *interp, const char *name);

#endif
