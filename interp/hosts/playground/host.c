#include "interp/hosts/playground/host.h"

#include "interp/hosts/playground/page.h"
#include "interp/hosts/shared/candidates.h"
#include "interp/hosts/shared/entry.h"
#include "interp/hosts/shared/file_tables.h"
#include "interp/hosts/shared/lessons/tutor.h"
#include "interp/hosts/shared/openings.h"
#include "interp/hosts/shared/output.h"
#include "interp/library/library.h"
#include "interp/values/list.h"
#include "lang/parse.h"
#include "ops/formats/reports/summary.h"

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

static bool is_free_name(Interp *interp, const Text *name) {
    const char *word = text_string(name);
    return syntax_is_name(word, name->length) && interp_get(interp, word).kind == VALUE_UNBOUND &&
           library_find(interp, word).kind == VALUE_UNBOUND;
}

/* As `tsr --stats FILE` does. */
static void list_file(Interp *interp, const char *path) {
    Context *ctx = interp_context(interp);
    ListingTotals totals;
    SCOPED_ITEM item = file_summarise(ctx, path, &(FileOptions){0});
    SCOPED_ITEM report = item ? list_item(ctx, item, true, &totals) : NULL;
    if (!report || !show_listing(interp, report, &totals)) report_command_error(interp);
}

void host_load(const char *path, const char *quoted_path, const char *stem) {
    SCOPED_TEXT name = {0};
    SCOPED_TEXT loading = {0};
    school_leave();
    if (!syntax_is_name(stem, strlen(stem))) stem = "data";
    text_add(&name, stem);
    for (int number = 2; !name.failed && !is_free_name(interps[OWN], &name); number++) {
        text_free(&name);
        text_printf(&name, "%s_%d", stem, number);
    }
    text_printf(&loading, "%s = load(%s)", text_string(&name), quoted_path);
    page_send_text("typed", &loading);
    if (entry_run(interps[OWN], text_string(&loading)) == ENTRY_RAN) list_file(interps[OWN], path);
}

void host_learn(const char *choice, const char *progress) {
    school_start(interps[FOR_LESSONS], choice, progress);
}

void host_list_lessons(const char *progress) {
    school_list(interp_context(interps[FOR_LESSONS]), progress);
}
