#include "interp/hosts/shared/output.h"

#include "interp/print/print.h"
#include "interp/print/style.h"
#include "interp/python/text/python_text.h"

#include <string.h>

typedef struct {
    Interp *interp;
    Text *out;
    Value value;
    bool as_python;
    const Console *window;
    bool ok;
} Formatting;

static bool add_python_repr(Interp *interp, Text *out, Value value) {
    SCOPED_TEXT text = {0};
    if (!python_write(interp, &text, value, true)) return false;
    print_harmless(out, text_string(&text), (size_t)text.length, "\n");
    return true;
}

static void format_on_own_stack(void *job) {
    Formatting *it = job;
    it->ok = it->as_python
                 ? add_python_repr(it->interp, it->out, it->value)
                 : print_for_console(interp_context(it->interp), it->out, it->value, it->window);
}

bool format_shown(Interp *interp, Text *out, Value value, bool as_python, const Console *window) {
    Formatting formatting = {interp, out, value, as_python, window, false};
    return interp_on_own_stack(interp, format_on_own_stack, &formatting) && formatting.ok &&
           text_check(interp_context(interp), out);
}

bool write_shown(Interp *interp, Value value, bool as_python) {
    SCOPED_TEXT text = {0};
    if (!format_shown(interp, &text, value, as_python, interp_console(interp))) return false;
    text_add(&text, "\n");
    return interp_write(interp, STREAM_OUT, &text);
}

void write_note(Interp *interp, Stream stream, const char *note) {
    const Console *console = interp_console(interp);
    SCOPED_TEXT text = {0};
    text_add_styled(&text, stream == STREAM_OUT ? console->colour : console->error_colour,
                    STYLE_DIM, note);
    text_add(&text, "\n");
    interp_write(interp, stream, &text);
}

static void write_report(Interp *interp, const Text *text) {
    const Console *console = interp_console(interp);
    const char *report = text->failed ? "tsr: error: out of memory\n" : text_string(text);
    if (console->report) {
        console->report(console->host, report);
    } else {
        console->write(console->host, STREAM_ERROR, report, strlen(report));
    }
    interp_context(interp)->interrupted = false;
}

void report_program_error(Interp *interp) {
    SCOPED_TEXT text = {0};
    interp_describe_error(interp, &text);
    write_report(interp, &text);
}

void report_command_error(Interp *interp) {
    const Error *error = &interp_context(interp)->error;
    SCOPED_TEXT text = {0};
    text_add(&text, "tsr: ");
    text_add_styled(&text, interp_console(interp)->error_colour, STYLE_ERROR, "error:");
    text_add(&text, " ");
    print_harmless(&text, error->message, strlen(error->message), "\n");
    if (error->hint[0]) text_add(&text, "\nhint: ");
    print_harmless(&text, error->hint, strlen(error->hint), "\n");
    text_add(&text, "\n");
    write_report(interp, &text);
}
