#include "interp/hosts/shared/entry.h"

#include "interp/debug/view.h"
#include "interp/hosts/shared/output.h"
#include "interp/library/library.h"
#include "interp/values/dict.h"
#include "interp/values/program.h"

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
    static const char *const commands[] = {"exit", "quit", "help", "debug", "reload"};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (length == (int)strlen(commands[i]) && starts_with(word, commands[i]))
            return variable_in_view(interp, commands[i]).kind == VALUE_UNBOUND;
    return false;
}

/* Where help(subject) would only find an unknown name, searches for its last word. */
static void add_help_call(Interp *interp, Text *code, const char *subject, int length) {
    SCOPED_TEXT owner = {0};
    const char *end = subject + length, *dot = memrchr(subject, '.', length);
    const char *word = dot ? dot + 1 : subject;
    text_add_bytes(&owner, subject, min_int((int64_t)strcspn(subject, "."), length));
    Value value = variable_in_view(interp, text_string(&owner));
    if (value.kind == VALUE_UNBOUND) value = library_find(interp, text_string(&owner));
    bool is_known = dot ? value.kind == VALUE_DICT : value.kind != VALUE_UNBOUND;
    if (is_known || word == end || word + strspn(word, NAME_BYTES) < end) {
        text_printf(code, "help(%.*s)", length, subject);
    } else {
        text_printf(code, "help(\"%.*s\")", (int)(end - word), word);
    }
}

void entry_expand(Interp *interp, Text *code, const char *entry) {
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

EntryForm entry_form(Interp *interp, const char *entry) {
    SCOPED_TEXT code = {0};
    entry_expand(interp, &code, entry);
    if (interp_is_incomplete(text_string(&code), code.length)) return ENTRY_INCOMPLETE;
    SyntaxOptions options = {.first_line = 1, .starts_in_python = interp_is_in_python(interp)};
    Program *program =
        program_parse(interp_context(interp), "", text_string(&code), code.length, options);
    bool parses = program && program->tree->root;
    program_release(program);
    return parses ? ENTRY_COMPLETE : ENTRY_INVALID;
}

const char *entry_prompt(const Interp *interp) {
    return interp_is_in_python(interp) ? PYTHON_PROMPT : PROMPT;
}

void offer_failed_calls(Interp *interp) {
    Value locals = interp_failed_locals(interp);
    if (locals.kind != VALUE_DICT || interp_context(interp)->error.kind == ERROR_EXIT) return;
    char note[200] = "note: debug() opens that call";
    if (locals.dict->count > 0 && interp_set(interp, "_locals", value_retain(locals))) {
        snprintf(note, sizeof note,
                 "note: debug() opens that call; or see vars(_locals), _locals.%s",
                 locals.dict->entries[0].key.string->bytes);
    }
    write_note(interp, STREAM_ERROR, note);
}

static EntryOutcome fail_in_host(Interp *interp) {
    report_command_error(interp);
    return ENTRY_FAILED;
}

EntryOutcome entry_run(Interp *interp, const char *entry) {
    Context *ctx = interp_context(interp);
    const Console *console = interp_console(interp);
    SCOPED_TEXT code = {0};
    entry_expand(interp, &code, entry);
    if (!text_check(ctx, &code)) return fail_in_host(interp);
    ctx->interrupted = false;
    bool was_in_python = interp_is_in_python(interp);
    if (console->begin_entry) console->begin_entry(console->host);
    SCOPED_VALUE result =
        interp_run(interp, "<input>", text_string(&code), code.length, RUN_INTERACTIVE);
    if (console->end_entry && !console->end_entry(console->host)) return fail_in_host(interp);
    if (!was_in_python && interp_is_in_python(interp)) {
        write_note(interp, STREAM_ERROR,
                   "note: from here on, code means what it does in Python: brackets are lists,\n"
                   "      and names share. leave_python() goes back.");
    }
    if (!failed(result)) return ENTRY_RAN;
    if (ctx->error.kind == ERROR_EXIT) return ENTRY_EXITED;
    report_program_error(interp);
    offer_failed_calls(interp);
    return ENTRY_FAILED;
}
