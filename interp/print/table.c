/* A dict of columns as a table: a line of names, one of dtypes if rows are left out, then one line
 * per row. Numbers align to the right and text to the left. To fit, the table loses its middle
 * rows, then the ends of long cells, and then its last columns. */
#include "interp/print/table_cells.h"
#include "ops/base/memory.h"

#include <inttypes.h>

enum { GUTTER = 2, NARROWEST_CUT_COLUMN = 20 };

typedef struct Column {
    int64_t width;
    bool is_numeric;
} Column;

static bool measure_column(Table *table, int64_t position) {
    Column *column = &table->columns[position];
    column->width = table->shown_rows < table->rows ? 3 : 0;
    for (int64_t index = HEADER; index < table->shown_rows; index++) {
        bool is_numeric;
        if (!table_read_cell(table, position, index, &is_numeric)) return false;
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
        if (!table_read_cell(table, i, index, &is_numeric)) return false;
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
        if (!table_read_cell(table, i, HEADER, &is_numeric)) return false;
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
    SCOPED_TABLE table = table_of(printer, columns, rows);
    table.shown_columns = min_int(columns->count, printer->columns / GUTTER);
    table.columns = memory_zeroed(printer->ctx, table.shown_columns, sizeof *table.columns);
    if (!table.columns) return false;
    for (int64_t i = 0; i < table.shown_columns; i++)
        if (!measure_column(&table, i)) return false;
    fit_columns(&table);
    return put_rows(&table) && put_note(&table);
}
