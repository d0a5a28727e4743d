#include "ops/formats/table/spellings.h"

#include "ops/base/memory.h"
#include "ops/formats/table/cell.h"

#include <math.h>

static bool is_nan(Scalar number) {
    return dtype_is_float(number.dtype) && isnan(number.real);
}

/* All NaNs are one. */
static int64_t bits_of(Scalar number) {
    return is_nan(number) ? -1 : number.integer;
}

bool speller_start(Context *ctx, Speller *speller, const Item *spellings, Bytes name,
                   int64_t length) {
    const Item *pair = spellings ? record_find(spellings, name) : NULL;
    if (!pair || pair->items[0]->kind != ITEM_TENSOR) return true;
    int64_t count = pair->items[1]->count, capacity = 0;
    *speller = (Speller){pair->items[0]->tensor, pair->items[1], length == count,
                         .values = vocabulary_new(ctx)};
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
    return text.start && is_plain(text, number) ? text : (Bytes){0};
}

void speller_end(Speller *speller) {
    vocabulary_release(speller->values);
    memory_free(speller->rows);
}
