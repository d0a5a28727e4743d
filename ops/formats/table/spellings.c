#include "ops/formats/table/spellings.h"

#include "ops/base/memory.h"
#include "ops/formats/table/slots.h"
#include "ops/view.h"

#include <math.h>

/* ---- Loading ---- */

/* Whether saving would write the column's cells as they are. */
static bool is_spelled_plainly(const Column *column) {
    return column->was_text || column->wish == WISH_DATES ||
           (column->kind == SLOT_INTEGER && !column->notes[NOTE_RESPELLED]);
}

/* The list for the chosen column at that position. */
static Item *spelling_of(Table *table, const Item *loaded, int64_t position) {
    Context *ctx = table->ctx;
    const Column *column = &table->columns[table->chosen[position]];
    const Item *own = loaded->kind == ITEM_RECORD ? loaded->items[position] : NULL;
    if (!column->is_wanted || (own && own->kind != ITEM_TENSOR)) return item_new(ctx, ITEM_NONE);
    const TableOptions *options = table->options;
    bool is_notation_given = options->decimal || options->thousands || options->as_numbers;
    SCOPED_ITEM parts = item_new(ctx, ITEM_LIST);
    bool is_made =
        parts &&
        item_append(ctx, parts,
                    item_of_tensor(ctx, own ? tensor_retain(own->tensor)
                                            : tensor_pick(ctx, loaded->tensor, 1, position))) &&
        item_append(ctx, parts,
                    item_of_tagged(ctx, text_new(ctx, column_slots(table, column, DTYPE_INT32),
                                                 column->vocabulary))) &&
        item_append(ctx, parts, item_of_number(ctx, scalar_bool(is_notation_given)));
    return is_made ? item_take(&parts) : NULL;
}

bool keep_spellings(Table *table, const Item *loaded) {
    for (Column *column = table->columns; column < table->columns + table->dialect.width;
         column++) {
        column->is_wanted &= !is_spelled_plainly(column);
        column->wish = WISH_TEXT;
    }
    const char *end = table->end;
    if (!name_columns(table) || !read_body(table, false, table->rows)) return false;
    table->end = end;
    for (int64_t i = 0; i < table->chosen_count; i++) {
        Bytes name = item_name(table->names->items[table->chosen[i]]);
        if (!record_put(table->ctx, table->options->spellings, name, spelling_of(table, loaded, i)))
            return false;
    }
    return true;
}

/* ---- Saving ---- */

static bool is_nan(Scalar number) {
    return dtype_is_float(number.dtype) && isnan(number.real);
}

/* All NaNs are one. */
static int64_t bits_of(Scalar number) {
    return is_nan(number) ? -1 : number.integer;
}

bool speller_start(Context *ctx, Speller *speller, const Item *spellings, Bytes name,
                   int64_t length) {
    const Item *parts = spellings ? record_find(spellings, name) : NULL;
    if (!parts || parts->kind != ITEM_LIST) return true;
    int64_t count = parts->items[1]->count, capacity = 0;
    *speller = (Speller){parts->items[0]->tensor, parts->items[1], length == count,
                         .values = vocabulary_new(ctx),
                         .is_notation_given = parts->items[2]->number.integer};
    for (int64_t row = 0; speller->values && row < count; row++) {
        int64_t bits = bits_of(tensor_get(speller->numbers, row)), known = speller->values->count;
        int32_t code = vocabulary_add(ctx, speller->values, (Bytes){(char *)&bits, sizeof bits});
        if (code == NO_CODE || !keep_going(ctx) ||
            !memory_reserve(ctx, &speller->rows, &capacity, code + 1, sizeof row)) {
            return false;
        }
        int64_t *first = &speller->rows[code];
        if (code == known) *first = row;
        if (*first >= 0 &&
            !bytes_equal(strings_at(speller->cells, *first), strings_at(speller->cells, row)))
            *first = -*first - 1;
    }
    return speller->values != NULL;
}

/* A decimal comma or a mark between thousands belongs to the file that was read, and not to this.
 */
static bool is_plain(Bytes text, Scalar number) {
    if (is_nan(number)) return true;
    CellValue value = read_cell(&(Notation){.decimal = '.'}, text);
    for (int64_t i = 0; i < text.length; i++) {
        if (text.start[i] <= ' ' || text.start[i] == '\'') return false;
    }
    if (number.dtype == DTYPE_FLOAT64) return value.kind != CELL_TEXT && value.real == number.real;
    return value.kind != CELL_TEXT && value.kind != CELL_REAL && value.integer == number.integer;
}

static int64_t row_with(Context *ctx, Speller *speller, int64_t bits) {
    int32_t code = vocabulary_find(speller->values, (Bytes){(char *)&bits, sizeof bits});
    if (code == NO_CODE) return -1;
    if (speller->rows[code] >= 0) return speller->rows[code];
    int64_t row = -speller->rows[code] - 1;
    if (!speller->has_warned) {
        warn_user(ctx,
                  "a column spells %s in several ways, which are all written so; --text keeps each",
                  in_quotes(strings_at(speller->cells, row)).text);
    }
    speller->has_warned = true;
    return row;
}

Bytes speller_find(Context *ctx, Speller *speller, Scalar number, int64_t row) {
    if (!speller->numbers || number.dtype != speller->numbers->dtype) return (Bytes){0};
    if (!speller->keeps_rows || bits_of(tensor_get(speller->numbers, row)) != bits_of(number))
        row = row_with(ctx, speller, bits_of(number));
    Bytes text = row >= 0 ? strings_at(speller->cells, row) : (Bytes){0};
    if (!text.start || is_plain(text, number)) return text;
    if (!speller->rewritten.start && !speller->is_notation_given) speller->rewritten = text;
    return (Bytes){0};
}

void spellers_end(Context *ctx, Speller *spellers, int64_t count) {
    Bytes rewritten = {0};
    for (int64_t i = 0; spellers && i < count; i++) {
        if (!rewritten.start) rewritten = spellers[i].rewritten;
        vocabulary_release(spellers[i].values);
        memory_free(spellers[i].rows);
    }
    memory_free(spellers);
    if (!rewritten.start) return;
    warn_user(ctx,
              "cells such as %s are written as plain numbers; --text keeps a column's own, and "
              "--decimal and --thousands confirm how they are read",
              in_quotes(rewritten).text);
}
