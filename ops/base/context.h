/* What an operation needs from its caller: a place for its error, the thread budget, the interrupt
 * flag, and ways to reach the user.
 *
 * Conventions for all of ops/: arguments are borrowed and results are owned, unless a contract says
 * otherwise. A function that fails returns NULL or false and leaves the cause in ctx->error. */
#ifndef TSR_OPS_BASE_CONTEXT_H
#define TSR_OPS_BASE_CONTEXT_H

#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline int64_t min_int(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t max_int(int64_t a, int64_t b) {
    return a > b ? a : b;
}

typedef enum { ERROR_NONE, ERROR_INVALID, ERROR_MEMORY, ERROR_INTERRUPTED, ERROR_EXIT } ErrorKind;

typedef struct {
    ErrorKind kind;
    uint32_t serial;    /* Differs from one error to the next. */
    char message[1024]; /* The cause: lower case, no full stop. */
    char hint[512];     /* What to type instead, or empty. */
} Error;

typedef struct Context {
    Error error;
    volatile sig_atomic_t interrupted; /* Set by the host's signal handler. */
    int threads;
    int64_t parallel_threshold; /* Work on fewer elements stays on one thread. */
    bool plans_tiny_work;       /* So that a small example shows what a large one does. */
    uint64_t random_key, random_counter;
    bool random_seeded;
    void *host;
    void (*warn)(void *host, const char *message);
    void (*progress)(void *host, const char *task, int64_t done, int64_t total);
} Context;

void context_init(Context *ctx);

/* These record an error, replacing any earlier one, and return false or NULL for the caller to pass
 * on. The arguments may point into the earlier error. Not for use inside parallel regions. */
bool fail(Context *ctx, const char *format, ...) PRINTF_LIKE(2);
void *fail_null(Context *ctx, const char *format, ...) PRINTF_LIKE(2);
bool fail_memory(Context *ctx, double bytes); /* 0 bytes if the amount is not known. */
void fail_with_list(Context *ctx, const char *format, va_list args)
    __attribute__((format(printf, 2, 0)));

/* Adds a hint to the error just recorded, unless that is Ctrl-C or lack of memory. Returns false.
 */
bool hint(Context *ctx, const char *format, ...) PRINTF_LIKE(2);

/* False, with the error recorded, once the user has pressed Ctrl-C. */
bool keep_going(Context *ctx);

void warn_user(Context *ctx, const char *format, ...) PRINTF_LIKE(2);

/* Call often during long work, and last with done == total. The host decides what to show. */
void report_progress(Context *ctx, const char *task, int64_t done, int64_t total);

#endif
