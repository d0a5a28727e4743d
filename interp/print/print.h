/* Values as text. Each function appends to `out`. */
#ifndef TSR_INTERP_PRINT_PRINT_H
#define TSR_INTERP_PRINT_PRINT_H

#include "interp/print/console.h"
#include "interp/print/format_spec.h"
#include "interp/print/unicode.h"

/* Source that reads back equal. */
bool print_repr(Context *ctx, Text *out, Value value);

/* str(value): the same, but a string is bare, and so is a single number of any dtype. */
bool print_str(Context *ctx, Text *out, Value value);

/* format(value, spec), with Python's format specs. */
bool format_value(Context *ctx, Text *out, Value value, const FormatSpec *spec);

/* For a person at `console`: on a terminal, short floats, tables and a cut to fit the window;
 * elsewhere as print_repr. No final newline. */
bool print_for_console(Context *ctx, Text *out, Value value, const Console *console);

/* What `print` writes: the same, but strings and single numbers are bare. */
bool print_str_for_console(Context *ctx, Text *out, Value value, const Console *console);

/* As on a terminal, but only as much as fits one line of `columns`; nothing of a matrix. */
bool print_glimpse(Context *ctx, Text *out, Value value, int columns);

/* A dict of lists and vectors of one length as a whole table, on a terminal or not. A cell that is
 * None stays blank. No final newline. */
bool print_table(Context *ctx, Text *out, Value columns, const Console *console);

/* A table as HTML, cut as for a window of so many rows. Appends nothing for any other value. */
bool print_html_table(Context *ctx, Text *out, Value value, int64_t rows);

#endif
