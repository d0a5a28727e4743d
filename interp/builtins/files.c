/* Loading, saving, listing and comparing. */
#include "interp/files/items.h"
#include "interp/files/request.h"
#include "interp/runtime/saving.h"
#include "interp/values/builtin.h"
#include "ops/formats/io/blame.h"
#include "ops/formats/reports/comparison.h"
#include "ops/formats/reports/listing.h"
#include "ops/formats/reports/summary.h"

#include <math.h>
#include <stdio.h>

/* ---- Loading and saving ---- */

/* interp/eval/waiting.c sets the variant. */
static Value run_load(const Call *call) {
    static const char names[] = "format sep header skip na encoding decimal thousands text numbers "
                                "dates columns nrows comments keep_empty strip single_quotes guard";
    Context *ctx = call->ctx;
    const String *path = call->args[0].string;
    SCOPED_REQUEST request = {0};
    if (!check_path(ctx, path) ||
        !request_set_each(ctx, &request, FOR_LOADING, names, call->args + 1))
        return FAILED;
    Item *item = file_load(ctx, path->bytes, &request.options);
    return call->variant ? value_of_item_to_hold(ctx, item) : value_of_item(ctx, item);
}

static Value run_save(const Call *call) {
    static const char names[] = "format sep header compress na guard metadata max_shard_size";
    Context *ctx = call->ctx;
    Value path = call->args[0];
    if (path.kind != VALUE_STRING) {
        fail(ctx, "save takes the path first, not %s", describe(path).text);
        hint(ctx, "write save(\"data.npy\", x)");
        return FAILED;
    }
    SCOPED_REQUEST request = {0};
    bool saved = check_path(ctx, path.string) &&
                 request_set_each(ctx, &request, FOR_SAVING, names, call->args + 2) &&
                 save_value(call->interp, path.string->bytes, call->args[1], &request.options);
    return saved ? NONE : FAILED;
}

static Value run_savez(const Call *call) {
    Context *ctx = call->ctx;
    const String *given = call->args[0].string;
    const List *unnamed = call->args[1].list;
    SCOPED_VALUE arrays = dict_new(ctx);
    if (!check_path(ctx, given) || !dict_set_all(ctx, arrays, call->args[2].dict)) return FAILED;
    for (int64_t i = 0; i < unnamed->count; i++) {
        char name[32];
        snprintf(name, sizeof name, "arr_%lld", (long long)i);
        if (dict_find_name(arrays.dict, name) >= 0)
            return fail_value(ctx, "two arrays would be named %s", name);
        if (!dict_set_name(ctx, arrays, name, value_retain(unnamed->items[i]))) return FAILED;
    }
    SCOPED_TEXT path = {0};
    text_printf(&path, "%s%s", given->bytes,
                format_of_path(given->bytes) == &npz_format ? "" : npz_format.extension);
    FileOptions options = {.compress = call->variant};
    return text_check(ctx, &path) && save_value(call->interp, path.bytes, arrays, &options)
               ? NONE
               : FAILED;
}

/* ---- Tables ---- */

/* Makes a tensor of each named column. A blank cell becomes 0 in int64 and NaN in float64. */
static bool pack_columns(Context *ctx, Item *report, DType dtype, const char *const *names) {
    Scalar blank = dtype == DTYPE_INT64 ? scalar_int(0) : scalar_float(NAN);
    for (; *names; names++) {
        const Item *cells = record_find(report, bytes_of(*names));
        Tensor *column = tensor_vector(ctx, dtype, cells->count);
        for (int64_t i = 0; column && i < cells->count; i++) {
            const Item *cell = cells->items[i];
            tensor_set(column, i, cell->kind == ITEM_NUMBER ? cell->number : blank);
        }
        if (!record_put(ctx, report, bytes_of(*names), item_of_tensor(ctx, column))) return false;
    }
    return true;
}

static Value value_of_report(Context *ctx, Item *report, const char *const *counts,
                             const char *const *measures) {
    SCOPED_ITEM owned = report;
    bool packed = owned && pack_columns(ctx, owned, DTYPE_INT64, counts) &&
                  pack_columns(ctx, owned, DTYPE_FLOAT64, measures);
    return packed ? value_of_item(ctx, item_take(&owned)) : FAILED;
}

typedef Item *(*Loader)(Context *ctx, const char *path, const FileOptions *options);

static Item *item_to_inspect(Context *ctx, Value value, Loader load) {
    if (value.kind != VALUE_STRING) return item_of_value(ctx, value, STACK_NUMBERS);
    if (!check_path(ctx, value.string)) return NULL;
    return load(ctx, value.string->bytes, &(FileOptions){.always_map = true});
}

static Value run_info(const Call *call) {
    static const char *const counts[] = {"size", "nan", "inf", NULL};
    static const char *const measures[] = {"min", "max", "mean", "std", NULL};
    Context *ctx = call->ctx;
    SCOPED_ITEM item = item_to_inspect(ctx, call->args[0], file_summarise);
    Item *report = item ? list_item(ctx, item, true, &(ListingTotals){0}) : NULL;
    if (report) report->metadata = item_take(&item->metadata);
    return value_of_report(ctx, report, counts, measures);
}

static Value run_compare(const Call *call) {
    static const char *const counts[] = {"differing", "size", NULL};
    static const char *const measures[] = {"gap", "rel_l2", "cosine", NULL};
    Context *ctx = call->ctx;
    Tolerance tolerance = {call->args[2].real, call->args[3].real};
    if (!(tolerance.relative >= 0 && tolerance.absolute >= 0)) {
        return fail_value(ctx, "rtol and atol must be 0 or more");
    }
    SCOPED_ITEM a = item_to_inspect(ctx, call->args[0], file_load);
    SCOPED_ITEM b = a ? item_to_inspect(ctx, call->args[1], file_load) : NULL;
    if (!b) return FAILED;
    Item *report = compare_items(ctx, a, b, tolerance, &(ComparisonTotals){0});
    if (report && call->args[4].integer && !sort_comparison(ctx, report))
        item_free(item_take(&report));
    return value_of_report(ctx, report, counts, measures);
}

static Value run_metadata(const Call *call) {
    Context *ctx = call->ctx;
    Value x = call->args[0];
    if (x.kind == VALUE_DICT)
        return x.dict->note.kind == VALUE_DICT ? value_retain(x.dict->note) : dict_new(ctx);
    if (x.kind != VALUE_STRING)
        return fail_value(ctx, "metadata takes a dict that was loaded, or a path, not %s",
                          describe(x).text);
    SCOPED_ITEM item = item_to_inspect(ctx, x, file_load);
    if (!item) return FAILED;
    return item->metadata ? value_of_item(ctx, item_take(&item->metadata)) : dict_new(ctx);
}

const Builtin files_builtins[] = {
    {"load(path: str, format: str=None, *, sep: str=None, header=None, skip: int=0, na=None, "
     "encoding: str=None, decimal: str=None, thousands: str=None, text=None, numbers=None, "
     "dates=None, columns=None, nrows: int=None, comments: str=None, keep_empty: bool=None, strip: "
     "bool=None, single_quotes: bool=None, guard: bool=None)",
     run_load,
     "Reads a file of tensors, a checkpoint or its folder, a table, JSON, Parquet, a sound or a "
     "picture, "
     "also if it is compressed. A table of text gives a "
     "matrix if it has only numbers, and else a dict of columns. Its separator, header and decimal "
     "mark are found from the file, unless sep, header or decimal gives them. skip drops lines at "
     "the top, and na adds spellings of a missing cell. text, numbers and dates name columns to "
     "read "
     "as such, and columns and nrows read only a part. Each other option settles a guess, and the "
     "warning about that guess names it.",
     "save(\"x.npy\", [1, 2]); load(\"x.npy\")", .gives = "[1, 2]"},
    {"save(path, value, format: str=None, *, sep: str=None, header=None, compress: bool=False, "
     "na=None, guard: bool=None, metadata: dict=None, max_shard_size=None)",
     run_save,
     "Writes the value in the format that the path's extension names. The old file stays whole "
     "until the new one is. sep and header are for tables of text, where na is what to write for a "
     "missing cell, and guard=False leaves out the apostrophe before text such as =1+1. compress "
     "is for .npz. For .safetensors, metadata is a dict to store in the header, and "
     "max_shard_size, such as \"5GB\", splits the file into shards with an index.",
     "save(\"model.npz\", {\"w\": [1.5, 2]}); load(\"model.npz\").w", "[1.5, 2.0]",
     .has_effect = true},
    {"savez(file: str, *arrays, **named)", run_savez,
     "Saves tensors in one .npz file, adding that extension if it is missing. Those without a name "
     "are arr_0, arr_1 and so on.",
     "savez(\"model\", w=[1, 2]); load(\"model.npz\").w", "[1, 2]", .has_effect = true},
    {"savez_compressed(file: str, *arrays, **named)", run_savez, "savez, with compression.",
     "savez_compressed(\"model.npz\", [1, 2]); load(\"model.npz\").arr_0", "[1, 2]",
     .variant = true, .has_effect = true},
    {"info(x)", run_info,
     "A table of the tensors in a value, or in the file at a path. Its columns are name, dtype, "
     "shape, size, the counts nan and inf, the min, max, mean and std of the finite elements, and "
     "a "
     "note. A checkpoint's metadata follows as rows of its own.",
     "info({\"w\": [1, nan, 3], \"b\": [4]}).mean", .gives = "[2.0, 4.0]"},
    {"compare(a, b, rtol: float=1e-5, atol: float=1e-8, *, sort: bool=False)", run_compare,
     "A table of where two tensors, dicts or files differ, with no rows if they agree. Its columns "
     "are name, problem, how many elements are differing, size, and the index, a, b and gap of the "
     "worst. rel_l2 is norm(a - b) / norm(b), cosine is that of their angle, and sort puts the "
     "largest rel_l2 first. Elements agree as in isclose, and NaN equals NaN.",
     "compare({\"w\": [1, 2, 3]}, {\"w\": [1, 2.5, 4]}).differing", .gives = "[2]"},
    {"metadata(x)", run_metadata,
     "What a file says about itself, as a dict, from its path or from the dict that it loaded as. "
     "That is a checkpoint's metadata, or the attributes of a group in HDF5 or netCDF.",
     "save(\"m.safetensors\", {\"w\": [1]}, metadata={\"by\": \"me\"}); "
     "metadata(\"m.safetensors\").by",
     .gives = "\"me\""},
    {0},
};
