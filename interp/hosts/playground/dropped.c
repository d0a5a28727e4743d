/* A dropped file is loaded by an entry that the user sees, under a name that hides no other. */
#include "interp/hosts/playground/host.h"
#include "interp/hosts/playground/page.h"
#include "interp/hosts/shared/entry.h"
#include "interp/hosts/shared/file_tables.h"
#include "interp/hosts/shared/output.h"
#include "interp/library/library.h"
#include "lang/parse.h"
#include "ops/formats/reports/summary.h"

#include <string.h>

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

void dropped_load(Interp *interp, const char *path, const char *quoted_path, const char *stem) {
    SCOPED_TEXT name = {0};
    SCOPED_TEXT loading = {0};
    if (!syntax_is_name(stem, strlen(stem))) stem = "data";
    text_add(&name, stem);
    for (int number = 2; !name.failed && !is_free_name(interp, &name); number++) {
        text_free(&name);
        text_printf(&name, "%s_%d", stem, number);
    }
    text_printf(&loading, "%s = load(%s)", text_string(&name), quoted_path);
    page_send_text("typed", &loading);
    if (entry_run(interp, text_string(&loading)) == ENTRY_RAN) list_file(interp, path);
}
