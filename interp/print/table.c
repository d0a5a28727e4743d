/* A dict of columns as a table: a line of names, one of dtypes if rows are left out, then one line
 * per row. Numbers align to the right and text to the left. To fit, the table loses its middle
 * rows, then the ends of long cells, and then its last columns. */
#include "interp/print/printer.h"
#include "interp/values/list.h"
#include "interp/values/tagged.h"
#include "ops/base/memory.h"

#include <inttypes.h>

enum { HEADER = -2, DTYPES = -1, WIDEST_SEQUENCE = 40, GUTTER = 2, NARROWEST_CUT_COLUMN = 20 };

typedef struct {
    int64_t width;
    bool is_numeric;
} Column;

typedef struct {
    Printer *printer;
    Dict *dict;
    int64_t rows, shown_rows, shown_columns;
    Column *columns;
    Text cell;
} Table;

static void table_free(Table *table) {
    memory_free(table->columns);
    text_free(&table->cell);
}

/* -1 for what is not a column. */
static int64_t column_length(Value column) {
    if (is_tagged(column)) column = codes_value(column.tagged);
    if (column.kind == VALUE_LIST) return column.list->count;
    if (column.kind == VALUE_BATCH && column.tensor->ndim == 1) return batch_count(column.tensor);
    return column.kind == VALUE_TENSOR && column.tensor->ndim == 1 ? column.tensor->size : -1;
}

static bool is_simple_cell(Value cell) {
    return is_number(cell) || is_none(cell) || cell.kind == VALUE_STRING ||
           cell.kind == VALUE_DTYPE;
}

/* A shape is a cell too. */
static bool is_cell(Value cell) {
    if (cell.kind != VALUE_LIST) return is_simple_cell(cell);
    for (int64_t i = 0; i < cell.list->count; i++)
        if (i == MAX_AXES || !is_simple_cell(cell.list->items[i])) return false;
    return true;
}

bool is_table(Value value) {
    if (value.kind != VALUE_DICT || value.dict->count < 2) return false;
    int64_t rows = column_length(value.dict->entries[0].value);
    for (int64_t i = 0; i < value.dict->count; i++) {
        Value column = value.dict->entries[i].value;
        if (column_length(column) != rows) return false;
        for (int64_t row = 0; column.kind == VALUE_LIST && row < rows; row++)
            if (!is_cell(column.list->items[row])) return false;
    }
    return rows >= 0;
}

static bool add_cell(Table *table, Value cell, bool *is_numeric) {
    *is_numeric = is_number(cell);
    if (*is_numeric) return add_number(table->printer, &table->cell, value_scalar(cell));
    if (cell.kind == VALUE_STRING)
        print_harmless(&table->cell, cell.string->bytes, cell.string->length, "");
    return cell.kind == VALUE_STRING || is_none(cell) ||
           print_repr(table->printer->ctx, &table->cell, cell);
}

static bool add_tagged_cell(Table *table, const Tagged *column, int64_t row) {
    SCOPED_TEXT spelling = {0};
    family_of(column->tag)->spell(&spelling, column, tagged_code(column, row));
    print_harmless(&table->cell, text_string(&spelling), spelling.length, "");
    return text_check(table->printer->ctx, &spelling);
}

/* The first steps of one sequence, as a grouped table has them. */
static bool add_sequence_cell(Table *table, Value batch, int64_t row) {
    Context *ctx = table->printer->ctx;
    SCOPED_VALUE steps = walk_next(ctx, &(Walk){.source = batch, .position = row});
    return !failed(steps) && print_glimpse(ctx, &table->cell, steps, WIDEST_SEQUENCE);
}

static bool add_element_cell(Table *table, Value column, int64_t row, bool *is_numeric) {
    if (column.kind == VALUE_LIST) return add_cell(table, column.list->items[row], is_numeric);
    *is_numeric = column.kind == VALUE_TENSOR;
    if (*is_numeric)
        return add_number(table->printer, &table->cell, tensor_get(column.tensor, row));
    if (column.kind == VALUE_BATCH || tensor_is_batch(column.tagged->codes))
        return add_sequence_cell(table, column, row);
    return add_tagged_cell(table, column.tagged, row);
}

static const char *dtype_of_column(Value column) {
    if (column.kind == VALUE_LIST) return "list";
    return is_tagged(column) ? column.tagged->tag->name : dtype_name(column.tensor->dtype);
}

/* Leaves the text of a shown row's cell, or of one above them, in table->cell. */
static bool read_cell(Table *table, int64_t column, int64_t index, bool *is_numeric) {
    DictEntry entry = table->dict->entries[column];
    int64_t row = shown_position(index, table->shown_rows, table->rows);
    table->cell.length = 0;
    *is_numeric = false;
    if (index == DTYPES && table->shown_rows < table->rows)
        text_add(&table->cell, dtype_of_column(entry.value));
    bool ok = index == HEADER
                  ? add_cell(table, entry.key, is_numeric)
                  : index == DTYPES || add_element_cell(table, entry.value, row, is_numeric);
    return ok && text_check(table->printer->ctx, &table->cell) && printer_check(table->printer);
}

static bool measure_column(Table *table, int64_t position) {
    Column *column = &table->columns[position];
    column->width = table->shown_rows < table->rows ? 3 : 0;
    for (int64_t index = HEADER; index < table->shown_rows; index++) {
        bool is_numeric;
        if (!read_cell(table, position, index, &is_numeric)) return false;
        column->width =
            max_int(column->width, display_width(table->cell.bytes, table->cell.length));
        column->is_numeric |= is_numeric && index != HEADER;
    }
    return true;
}

static int64_t table_width(const Table *table) {
    int64_t width = -GUTTER;
    for (int64_t i = 0; i < table->shown_columns; i++) width += table->columns[i].width + GUTTER;
    return width;
}

static Column *widest_text_column(Table *table) {
    Column *widest = NULL;
    for (Column *column = table->columns; column < table->columns + table->shown_columns; column++)
        if (!column->is_numeric && (!widest || column->width > widest->width)) widest = column;
    return widest;
}

static void fit_columns(Table *table) {
    int64_t room = table->printer->columns;
    for (int64_t i = 0; i < table->shown_columns; i++)
        table->columns[i].width = min_int(table->columns[i].width, room);
    while (table_width(table) > room) {
        Column *widest = widest_text_column(table);
        if (widest && widest->width > NARROWEST_CUT_COLUMN) {
            widest->width--;
        } else if (table->shown_columns > 1) {
            table->shown_columns--;
        } else {
            return;
        }
    }
}

/* Blanks wait in *pending until text follows them, so that no line ends in one. */
static void put_cell(Table *table, const Column *column, const char *style, int64_t *pending) {
    Text *cell = &table->cell;
    if (display_width(cell->bytes, cell->length) > column->width) {
        cell->length = (int64_t)bytes_in_columns(cell->bytes, cell->length, column->width - 3);
        text_add(cell, "...");
    }
    int64_t padding = column->width - display_width(cell->bytes, cell->length);
    if (cell->length == 0) {
        *pending += padding + GUTTER;
        return;
    }
    put_blanks(table->printer, *pending + (column->is_numeric ? padding : 0));
    text_add_styled(table->printer->out, table->printer->colour && style, style, text_string(cell));
    *pending = GUTTER + (column->is_numeric ? 0 : padding);
}

static bool put_row(Table *table, int64_t index) {
    int64_t pending = 0;
    for (int64_t i = 0; i < table->shown_columns; i++) {
        bool is_numeric;
        if (!read_cell(table, i, index, &is_numeric)) return false;
        put_cell(table, &table->columns[i],
                 index == HEADER   ? STYLE_BOLD
                 : index == DTYPES ? STYLE_DIM
                                   : NULL,
                 &pending);
    }
    return true;
}

static void put_gap(Table *table) {
    int64_t pending = 0;
    put_newline(table->printer, 0);
    for (int64_t i = 0; i < table->shown_columns; i++) {
        table->cell.length = 0;
        text_add(&table->cell, "...");
        put_cell(table, &table->columns[i], STYLE_DIM, &pending);
    }
}

static bool put_comment(Table *table, Text *line) {
    int64_t room = table->printer->columns;
    if (display_width(line->bytes, line->length) > room) {
        line->length = (int64_t)bytes_in_columns(line->bytes, line->length, room - 3);
        text_add(line, "...");
    }
    put_newline(table->printer, 0);
    put_styled(table->printer, STYLE_DIM, text_string(line));
    return text_check(table->printer->ctx, line);
}

static bool put_footer(Table *table) {
    SCOPED_TEXT footer = {0};
    int64_t count = table->dict->count, room = table->printer->columns;
    text_printf(&footer, "# %" PRId64 " row%s, %" PRId64 " columns", table->rows,
                table->rows == 1 ? "" : "s", count);
    for (int64_t i = table->shown_columns; i < count && footer.length < 4 * room; i++) {
        bool is_numeric;
        if (!read_cell(table, i, HEADER, &is_numeric)) return false;
        text_add(&footer, i == table->shown_columns ? "; not shown: " : ", ");
        text_add_bytes(&footer, table->cell.bytes, table->cell.length);
    }
    return put_comment(table, &footer);
}

/* A checkpoint's metadata, which a narrow window would otherwise cut off. */
static bool put_note(Table *table) {
    enum { MOST_LINES = 5 };
    Value note = table->dict->note;
    for (int64_t i = 0; note.kind == VALUE_DICT && i < min_int(note.dict->count, MOST_LINES); i++) {
        const String *key = note.dict->entries[i].key.string,
                     *text = note.dict->entries[i].value.string;
        SCOPED_TEXT line = {0};
        text_add(&line, "# ");
        print_harmless(&line, key->bytes, key->length, "");
        text_add(&line, ": ");
        print_harmless(&line, text->bytes, text->length, "");
        if (!put_comment(table, &line)) return false;
    }
    return true;
}

static bool put_rows(Table *table) {
    if (table->printer->column > 0) put_newline(table->printer, 0);
    if (!put_row(table, HEADER)) return false;
    for (int64_t index = table->shown_rows < table->rows ? DTYPES : 0; index < table->shown_rows;
         index++) {
        put_newline(table->printer, 0);
        if (!put_row(table, index)) return false;
        if (index != DTYPES && gap_follows(index, table->shown_rows, table->rows)) put_gap(table);
    }
    bool is_whole = table->rows > 0 && table->shown_rows == table->rows &&
                    table->shown_columns == table->dict->count;
    return text_check(table->printer->ctx, &table->cell) && (is_whole || put_footer(table));
}

bool put_table(Printer *printer, Dict *columns, int64_t rows) {
    if (columns->count == 0) return true;
    __attribute__((cleanup(table_free))) Table table = {.printer = printer, .dict = columns};
    table.rows = column_length(columns->entries[0].value);
    table.shown_rows = table.rows < rows ? table.rows : min_int(rows - 3, MOST_ROWS_WHEN_CUT);
    table.shown_columns = min_int(columns->count, printer->columns / GUTTER);
    table.columns = memory_zeroed(printer->ctx, table.shown_columns, sizeof *table.columns);
    if (!table.columns) return false;
    for (int64_t i = 0; i < table.shown_columns; i++)
        if (!measure_column(&table, i)) return false;
    fit_columns(&table);
    return put_rows(&table) && put_note(&table);
}
