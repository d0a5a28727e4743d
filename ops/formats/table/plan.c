/* Which columns to read, and what their slots are likely to need. */
#include "ops/base/memory.h"
#include "ops/formats/table/blocks.h"
#include "ops/formats/table/iso_date.h"

/* By its name, or else by its position from 0. */
static Column *find_column(Table *table, const char *option, Bytes name) {
    if (!name_columns(table)) return NULL;
    int64_t position = record_position(table->names, name);
    CellValue number = read_cell(&(Notation){.decimal = '.'}, name);
    if (position < 0 && number.kind == CELL_INTEGER) position = number.integer;
    if (position >= 0 && position < table->dialect.width) return &table->columns[position];
    fail(table->ctx, "%s= names %s, and there is no such column", option, in_quotes(name).text);
    SCOPED_TEXT names = {0};
    for (int64_t i = 0; i < table->dialect.width && names.length < 200; i++)
        text_printf(&names, "%s%s", i ? ", " : "", column_name(table, &table->columns[i]).text);
    hint(table->ctx, "the columns are %s%s", text_string(&names),
         names.length < 200 ? "" : ", ...");
    return NULL;
}

static bool grant_wish(Table *table, Wish wish, const char *option, const Item *names) {
    for (int64_t i = 0; names && names->kind == ITEM_STRINGS && i < names->count; i++) {
        Column *column = find_column(table, option, strings_at(names, i));
        if (!column) return false;
        if (column->wish != WISH_NONE && column->wish != wish) {
            return fail(table->ctx, "only one of text=, numbers= and dates= can name %s",
                        column_name(table, column).text);
        }
        column->wish = wish;
    }
    return true;
}

static bool grant_wishes(Table *table) {
    const TableOptions *options = table->options;
    if (!grant_wish(table, WISH_TEXT, "text", options->as_text) ||
        !grant_wish(table, WISH_NUMBERS, "numbers", options->as_numbers) ||
        !grant_wish(table, WISH_DATES, "dates", options->as_dates)) {
        return false;
    }
    Wish rest = names_all(options->as_text)      ? WISH_TEXT
                : names_all(options->as_numbers) ? WISH_NUMBERS
                : names_all(options->as_dates)   ? WISH_DATES
                                                 : WISH_NONE;
    for (Column *column = table->columns; column < table->columns + table->dialect.width;
         column++) {
        if (column->wish == WISH_NONE) column->wish = rest;
    }
    return true;
}

static bool choose_columns(Table *table) {
    const Item *names = names_all(table->request->columns) ? NULL : table->request->columns;
    int64_t count = names ? names->count : table->dialect.width;
    table->chosen = memory_alloc(table->ctx, (size_t)count, sizeof *table->chosen);
    for (int64_t i = 0; table->chosen && i < count; i++) {
        Column *column =
            names ? find_column(table, "columns", strings_at(names, i)) : &table->columns[i];
        if (!column) return false;
        if (!column->is_wanted) table->chosen[table->chosen_count++] = column - table->columns;
        column->is_wanted = true;
    }
    return table->chosen != NULL;
}

static void guess_from_cell(const Notation *notation, Column *column, const char *place,
                            Cell cell) {
    if (column->wish != WISH_DATES) {
        store_number(notation, column, NULL, place, cell);
    } else if (iso_date_unit(cell.text) > column->unit) {
        column->unit = iso_date_unit(cell.text);
    }
}

static void guess_kinds(Table *table) {
    Notation notation = lenient_notation(table);
    for (const RowShape *row = table->sample.rows; row < sample_end(&table->sample); row++) {
        Cursor cursor = {.at = row->start};
        Cell cell;
        if (cursor.at < table->body) continue;
        for (int64_t i = 0; i < table->dialect.width && next_cell(&table->dialect, &cursor, &cell);
             i++)
            guess_from_cell(&notation, &table->columns[i], table->dialect.text.start, cell);
    }
}

bool plan_columns(Table *table) {
    table->columns =
        memory_zeroed(table->ctx, (size_t)table->dialect.width, sizeof *table->columns);
    if (!table->columns || !grant_wishes(table) || !choose_columns(table)) return false;
    guess_kinds(table);
    return true;
}
