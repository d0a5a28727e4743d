#include "interp/hosts/command/repl/repl.h"

#include "interp/hosts/command/repl/line_reader.h"
#include "interp/hosts/command/repl/shrunk_files.h"
#include "interp/hosts/command/repl/streams.h"
#include "interp/library/library.h"
#include "interp/print/style.h"
#include "interp/values/dict.h"

#include <stdio.h>
#include <string.h>

static const char PROMPT[] = "tsr> ", PYTHON_PROMPT[] = ">>> ", CONTINUATION[] = "...  ",
                  BLANKS[] = " \t\r\n";

static const char NAME_BYTES[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_ ";

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Of a pasted transcript, what was typed at its prompts. */
static void add_typed_lines(Text *code, const char *transcript) {
    for (const char *line = transcript, *end; *line; line = end + (*end == '\n')) {
        end = strchrnul(line, '\n');
        if (starts_with(line, PROMPT) || starts_with(line, CONTINUATION))
            text_printf(code, "%.*s\n", (int)(end - line - strlen(PROMPT)), line + strlen(PROMPT));
    }
}

static bool is_bare_command(Interp *interp, const char *word, int length) {
    static const char *const commands[] = {"exit", "quit", "help"};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (length == (int)strlen(commands[i]) && starts_with(word, commands[i]))
            return interp_get(interp, commands[i]).kind == VALUE_UNBOUND;
    return false;
}

/* Where help(subject) would only find an unknown name, searches for its last word. */
static void add_help_call(Interp *interp, Text *code, const char *subject, int length) {
    SCOPED_TEXT owner = {0};
    const char *end = subject + length, *dot = memrchr(subject, '.', length);
    const char *word = dot ? dot + 1 : subject;
    text_add_bytes(&owner, subject, min_int((int64_t)strcspn(subject, "."), length));
    Value value = interp_get(interp, text_string(&owner));
    if (value.kind == VALUE_UNBOUND) value = library_find(interp, text_string(&owner));
    bool is_known = dot ? value.kind == VALUE_DICT : value.kind != VALUE_UNBOUND;
    if (is_known || word == end || word + strspn(word, NAME_BYTES) < end) {
        text_printf(code, "help(%.*s)", length, subject);
    } else {
        text_printf(code, "help(\"%.*s\")", (int)(end - word), word);
    }
}

/* Turns what only the REPL takes into code: ?f, f?, exit, help, and transcripts. */
static void expand_entry(Interp *interp, Text *code, const char *entry) {
    const char *start = entry + strspn(entry, BLANKS);
    int length = (int)strcspn(start, BLANKS);
    bool is_one_word = length > 0 && !start[length + strspn(start + length, BLANKS)];
    if (starts_with(start, PROMPT)) {
        add_typed_lines(code, start);
    } else if (start[0] == '?') {
        start += strspn(start, "? ");
        for (length = (int)strlen(start); length > 0 && strchr(BLANKS, start[length - 1]);)
            length--;
        add_help_call(interp, code, start, length);
    } else if (is_one_word && start[length - 1] == '?' && !memchr(start, '#', length)) {
        add_help_call(interp, code, start, (int)strcspn(start, "?"));
    } else if (is_one_word && is_bare_command(interp, start, length)) {
        text_printf(code, "%.*s()", length, start);
    } else {
        text_add(code, entry);
    }
}

static void write_note(Interp *interp, Stream stream, bool colour, const char *note) {
    SCOPED_TEXT text = {0};
    text_add_styled(&text, colour, STYLE_DIM, note);
    text_add(&text, "\n");
    interp_write(interp, stream, &text);
}

static void offer_locals(Interp *interp) {
    Value locals = interp_failed_locals(interp);
    if (locals.kind != VALUE_DICT || locals.dict->count == 0) return;
    if (!interp_set(interp, "_locals", value_retain(locals))) return;
    char note[200];
    snprintf(note, sizeof note, "note: that call's variables are kept: vars(_locals), _locals.%s",
             locals.dict->entries[0].key.string->bytes);
    write_note(interp, STREAM_ERROR, interp_console(interp)->error_colour, note);
}

bool run_entry(Interp *interp, const char *entry) {
    Context *ctx = interp_context(interp);
    SCOPED_TEXT code = {0};
    expand_entry(interp, &code, entry);
    if (!text_check(ctx, &code)) {
        report_command_error();
        return true;
    }
    ctx->interrupted = false;
    bool was_in_python = interp_is_in_python(interp);
    begin_surviving_shrunk_files(ctx);
    SCOPED_VALUE result =
        interp_run(interp, "<input>", text_string(&code), code.length, RUN_INTERACTIVE);
    if (!end_surviving_shrunk_files(ctx)) {
        report_command_error();
        return true;
    }
    if (!was_in_python && interp_is_in_python(interp)) {
        write_note(interp, STREAM_ERROR, interp_console(interp)->error_colour,
                   "note: from here on, code means what it does in Python: brackets are lists,\n"
                   "      and names share. leave_python() goes back.");
    }
    if (!failed(result)) return true;
    if (ctx->error.kind == ERROR_EXIT) return false;
    report_program_error();
    offer_locals(interp);
    return true;
}

int run_repl(Interp *interp, bool with_greeting) {
    SCOPED_TEXT entry = {0};
    const Console *console = interp_console(interp);
    replace_spent_input();
    line_reader_open(interp);
    if (with_greeting && console->terminal && line_reader_is_terminal())
        write_note(interp, STREAM_OUT, console->colour,
                   "tsr " PACKAGE_VERSION ". Type help for a start, and exit to leave.");
    for (InputStatus status;
         (status = read_entry(interp_is_in_python(interp) ? PYTHON_PROMPT : PROMPT, &entry)) !=
         INPUT_ENDED;)
        if (status == INPUT_READ && !run_entry(interp, text_string(&entry)))
            return interp_exit_status(interp);
    return 0;
}
