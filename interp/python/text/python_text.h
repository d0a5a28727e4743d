/* Values as Python and NumPy 2 write them, so that a script's output can be compared with theirs.
 * Each function appends to `out`, and checks it. */
#ifndef TSR_INTERP_PYTHON_TEXT_PYTHON_TEXT_H
#define TSR_INTERP_PYTHON_TEXT_PYTHON_TEXT_H

#include "interp/strings/format.h"

/* repr(value), or str(value). */
bool python_write(Interp *interp, Text *out, Value value, bool as_repr);

/* The same as a Writer, for f-strings, format and string_format. */
Writer python_writer(Interp *interp);

/* format % arguments, where only a tuple is several arguments. */
Value python_percent(Interp *interp, Value format, Value arguments);

/* Writes repr(value) on a line, as Python's prompt does. */
bool python_show(Interp *interp, Value value);

#endif
