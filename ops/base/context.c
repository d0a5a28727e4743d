#include "ops/base/context.h"

#include "ops/base/number_text.h"
#include "ops/base/unicode.h"

#include <omp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { DEFAULT_PARALLEL_THRESHOLD = 32768 };

void context_init(Context *ctx) {
    *ctx = (Context){.threads = omp_get_max_threads(),
                     .parallel_threshold = DEFAULT_PARALLEL_THRESHOLD};
}

/* Formats through a copy, since the arguments may point into `to`. Cuts between characters. */
__attribute__((format(printf, 3, 0))) static void format_into(char *to, size_t size,
                                                              const char *format, va_list args) {
    char text[sizeof(Error)];
    vsnprintf(text, sizeof text, format, args);
    size_t length = strlen(text);
    if (length >= size) {
        length = size - sizeof "...";
        while (character_continues(text[length])) length--;
        memcpy(text + length, "...", sizeof "...");
    }
    memcpy(to, text, strlen(text) + 1);
}

void fail_with_list(Context *ctx, const char *format, va_list args) {
    format_into(ctx->error.message, sizeof ctx->error.message, format, args);
    ctx->error.kind = ERROR_INVALID;
    ctx->error.hint[0] = '\0';
    ctx->error.serial++;
}

bool fail(Context *ctx, const char *format, ...) {
    va_list args;
    va_start(args, format);
    fail_with_list(ctx, format, args);
    va_end(args);
    return false;
}

void *fail_null(Context *ctx, const char *format, ...) {
    va_list args;
    va_start(args, format);
    fail_with_list(ctx, format, args);
    va_end(args);
    return NULL;
}

bool fail_memory(Context *ctx, double bytes) {
    char amount[NUMBER_TEXT_SIZE];
    byte_count_text(amount, bytes);
    if (bytes > 0) {
        fail(ctx, "out of memory: this needs %s", amount);
    } else {
        fail(ctx, "out of memory");
    }
    ctx->error.kind = ERROR_MEMORY;
    return false;
}

bool hint(Context *ctx, const char *format, ...) {
    if (ctx->error.kind != ERROR_INVALID) return false;
    va_list args;
    va_start(args, format);
    format_into(ctx->error.hint, sizeof ctx->error.hint, format, args);
    va_end(args);
    return false;
}

bool keep_going(Context *ctx) {
    if (LIKELY(!ctx->interrupted)) return true;
    fail(ctx, "interrupted");
    ctx->error.kind = ERROR_INTERRUPTED;
    return false;
}

void warn_user(Context *ctx, const char *format, ...) {
    if (!ctx->warn) return;
    char message[sizeof ctx->error.message];
    va_list args;
    va_start(args, format);
    format_into(message, sizeof message, format, args);
    va_end(args);
    ctx->warn(ctx->host, message);
}

void report_progress(Context *ctx, const char *task, int64_t done, int64_t total) {
    if (ctx->progress) ctx->progress(ctx->host, task, done, total);
}
