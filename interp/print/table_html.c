/* A table for a page. Its class names keep MathJax from reading the text between dollar signs. */
#include "interp/print/table_cells.h"
#include "interp/values/lazy.h"

#include <inttypes.h>

enum { MOST_COLUMNS = 60, WIDEST_CELL = 200 };

static void add_escaped(Text *out, const Text *text) {
    int64_t shown = (int64_t)bytes_in_columns(text_string(text), text->length, WIDEST_CELL);
    for (int64_t i = 0; i < shown; i++) {
        char byte = text->bytes[i];
        if (byte == '<' || byte == '>' || byte == '&') {
            text_printf(out, "&#%d;", byte);
        } else {
            text_repeat(out, byte, 1);
        }
    }
    if (shown < text->length) text_add(out, "...");
}

static bool add_row(Table *table, int64_t index) {
    Text *out = table->printer->out;
    const char *tag = index == HEADER ? "th" : "td";
    text_add(out, "<tr>");
    for (int64_t i = 0; i < table->shown_columns; i++) {
        bool is_numeric, unused;
        bool is_above = index < 0 && table->rows > 0;
        if (!table_read_cell(table, i, is_above ? 0 : index, &is_numeric) ||
            (is_above && !table_read_cell(table, i, index, &unused)))
            return false;
        text_printf(out, "<%s style=\"text-align: %s\">%s", tag, is_numeric ? "right" : "left",
                    index == DTYPES ? "<i>" : "");
        add_escaped(out, &table->cell);
        text_printf(out, "%s</%s>", index == DTYPES ? "</i>" : "", tag);
    }
    text_add(out, "</tr>\n");
    return true;
}

static bool add_rows(Table *table) {
    Text *out = table->printer->out;
    text_add(out, "<table>\n<thead>\n");
    if (!add_row(table, HEADER) || (table->shown_rows < table->rows && !add_row(table, DTYPES)))
        return false;
    text_add(out, "</thead>\n<tbody>\n");
    for (int64_t index = 0; index < table->shown_rows; index++) {
        if (!add_row(table, index)) return false;
        if (gap_follows(index, table->shown_rows, table->rows))
            text_printf(
                out, "<tr><td colspan=\"%" PRId64 "\" style=\"text-align: center\">...</td></tr>\n",
                table->shown_columns);
    }
    text_add(out, "</tbody>\n</table>\n");
    return true;
}

bool print_html_table(Context *ctx, Text *out, Value value, int64_t rows) {
    if (value.kind == VALUE_DICT && !dict_compute_lazy(ctx, value.dict)) return false;
    if (!is_table(value)) return true;
    Printer printer = {.ctx = ctx, .out = out, .terminal = true, .columns = UNLIMITED};
    SCOPED_TABLE table = table_of(&printer, value.dict, rows);
    table.shown_columns = min_int(value.dict->count, MOST_COLUMNS);
    text_add(out, "<div class=\"tex2jax_ignore mathjax_ignore\">\n");
    if (!add_rows(&table)) return false;
    text_printf(out, "<p>%" PRId64 " row%s, %" PRId64 " columns", table.rows,
                table.rows == 1 ? "" : "s", value.dict->count);
    if (value.dict->count > MOST_COLUMNS)
        text_printf(out, "; the first %d are shown", MOST_COLUMNS);
    text_add(out, "</p>\n</div>");
    return text_check(ctx, out);
}
