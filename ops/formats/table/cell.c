#include "ops/formats/table/cell.h"

#include "ops/base/decimal.h"
#include "ops/text/amount.h"

#include <math.h>

/* Room for a number that has to be rewritten before it is read. */
enum { LONGEST_REWRITTEN = 400 };

static Bytes without_spaces(Bytes text) {
    static const Bytes spaces[] = {{" ", 1}, {"\t", 1}, {"\u00a0", 2}};
    for (int64_t before = -1; before != text.length;) {
        before = text.length;
        for (size_t i = 0; i < COUNT_OF(spaces); i++) {
            if (bytes_begin(text, spaces[i])) text = bytes_after(text, spaces[i].length);
            if (bytes_have_suffix(text, spaces[i].start)) text.length -= spaces[i].length;
        }
    }
    return text;
}

/* ---- Numbers ---- */

static bool whole_magnitude(Bytes digits, uint64_t *magnitude) {
    *magnitude = 0;
    for (int64_t i = 0; i < digits.length; i++) {
        if (__builtin_mul_overflow(*magnitude, 10, magnitude) ||
            __builtin_add_overflow(*magnitude, digits.start[i] - '0', magnitude)) {
            return false;
        }
    }
    return true;
}

static bool read_number(Bytes text, char mark, CellValue *value) {
    Numeral numeral;
    if (scan_numeral(text.start, bytes_end(text), mark, &numeral) != bytes_end(text)) return false;
    *value = (CellValue){CELL_REAL, numeral.is_whole, .real = numeral_to_double(&numeral)};
    uint64_t magnitude;
    if (!numeral.is_whole || !whole_magnitude(numeral.mantissa, &magnitude)) return true;
    value->is_rounded = fabs(value->real) >= 0x1p64 || (uint64_t)fabs(value->real) != magnitude;
    value->integer = (int64_t)(numeral.is_negative ? -magnitude : magnitude);
    if (magnitude <= (uint64_t)INT64_MAX + numeral.is_negative) {
        value->kind = CELL_INTEGER;
    } else if (!numeral.is_negative) {
        value->kind = CELL_UNSIGNED;
    }
    return true;
}

/* The length of the mark between thousands that starts `text`, if three digits follow it. */
static int64_t group_mark(Bytes text, char thousands) {
    static const Bytes unmistakable[] = {{"\u00a0", 2}, {"\u202f", 3}, {"'", 1}, {"\u2019", 3}};
    int64_t length = thousands && text.length > 0 && *text.start == thousands;
    for (size_t i = 0; i < COUNT_OF(unmistakable); i++) {
        if (bytes_begin(text, unmistakable[i])) length = unmistakable[i].length;
    }
    int64_t end = length;
    while (end < text.length && is_digit(text.start[end])) end++;
    return end - length == 3 ? length : 0;
}

/* Reads a number with a typographic minus, or with marks between its thousands. */
static bool read_typeset(const Notation *notation, Bytes text, CellValue *value) {
    char plain[LONGEST_REWRITTEN], *to = plain;
    if (text.length >= LONGEST_REWRITTEN) return false;
    bool has_minus = bytes_begin(text, BYTES("\u2212"));
    if (has_minus || *text.start == '-' || *text.start == '+') {
        *to++ = has_minus ? '-' : *text.start;
        text = bytes_after(text, has_minus ? 3 : 1);
    }
    int64_t run = 0;
    while (run < text.length && is_digit(text.start[run])) run++;
    bool can_group = run >= 1 && run <= 3 && *text.start != '0';
    for (int64_t mark = 1; mark > 0; run = 3) {
        to = mempcpy(to, text.start, (size_t)run);
        mark = can_group ? group_mark(bytes_after(text, run), notation->thousands) : 0;
        text = bytes_after(text, run + mark);
    }
    to = mempcpy(to, text.start, (size_t)text.length);
    return read_number(bytes_between(plain, to), notation->decimal, value);
}

bool looks_like_code(Bytes text) {
    enum { SHORTEST_PHONE_NUMBER = 7 };
    bool has_plus = bytes_begin(text, BYTES("+"));
    int64_t end = has_plus;
    while (end < text.length && is_digit(text.start[end])) end++;
    if (has_plus) return end == text.length && end > SHORTEST_PHONE_NUMBER;
    if (end > 1 && *text.start == '0') return true;
    return end > 0 && end + 1 < text.length && is_digit(text.start[end + 1]) &&
           (text.start[end] == 'E' || (text.start[end] == 'e' && end > 1));
}

static bool read_amount(const Notation *notation, Bytes text, CellValue *value) {
    char room[LONGEST_REWRITTEN + 16]; /* So that the text never grows. */
    Text plain = {.bytes = room, .capacity = sizeof room};
    if (text.length >= LONGEST_REWRITTEN || !amount_to_plain(&plain, text, notation->decimal) ||
        !read_number(bytes_of_text(&plain), '.', value)) {
        return false;
    }
    value->kind = CELL_REAL;
    value->is_amount = true;
    return true;
}

/* ---- Words ---- */

static CellValue read_word(Bytes text) {
    static const char *const missing[] = {"NA", "N/A", "#N/A", "null", "***"};
    for (size_t i = 0; i < COUNT_OF(missing); i++) {
        if (bytes_are_word(text, missing[i])) return (CellValue){CELL_MISSING, .real = NAN};
    }
    if (bytes_are_word(text, "true") || bytes_are_word(text, "false")) {
        return (CellValue){CELL_BOOL, .integer = text.length == 4, .real = text.length == 4};
    }
    double sign = *text.start == '-' ? -1 : 1;
    Bytes word = bytes_after(text, *text.start == '-' || *text.start == '+');
    if (bytes_are_word(word, "nan")) return (CellValue){CELL_MISSING, .real = NAN};
    if (bytes_are_word(word, "inf") || bytes_are_word(word, "infinity")) {
        return (CellValue){CELL_REAL, .real = sign * INFINITY};
    }
    return (CellValue){.kind = CELL_TEXT};
}

static bool is_named_missing(const Item *words, Bytes text, const CellValue *value) {
    for (int64_t i = 0; words && i < words->count; i++) {
        Bytes word = strings_at(words, i);
        CellValue number;
        if (bytes_equal(word, text) ||
            (kind_is_number(value->kind) && read_number(word, '.', &number) &&
             number.real == value->real)) {
            return true;
        }
    }
    return false;
}

bool is_named_gap(const Notation *notation, Bytes text) {
    return is_named_missing(notation->missing, text, &(CellValue){.kind = CELL_TEXT});
}

CellValue read_cell(const Notation *notation, Bytes text) {
    CellValue value;
    if (!read_number(text, notation->decimal, &value)) {
        text = without_spaces(text);
        if (text.length == 0) return (CellValue){CELL_MISSING, .real = NAN};
        if (!read_typeset(notation, text, &value)) value = read_word(text);
        CellValue amount;
        if (value.kind == CELL_TEXT && notation->takes_amounts &&
            read_amount(notation, text, &amount))
            value = amount;
    }
    bool is_missing = is_named_missing(notation->missing, text, &value);
    return is_missing ? (CellValue){CELL_MISSING, .real = NAN} : value;
}

CellKind guess_kind(const Notation *notation, Bytes text) {
    CellKind kind = read_cell(notation, text).kind;
    for (const char *mark = ".,"; kind == CELL_TEXT && *mark; mark++) {
        Notation grouped = grouped_notation(notation, *mark);
        if (memchr(text.start, ',', (size_t)text.length) || notation->decimal != '.') {
            kind = read_cell(&grouped, text).kind;
        }
    }
    return kind;
}
