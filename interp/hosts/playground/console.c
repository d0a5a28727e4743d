/* The page as a Console. Its host is the interpreter. */
#include "interp/hosts/playground/page.h"

#include "interp/hosts/shared/output.h"
#include "interp/hosts/shared/progress_bar.h"
#include "interp/hosts/shared/wrap.h"

#include <stdlib.h>
#include <string.h>

static bool write_stream(void *host, Stream stream, const char *bytes, size_t length) {
    (void)host;
    page_send(stream == STREAM_OUT ? "output" : "warning", bytes, length);
    return true;
}

static bool show(void *host, Value value, bool as_python) {
    page_send("fresh-line", "", 0);
    return write_shown(host, value, as_python);
}

static bool show_picture(void *host, const char *svg, size_t length) {
    (void)host;
    page_send("picture", svg, length);
    return true;
}

static void report(void *host, const char *text) {
    SCOPED_TEXT wrapped = {0};
    wrap_report(&wrapped, text, interp_console(host)->columns);
    if (!wrapped.failed) text = text_string(&wrapped);
    page_send("error", text, strlen(text));
}

static void show_progress(void *host, const char *task, int64_t done, int64_t total) {
    (void)host;
    static ProgressBar bar;
    SCOPED_TEXT line = {0};
    if (done < total) {
        progress_bar_advance(&bar, task, (double)done / (double)total, &line);
        if (line.length > 0) page_send_text("progress", &line);
        return;
    }
    progress_bar_forget(&bar, task);
    if (bar.shown != task) return;
    bar.shown = NULL;
    page_send_text("progress", &line);
}

static InputStatus ask(Interp *interp, const char *kind, const char *prompt, Text *text) {
    char *answer = page_ask(kind, prompt);
    if (!answer) return interp_context(interp)->interrupted ? INPUT_DROPPED : INPUT_ENDED;
    text_add(text, answer);
    free(answer);
    return text->failed ? INPUT_ENDED : INPUT_READ;
}

static bool read_line(void *host, const char *prompt, Text *line) {
    return ask(host, "line", prompt, line) == INPUT_READ;
}

static InputStatus read_entry(void *host, const char *prompt, Text *entry) {
    text_free(entry);
    InputStatus status = ask(host, "entry", prompt, entry);
    /* Stop is to end the program, where a terminal's Ctrl-C only drops a line. */
    return status == INPUT_DROPPED ? INPUT_ENDED : status;
}

Interp *page_interp_new(void) {
    Interp *interp = interp_new((Console){.write = write_stream,
                                          .show = show,
                                          .show_picture = show_picture,
                                          .report = report,
                                          .progress = show_progress,
                                          .read_line = read_line,
                                          .read_entry = read_entry,
                                          .terminal = true,
                                          .colour = true,
                                          .error_colour = true});
    if (interp) interp_console(interp)->host = interp;
    return interp;
}
