#include "ops/formats/table/table.h"

#include "ops/base/memory.h"
#include "ops/formats/io/blame.h"
#include "ops/formats/table/window.h"

/* ---- Some rows, or all ---- */

/* A sum over such a column would count everything twice. */
static void mention_total_row(Table *table, const Item *columns) {
    const Item *first = columns->count > 0 ? columns->items[0] : NULL;
    if (!first || first->kind != ITEM_STRINGS || first->count < 3) return;
    Bytes label = strings_at(first, first->count - 1);
    if (!bytes_are_word(label, "total") && !bytes_are_word(label, "grand total")) return;
    if (table->columns[table->chosen[0]].wish == WISH_TEXT ||
        table->end < bytes_end(table->dialect.text))
        return;
    warn_about_file(table->ctx, table->input->name,
                    "the last row is named %s and is read as data; t[:-1] leaves it out, and "
                    "text=%s confirms it",
                    in_quotes(label).text, in_quotes(item_name(first)).text);
}

static Item *read_columns(Table *table, int64_t most) {
    if (!name_columns(table) || !read_body(table, false, most)) return NULL;
    SCOPED_ITEM columns = item_new(table->ctx, ITEM_RECORD);
    for (int64_t i = 0; columns && i < table->chosen_count; i++) {
        int64_t position = table->chosen[i];
        if (!record_put(table->ctx, columns, item_name(table->names->items[position]),
                        finish_column(table, &table->columns[position]))) {
            return NULL;
        }
    }
    if (columns) mention_total_row(table, columns);
    return item_take(&columns);
}

static bool any_is_rounded(const Table *table) {
    for (int64_t i = 0; i < table->dialect.width; i++) {
        if (table->columns[i].notes[NOTE_ROUNDED]) return true;
    }
    return false;
}

static Item *read_without_header(Table *table, int64_t most) {
    if (!table->request->columns && !read_body(table, true, most)) return NULL;
    if (table->matrix && !any_is_rounded(table)) return finish_matrix(table);
    for (int64_t i = 0; i < table->dialect.width; i++) table->columns[i].notes[NOTE_ROUNDED] = NULL;
    return stack_columns(table, read_columns(table, most));
}

static Item *read_next(Table *table, int64_t most) {
    SCOPED_ITEM item = table->header ? read_columns(table, most) : read_without_header(table, most);
    if (!item) return NULL;
    mention_doubts(table);
    if (table->options->spellings && !keep_spellings(table, item)) return NULL;
    release_slots(table);
    table->start = table->end;
    return item_take(&item);
}

/* ---- Opening and closing ---- */

typedef struct {
    RowStream stream;
    Input *decoded;
    int64_t rows_left;
    bool has_started;
    Window window;
    Table table;
} Reader;

static bool check_text(Context *ctx, Bytes text) {
    enum { LOOKED_AT = 4096 };
    const char *nul = memchr(text.start, '\0', (size_t)min_int(text.length, LOOKED_AT));
    if (!nul) return true;
    fail(ctx, "it is in no format that tsr knows: line %lld has a NUL byte, so it is not text",
         (long long)line_of(text, nul));
    return hint(ctx, "if it is UTF-16 text, give encoding=\"utf-16-le\"");
}

/* DOS ended files with a control code, and a table copied from Markdown has a fence around it. */
static Bytes without_wrapping(Bytes text) {
    text.length -= bytes_have_suffix(text, "\x1a");
    if (!bytes_begin(text, BYTES("```"))) return text;
    Bytes inside = text;
    while (is_line_end(bytes_end(inside)[-1])) inside.length--;
    if (bytes_have_suffix(inside, "\n```")) text.length = inside.length - 3;
    return text;
}

bool find_layout(Table *table) {
    Bytes text = table->dialect.text;
    bool is_fenced = bytes_begin(text, BYTES("```")) && table->options->skip == 0;
    table->top = is_fenced ? next_line(text, text.start) : text.start;
    for (int64_t i = 0; i < table->options->skip && table->top < bytes_end(text); i++) {
        table->top = next_line(text, table->top);
    }
    return choose_notation(table) && find_dialect(table) && find_heading(table);
}

static bool start_table(Table *table) {
    if (!find_layout(table)) return false;
    find_notation(table);
    table->start = table->body;
    return plan_columns(table);
}

static void clear_table(Table *table) {
    release_slots(table);
    memory_free(table->columns);
    memory_free(table->chosen);
    memory_free(table->landmarks);
    item_free(table->names);
}

/* A column that was empty throughout the sample has turned out to have a cell. */
static bool widen_table(Table *table) {
    clear_table(table);
    *table =
        (Table){table->ctx,           table->input,           table->request,
                table->options,       table->usual_separator, .dialect.text = table->dialect.text,
                .wider = table->wider};
    return start_table(table);
}

static Item *next_rows(Context *ctx, RowStream *stream, int64_t count) {
    Reader *reader = (Reader *)stream;
    Table *table = &reader->table;
    bool is_first = !reader->has_started;
    if (!is_first && (stream->done == stream->total || reader->rows_left == 0))
        return item_new(ctx, ITEM_NONE);
    reader->has_started = true;
    count = min_int(count, reader->rows_left);
    if (table->input->unseen > 0 && !move_window(table, &reader->window, count)) return NULL;
    SCOPED_ITEM item = read_next(table, count);
    while (!item && is_first && table->wider > table->dialect.width) {
        if (!widen_table(table)) return NULL;
        item = read_next(table, count);
    }
    reader->rows_left -= table->rows;
    stream->done = reader->window.offset + (table->start - table->dialect.text.start);
    return item && table->rows == 0 && !is_first ? item_new(ctx, ITEM_NONE) : item_take(&item);
}

static void close_rows(RowStream *stream) {
    Reader *reader = (Reader *)stream;
    clear_table(&reader->table);
    input_release(reader->window.copy);
    input_release(reader->decoded);
    memory_free(reader);
}

static RowStream *open_table(Context *ctx, Input *input, const FileOptions *options,
                             char usual_separator) {
    Bytes text;
    SCOPED_INPUT decoded = input_decode(ctx, input, options->encoding, &text);
    if (!decoded || !check_text(ctx, text)) return NULL;
    text = without_wrapping(text);
    Reader *reader = memory_alloc(ctx, 1, sizeof *reader);
    if (!reader) return NULL;
    int64_t offset = text.start - decoded->bytes.start;
    *reader = (Reader){
        {next_rows, close_rows, .total = offset + text.length + decoded->unseen},
        input_retain(decoded),
        options->limits_rows ? options->most_rows : INT64_MAX,
        .window.offset = offset,
        .table = {ctx, decoded, options, &options->table, usual_separator, .dialect.text = text}};
    if (start_table(&reader->table)) return &reader->stream;
    close_rows(&reader->stream);
    return NULL;
}

/* ---- The formats ---- */

static RowStream *open_csv(Context *ctx, Input *input, const FileOptions *options) {
    return open_table(ctx, input, options, ',');
}

static RowStream *open_tsv(Context *ctx, Input *input, const FileOptions *options) {
    return open_table(ctx, input, options, '\t');
}

static Item *read_all(Context *ctx, Input *input, const FileOptions *options,
                      char usual_separator) {
    if (!options->limits_rows && !input_make_whole(ctx, input)) return NULL;
    RowStream *stream = open_table(ctx, input, options, usual_separator);
    if (!stream) return NULL;
    Item *item = next_rows(ctx, stream, INT64_MAX);
    close_rows(stream);
    return item;
}

static Item *read_csv(Context *ctx, Input *input, const FileOptions *options) {
    return read_all(ctx, input, options, ',');
}

static Item *read_tsv(Context *ctx, Input *input, const FileOptions *options) {
    return read_all(ctx, input, options, '\t');
}

#define TEXT_TABLE .takes = TAKES_ENCODING | TAKES_TABLE | TAKES_SELECTION, .reads_in_windows = true
const Format csv_format = {
    "csv", ".csv", .read = read_csv, .write = write_csv, .open_rows = open_csv, TEXT_TABLE};
const Format tsv_format = {
    "tsv", ".tsv", .read = read_tsv, .write = write_tsv, .open_rows = open_tsv, TEXT_TABLE};
const Format txt_format = {
    "txt", ".txt", .read = read_tsv, .write = write_txt, .open_rows = open_tsv, TEXT_TABLE};
