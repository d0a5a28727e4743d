#include "ops/formats/table/table.h"

#include "ops/base/memory.h"
#include "ops/formats/io/blame.h"
#include "ops/formats/table/rows.h"

/* ---- Columns ---- */

static bool mark_text_columns(Table *table) {
    const Item *wanted = table->options->as_text;
    for (int64_t i = 0; wanted && i < wanted->count; i++) {
        if (!name_columns(table)) return false;
        int64_t position = record_position(table->names, strings_at(wanted, i));
        if (position < 0) {
            return fail(table->ctx, "text= names %s, and there is no such column",
                        in_quotes(strings_at(wanted, i)).text);
        }
        table->columns[position].is_text = true;
        table->columns[position].needed = SLOT_PLACE;
    }
    return true;
}

static bool start_columns(Table *table) {
    int64_t width = table->dialect.width;
    table->columns = memory_zeroed(table->ctx, (size_t)width, sizeof *table->columns);
    for (int i = 0; table->columns && i < table->sample.count; i++) {
        Cursor cursor = {.at = table->sample.rows[i].start};
        Cell cell;
        if (cursor.at < table->body) continue;
        for (int64_t j = 0; j < width && next_cell(&table->dialect, &cursor, &cell); j++) {
            SlotKind kind = slot_for(table, read_cell(&table->notation, cell.text));
            if (kind > table->columns[j].needed) table->columns[j].needed = kind;
        }
    }
    return table->columns && mark_text_columns(table);
}

/* A sum over such a column would count everything twice. */
static void mention_total_row(const Table *table, const Item *first_column) {
    if (first_column->kind != ITEM_STRINGS || first_column->count < 3) return;
    Bytes label = strings_at(first_column, first_column->count - 1);
    if (!bytes_are_word(label, "total") && !bytes_are_word(label, "grand total")) return;
    if (table->columns[0].is_text) return;
    warn_about_file(table->ctx, table->name,
                    "the last row is named %s and is read as data; t[:-1] leaves it out, and "
                    "text=%s confirms it",
                    in_quotes(label).text, in_quotes(item_name(first_column)).text);
}

static Item *read_columns(Table *table) {
    if (!name_columns(table) || !read_body(table, false)) return NULL;
    SCOPED_ITEM columns = item_new(table->ctx, ITEM_RECORD);
    for (int64_t i = 0; columns && i < table->dialect.width; i++) {
        Column *column = &table->columns[i];
        Bytes name = item_name(table->names->items[i]);
        if (!record_put(table->ctx, columns, name, finish_column(table, column, name))) return NULL;
        tensor_release(column->room);
        column->room = NULL;
    }
    if (columns) mention_total_row(table, columns->items[0]);
    return item_take(&columns);
}

static Item *read_without_header(Table *table) {
    if (!read_body(table, true)) return NULL;
    Tensor *slots = table->matrix;
    if (!slots) return stack_columns(table, read_columns(table));
    DType dtype = table->columns[0].kind == SLOT_REAL ? DTYPE_FLOAT64 : DTYPE_INT64;
    int64_t shape[] = {table->rows, table->dialect.width};
    return item_of_tensor(table->ctx, tensor_on_buffer(table->ctx, slots->buffer, slots->data,
                                                       dtype, 2, shape, NULL));
}

/* ---- The whole ---- */

static bool check_text(Context *ctx, Bytes text) {
    enum { LOOKED_AT = 4096 };
    const char *nul = memchr(text.start, '\0', (size_t)min_int(text.length, LOOKED_AT));
    if (!nul) return true;
    fail(ctx, "it is in no format that tsr knows: line %lld has a NUL byte, so it is not text",
         (long long)line_of(text, nul));
    return hint(ctx, "if it is UTF-16 text, give encoding=\"utf-16-le\"");
}

static bool choose_notation(Table *table) {
    const TableOptions *options = table->options;
    char usual = options->thousands == '.' ? ',' : '.';
    table->notation = (Notation){options->decimal ? options->decimal : usual, options->thousands,
                                 options->missing};
    table->notation_is_certain =
        options->decimal || options->thousands == '.' || options->thousands == ',';
    return table->notation.decimal != options->thousands ||
           fail(table->ctx, "decimal= and thousands= must differ");
}

static Item *read_once(Table *table, char usual_separator) {
    Bytes text = table->dialect.text;
    table->top = text.start;
    for (int64_t i = 0; i < table->options->skip && table->top < bytes_end(text); i++) {
        table->top = next_line(text, table->top);
    }
    if (!choose_notation(table) || !find_dialect(table, usual_separator) || !find_heading(table))
        return NULL;
    find_notation(table);
    if (!start_columns(table)) return NULL;
    Item *item = table->header ? read_columns(table) : read_without_header(table);
    for (const Doubt *doubt = table->doubts; item && doubt < table->doubts + table->doubt_count;
         doubt++) {
        warn_at(table, doubt->line, " %s", doubt->message);
    }
    return item;
}

static void clear_table(Table *table) {
    for (int64_t i = 0; table->columns && i < table->dialect.width; i++) {
        tensor_release(table->columns[i].room);
    }
    memory_free(table->columns);
    tensor_release(table->matrix);
    item_free(table->names);
}

static Item *read_table(Context *ctx, Input *input, const FileOptions *options,
                        char usual_separator) {
    Bytes text;
    SCOPED_INPUT decoded = input_decode(ctx, input, options->encoding, &text);
    SCOPED_MEMORY Table *table = decoded ? memory_alloc(ctx, 1, sizeof *table) : NULL;
    if (!table || !check_text(ctx, text)) return NULL;
    text.length -= bytes_have_suffix(text, "\x1a"); /* DOS ended files so. */
    for (int64_t width = 0;; width = table->wider) {
        *table = (Table){ctx, input->name, &options->table, .dialect.text = text, .wider = width};
        Item *item = read_once(table, usual_separator);
        clear_table(table);
        if (item || table->wider == width) return item;
    }
}

static Item *read_csv(Context *ctx, Input *input, const FileOptions *options) {
    return read_table(ctx, input, options, ',');
}

static Item *read_tsv(Context *ctx, Input *input, const FileOptions *options) {
    return read_table(ctx, input, options, '\t');
}

#define TEXT_TABLE .takes = TAKES_ENCODING | TAKES_TABLE
const Format csv_format = {"csv", ".csv", .read = read_csv, .write = write_csv, TEXT_TABLE};
const Format tsv_format = {"tsv", ".tsv", .read = read_tsv, .write = write_tsv, TEXT_TABLE};
const Format txt_format = {"txt", ".txt", .read = read_tsv, .write = write_txt, TEXT_TABLE};
