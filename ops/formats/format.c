#include "ops/formats/format.h"

#include "ops/formats/compressed/compressed.h"
#include "ops/formats/foreign.h"
#include "ops/formats/io/blame.h"

#include <strings.h>

/* An extension or a mark stands before any other that it is a special case of. */
static const Format *const formats[] = {
    &npy_format,        &torch_format, &npz_format,    &safetensors_format, &csv_format,
    &tsv_format,        &txt_format,   &shards_format, &json_format,        &json_lines_format,
    &parquet_format,    &gguf_format,  &wav_format,    &flac_format,        &png_format,
    &png_colors_format, &jpeg_format,  &hdf5_format,   &netcdf_format,      &mat_format};

static bool hint_formats(Context *ctx) {
    SCOPED_TEXT names = {0};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i]->write) text_printf(&names, "%s%s", i ? ", " : "", formats[i]->name);
    }
    return hint(ctx, "the formats are %s; format=\"csv\" names one", text_string(&names));
}

const Format *format_named(Context *ctx, const char *name) {
    const char *word = name + (name[0] == '.');
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (strcasecmp(word, formats[i]->name) == 0) return formats[i];
        if (strcasecmp(word, formats[i]->extension + 1) == 0) return formats[i];
        for (const char *const *other = formats[i]->other_extensions; *other; other++) {
            if (strcasecmp(word, *other + 1) == 0) return formats[i];
        }
    }
    fail(ctx, "%s is not a file format", in_quotes(bytes_of(name)).text);
    hint_formats(ctx);
    return NULL;
}

static const Format *format_of_extension(Bytes path) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const Format *format = formats[i];
        if (bytes_have_suffix(path, format->extension)) return format;
        for (const char *const *other = format->other_extensions; *other; other++) {
            if (bytes_have_suffix(path, *other)) return format;
        }
    }
    return NULL;
}

const Format *format_of_path(const char *path) {
    return format_of_extension(path_without_packing(path));
}

static const Format *format_of_content(Bytes start) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i]->recognises && formats[i]->recognises(start)) return formats[i];
    }
    return NULL;
}

bool looks_like_data(const char *path, Bytes start) {
    static const char *const any_text[] = {".dat", ".data", ".tab"};
    for (size_t i = 0; i < COUNT_OF(any_text); i++) {
        if (bytes_have_suffix(bytes_of(path), any_text[i])) return true;
    }
    return is_checkpoint_path(path) || format_of_path(path) || foreign_by_path(bytes_of(path)) ||
           packing_of_path(path) || format_of_content(start) || foreign_by_content(start) ||
           packing_of_content(start);
}

/* For text whose name does not say. */
static const Format *format_of_text(Bytes text) {
    Bytes mark = BYTES("\xef\xbb\xbf");
    int64_t i = bytes_begin(text, mark) ? mark.length : 0;
    while (i < text.length && strchr(" \t\r\n", text.start[i])) i++;
    bool opens_bracket = i < text.length && (text.start[i] == '[' || text.start[i] == '{');
    return opens_bracket ? &json_format : &csv_format;
}

static const Format *format_of_input(Context *ctx, const Input *input, const char *name) {
    const Format *marked = format_of_content(input->bytes);
    const Foreign *foreign = marked ? NULL : foreign_by_content(input->bytes);
    if (foreign) return refuse_foreign(ctx, foreign);
    if (name) return format_named(ctx, name);
    if (marked) return marked;
    const Format *named = format_of_path(input->name);
    if (named) return named;
    foreign = foreign_by_path(path_without_packing(input->name));
    return foreign ? refuse_foreign(ctx, foreign) : format_of_text(input->bytes);
}

static bool check_options(Context *ctx, const Format *format, const FileOptions *options) {
    TableOptions table = options->table;
    if (format->takes & TAKES_TEXT) table.as_text = NULL;
    const char *of_table = table_option_given(&table);
    const struct {
        bool is_given;
        unsigned needs;
        const char *name;
    } given[] = {{options->encoding, TAKES_ENCODING, "encoding"},
                 {options->compress, TAKES_COMPRESS, "compress"},
                 {options->metadata, TAKES_CHECKPOINT, "metadata"},
                 {options->max_shard_size, TAKES_CHECKPOINT, "max_shard_size"},
                 {options->columns, TAKES_SELECTION, "columns"},
                 {options->limits_rows, TAKES_SELECTION, "nrows"},
                 {of_table, TAKES_TABLE, of_table}};
    for (size_t i = 0; i < COUNT_OF(given); i++) {
        if (options->is_for_several && given[i].needs & (TAKES_ENCODING | TAKES_TABLE)) continue;
        if (given[i].is_given && !(format->takes & given[i].needs)) {
            return fail(ctx, "%s= has no meaning for the %s format", given[i].name, format->name);
        }
    }
    return true;
}

static Item *input_read(Context *ctx, Input *input, const FileOptions *options, RowStream **rows) {
    if (input->bytes.length == 0) return fail_null(ctx, "it is empty");
    const Format *likely = format_of_content(input->bytes);
    if (!likely) likely = format_of_path(input->name);
    bool needs_whole = !likely || !likely->reads_in_windows || options->format;
    if (needs_whole && !input_make_whole(ctx, input)) return NULL;
    const Format *format = format_of_input(ctx, input, options->format);
    if (!format || !check_options(ctx, format, options)) return NULL;
    if (!rows || !format->open_rows) return format->read(ctx, input, options);
    SCOPED_ITEM none = item_new(ctx, ITEM_NONE);
    return none && (*rows = format->open_rows(ctx, input, options)) ? item_take(&none) : NULL;
}

static void hint_about_path(Context *ctx, const char *path) {
    if (path[0] == '~') hint(ctx, "only a shell expands ~, so write the whole path");
    if (strstr(path, "://")) hint(ctx, "download it first; tsr reads only local files");
}

Item *file_open_rows(Context *ctx, const char *path, const FileOptions *options, RowStream **rows) {
    if (path && is_checkpoint_path(path)) return checkpoint_load(ctx, path, options);
    /* Nothing that is loaded from text points into it, so mapping it only saves a copy. */
    const Format *named = path ? format_of_path(path) : NULL;
    bool is_copied = named && (named->takes & TAKES_ENCODING || named->copies_all);
    SCOPED_INPUT stored = input_open(ctx, path, options->always_map || is_copied);
    if (!stored && path) hint_about_path(ctx, path);
    SCOPED_INPUT input = stored ? input_unpacked(ctx, stored) : NULL;
    Item *item = input ? input_read(ctx, input, options, rows) : NULL;
    if (!item) blame(ctx, "cannot load %s", path ? path : "standard input");
    return item;
}

Item *file_load(Context *ctx, const char *path, const FileOptions *options) {
    return file_open_rows(ctx, path, options, NULL);
}

static const Format *writable_format(Context *ctx, const char *path, const FileOptions *options) {
    const Format *format =
        options->format ? format_named(ctx, options->format) : format_of_path(path);
    if (!format && !options->format) {
        fail(ctx, "its extension names no format");
        hint_formats(ctx);
    }
    if (format && !format->write) return fail_null(ctx, "tsr only reads %s", format->extension);
    return format && check_options(ctx, format, options) ? format : NULL;
}

const Format *format_for_saving(Context *ctx, const char *path, const FileOptions *options) {
    const Format *format = writable_format(ctx, path, options);
    if (!format) blame(ctx, "cannot save %s", path);
    return format;
}

static bool start_saving(Context *ctx, Output *output, const char *path) {
    if (output_create(ctx, output, path)) return true;
    hint_about_path(ctx, path);
    return blame(ctx, "cannot save %s", path);
}

static bool finish_saving(Context *ctx, Output *output, const char *path, bool is_whole) {
    return output_finish(ctx, output, is_whole) || blame(ctx, "cannot save %s", path);
}

typedef struct {
    const Format *format;
    const Item *item;
    const FileOptions *options;
} Saving;

static bool write_item(Context *ctx, Output *output, const void *job) {
    const Saving *saving = job;
    if (saving->format->needs_file && !output->is_draft)
        return fail(ctx, "%s needs an ordinary file", saving->format->extension);
    return saving->format->write(ctx, output, saving->item, saving->options);
}

bool file_save(Context *ctx, const char *path, const Format *format, const Item *item,
               const FileOptions *options) {
    Packing packing = packing_of_path(path);
    bool is_saved = false;
    if (options->max_shard_size && !packing &&
        !save_in_shards(ctx, path, item, options, &is_saved)) {
        hint_about_path(ctx, path);
        return blame(ctx, "cannot save %s", path);
    }
    if (is_saved) return true;
    Output output;
    if (!start_saving(ctx, &output, path)) return false;
    FileOptions unsplit = *options;
    if (!packing) unsplit.max_shard_size = 0;
    Saving saving = {format, item, &unsplit};
    bool is_whole =
        packing ? write_packed(ctx, &output, packing, format->needs_file, write_item, &saving)
                : write_item(ctx, &output, &saving);
    return finish_saving(ctx, &output, path, is_whole);
}

bool file_save_bytes(Context *ctx, const char *path, Bytes bytes) {
    Output output;
    return start_saving(ctx, &output, path) &&
           finish_saving(ctx, &output, path, output_write(ctx, &output, bytes));
}
