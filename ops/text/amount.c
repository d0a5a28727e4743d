#include "ops/text/amount.h"

#include <utf8proc.h>

enum { MINUS_SIGN = 0x2212, EN_DASH = 0x2013, CURLY_APOSTROPHE = 0x2019, END = -1 };

typedef struct {
    Bytes rest;
    int minus_signs, plus_signs, currencies, percents, openings, closings;
} Amount;

static int32_t next_character(Bytes bytes, int64_t *length) {
    int32_t character = END;
    *length = max_int(utf8proc_iterate((const uint8_t *)bytes.start, bytes.length, &character), 0);
    return character;
}

static bool is_blank(int32_t character) {
    return character == '\t' || utf8proc_category(character) == UTF8PROC_CATEGORY_ZS;
}

static int64_t count_digits(Bytes bytes) {
    int64_t count = 0;
    while (count < bytes.length && bytes.start[count] >= '0' && bytes.start[count] <= '9') count++;
    return count;
}

static int64_t take_digits(Text *out, Bytes *rest) {
    int64_t count = count_digits(*rest);
    text_append(out, (Bytes){rest->start, count});
    *rest = bytes_after(*rest, count);
    return count;
}

static bool take_one_of(Bytes *rest, const char *choices) {
    bool found = rest->length > 0 && rest->start[0] && strchr(choices, rest->start[0]);
    *rest = bytes_after(*rest, found);
    return found;
}

/* What stands before the digits, or after them. */
static void take_marks(Amount *amount, bool is_before) {
    for (int64_t length;; amount->rest = bytes_after(amount->rest, length)) {
        int32_t character = next_character(amount->rest, &length);
        if (character == '-' || character == MINUS_SIGN || character == EN_DASH) {
            amount->minus_signs++;
        } else if (character == '+' && is_before) {
            amount->plus_signs++;
        } else if (character == (is_before ? '(' : ')')) {
            *(is_before ? &amount->openings : &amount->closings) += 1;
        } else if (character == '%' && !is_before) {
            amount->percents++;
        } else if (utf8proc_category(character) == UTF8PROC_CATEGORY_SC) {
            amount->currencies++;
        } else if (!is_blank(character)) {
            return;
        }
    }
}

/* The last group has three digits. Those before it may have two, as in India. */
static bool take_whole_part(Text *out, Bytes *rest, char decimal) {
    bool may_group = rest->length > 0 && rest->start[0] != '0';
    int64_t first = take_digits(out, rest), last = 3, length;
    for (may_group &= first > 0 && first <= 3; may_group;) {
        int32_t mark = next_character(*rest, &length);
        bool separates = mark == (decimal == '.' ? ',' : '.') || mark == '\'' ||
                         mark == CURLY_APOSTROPHE || is_blank(mark);
        int64_t digits = separates ? count_digits(bytes_after(*rest, length)) : 0;
        if (digits != 2 && digits != 3) break;
        *rest = bytes_after(*rest, length);
        last = take_digits(out, rest);
    }
    return last == 3;
}

static bool take_number(Text *out, Bytes *rest, char decimal) {
    int64_t start = out->length;
    if (!take_whole_part(out, rest, decimal)) return false;
    bool has_digits = out->length > start;
    if (take_one_of(rest, (char[]){decimal, 0})) {
        text_add(out, ".");
        has_digits |= take_digits(out, rest) > 0;
    }
    if (!has_digits || !take_one_of(rest, "eE")) return has_digits;
    text_add(out, take_one_of(rest, "-") ? "e-" : "e");
    take_one_of(rest, "+");
    return take_digits(out, rest) > 0;
}

bool amount_to_plain(Text *out, Bytes text, char decimal) {
    Amount amount = {.rest = text};
    int64_t sign_at = out->length;
    text_add(out, "+");
    take_marks(&amount, true);
    if (!take_number(out, &amount.rest, decimal)) return false;
    take_marks(&amount, false);
    int negations = amount.minus_signs + amount.openings;
    if (negations && !out->failed) out->bytes[sign_at] = '-';
    if (amount.percents) text_add(out, "e-2");
    return amount.rest.length == 0 && negations + amount.plus_signs <= 1 &&
           amount.openings == amount.closings && amount.currencies + amount.percents <= 1;
}
