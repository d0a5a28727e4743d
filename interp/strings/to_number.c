#include "interp/strings/to_number.h"

#include "interp/strings/piece.h"
#include "ops/base/read_real.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool is_digit_byte(char byte, bool letters_count) {
    return letters_count ? isalnum((unsigned char)byte) : isdigit((unsigned char)byte);
}

/* Leaves the text empty if it has white space or a NUL within, which the C library would pass. */
static bool clean(Context *ctx, Text *text, Value string, bool letters_count) {
    Piece piece = piece_strip(piece_of(string.string), NULL, SIDE_BOTH);
    for (const char *at = piece.start; at < piece.end; at++) {
        if ((unsigned char)*at <= ' ') {
            text_free(text);
            break;
        }
        if (*at != '_' || at == piece.start || !is_digit_byte(at[-1], letters_count) ||
            !is_digit_byte(at[1], letters_count))
            text_add_bytes(text, at, 1);
    }
    return text_check(ctx, text);
}

static bool refuse(Context *ctx, Value string, const char *kind) {
    return fail(ctx, "cannot read %s as %s", describe(string).text, kind);
}

static int base_of_prefix(const char *digits) {
    int letter = digits[0] == '0' ? digits[1] | 0x20 : 0;
    return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 0;
}

bool string_to_int(Context *ctx, Value string, int64_t base, int64_t *result) {
    if (base < 0 || base == 1 || base > 36)
        return fail(ctx, "the base must be 0 or from 2 to 36, not %" PRId64, base);
    SCOPED_TEXT text = {0};
    if (!clean(ctx, &text, string, true)) return false;
    const char *digits = text_string(&text);
    bool is_negative = digits[0] == '-';
    digits += is_negative || digits[0] == '+';
    int named = base_of_prefix(digits);
    if (base == 0) base = named ? named : 10;
    if (named == base) digits += 2;
    char *end;
    errno = 0;
    uint64_t magnitude = strtoull(digits, &end, (int)base);
    if (!isalnum((unsigned char)digits[0]) || *end || base_of_prefix(digits) == base) {
        refuse(ctx, string, "an integer");
        return strchr(digits, '.') && hint(ctx, "int(float(s)) drops the fraction");
    }
    if (errno == ERANGE || magnitude > (uint64_t)INT64_MAX + is_negative)
        return fail(ctx, "%s overflows int64", describe(string).text);
    *result = (int64_t)(is_negative ? -magnitude : magnitude);
    return true;
}

bool string_to_double(Context *ctx, Value string, double *result) {
    SCOPED_TEXT text = {0};
    if (!clean(ctx, &text, string, false)) return false;
    return (text.length > 0 && !*read_real(text.bytes, text.bytes + text.length, result)) ||
           refuse(ctx, string, "a float");
}

/* The rest of the text as a factor of j, which may be just a sign. */
static bool read_imaginary(const char *text, double *imaginary) {
    const char *end = read_real(text, strchr(text, '\0'), imaginary);
    if (end == text) {
        *imaginary = *text == '-' ? -1 : 1;
        end += *text == '-' || *text == '+';
    }
    return (*end | 0x20) == 'j' && !end[1];
}

bool string_to_complex(Context *ctx, Value string, double *real, double *imaginary) {
    SCOPED_TEXT text = {0};
    if (!clean(ctx, &text, string, false)) return false;
    const char *start = text_string(&text);
    if (*start == '(' && text.bytes[text.length - 1] == ')') {
        text.bytes[text.length - 1] = '\0';
        start++;
    }
    *real = 0;
    if (read_imaginary(start, imaginary)) return true;
    *imaginary = 0;
    const char *end = read_real(start, strchr(start, '\0'), real);
    return (end > start && (!*end || (strchr("+-", *end) && read_imaginary(end, imaginary)))) ||
           refuse(ctx, string, "a complex number");
}
