/* tsr --test. Each file is imported, so its names are its own and `__name__` is not "__main__". */
#include "interp/debug/tools/tools.h"
#include "interp/hosts/shared/output.h"
#include "interp/print/style.h"
#include "interp/print/unicode.h"
#include "interp/runtime/state.h"
#include "interp/values/function.h"

#include <dirent.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    Interp *interp;
    const char *path;
    int64_t passed, failed;
    bool can_go_on;
} Tally;

/* `name` is NULL for the file's top level. */
static bool count_failure(Tally *tally, const char *name) {
    Interp *interp = tally->interp;
    Context *ctx = &interp->context;
    if (ctx->error.kind == ERROR_INTERRUPTED) return false;
    if (ctx->error.kind == ERROR_EXIT) fail(ctx, "it called exit(%d)", interp_exit_status(interp));
    SCOPED_TEXT heading = {0};
    text_add_styled(&heading, interp->console.error_colour, STYLE_ERROR, "FAILED");
    text_printf(&heading, " %s%s", name ? name : "", name ? ", in " : "");
    print_harmless(&heading, tally->path, strlen(tally->path), "");
    text_add(&heading, "\n");
    tally->failed++;
    if (!interp_write(interp, STREAM_ERROR, &heading)) return false;
    report_program_error(interp);
    write_note(interp, STREAM_ERROR, "");
    return true;
}

/* A test that only returns a comparison would otherwise pass whatever that is. */
static bool passes(Interp *interp, Value test) {
    const Program *outer = interp->running;
    if (!is_library_function(test)) interp->running = test.function->prototype->program;
    SCOPED_VALUE result = call_value(interp, test, 0, NULL);
    interp->running = outer;
    if (failed(result)) return false;
    if (is_none(result) || (result.kind == VALUE_BOOL && result.integer)) return true;
    fail(&interp->context, "it gives %s, which nothing checks", describe(result).text);
    return hint(&interp->context, "a test says what must hold with assert, and returns nothing");
}

static void run_file(void *job) {
    Tally *tally = job;
    const Module *module = interp_import_module(tally->interp, tally->path);
    if (!module) tally->can_go_on = count_failure(tally, NULL);
    for (int64_t i = 0; module && tally->can_go_on && i < module->exports.dict->count; i++) {
        DictEntry entry = module->exports.dict->entries[i];
        const char *name = entry.key.string->bytes;
        if (entry.value.kind != VALUE_FUNCTION || strncmp(name, "test_", 5) != 0) continue;
        if (passes(tally->interp, entry.value)) {
            tally->passed++;
        } else {
            tally->can_go_on = count_failure(tally, name);
        }
    }
}

static int holds_tests(const struct dirent *entry) {
    static const char *const patterns[] = {"test_*.tsr", "test_*.py", "*_test.tsr", "*_test.py"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        if (fnmatch(patterns[i], entry->d_name, FNM_PERIOD) == 0) return true;
    }
    return false;
}

static bool run_path(Tally *tally, const char *path) {
    tally->path = path;
    return interp_on_own_stack(tally->interp, run_file, tally) && tally->can_go_on;
}

static bool run_file_or_folder(Tally *tally, const char *path) {
    struct dirent **entries;
    int count = scandir(path, &entries, holds_tests, alphasort);
    if (count < 0) return run_path(tally, path);
    bool goes_on = true;
    for (int i = 0; i < count; i++) {
        SCOPED_TEXT file = {0};
        text_printf(&file, "%s%s%s", path, path[strlen(path) - 1] == '/' ? "" : "/",
                    entries[i]->d_name);
        goes_on =
            goes_on && text_check(&tally->interp->context, &file) && run_path(tally, file.bytes);
        free(entries[i]);
    }
    free(entries);
    return goes_on;
}

bool run_test_files(Interp *interp, int count, char *const *paths, bool *all_pass) {
    Tally tally = {.interp = interp, .can_go_on = true};
    for (int i = 0; i < count; i++) {
        if (!run_file_or_folder(&tally, paths[i])) return false;
    }
    if (tally.passed + tally.failed == 0) {
        fail(&interp->context, "found no function whose name starts with test_");
        return hint(&interp->context, "write fn test_sum() { assert sum([1, 2]) == 3 }");
    }
    SCOPED_TEXT summary = {0};
    text_printf(&summary, "%" PRId64 " passed, %" PRId64 " failed\n", tally.passed, tally.failed);
    *all_pass = tally.failed == 0;
    return interp_write(interp, STREAM_OUT, &summary);
}
