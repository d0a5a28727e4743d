/* The names of the columns. */
#include "ops/formats/table/table.h"

#include "ops/formats/io/blame.h"

#include <stdio.h>

static bool is_wrapped(const Table *table, Cell cell) {
    Bytes text = cell.text;
    return table->options->single_quotes == CHOICE_OPEN && !cell.quote && text.length > 2 &&
           *text.start == '\'' && bytes_end(text)[-1] == '\'';
}

static void append_name(const Table *table, Text *name, Cell cell) {
    if (is_wrapped(table, cell)) cell.text = (Bytes){cell.text.start + 1, cell.text.length - 2};
    append_cell(&table->dialect, name, cell);
}

/* As pandas does: a, a.1, a.2. The first item of a name counts its repeats. */
static void make_distinct(const Item *names, Text *name) {
    Item *first = record_find(names, bytes_of_text(name));
    int64_t length = name->length;
    while (!name->failed && record_find(names, bytes_of_text(name))) {
        name->length = length;
        text_printf(name, ".%lld", (long long)++first->number.integer);
    }
}

static bool add_name(Table *table, Cell cell, bool *has_warned) {
    SCOPED_TEXT name = {0};
    append_name(table, &name, cell);
    if (name.length == 0) text_printf(&name, "c%lld", (long long)table->names->count);
    if (!bytes_are_utf8(cell.text)) return refuse_encoding(table, cell);
    int64_t length = name.length;
    make_distinct(table->names, &name);
    if (name.length > length && !*has_warned) {
        warn_about_file(table->ctx, table->input->name,
                        "two columns are named %s, so the second is %s", in_quotes(cell.text).text,
                        in_quotes(bytes_of_text(&name)).text);
        *has_warned = true;
    }
    return text_check(table->ctx, &name) &&
           record_put(table->ctx, table->names, bytes_of_text(&name),
                      item_of_number(table->ctx, scalar_int(0)));
}

bool name_columns(Table *table) {
    if (table->names) return true;
    table->names = item_new(table->ctx, ITEM_RECORD);
    Cursor cursor = {table->header, .has_ended = !table->header};
    bool has_warned = false, is_trimmed = false;
    int64_t wrapped = 0;
    for (int64_t i = 0; table->names && i < table->dialect.width; i++) {
        Cell cell = {.text = BYTES("")};
        const char *place = cursor.at;
        if ((i > 0 || !table->has_row_names) && next_cell(&table->dialect, &cursor, &cell))
            is_trimmed |= was_trimmed(&table->dialect, place, cell);
        wrapped += is_wrapped(table, cell);
        if (!add_name(table, cell, &has_warned) || !keep_going(table->ctx)) return false;
    }
    if (is_trimmed && !table->is_padded)
        doubt(table, table->header,
              "has blanks around a name, which are left out; strip=False keeps them, and "
              "strip=True confirms that");
    if (wrapped > 0 && wrapped < table->dialect.width)
        doubt(table, table->header,
              "has a name in single quotes, which are left out; single_quotes=False keeps them");
    return table->names != NULL;
}

Quoted column_name(const Table *table, const Column *column) {
    long long position = column - table->columns;
    if (table->names) return in_quotes(item_name(table->names->items[position]));
    Quoted name;
    snprintf(name.text, sizeof name.text, "\"c%lld\"", position);
    return name;
}
