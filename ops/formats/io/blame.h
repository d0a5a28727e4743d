/* Messages about files. Readers and writers state only the cause, and their caller adds the place.
 * Everything here escapes control characters. */
#ifndef TSR_OPS_FORMATS_IO_BLAME_H
#define TSR_OPS_FORMATS_IO_BLAME_H

#include "ops/formats/io/utf8.h"

/* Puts a place and ": " before the cause just recorded, unless that is Ctrl-C or an exit. Keeps the
 * hint. Returns false. */
bool blame(Context *ctx, const char *format, ...) PRINTF_LIKE(2);

/* Records the error that a task left in a context of its own. */
void adopt_error(Context *ctx, const Context *own);

/* Records errno as the cause. Returns false. */
bool fail_with_errno(Context *ctx);

void warn_about_file(Context *ctx, const char *name, const char *format, ...) PRINTF_LIKE(3);

/* Whether the error is the data's fault, so that work on other data can go on. */
static inline bool error_is_local(const Context *ctx) {
    return ctx->error.kind == ERROR_INVALID;
}

/* The number, from 1, of the line that holds `position`. Takes time in proportion to it. */
int64_t line_of(Bytes text, const char *position);

static inline const char *plural_s(int64_t count) {
    return count == 1 ? "" : "s";
}

#endif
