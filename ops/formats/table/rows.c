/* The inner loop. A cell in its plainest form, followed at once by its separator, is read in place
 * with no call. Any other goes the general way, through scan.c and cell.c. */
#include "ops/formats/table/blocks.h"

#include "ops/formats/table/iso_date.h"

#include <math.h>

/* What the loop needs, where no store to a slot can seem to change it. */
typedef struct {
    const Lane *first, *last;
    const char *end;
    char separator, mark;
    bool skips_spaces; /* Before text, as it always does before numbers. */
} Pace;

ALWAYS_INLINE void keep_word(const Lane *lane, Block *block, int64_t row, Cell cell,
                             bool has_escapes) {
    NewWords *list = &block->new_words[lane->coded];
    bool is_full = list->count == list->capacity || list->count - list->sought == WORD_BATCH;
    if (UNLIKELY(is_full) && !make_room_for_word(lane, block)) return;
    list->words[list->count++] =
        (NewWord){cell.text.start, cell.text.length, (int32_t)(row - block->first_row), cell.quote,
                  has_escapes};
}

/* ---- The general way ---- */

static void store_word(const Round *round, const Lane *lane, Block *block, int64_t row,
                       const char *place, Cell cell) {
    const Table *table = round->table;
    if (!table->is_padded && was_trimmed(&table->dialect, place, cell))
        take_note(lane->column, NOTE_TRIMMED, place);
    keep_word(lane, block, row, cell,
              bytes_begin(cell.text, BYTES("'")) ||
                  (cell.quote && memchr(cell.text.start, cell.quote, (size_t)cell.text.length)));
}

static __attribute__((noinline)) Cursor
read_any_cell(const Round *round, const Lane *lane, Block *block, int64_t row, const char *place) {
    Cursor cursor = {.at = place};
    Cell cell;
    if (!next_cell(&round->table->dialect, &cursor, &cell) || lane->column->is_skipped)
        return cursor;
    if (lane->column->kind == SLOT_CODE) {
        store_word(round, lane, block, row, place, cell);
        return cursor;
    }
    if (lane->column->kind == SLOT_DATE) {
        store_date(&round->notation, lane->column, lane->slots + row * lane->stride, place, cell);
        return cursor;
    }
    store_number(&round->notation, lane->column, lane->slots + row * lane->stride, place, cell);
    if (lane->watches_marks) note_marks(lane->column, cell.text, round->notation.decimal);
    return cursor;
}

/* ---- The plain way. Each step gives the place after what it read, or NULL. ---- */

ALWAYS_INLINE const char *skip_spaces(const char *at, const char *end) {
    while (at < end && *at == ' ') at++;
    return at;
}

/* Passes the separator after a cell, or stops at the line end after the last. */
ALWAYS_INLINE const char *pass_plain_end(Pace pace, const char *at, bool is_last) {
    if (is_last) return is_line_end(*at) ? at : NULL;
    if (*at != pace.separator) return NULL;
    if (LIKELY(pace.separator != BLANKS)) return at + 1;
    at = skip_spaces(at, pace.end);
    return at != pace.end && *at > '#' ? at : NULL;
}

static __attribute__((noinline)) void note_number(const Lane *lane, Bytes text, char mark) {
    take_note(lane->column, NOTE_RESPELLED, text.start);
    if (looks_like_code(text)) take_note(lane->column, NOTE_LIKE_CODE, text.start);
    if (lane->watches_marks) note_marks(lane->column, text, mark);
}

ALWAYS_INLINE const char *read_plain_number(Pace pace, const Lane *lane, bool is_real, char *slot,
                                            const char *at, bool is_last) {
    enum { EXACT_IN_FLOAT64 = 15, FITS_INT64 = 18 };
    Numeral numeral;
    const char *after = scan_numeral(at, pace.end, pace.mark, &numeral);
    if (UNLIKELY(!after || after == pace.end)) return NULL;
    const char *next = pass_plain_end(pace, after, is_last);
    if (UNLIKELY(!next)) return NULL;
    if (is_real) {
        if (UNLIKELY(numeral.is_whole && numeral.digit_count > EXACT_IN_FLOAT64)) return NULL;
        memcpy(slot, &(double){numeral_to_double(&numeral)}, sizeof(double));
    } else {
        if (UNLIKELY(!numeral.is_whole || numeral.digit_count > FITS_INT64)) return NULL;
        uint64_t sign = -(uint64_t)numeral.is_negative;
        memcpy(slot, &(uint64_t){(numeral.digits ^ sign) - sign}, sizeof sign);
    }
    const char *digits = numeral.mantissa.start;
    bool has_bare_exponent = is_real && bytes_end(numeral.mantissa) != after &&
                             numeral.digit_count == numeral.mantissa.length;
    bool has_leading_zero = (unsigned)(digits[0] ^ '0') + !is_digit(digits[1]) == 0;
    bool is_odd = has_leading_zero || *at == '+' || lane->watches_marks || has_bare_exponent;
    if (UNLIKELY(is_odd)) note_number(lane, bytes_between(at, after), pace.mark);
    return next;
}

/* A number after spaces, or an empty cell. */
static const char *read_spaced_number(Pace pace, const Lane *lane, char *slot, const char *at,
                                      bool is_last) {
    if (at == pace.end) return NULL;
    if (*at == ' ') {
        return read_plain_number(pace, lane, lane->kind == LANE_REAL, slot,
                                 skip_spaces(at, pace.end), is_last);
    }
    if (lane->kind != LANE_REAL) return NULL;
    memcpy(slot, &(double){NAN}, sizeof(double));
    return pass_plain_end(pace, at, is_last);
}

/* The first `mark` or control code from `at` on, eight bytes at a time. NULL near the end. */
ALWAYS_INLINE const char *find_mark(const char *at, const char *end, char mark) {
    const uint64_t ones = 0x0101010101010101U;
    for (uint64_t word; LIKELY(end - at > 8); at += 8) {
        memcpy(&word, at, sizeof word);
        uint64_t others = word ^ (unsigned char)mark * ones;
        uint64_t found =
            (((others - ones) & ~others) | ((word - ' ' * ones) & ~word)) & 0x80 * ones;
        if (found) return at + __builtin_ctzll(found) / 8;
    }
    return NULL;
}

ALWAYS_INLINE const char *scan_plain_text(Pace pace, const char *at, bool is_last, Cell *cell) {
    if (pace.skips_spaces) at = skip_spaces(at, pace.end);
    if (UNLIKELY(at == pace.end)) return NULL;
    bool is_quoted = *at == '"';
    const char *start = at + is_quoted;
    const char *end = find_mark(start, pace.end, is_quoted ? '"' : pace.separator);
    if (UNLIKELY(!end || *start == '\'')) return NULL;
    if (UNLIKELY(is_quoted ? *end != '"' : end > start && (*start == ' ' || end[-1] == ' ')))
        return NULL;
    *cell = (Cell){bytes_between(start, end), is_quoted ? '"' : 0};
    return pass_plain_end(pace, end + is_quoted, is_last);
}

ALWAYS_INLINE const char *read_plain_cell(Pace pace, const Lane *lane, Block *block, int64_t row,
                                          const char *at) {
    bool is_last = lane == pace.last;
    const char *next;
    Cell cell;
    if (lane->kind <= LANE_REAL) {
        char *slot = lane->slots + row * lane->stride;
        next = lane->kind == LANE_REAL ? read_plain_number(pace, lane, true, slot, at, is_last)
                                       : read_plain_number(pace, lane, false, slot, at, is_last);
        return LIKELY(next) ? next : read_spaced_number(pace, lane, slot, at, is_last);
    }
    if (lane->kind == LANE_DATE) {
        next =
            scan_iso_date(at, pace.end, lane->column->unit, (int64_t *)(void *)lane->slots + row);
        return next && next != pace.end ? pass_plain_end(pace, next, is_last) : NULL;
    }
    next = lane->kind == LANE_SLOW ? NULL : scan_plain_text(pace, at, is_last, &cell);
    if (next && lane->kind == LANE_CODE) keep_word(lane, block, row, cell, false);
    return next;
}

/* ---- Rows ---- */

/* Gives the row's line end, or NULL if it does not fit. */
ALWAYS_INLINE const char *read_row(const Round *round, Pace pace, Block *block, int64_t row,
                                   const char *at) {
    for (const Lane *lane = pace.first;; lane++) {
        const char *next = read_plain_cell(pace, lane, block, row, at);
        if (LIKELY(next)) {
            if (lane == pace.last) return next;
            at = next;
            continue;
        }
        Cursor cursor = read_any_cell(round, lane, block, row, at);
        if (cursor.is_broken || (cursor.has_ended && lane != pace.last)) return NULL;
        at = cursor.at;
        if (cursor.has_ended) return at;
        if (lane != pace.last) continue;
        RowShape rest = measure_row(&round->table->dialect, at);
        return rest.filled == 0 && !rest.after.is_broken ? rest.after.at : NULL;
    }
}

void read_rows(const Round *round, Block *block) {
    const Dialect *dialect = &round->table->dialect;
    Pace pace = {.first = round->lanes,
                 .last = round->lanes + dialect->width - 1,
                 .end = bytes_end(dialect->text),
                 .separator = dialect->separator,
                 .mark = round->notation.decimal,
                 .skips_spaces = round->table->is_padded && !dialect->keeps_blanks};
    const char *at = block->start, *end = block->end;
    char comment = dialect->comments ? *dialect->comments : '#';
    int64_t row = block->first_row, limit = row + block->room;
    for (int64_t i = 0; i < round->coded_count; i++)
        block->new_words[i].count = block->new_words[i].sought = 0;
    while (at < end) {
        bool starts_row = *at > ' ' && *at != pace.separator && *at != comment;
        if (!starts_row && (at = next_row(dialect, at, end, &block->passed)) >= end) break;
        if (row == limit) break;
        const char *line_end = read_row(round, pace, block, row, at);
        if (!line_end) {
            block->bad_row = at;
            break;
        }
        row++;
        at = line_end < pace.end && *line_end == '\n' ? line_end + 1
                                                      : next_line(dialect->text, line_end);
    }
    for (const Lane *lane = pace.first; lane <= pace.last; lane++) {
        if (lane->kind == LANE_CODE) seek_words(lane, block);
    }
    block->rows = row - block->first_row;
    block->reached = at;
}

static bool has_missing_numbers(const Notation *notation) {
    for (int64_t i = 0; notation->missing && i < notation->missing->count; i++) {
        Bytes word = strings_at(notation->missing, i);
        if (kind_is_number(guess_kind(&(Notation){.decimal = '.'}, word))) return true;
    }
    return false;
}

void prepare_lanes(Round *round) {
    static const LaneKind kinds[] = {[SLOT_INTEGER] = LANE_INTEGER,
                                     [SLOT_REAL] = LANE_REAL,
                                     [SLOT_DATE] = LANE_DATE,
                                     [SLOT_CODE] = LANE_CODE};
    const Table *table = round->table;
    bool numbers_are_plain = !has_missing_numbers(&round->notation) &&
                             round->notation.decimal != table->dialect.separator;
    for (int64_t i = 0; i < table->dialect.width; i++) {
        Column *column = &table->columns[i];
        Lane *lane = &round->lanes[i];
        /* A date's own blank or colon could be taken for the separator, and na= may name one. */
        bool is_plain = column->kind == SLOT_DATE
                            ? !round->notation.missing && !strchr(" :-+.", table->dialect.separator)
                            : numbers_are_plain;
        lane->kind = column->kind == SLOT_CODE || is_plain ? kinds[column->kind] : LANE_SLOW;
        if (column->is_skipped) lane->kind = LANE_SKIPPED;
        lane->watches_marks = column->kind == SLOT_REAL && doubts_fractions(table) &&
                              !column->notes[NOTE_SURE_FRACTION];
        lane->slots = column->slots;
        lane->stride = column->stride;
        lane->column = column;
    }
}
