/* Text as a terminal sees it. The user's locale plays no part, and bytes need not be valid UTF-8.
 */
#ifndef TSR_INTERP_PRINT_UNICODE_H
#define TSR_INTERP_PRINT_UNICODE_H

#include "interp/values/value.h"

/* The columns that one line takes. Colour codes take none. */
int64_t display_width(const char *bytes, size_t length);

/* How many of the bytes fit in `columns`, in whole characters. */
size_t bytes_in_columns(const char *bytes, size_t length, int64_t columns);

/* Appends the bytes with an escape for each control code, but for the ASCII ones in `kept`. */
void print_harmless(Text *out, const char *bytes, size_t length, const char *kept);

/* Appends a string literal that reads back as the bytes. */
void print_quoted(Text *out, const char *bytes, size_t length);

/* A string from bytes that come from outside. The error calls them `what`. */
Value value_checked_string(Context *ctx, const char *bytes, size_t length, const char *what);

#endif
