#include "ops/formats/table/rows.h"

#include "ops/base/decimal.h"

#include <stdatomic.h>

SlotKind slot_for(const Table *table, CellValue value) {
    if (value.kind == CELL_INTEGER) return SLOT_INTEGER;
    if (value.kind == CELL_MISSING) return SLOT_REAL;
    return value.kind == CELL_REAL && !value.is_rounded && !doubts_fractions(table) ? SLOT_REAL
                                                                                    : SLOT_PLACE;
}

static void raise_need(Column *column, SlotKind kind) {
    SlotKind known = atomic_load_explicit(&column->needed, memory_order_relaxed);
    while (known < kind && !atomic_compare_exchange_weak(&column->needed, &known, kind)) continue;
}

static void store_cell(const Table *table, Column *column, char *slot, const char *place,
                       Cell cell) {
    if (column->kind == SLOT_PLACE) {
        memcpy(slot, &(int64_t){place - table->dialect.text.start}, SLOT_SIZE);
        return;
    }
    CellValue value = read_cell(&table->notation, cell.text);
    bool is_real = column->kind == SLOT_REAL;
    raise_need(column, is_real && value.is_rounded ? SLOT_PLACE : slot_for(table, value));
    memcpy(slot, is_real ? (void *)&value.real : (void *)&value.integer, SLOT_SIZE);
}

static __attribute__((noinline)) Cursor read_any_cell(const Table *table, Column *column,
                                                      char *slot, const char *place) {
    Cursor cursor = {.at = place};
    Cell cell;
    if (next_cell(&table->dialect, &cursor, &cell) && !column->is_read) {
        store_cell(table, column, slot, place, cell);
    }
    return cursor;
}

/* What the inner loop needs, where no store to a slot can seem to change it. */
typedef struct {
    Column *first, *last;
    const char *end;
    char separator, mark;
    bool numbers_are_plain, fractions_are_plain;
} Pace;

/* Stores a bare number of the slot's kind, and gives the place after it, or NULL. */
ALWAYS_INLINE const char *read_plain_number(Pace pace, SlotKind kind, char *slot, const char *at) {
    enum { EXACT_IN_FLOAT64 = 15, FITS_INT64 = 18 };
    Numeral numeral;
    const char *after = scan_numeral(at, pace.end, pace.mark, &numeral);
    if (!after || after == pace.end) return NULL;
    if (kind == SLOT_REAL) {
        memcpy(slot, &(double){numeral_to_double(&numeral)}, SLOT_SIZE);
        bool is_plain =
            numeral.is_whole ? numeral.digit_count <= EXACT_IN_FLOAT64 : pace.fractions_are_plain;
        return is_plain ? after : NULL;
    }
    memcpy(slot, &(uint64_t){numeral.is_negative ? -numeral.digits : numeral.digits}, SLOT_SIZE);
    return numeral.is_whole && numeral.digit_count <= FITS_INT64 ? after : NULL;
}

ALWAYS_INLINE const char *skip_spaces(const char *at, const char *end) {
    while (at < end && *at == ' ') at++;
    return at;
}

/* Passes the separator after a number, or stops at the line end after the last. Else NULL. */
ALWAYS_INLINE const char *pass_plain_end(Pace pace, const char *at, bool is_last) {
    if (is_last) return is_line_end(*at) ? at : NULL;
    if (*at != pace.separator) return NULL;
    at = skip_spaces(at + 1, pace.end);
    return pace.separator != BLANKS || (at<pace.end && * at> '#') ? at : NULL;
}

/* Gives the row's line end, or NULL if it does not fit. */
ALWAYS_INLINE const char *read_row(const Table *table, Pace pace, const char *at, int64_t offset) {
    for (Column *column = pace.first;; column++) {
        bool is_last = column == pace.last;
        char *slot = column->slots + offset;
        if (LIKELY(pace.numbers_are_plain && column->kind != SLOT_PLACE && !column->is_read)) {
            const char *next = read_plain_number(pace, column->kind, slot, at);
            if (LIKELY(next)) next = pass_plain_end(pace, next, is_last);
            if (next && is_last) return next;
            if (LIKELY(next)) {
                at = next;
                continue;
            }
        }
        Cursor cursor = read_any_cell(table, column, slot, at);
        if (cursor.is_broken || (cursor.has_ended && !is_last)) return NULL;
        at = cursor.at;
        if (cursor.has_ended) return at;
        if (!is_last) continue;
        RowShape rest = measure_row(&table->dialect, at);
        return rest.filled == 0 && !rest.after.is_broken ? rest.after.at : NULL;
    }
}

static bool has_missing_numbers(const Notation *notation) {
    for (int64_t i = 0; notation->missing && i < notation->missing->count; i++) {
        Bytes word = strings_at(notation->missing, i);
        if (kind_is_number(guess_kind(&(Notation){.decimal = '.'}, word))) return true;
    }
    return false;
}

void read_rows(const Table *table, Block *block) {
    const Dialect *dialect = &table->dialect;
    Pace pace = {.first = table->columns,
                 .last = table->columns + dialect->width - 1,
                 .end = bytes_end(dialect->text),
                 .separator = dialect->separator,
                 .mark = table->notation.decimal,
                 .fractions_are_plain = !doubts_fractions(table)};
    pace.numbers_are_plain = !has_missing_numbers(&table->notation) && pace.mark != pace.separator;
    const char *at = block->start, *end = block->end;
    int64_t row = block->first_row, stride = table->stride;
    block->bad_row = block->hollow = NULL;
    while (at < end) {
        bool starts_row = *at > ',' && *at != pace.separator;
        if (!starts_row && (at = next_row(dialect, at, end, &block->hollow)) >= end) break;
        const char *line_end = read_row(table, pace, at, row * stride);
        if (!line_end) {
            block->bad_row = at;
            break;
        }
        row++;
        at = line_end < pace.end && *line_end == '\n' ? line_end + 1
                                                      : next_line(dialect->text, line_end);
    }
    block->rows = row - block->first_row;
    block->reached = at;
}
