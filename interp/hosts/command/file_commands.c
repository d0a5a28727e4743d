#include "interp/hosts/command/file_commands.h"

#include "interp/files/items.h"
#include "interp/hosts/shared/file_tables.h"
#include "interp/hosts/shared/output.h"
#include "interp/runtime/saving.h"
#include "ops/formats/io/blame.h"
#include "ops/formats/reports/summary.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* ---- Reading ---- */

bool is_data_file(const char *path) {
    char start[64];
    ssize_t count = 0;
    struct stat status;
    /* A pipe can be read only once. */
    bool can_peek = stat(path, &status) == 0 && S_ISREG(status.st_mode);
    int descriptor = can_peek ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor >= 0) {
        count = read(descriptor, start, sizeof start);
        close(descriptor);
    }
    return looks_like_data(path, (Bytes){start, max_int(count, 0)});
}

static bool is_standard_input(const char *path) {
    return strcmp(path, "-") == 0;
}

/* For work that streams. */
static Item *open_operand(Context *ctx, const char *path, const Options *options) {
    FileOptions loading = options->files.loading.options;
    loading.always_map = true;
    return (options->action == ACTION_LIST ? file_summarise : file_load)(
        ctx, is_standard_input(path) ? NULL : path, &loading);
}

/* ---- Writing ---- */

static const Format *output_format(Context *ctx, const char *name) {
    const Format *format = format_named(ctx, name);
    if (format && format->write && !format->needs_file) return format;
    fail(ctx, "--to takes csv, tsv, txt, json, jsonl, parquet, npy or safetensors, not %s",
         in_quotes(bytes_of(name)).text);
    if (format) hint(ctx, "save(\"out%s\", x) writes a file", format->extension);
    return NULL;
}

bool check_output_format(Context *ctx, const char *format) {
    return output_format(ctx, format) != NULL;
}

static const Format *chosen_format(Context *ctx, const Options *options) {
    FileOptions saving = options->files.saving.options;
    saving.format = options->format;
    return format_for_saving(ctx, "standard output", &saving);
}

static bool write_item_as(Interp *interp, const Item *item, const Options *options) {
    Context *ctx = interp_context(interp);
    const Format *format = item ? chosen_format(ctx, options) : NULL;
    if (item && !format) return false;
    return (item &&
            write_to_console(interp, STREAM_OUT, format, item, &options->files.saving.options)) ||
           blame(ctx, "cannot write %s", options->format);
}

bool write_value_as(Interp *interp, Value value, const Options *options) {
    Context *ctx = interp_context(interp);
    const Format *format = chosen_format(ctx, options);
    SCOPED_ITEM item = format ? item_of_value(ctx, value, stacking_for(format)) : NULL;
    return format && write_item_as(interp, item, options);
}

static bool check_readable(Context *ctx, int64_t unreadable) {
    return unreadable == 0 || fail(ctx, "%lld member%s could not be read", (long long)unreadable,
                                   plural_s(unreadable));
}

/* ---- Listing and comparing ---- */

static bool list_file(Interp *interp, const char *path, const Options *options,
                      int64_t *unreadable) {
    Context *ctx = interp_context(interp);
    ListingTotals totals;
    SCOPED_ITEM item = open_operand(ctx, path, options);
    SCOPED_ITEM report = item ? list_item(ctx, item, options->statistics, &totals) : NULL;
    if (!report) return false;
    *unreadable += totals.unreadable;
    return options->format ? write_item_as(interp, report, options)
                           : show_listing(interp, report, &totals);
}

bool list_files(Interp *interp, const Options *options) {
    int count = options->count;
    char *const *paths = options->operands;
    Context *ctx = interp_context(interp);
    if (options->format && count > 1)
        return fail(ctx, "--to lists one file at a time, not %d", count);
    int64_t unreadable = 0;
    int failures = 0;
    for (int i = 0; i < count; i++) {
        if (count > 1 && !show_heading(interp, paths[i], i == 0)) return false;
        if (list_file(interp, paths[i], options, &unreadable)) continue;
        if (count == 1 || !error_is_local(ctx)) return false;
        report_command_error(interp);
        failures++;
    }
    if (failures > 0) return fail(ctx, "%d of the %d files could not be read", failures, count);
    return check_readable(ctx, unreadable);
}

bool diff_files(Interp *interp, const Options *options, bool *agree) {
    const char *a = options->operands[0], *b = options->operands[1];
    Context *ctx = interp_context(interp);
    if (is_standard_input(a) && is_standard_input(b)) {
        return fail(ctx, "standard input can be read only once");
    }
    ComparisonTotals totals;
    SCOPED_ITEM left = open_operand(ctx, a, options);
    SCOPED_ITEM right = left ? open_operand(ctx, b, options) : NULL;
    SCOPED_ITEM report =
        right ? compare_items(ctx, left, right, (Tolerance){options->rtol, options->atol}, &totals)
              : NULL;
    if (!report || (options->sorts && !sort_comparison(ctx, report))) return false;
    *agree = report_rows(report) == 0;
    bool shown = options->format ? write_item_as(interp, report, options)
                                 : show_comparison(interp, report, &totals);
    return shown && check_readable(ctx, totals.unreadable);
}
