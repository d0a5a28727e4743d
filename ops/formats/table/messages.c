#include "ops/formats/table/table.h"

#include "ops/formats/io/blame.h"

#include <stdio.h>

long long table_line(const Table *table, const char *at) {
    enum { PIECE = 1 << 20 };
    Bytes text = table->dialect.text;
    long long line = 1 + table->lines_before;
    if ((uintptr_t)at - (uintptr_t)text.start > (uintptr_t)text.length)
        return line_of(table->input->bytes, at); /* In the heading, which a window has left. */
    while (at - text.start > PIECE) {
        const char *end = text.start + PIECE;
        end -= end[-1] == '\r';
        line += count_line_ends(text.start, end);
        if (table->input) input_done_with(table->input, bytes_between(text.start, end));
        text = bytes_after(text, end - text.start);
    }
    return line + line_of(text, at) - 1;
}

Cell cell_at(const Table *table, const char *place) {
    Cell cell = {.text = {place, 0}};
    next_cell(&table->dialect, &(Cursor){.at = place}, &cell);
    return cell;
}

bool refuse_encoding(const Table *table, Cell cell) {
    fail(table->ctx, "line %lld is not UTF-8 text, at %s", table_line(table, cell.text.start),
         in_quotes(cell.text).text);
    return hint(table->ctx, "name its encoding, as in load(path, encoding=\"cp1252\")");
}

static Quoted separator_name(char separator) {
    if (separator == BLANKS) return (Quoted){"blanks"};
    return separator == '\t' ? (Quoted){"tabs"} : in_quotes((Bytes){&separator, 1});
}

bool refuse_row(const Table *table, const RowShape *row) {
    Context *ctx = table->ctx;
    if (row->after.is_broken) {
        fail(ctx, "a quote that opens on line %lld is not closed at the end of a cell",
             table_line(table, row->after.at));
        return hint(ctx, "the file may be cut short; inside quotes, a quote is written twice");
    }
    long long line = table_line(table, row->start), width = table->dialect.width;
    long long count = row->filled > width ? row->filled : row->count;
    Quoted separator = separator_name(table->dialect.separator);
    if (table->dialect.body) {
        fail(ctx, "line %lld has %lld field%s, but %s %lld", line, count, plural_s(count),
             table->header ? "the header has" : "the rows above have", width);
        return hint(ctx,
                    "the fields were split at %s, which sep= overrides; a line that starts with # "
                    "is a comment",
                    separator.text);
    }
    bool has_text = false;
    Cursor cursor = {.at = row->start};
    for (Cell cell; next_cell(&table->dialect, &cursor, &cell);) {
        has_text |= guess_kind(&table->notation, cell.text) == CELL_TEXT;
    }
    fail(ctx, "%sline %lld has %lld field%s, but the rows below have %lld",
         has_text ? "the header on " : "", line, count, plural_s(count), width);
    return hint(ctx,
                "load(path, header=False, skip=%lld) leaves it out; the fields were split at %s",
                line, separator.text);
}

/* The message follows "line N", for the line that holds `at`. A table gives only a few. */
PRINTF_LIKE(3) static void warn_at(Table *table, const char *at, const char *format, ...) {
    enum { MOST_WARNINGS = 8 };
    if (table->warning_count > MOST_WARNINGS) return;
    if (table->warning_count++ == MOST_WARNINGS) {
        warn_about_file(table->ctx, table->input->name, "there are more warnings like these");
        return;
    }
    char message[560];
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    warn_about_file(table->ctx, table->input->name, "line %lld%s", table_line(table, at), message);
}

void warn_of_cell(Table *table, Column *column, const char *place, const char *format, ...) {
    if (column->has_warned) return;
    column->has_warned = true;
    char message[460];
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    warn_at(table, place, ": %s %s", in_quotes(cell_at(table, place).text).text, message);
}

void doubt(Table *table, const char *line, const char *message) {
    if (table->doubt_count < (int)COUNT_OF(table->doubts))
        table->doubts[table->doubt_count++] = (Doubt){line, message};
}

/* pandas writes a row of NaN just as a spreadsheet writes an empty one. A list of bare numbers may
 * end in empty lines. */
static void doubt_passed_lines(Table *table) {
    const Dialect *dialect = &table->dialect;
    const char *empty = table->passed.empty, *end = bytes_end(dialect->text);
    if (empty && !table->mentioned.empty && table->options->keeps_empty == CHOICE_OPEN &&
        (table->header || dialect->width > 1 ||
         next_row(dialect, empty, end, &(Passed){0}) < end)) {
        doubt(table, empty,
              "has no value in any cell, and such rows are left out; keep_empty=True reads them as "
              "missing, and keep_empty=False confirms that");
    }
    if (table->passed.comment && !table->mentioned.comment) {
        doubt(table, table->passed.comment,
              "may be a row, but is left out as a comment; comments=\"\" reads it, and "
              "comments=\"#\" confirms the comment");
    }
    table->mentioned = table->passed;
}

void mention_doubts(Table *table) {
    doubt_passed_lines(table);
    for (int i = 0; i < table->doubt_count; i++)
        warn_at(table, table->doubts[i].line, " %s", table->doubts[i].message);
    table->doubt_count = 0;
}
