#include "interp/hosts/library/guest.h"
#include "interp/hosts/library/handles.h"
#include "interp/values/sharing.h"
#include "lang/parse.h"
#include "ops/base/memory.h"

#include <stdio.h>
#include <string.h>

const char *tsr_version(void) {
    return PACKAGE_VERSION;
}

static bool write_to_stdio(void *host, bool is_error, const char *text, size_t length) {
    (void)host;
    return fwrite(text, 1, length, is_error ? stderr : stdout) == length;
}

static bool write_to_host(void *self, Stream stream, const char *bytes, size_t length) {
    Tsr *tsr = self;
    tsr->writer_refused |= !tsr->writer(tsr->host, stream == STREAM_ERROR, bytes, length);
    return !tsr->writer_refused;
}

Tsr *tsr_new(void) {
    Tsr *tsr = memory_zeroed(NULL, 1, sizeof *tsr);
    Console console = {.host = tsr, .write = write_to_host, .columns = 80, .rows = 24};
    if (!tsr || !(tsr->interp = interp_new(console))) {
        memory_free(tsr);
        return NULL;
    }
    tsr->ctx = interp_context(tsr->interp);
    tsr->writer = write_to_stdio;
    return tsr;
}

void tsr_free(Tsr *tsr) {
    if (!tsr) return;
    text_free(&tsr->report);
    interp_free(tsr->interp);
    memory_free(tsr);
}

/* exit() ends only the run. */
static Value after_exit(Tsr *tsr) {
    int status = interp_exit_status(tsr->interp);
    return status == 0 ? NONE : fail_value(tsr->ctx, "the program exited with status %d", status);
}

TsrValue *tsr_run(Tsr *tsr, const char *code) {
    locale_t locale = guest_enter();
    tsr->ctx->interrupted = tsr->writer_refused = false;
    Value result = interp_run(tsr->interp, "<code>", code, strlen(code), RUN_FOR_VALUE);
    if (failed(result) && tsr->ctx->error.kind == ERROR_EXIT) result = after_exit(tsr);
    if (tsr->writer_refused) {
        value_release(result);
        result = fail_value(tsr->ctx, "the output could not be written");
    }
    TsrValue *handle = handle_for_reading(tsr, result);
    tsr->ctx->interrupted = false;
    guest_leave(locale);
    return handle;
}

const char *tsr_error(Tsr *tsr) {
    if (tsr->ctx->error.kind == ERROR_NONE) return "";
    text_free(&tsr->report);
    tsr->report = (Text){0};
    interp_describe_error(tsr->interp, &tsr->report);
    if (tsr->report.failed) return tsr->ctx->error.message;
    tsr->report.bytes[tsr->report.length - 1] = '\0';
    return tsr->report.bytes;
}

static void share(void *job) {
    TsrValue *handle = job;
    handle->value = value_share(handle->tsr->ctx, handle->value, SHARE_KEEPS_VIEWS);
}

bool tsr_set(Tsr *tsr, const char *name, TsrValue *value) {
    bool is_ready = value && (!interp_is_in_python(tsr->interp) ||
                              interp_on_own_stack(tsr->interp, share, value));
    SCOPED_VALUE given = handle_taken(value);
    if (!is_ready || failed(given)) return false;
    if (!syntax_is_name(name, strlen(name)))
        return fail(tsr->ctx, "`%s` cannot be the name of a variable", name);
    return interp_set(tsr->interp, name, value_retain(given));
}

void tsr_clear(Tsr *tsr) {
    interp_forget(tsr->interp);
}

void tsr_interrupt(Tsr *tsr) {
    tsr->ctx->interrupted = true;
}

void tsr_set_threads(Tsr *tsr, int count) {
    enum { MOST_THREADS = 1024 };
    tsr->ctx->threads = (int)min_int(max_int(count, 1), MOST_THREADS);
}

void tsr_set_writer(Tsr *tsr, TsrWriter writer, void *host) {
    tsr->writer = writer ? writer : write_to_stdio;
    tsr->host = host;
}
