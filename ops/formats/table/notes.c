/* What threads come across in a column. Each note keeps its earliest cell, so that it does not
 * depend on which thread came first. */
#include "ops/formats/table/blocks.h"

#include "ops/dates/read.h"
#include "ops/formats/table/iso_date.h"

#include <stdatomic.h>

void take_note(Column *column, Note note, const char *place) {
    const char *known = atomic_load_explicit(&column->notes[note], memory_order_relaxed);
    while ((!known || place < known) &&
           !atomic_compare_exchange_weak(&column->notes[note], &known, place)) {
    }
}

void note_marks(Column *column, Bytes text, char mark) {
    Numeral numeral;
    const char *after = bytes_end(text);
    if (scan_numeral(text.start, after, mark, &numeral) != after) return;
    Bytes digits = numeral.mantissa;
    bool may_be_grouped = numeral.exponent == -3 && bytes_end(digits) == after &&
                          digits.length >= 5 && digits.length <= 7 && *digits.start != '0';
    Note fraction = may_be_grouped ? NOTE_DOUBTFUL_FRACTION : NOTE_SURE_FRACTION;
    take_note(column, numeral.is_whole ? NOTE_WHOLE : fraction, text.start);
}

void store_number(const Notation *notation, Column *column, char *slot, const char *place,
                  Cell cell) {
    CellValue value = read_cell(notation, cell.text);
    bool is_real = column->kind == SLOT_REAL;
    if (value.kind == CELL_MISSING || value.kind == CELL_REAL) {
        take_note(column, NOTE_NEEDS_REAL, place);
    } else if (value.kind != CELL_INTEGER) {
        take_note(column, NOTE_NEEDS_CODE, place);
    }
    if (!slot) return;
    take_note(column, NOTE_RESPELLED, place);
    if (is_real && value.is_rounded) take_note(column, NOTE_ROUNDED, place);
    if (kind_is_number(value.kind) && looks_like_code(cell.text))
        take_note(column, NOTE_LIKE_CODE, place);
    memcpy(slot, is_real ? (void *)&value.real : (void *)&value.integer, sizeof value.real);
}

void store_date(const Notation *notation, Column *column, char *slot, const char *place,
                Cell cell) {
    int64_t code = NAT;
    const char *end = bytes_end(cell.text);
    if (!is_named_gap(notation, cell.text) &&
        scan_iso_date(cell.text.start, end, column->unit, &code) != end &&
        !is_gap_word(cell.text)) {
        take_note(column, NOTE_NEEDS_CODE, place);
    }
    memcpy(slot, &code, sizeof code);
}

SlotKind needed_kind(const Column *column) {
    if (column->notes[NOTE_NEEDS_CODE] || column->wish == WISH_TEXT) return SLOT_CODE;
    if (column->wish == WISH_DATES) return column->unit == UNIT_GENERIC ? SLOT_CODE : SLOT_DATE;
    return column->notes[NOTE_NEEDS_REAL] ? SLOT_REAL : SLOT_INTEGER;
}
