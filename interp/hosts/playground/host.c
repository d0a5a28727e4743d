#include "interp/hosts/playground/host.h"

#include "interp/hosts/playground/page.h"
#include "interp/hosts/shared/candidates.h"
#include "interp/hosts/shared/entry.h"
#include "interp/hosts/shared/lessons/tutor.h"
#include "interp/hosts/shared/openings.h"
#include "interp/hosts/shared/output.h"
#include "interp/library/library.h"
#include "interp/values/dict.h"
#include "interp/values/list.h"
#include "lang/parse.h"

#include <stdio.h>
#include <string.h>

enum { OWN, FOR_LESSONS, INTERP_COUNT };

static Interp *interps[INTERP_COUNT];

static Interp *at_prompt(void) {
    return interps[school_is_open() ? FOR_LESSONS : OWN];
}

bool host_open(void) {
    return (interps[OWN] = page_interp_new()) && (interps[FOR_LESSONS] = page_interp_new());
}

volatile sig_atomic_t *host_interrupt_flag(int which) {
    return &interp_context(interps[which])->interrupted;
}

void host_resize(int columns, int rows) {
    for (int i = 0; i < INTERP_COUNT; i++) {
        interp_console(interps[i])->columns = columns;
        interp_console(interps[i])->rows = rows;
    }
}

/* ---- The prompt ---- */

const char *host_prompt(void) {
    return school_is_open() ? TUTOR_PROMPT : entry_prompt(interps[OWN]);
}

int host_continuation(const char *entry) {
    if (!interp_is_incomplete(entry, strlen(entry))) return -1;
    SCOPED_TEXT lines = {0};
    text_printf(&lines, "%s\n", entry);
    Openings open = find_openings(text_string(&lines));
    return next_indentation(text_string(&lines), &open);
}

void host_complete(const char *text) {
    int64_t start;
    SCOPED_VALUE words = completions(at_prompt(), text, &start);
    SCOPED_TEXT lines = {0};
    text_add(&lines, text + start);
    for (int64_t i = 0; !failed(words) && i < words.list->count; i++)
        text_printf(&lines, "\n%s", words.list->items[i].string->bytes);
    page_send_text("reply", &lines);
}

void host_enter(const char *entry) {
    if (school_is_open()) {
        school_take(entry);
    } else if (entry_run(interps[OWN], entry) == ENTRY_EXITED) {
        write_note(interps[OWN], STREAM_OUT, "The page stays open. Restart clears the variables.");
    }
}

/* ---- Scripts ---- */

/* The names that the last script made, each after a NUL. Left there, they would hide a line that
 * has since been deleted, or a function of the library that the next script calls. */
static Text script_names;

static void forget_script(Interp *interp) {
    for (int64_t at = 0; at < script_names.length; at += 1 + strlen(script_names.bytes + at + 1))
        interp_set(interp, script_names.bytes + at + 1, (Value){.kind = VALUE_UNBOUND});
    text_free(&script_names);
    const char *leave = "leave_python()";
    if (interp_is_in_python(interp))
        value_release(interp_run(interp, "<input>", leave, strlen(leave), RUN_SCRIPT));
}

/* The top-level names, but for those in `except`, in the form of script_names. */
static void add_names(Interp *interp, Text *names, const Text *except) {
    SCOPED_VALUE variables = interp_variables(interp);
    for (int64_t i = 0; !failed(variables) && i < variables.dict->count; i++) {
        SCOPED_TEXT name = {0};
        text_printf(&name, "%c%s", 0, variables.dict->entries[i].key.string->bytes);
        if (!memmem(text_string(except), except->length + 1, text_string(&name), name.length + 1))
            text_add_bytes(names, text_string(&name), name.length);
    }
}

static void end_script(Interp *interp, Value result) {
    if (!failed(result)) {
        bool shows = !is_none(result) && !interp_is_in_python(interp);
        if (shows && !interp_console(interp)->show(interp, result, false))
            report_command_error(interp);
    } else if (interp_context(interp)->error.kind != ERROR_EXIT) {
        report_program_error(interp);
    } else if (interp_exit_status(interp) != 0) {
        char note[64];
        snprintf(note, sizeof note, "The script ended with status %d.", interp_exit_status(interp));
        write_note(interp, STREAM_ERROR, note);
    }
}

void host_run(const char *name, const char *script) {
    Interp *interp = interps[OWN];
    Context *ctx = interp_context(interp);
    SCOPED_TEXT earlier_names = {0};
    school_leave();
    forget_script(interp);
    add_names(interp, &earlier_names, &script_names);
    interp_set_arguments(interp, list_of(ctx, 1, (Value[]){value_string(ctx, name)}));
    SCOPED_VALUE result = interp_run(interp, name, script, strlen(script), RUN_FOR_VALUE);
    end_script(interp, result);
    add_names(interp, &script_names, &earlier_names);
}

/* ---- Files and lessons ---- */

static bool is_free_name(Interp *interp, const Text *name) {
    const char *word = text_string(name);
    return syntax_is_name(word, name->length) && interp_get(interp, word).kind == VALUE_UNBOUND &&
           library_find(interp, word).kind == VALUE_UNBOUND;
}

static bool type_for_user(const Text *entry) {
    page_send_text("typed", entry);
    return entry_run(interps[OWN], text_string(entry)) == ENTRY_RAN;
}

void host_load(const char *quoted_path, const char *stem) {
    SCOPED_TEXT name = {0};
    SCOPED_TEXT loading = {0};
    SCOPED_TEXT listing = {0};
    school_leave();
    if (!syntax_is_name(stem, strlen(stem))) stem = "data";
    text_add(&name, stem);
    for (int number = 2; !name.failed && !is_free_name(interps[OWN], &name); number++) {
        text_free(&name);
        text_printf(&name, "%s_%d", stem, number);
    }
    text_printf(&loading, "%s = load(%s)", text_string(&name), quoted_path);
    text_printf(&listing, "info(%s)", text_string(&name));
    if (type_for_user(&loading)) type_for_user(&listing);
}

void host_learn(const char *choice, const char *progress) {
    school_start(interps[FOR_LESSONS], choice, progress);
}

void host_list_lessons(const char *progress) {
    school_list(interp_context(interps[FOR_LESSONS]), progress);
}
