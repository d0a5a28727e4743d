#include "interp/hosts/command/file_commands.h"

#include "interp/files/items.h"
#include "interp/files/saving.h"
#include "interp/hosts/command/file_tables.h"
#include "interp/hosts/command/repl/streams.h"
#include "lang/parse.h"
#include "ops/formats/io/blame.h"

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

static Item *load_operand(Context *ctx, const char *path, bool only_streams) {
    return file_load(ctx, is_standard_input(path) ? NULL : path,
                     &(FileOptions){.always_map = only_streams});
}

/* The length of the NAME in NAME=PATH. It is 0 for a path, which may itself hold a "=". */
static size_t name_length(const char *argument) {
    const char *equals = strchr(argument, '=');
    size_t length = equals ? (size_t)(equals - argument) : 0;
    return length > 0 && syntax_is_name(argument, length) && access(argument, F_OK) != 0 ? length
                                                                                         : 0;
}

static bool bind_file(Interp *interp, Item *taken, Bytes name, const char *path) {
    Context *ctx = interp_context(interp);
    if (record_find(taken, name)) {
        fail(ctx, "two files would be named %.*s", (int)name.length, name.start);
        return hint(ctx, "files without a name are x, y and z, in that order");
    }
    if (!record_put(ctx, taken, name, item_new(ctx, ITEM_NONE))) return false;
    Value value = value_of_item(ctx, load_operand(ctx, path, false));
    return !failed(value) && interp_set(interp, item_name(record_find(taken, name)).start, value);
}

bool bind_files(Interp *interp, int count, char *const *arguments) {
    Context *ctx = interp_context(interp);
    SCOPED_ITEM taken = item_new(ctx, ITEM_RECORD);
    const char *spare_names = "xyz";
    bool has_read_input = false;
    for (int i = 0; taken && i < count; i++) {
        size_t length = name_length(arguments[i]);
        const char *path = arguments[i] + (length > 0 ? length + 1 : 0);
        if (length == 0 && !*spare_names) {
            fail(ctx, "only three files can go without a name");
            return hint(ctx, "name the others, as in w=%s", path);
        }
        if (is_standard_input(path) && has_read_input) {
            return fail(ctx, "standard input can be read only once");
        }
        has_read_input |= is_standard_input(path);
        Bytes name =
            length > 0 ? (Bytes){arguments[i], (int64_t)length} : (Bytes){spare_names++, 1};
        if (!bind_file(interp, taken, name, path)) return false;
    }
    return taken != NULL;
}

/* ---- Writing ---- */

static const Format *output_format(Context *ctx, const char *name) {
    const Format *format = format_named(ctx, name);
    if (format && format->write && !format->needs_file) return format;
    fail(ctx, "--to takes csv, tsv, txt, json, npy or safetensors, not %s",
         in_quotes(bytes_of(name)).text);
    if (format) hint(ctx, "save(\"out%s\", x) writes a file", format->extension);
    return NULL;
}

bool check_output_format(Context *ctx, const char *format) {
    return output_format(ctx, format) != NULL;
}

static bool write_item_as(Interp *interp, const Item *item, const Format *format) {
    return (item && write_to_console(interp, STREAM_OUT, format, item, &(FileOptions){0})) ||
           blame(interp_context(interp), "cannot write %s", format->name);
}

bool write_value_as(Interp *interp, Value value, const char *format_name) {
    Context *ctx = interp_context(interp);
    const Format *format = output_format(ctx, format_name);
    if (!format) return false;
    SCOPED_ITEM item = item_of_value(ctx, value, stacking_for(format));
    return write_item_as(interp, item, format);
}

static bool write_report_as(Interp *interp, const Item *report, const char *format_name) {
    const Format *format = output_format(interp_context(interp), format_name);
    return format && write_item_as(interp, report, format);
}

static bool check_readable(Context *ctx, int64_t unreadable) {
    return unreadable == 0 || fail(ctx, "%lld member%s could not be read", (long long)unreadable,
                                   plural_s(unreadable));
}

/* ---- Listing and comparing ---- */

static bool list_file(Interp *interp, const char *path, bool with_statistics, const char *format,
                      int64_t *unreadable) {
    Context *ctx = interp_context(interp);
    ListingTotals totals;
    SCOPED_ITEM item = load_operand(ctx, path, true);
    SCOPED_ITEM report = item ? list_item(ctx, item, with_statistics, &totals) : NULL;
    if (!report) return false;
    *unreadable += totals.unreadable;
    return format ? write_report_as(interp, report, format) : show_listing(interp, report, &totals);
}

bool list_files(Interp *interp, int count, char *const *paths, bool with_statistics,
                const char *format) {
    Context *ctx = interp_context(interp);
    if (format && count > 1) return fail(ctx, "--to lists one file at a time, not %d", count);
    int64_t unreadable = 0;
    int failures = 0;
    for (int i = 0; i < count; i++) {
        if (count > 1 && !show_heading(interp, paths[i], i == 0)) return false;
        if (list_file(interp, paths[i], with_statistics, format, &unreadable)) continue;
        if (count == 1 || !error_is_local(ctx)) return false;
        report_command_error();
        failures++;
    }
    if (failures > 0) return fail(ctx, "%d of the %d files could not be read", failures, count);
    return check_readable(ctx, unreadable);
}

bool diff_files(Interp *interp, const char *a, const char *b, double rtol, double atol,
                const char *format, bool *agree) {
    Context *ctx = interp_context(interp);
    if (is_standard_input(a) && is_standard_input(b)) {
        return fail(ctx, "standard input can be read only once");
    }
    ComparisonTotals totals;
    SCOPED_ITEM left = load_operand(ctx, a, true);
    SCOPED_ITEM right = left ? load_operand(ctx, b, true) : NULL;
    SCOPED_ITEM report =
        right ? compare_items(ctx, left, right, (Tolerance){rtol, atol}, &totals) : NULL;
    if (!report) return false;
    *agree = report_rows(report) == 0;
    bool shown =
        format ? write_report_as(interp, report, format) : show_comparison(interp, report, &totals);
    return shown && check_readable(ctx, totals.unreadable);
}
