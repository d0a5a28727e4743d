#include "ops/formats/io/blame.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

bool blame(Context *ctx, const char *format, ...) {
    Error *error = &ctx->error;
    if (error->kind == ERROR_INTERRUPTED || error->kind == ERROR_EXIT) return false;
    char place[400], whole[sizeof place + sizeof error->message + 2];
    va_list args;
    va_start(args, format);
    vsnprintf(place, sizeof place, format, args);
    va_end(args);
    snprintf(whole, sizeof whole, "%s: %s", place, error->message);
    copy_visibly(error->message, sizeof error->message, bytes_of(whole));
    snprintf(whole, sizeof whole, "%s", error->hint);
    copy_visibly(error->hint, sizeof error->hint, bytes_of(whole));
    return false;
}

bool fail_with_errno(Context *ctx) {
    if (errno == EINTR && !keep_going(ctx)) return false;
    const char *cause = strerror(errno);
    return fail(ctx, "%c%s", tolower((unsigned char)cause[0]), cause + 1);
}

void warn_about_file(Context *ctx, const char *name, const char *format, ...) {
    char message[600], visible[sizeof message], visible_name[400];
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    copy_visibly(visible, sizeof visible, bytes_of(message));
    copy_visibly(visible_name, sizeof visible_name, bytes_of(name));
    warn_user(ctx, "%s: %s", visible_name, visible);
}

int64_t line_of(Bytes text, const char *position) {
    int64_t line = 1;
    for (const char *at = text.start; at < position; at++) {
        line += *at == '\n' || (*at == '\r' && (at + 1 == bytes_end(text) || at[1] != '\n'));
    }
    return line;
}

void adopt_error(Context *ctx, const Context *own) {
    uint32_t serial = ctx->error.serial + 1;
    ctx->error = own->error;
    ctx->error.serial = serial;
}
