#include "interp/hosts/command/repl/streams.h"

#include "interp/hosts/shared/output.h"
#include "interp/hosts/shared/progress_bar.h"
#include "interp/hosts/shared/wrap.h"
#include "interp/print/unicode.h"
#include "interp/runtime/interp.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static struct {
    Interp *interp;
    Context *ctx;
    bool error_is_terminal;
    bool line_is_open;
    int write_error; /* The errno that ended standard output, or 0. */
    size_t buffered;
    ProgressBar progress;
    bool catches_once;
} streams;

static char buffer[1 << 16];

/* ---- Writing ---- */

/* Gives an errno, or 0. Ctrl-C drops the rest. */
static int write_all(int descriptor, const char *bytes, size_t length) {
    while (length > 0) {
        ssize_t count = write(descriptor, bytes, length);
        if (count < 0 && errno == EAGAIN) {
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        } else if (count < 0 && errno != EINTR) {
            return errno;
        }
        bytes += max_int(count, 0);
        length -= max_int(count, 0);
        if (streams.ctx->interrupted) break;
    }
    return 0;
}

static bool write_output(const char *bytes, size_t length) {
    if (!streams.write_error) streams.write_error = write_all(STDOUT_FILENO, bytes, length);
    return !streams.write_error;
}

static bool flush(void *host) {
    (void)host;
    size_t length = streams.buffered;
    streams.buffered = 0;
    return write_output(buffer, length);
}

static void erase_progress(void) {
    if (streams.progress.shown) write_all(STDERR_FILENO, "\r\033[K", 4);
    streams.progress.shown = NULL;
}

static bool write_stream(void *host, Stream stream, const char *bytes, size_t length) {
    bool is_terminal =
        stream == STREAM_OUT ? interp_console(streams.interp)->terminal : streams.error_is_terminal;
    if (is_terminal) erase_progress();
    if (is_terminal && length > 0) streams.line_is_open = bytes[length - 1] != '\n';
    if (stream == STREAM_ERROR) {
        flush(host);
        write_all(STDERR_FILENO, bytes, length);
        return true;
    }
    if (length > sizeof buffer - streams.buffered && !flush(host)) return false;
    if (is_terminal || length > sizeof buffer) return write_output(bytes, length);
    memcpy(buffer + streams.buffered, bytes, length);
    streams.buffered += length;
    return !streams.write_error;
}

void streams_end_line(void) {
    erase_progress();
    streams.progress = (ProgressBar){0};
    flush(NULL);
    Stream stream = streams.error_is_terminal ? STREAM_ERROR : STREAM_OUT;
    if (streams.line_is_open) write_stream(NULL, stream, "\n", 1);
}

/* ---- Values, errors and progress ---- */

static bool show(void *host, Value value, bool as_python) {
    streams_measure();
    if (streams.line_is_open) streams_end_line();
    return write_shown(host, value, as_python);
}

static void write_report(void *host, const char *text) {
    SCOPED_TEXT wrapped = {0};
    streams_measure();
    wrap_report(&wrapped, text,
                streams.error_is_terminal ? interp_console(host)->columns : INT64_MAX);
    const char *report = wrapped.failed ? text : text_string(&wrapped);
    /* The terminal has echoed ^C. */
    streams.line_is_open |= streams.error_is_terminal && streams.ctx->interrupted;
    streams.ctx->interrupted = false;
    streams_end_line();
    write_stream(host, STREAM_ERROR, report, strlen(report));
}

static void show_progress(void *host, const char *task, int64_t done, int64_t total) {
    (void)host;
    if (done >= total) {
        if (streams.progress.shown == task) erase_progress();
        progress_bar_forget(&streams.progress, task);
        return;
    }
    if (streams.line_is_open) return;
    SCOPED_TEXT bar = {0};
    progress_bar_advance(&streams.progress, task, (double)done / (double)total, &bar);
    if (bar.length == 0) return;
    SCOPED_TEXT line = {0};
    int shown =
        (int)bytes_in_columns(bar.bytes, bar.length, interp_console(streams.interp)->columns - 1);
    text_printf(&line, "\r%.*s\033[K", shown, bar.bytes);
    write_all(STDERR_FILENO, line.bytes, line.length);
}

/* ---- Opening and closing ---- */

void streams_measure(void) {
    Console *console = interp_console(streams.interp);
    struct winsize size = {0};
    if (console->terminal || streams.error_is_terminal)
        ioctl(console->terminal ? STDOUT_FILENO : STDERR_FILENO, TIOCGWINSZ, &size);
    console->columns = size.ws_col ? size.ws_col : 80;
    console->rows = size.ws_row ? size.ws_row : 24;
}

Interp *streams_open(void) {
    const char *no_colour = getenv("NO_COLOR"), *kind = getenv("TERM");
    bool has_escapes = kind && strcmp(kind, "dumb") != 0;
    bool wants_colour = has_escapes && !(no_colour && *no_colour);
    Console console = {.write = write_stream, .show = show, .report = write_report, .flush = flush};
    console.terminal = isatty(STDOUT_FILENO);
    streams.error_is_terminal = isatty(STDERR_FILENO);
    console.colour = wants_colour && console.terminal;
    console.error_colour = wants_colour && streams.error_is_terminal;
    if (has_escapes && streams.error_is_terminal) console.progress = show_progress;
    if (!(streams.interp = interp_new(console))) return NULL;
    interp_console(streams.interp)->host = streams.interp;
    streams.ctx = interp_context(streams.interp);
    streams_measure();
    /* A closed pipe and a limit on file size then come as errors from write. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return streams.interp;
}

static void interrupt(int signal_number) {
    (void)signal_number;
    streams.ctx->interrupted = true;
}

void streams_catch_interrupts(bool once) {
    struct sigaction action = {.sa_handler = interrupt, .sa_flags = once ? SA_RESETHAND : 0}, old;
    /* A shell starts a job in the background with Ctrl-C ignored, and so it stays. */
    sigaction(SIGINT, NULL, &old);
    if (old.sa_handler != SIG_IGN) sigaction(SIGINT, &action, NULL);
    streams.catches_once = once;
}

void streams_forgive_interrupt(void) {
    if (streams.catches_once) streams_catch_interrupts(true);
}

bool streams_close(void) {
    erase_progress();
    bool is_whole = flush(NULL) || streams.write_error == EPIPE;
    if (!is_whole) {
        fail(streams.ctx, "cannot write to standard output: %s", strerror(streams.write_error));
        report_command_error(streams.interp);
    }
    if (signal(SIGINT, SIG_DFL) == SIG_IGN) signal(SIGINT, SIG_IGN);
    interp_free(streams.interp);
    return is_whole;
}
