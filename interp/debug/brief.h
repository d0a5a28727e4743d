#ifndef TSR_INTERP_DEBUG_BRIEF_H
#define TSR_INTERP_DEBUG_BRIEF_H

#include "interp/values/value.h"

/* Appends a value in part of one line: with every digit if it is small, and else in words. */
bool write_briefly(Interp *interp, Text *out, Value value, bool is_python);

#endif
