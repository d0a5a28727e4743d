#include "ops/formats/table/table.h"

#include "ops/formats/io/blame.h"

#include <stdio.h>

long long table_line(const Table *table, const char *at) {
    return line_of(table->dialect.text, at);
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
    if (table->body) {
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

void warn_at(Table *table, const char *at, const char *format, ...) {
    enum { MOST_WARNINGS = 8 };
    if (table->warning_count > MOST_WARNINGS) return;
    if (table->warning_count++ == MOST_WARNINGS) {
        warn_about_file(table->ctx, table->name, "there are more warnings like these");
        return;
    }
    char message[560];
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    warn_about_file(table->ctx, table->name, "line %lld%s", table_line(table, at), message);
}
