/* The rule that comes before all guesses: a separator that, read by RFC 4180, splits a header of
 * names and every row into the same number of cells, at least two. */
#include "ops/base/decimal.h"
#include "ops/formats/table/table.h"

static bool holds_any(const RowShape *row, const char *marks, char except) {
    for (const char *at = row->start; at < row->after.at; at++) {
        if (*at && *at != except && strchr(marks, *at)) return true;
    }
    return false;
}

/* By RFC 4180, a quote stands only around a cell or inside one that is quoted. */
static bool has_stray_quote(const Table *table, const RowShape *row) {
    Cursor cursor = {.at = row->start};
    for (Cell cell; next_cell(&table->dialect, &cursor, &cell);) {
        if (!cell.quote && memchr(cell.text.start, '"', (size_t)cell.text.length)) return true;
    }
    return cursor.is_broken;
}

/* Between digits a comma may be decimal, unless nothing else could separate the cells. */
static bool is_row_of_names(const Table *table, const RowShape *row) {
    char separator = table->dialect.separator;
    if (!holds_any(row, "\t;|, ", separator)) return true;
    for (const char *at = row->start + 1; separator == ',' && at + 1 < row->after.at; at++) {
        if (*at == ',' && is_digit(at[-1]) && is_digit(at[1])) return false;
    }
    return row_contents(table, row).texts > 0;
}

/* The header, if the separator splits it and every row below into one number of cells. Else NULL.
 */
static const RowShape *header_of_even_split(Table *table, char separator) {
    table->dialect.separator = separator;
    take_sample(table);
    const RowShape *header = table->sample.rows, *end = sample_end(&table->sample);
    while (header < end && ((header->count == 1 && !holds_any(header, "\t;|,", 0)) ||
                            (may_be_comment(header) && header->count != end[-1].count))) {
        header++;
    }
    if (header == end || header->count < 2 || !is_row_of_names(table, header)) return NULL;
    for (const RowShape *row = header; row < end; row++) {
        if (row->count == header->count ? has_stray_quote(table, row) : !may_be_comment(row))
            return NULL;
    }
    return header;
}

static void doubt_even_split(Table *table, char chosen, RowShape header) {
    for (const char *mark = "\t;|"; *mark; mark++) {
        if (*mark == chosen || !holds_any(&header, (char[]){*mark, 0}, 0)) continue;
        if (!header_of_even_split(table, *mark)) continue;
        doubt(table, header.start, "can be split evenly in two ways; sep= says which is meant");
        return;
    }
}

char find_even_separator(Table *table, char usual) {
    const char marks[] = {usual, ',', '\t', ';', '|', BLANKS};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (marks[i] == table->options->decimal || (i > 0 && marks[i] == usual)) continue;
        if (i > 1 && *table->top != '"') break;
        const RowShape *header = header_of_even_split(table, marks[i]);
        if (!header || (i > 1 && !is_all_quoted(&table->dialect, header))) continue;
        if (marks[i] == ',') doubt_even_split(table, ',', *header);
        return marks[i];
    }
    return 0;
}
