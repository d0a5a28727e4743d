/* The names of the columns. */
#include "ops/formats/table/table.h"

#include "ops/formats/io/blame.h"

static void append_name(Text *name, Cell cell) {
    Bytes text = cell.text;
    bool is_wrapped =
        !cell.quote && text.length > 2 && *text.start == '\'' && bytes_end(text)[-1] == '\'';
    if (is_wrapped) cell.text = (Bytes){text.start + 1, text.length - 2};
    append_cell(name, cell);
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
    append_name(&name, cell);
    if (name.length == 0) text_printf(&name, "c%lld", (long long)table->names->count);
    if (!check_cell_encoding(table, cell)) return false;
    int64_t length = name.length;
    make_distinct(table->names, &name);
    if (name.length > length && !*has_warned) {
        warn_about_file(table->ctx, table->name, "two columns are named %s, so the second is %s",
                        in_quotes(cell.text).text, in_quotes(bytes_of_text(&name)).text);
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
    bool has_warned = false;
    for (int64_t i = 0; table->names && i < table->dialect.width; i++) {
        Cell cell = {.text = BYTES("")};
        next_cell(&table->dialect, &cursor, &cell);
        if (!add_name(table, cell, &has_warned) || !keep_going(table->ctx)) return false;
    }
    return table->names != NULL;
}
