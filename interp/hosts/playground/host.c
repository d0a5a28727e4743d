#include "interp/hosts/playground/host.h"

#include "interp/hosts/playground/page.h"
#include "interp/hosts/shared/candidates.h"
#include "interp/hosts/shared/entry.h"
#include "interp/hosts/shared/lessons/tutor.h"
#include "interp/hosts/shared/openings.h"
#include "interp/hosts/shared/output.h"
#include "interp/values/list.h"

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

/* ---- Scripts, files and lessons ---- */

void host_run(const char *name, const char *script) {
    school_leave();
    script_run(interps[OWN], name, script);
}

void host_load(const char *path, const char *quoted_path, const char *stem) {
    school_leave();
    dropped_load(interps[OWN], path, quoted_path, stem);
}

void host_learn(const char *choice, const char *progress) {
    school_start(interps[FOR_LESSONS], choice, progress);
}

void host_list_lessons(const char *progress) {
    school_list(interp_context(interps[FOR_LESSONS]), progress);
}
