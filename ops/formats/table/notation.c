/* Which of point and comma is the decimal mark. */
#include "ops/formats/table/table.h"

bool choose_notation(Table *table) {
    const TableOptions *options = table->options;
    char usual = options->thousands == '.' ? ',' : '.';
    table->notation = (Notation){options->decimal ? options->decimal : usual, options->thousands,
                                 .missing = options->missing};
    table->notation_is_certain =
        options->decimal || options->thousands == '.' || options->thousands == ',';
    return table->notation.decimal != options->thousands ||
           fail(table->ctx, "decimal= and thousands= must differ");
}

Notation lenient_notation(const Table *table) {
    bool is_given = table->options->decimal || table->options->thousands;
    if (is_given || !table->notation_is_certain) return table->notation;
    return grouped_notation(&table->notation, table->notation.decimal);
}

typedef struct {
    int64_t points, commas;  /* Numbers that can be read in only one way. */
    bool has_doubtful_comma; /* As in 1,234. */
} Marks;

static void count_marks(const Table *table, Bytes text, Marks *marks) {
    Notation point = grouped_notation(&table->notation, '.');
    Notation comma = grouped_notation(&table->notation, ',');
    CellKind as_point = read_cell(&point, text).kind, as_comma = read_cell(&comma, text).kind;
    marks->points += as_point == CELL_REAL && as_comma == CELL_TEXT;
    marks->commas += as_comma == CELL_REAL && as_point == CELL_TEXT;
    marks->has_doubtful_comma |= as_point == CELL_INTEGER && as_comma == CELL_REAL;
}

void find_notation(Table *table) {
    if (table->notation_is_certain) return;
    Marks marks = {0};
    for (int i = 0; i < table->sample.count; i++) {
        Cursor cursor = {.at = table->sample.rows[i].start};
        if (cursor.at < table->body) continue;
        for (Cell cell; next_cell(&table->dialect, &cursor, &cell);)
            count_marks(table, cell.text, &marks);
    }
    table->notation.decimal = marks.commas > marks.points ? ',' : '.';
    table->notation_is_certain = marks.commas != marks.points;
    if (marks.has_doubtful_comma && !table->notation_is_certain &&
        table->dialect.separator == ';') {
        table->notation.decimal = ',';
    }
}
