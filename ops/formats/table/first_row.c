/* A table with no text above its numbers is read as having no header. This looks for signs that it
 * has one all the same, and warns of them. */
#include "ops/base/memory.h"
#include "ops/formats/table/table.h"

#include <math.h>

/* ---- A header of numbers ---- */

static bool is_year(CellValue value) {
    return value.kind == CELL_INTEGER && value.integer >= 1800 && value.integer <= 2200;
}

/* As pandas' 0,1,2 does, also after the name of an index. */
static bool counts_up(const Table *table, const RowShape *row) {
    Cursor cursor = {.at = row->start};
    int64_t count = 0;
    for (Cell cell; next_cell(&table->dialect, &cursor, &cell);) {
        CellValue value = read_cell(&table->notation, cell.text);
        if (count == 0 && !kind_is_number(value.kind)) continue;
        if (value.kind != CELL_INTEGER || value.integer != count++) return false;
    }
    return count >= 2;
}

/* The cells of a column below the first row. */
typedef struct {
    int numbers, fractions, years, texts, gaps;
    double largest;
} Below;

static CellValue guess_cell(const Table *table, Cell cell) {
    CellValue value = read_cell(&table->notation, cell.text);
    if (value.kind == CELL_TEXT) value.kind = guess_kind(&table->notation, cell.text);
    return value;
}

static void look_below(const Table *table, const RowShape *first, Below *columns) {
    for (const RowShape *row = first + 1; row < sample_end(&table->sample); row++) {
        Cursor cursor = {.at = row->start};
        Cell cell;
        for (Below *below = columns;
             below < columns + table->dialect.width && next_cell(&table->dialect, &cursor, &cell);
             below++) {
            CellValue value = guess_cell(table, cell);
            below->numbers += kind_is_number(value.kind);
            below->fractions += value.kind == CELL_REAL;
            below->years += is_year(value);
            below->texts += value.kind >= CELL_BOOL;
            below->gaps += value.kind == CELL_MISSING;
            below->largest = fmax(below->largest, fabs(value.real));
        }
    }
}

/* Whether a number is unlike those below it, as a year or a wavelength that names them is. */
static bool stands_out(CellValue value, const Below *below, bool is_one_of_several) {
    if (is_year(value) && below->years == 0) return true;
    if (below->numbers == 0) return below->texts > 0;
    if (value.kind == CELL_INTEGER && below->fractions == below->numbers) return true;
    return is_one_of_several && value.real == floor(value.real) &&
           value.real > 4 * below->largest && value.real >= 100;
}

static bool numbers_stand_out(const Table *table, const RowShape *first, const Below *columns) {
    Cursor cursor = {.at = first->start};
    bool are_several = row_contents(table, first).numbers > 1;
    double last = NAN;
    Cell cell;
    for (const Below *below = columns;
         below < columns + table->dialect.width && next_cell(&table->dialect, &cursor, &cell);
         below++) {
        CellValue value = guess_cell(table, cell);
        if (value.kind == CELL_BOOL && below->numbers == 0) return false;
        if (!kind_is_number(value.kind)) continue;
        if (value.real == last || !stands_out(value, below, are_several)) return false;
        last = value.real;
    }
    return true;
}

/* pandas gives its index no name. */
static bool has_empty_corner(const Table *table, const RowShape *first, const Below *columns) {
    return first->used == table->dialect.width - 1 && columns[0].gaps == 0 &&
           columns[0].fractions == 0 && cell_at(table, first->start).text.length == 0;
}

static bool may_be_header(const Table *table, const RowShape *first, const Below *columns) {
    if (first + 1 == sample_end(&table->sample)) return false;
    Contents contents = row_contents(table, first);
    if (contents.numbers == 0) return contents.texts > 0;
    bool is_pandas = table->dialect.separator != BLANKS && counts_up(table, first) &&
                     !counts_up(table, first + 1);
    return is_pandas || has_empty_corner(table, first, columns) ||
           numbers_stand_out(table, first, columns);
}

/* ---- The line above ---- */

/* The start of the last line before the row that is not empty, or NULL. */
static const char *line_above(const Table *table, const RowShape *row) {
    const char *found = NULL;
    for (const char *at = table->top; at < row->start; at = next_line(table->dialect.text, at)) {
        if (!is_line_end(*at)) found = at;
    }
    return found;
}

/* The names in a comment, such as savetxt writes, if it has one for each column. Else NULL. */
static const char *names_in_comment(const Table *table, const RowShape *first) {
    const char *line = line_above(table, first), *names = line;
    if (!line || *line != '#' || (table->dialect.width == 1 && line != table->top)) return NULL;
    if (line[1] == ' ' || table->dialect.separator == BLANKS) names += strspn(line, "# ");
    RowShape row = measure_row(&table->dialect, names);
    return row.filled == table->dialect.width && !row.after.is_broken ? names : NULL;
}

/* A title right above the rows may be the name of one column, whose cells hold the separator. */
static void doubt_title(Table *table, const RowShape *first) {
    const RowShape *title = first - 1;
    const Dialect *dialect = &table->dialect;
    if (first == table->sample.rows || table->options->separator || table->options->decimal ||
        next_line(dialect->text, title->after.at) != first->start) {
        return;
    }
    if (bytes_begin(bytes_between(title->start, first->start), BYTES("sep=")))
        return; /* Excel's. */
    if (dialect->separator == ',' && dialect->width == 2) {
        doubt(table, first->start,
              "is read as two columns below a title; if its comma is decimal, give "
              "decimal=\",\", and if not, sep=\",\"");
    } else if (dialect->separator != table->usual_separator || dialect->width == 2) {
        doubt(
            table, title->start,
            "is left out as a title; sep= and header=True read it as the name of a single column, "
            "and header=False confirms the title");
    }
}

bool settle_first_row(Table *table, const RowShape *first) {
    Choice rule = table->options->header;
    SCOPED_MEMORY Below *columns =
        memory_zeroed(table->ctx, (size_t)table->dialect.width, sizeof *columns);
    if (!columns) return false;
    look_below(table, first, columns);
    bool is_doubtful = may_be_header(table, first, columns);
    bool is_alone = first + 1 == sample_end(&table->sample);
    const char *names = names_in_comment(table, first);
    table->body = first->start;
    if (rule == CHOICE_YES && names && !is_doubtful) {
        table->header = names;
    } else if (rule == CHOICE_YES || (rule == CHOICE_OPEN && is_alone &&
                                      row_contents(table, first).texts == table->dialect.width)) {
        start_body(table, first->start, first);
    }
    if (rule != CHOICE_OPEN) return true;
    if (names && !table->options->comments) {
        doubt(table, names,
              "may be a header, but is left out as a comment; header=True takes it as the names, "
              "comments=\"\" reads it as any line, and comments=\"#\" confirms the comment");
    }
    if (is_doubtful) {
        doubt(table, first->start,
              "may be a header, but is read as data; header=True takes it as the names, "
              "and header=False confirms that there are none");
    } else if (!table->header) {
        doubt_title(table, first);
    }
    return true;
}

/* ---- Row names ---- */

bool names_rows(const Table *table, const RowShape *header) {
    const Dialect *dialect = &table->dialect;
    const RowShape *first = header + 1;
    if ((dialect->separator != '\t' && dialect->separator != BLANKS) || header->after.is_broken ||
        header->count != dialect->width - 1 || header->used != header->count ||
        next_line(dialect->text, header->after.at) != first->start) {
        return false;
    }
    Cell name = cell_at(table, first->start);
    CellValue value = guess_cell(table, name);
    if (name.quote || value.kind == CELL_TEXT) return true;
    /* A word above two columns of numbers is more likely a title. */
    return dialect->width > 2 && value.kind == CELL_INTEGER &&
           row_contents(table, header).texts > 0;
}
