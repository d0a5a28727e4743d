/* Values as text. Each function appends to `out`. */
#ifndef TSR_INTERP_PRINT_PRINT_H
#define TSR_INTERP_PRINT_PRINT_H

#include "interp/interp.h"

/* Source that reads back equal. */
bool print_repr(Context *ctx, Text *out, Value value);

/* The same, but a string is written bare: str(value). */
bool print_str(Context *ctx, Text *out, Value value);

/* format(value, spec), with Python's format specs. */
bool print_formatted(Context *ctx, Text *out, Value value, const char *spec);

/* For a person at `console`: on a terminal, short floats, tables and a cut to fit the window;
 * elsewhere as print_repr. No final newline. */
bool print_for_console(Context *ctx, Text *out, Value value, const Console *console);

#endif
