#include "interp/python/text/float_style.h"

#include "ops/base/shortest_decimal.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* No double has more significant digits, or more after its point. */
enum { MOST_DIGITS = 1100, MOST_WHOLE_DIGITS = 310 };

enum { MOST_EXPONENT_DIGITS = 5 }; /* As in NumPy. */

/* 0.DIGITS * 10 ** point, with no zero at either end of the digits. */
typedef struct {
    char text[MOST_DIGITS + MOST_WHOLE_DIGITS];
    int count, point;
    int asked; /* How many digits the style wants, zeros at the end included. */
} Digits;

/* Reads what printf left in the text, whatever the locale's decimal mark. */
static void settle(Digits *digits) {
    const char *at = digits->text;
    digits->count = 0;
    digits->point = (int)strspn(at, "0123456789");
    for (; *at && *at != 'e'; at++) {
        if (*at == '0' && digits->count == 0) {
            digits->point--;
        } else if (*at >= '0' && *at <= '9') {
            digits->text[digits->count++] = *at;
        }
    }
    if (*at) digits->point += (int)strtol(at + 1, NULL, 10);
    while (digits->count > 0 && digits->text[digits->count - 1] == '0') digits->count--;
    if (digits->count == 0) digits->point = 1;
}

static void find_shortest(Digits *digits, double value, DType dtype) {
    Decimal decimal = value == 0 ? (Decimal){0} : shortest_decimal(value, dtype);
    snprintf(digits->text, sizeof digits->text, "%" PRIu64 "e%d", decimal.digits, decimal.exponent);
    settle(digits);
}

/* Rounds the float itself, since rounding its shortest digits would round twice. */
static void find_rounded(Digits *digits, double value, int count, const FloatStyle *style) {
    int places = (int)min_int(style->significant ? max_int(count - 1, 0) : count, MOST_DIGITS - 2);
    bool is_relative = style->scientific || style->significant;
    snprintf(digits->text, sizeof digits->text, is_relative ? "%.*e" : "%.*f", places, value);
    settle(digits);
}

static bool begins(const Digits *whole, const Digits *start) {
    return start->count == 0 ||
           (start->point == whole->point && memcmp(start->text, whole->text, start->count) == 0);
}

/* NumPy keeps the zeros before digits that it cuts off, but not those that a carry leaves. */
static void find_digits(Digits *digits, double value, DType dtype, const FloatStyle *style) {
    find_shortest(digits, value, dtype);
    digits->asked = style->exact ? style->precision : style->min_digits;
    int count = digits->count - (style->scientific ? 1 : style->significant ? 0 : digits->point);
    if (style->exact || count < digits->asked) {
        if (digits->asked >= 0) find_rounded(digits, value, digits->asked, style);
    } else if (style->precision >= 0 && count > style->precision) {
        Digits shortest = *digits;
        find_rounded(digits, value, style->precision, style);
        if (begins(&shortest, digits)) digits->asked = style->precision;
    }
}

/* Positions outside the digits hold zeros. */
static void add_digits(Text *out, const Digits *digits, int first, int end) {
    text_repeat(out, '0', min_int(end, 0) - first);
    first = (int)max_int(first, 0);
    int inside = (int)max_int(min_int(end, digits->count) - first, 0);
    text_add_bytes(out, digits->text + (inside ? first : 0), (size_t)inside);
    text_repeat(out, '0', end - first - inside);
}

static int count_places(const Digits *digits, int point, const FloatStyle *style) {
    int places = (int)max_int(digits->count - point, style->trim == TRIM_BUT_ONE);
    if (style->trim != TRIM_NOTHING) return places;
    return (int)max_int(places, digits->asked - (style->significant ? max_int(point, 1) : 0));
}

void add_styled_float(Text *out, double value, DType dtype, const FloatStyle *style) {
    const char *sign = signbit(value) ? "-" : style->plus ? "+" : "";
    if (!isfinite(value)) {
        text_printf(out, "%s%s", isnan(value) ? "" : sign, isnan(value) ? "nan" : "inf");
        return;
    }
    Digits digits;
    find_digits(&digits, fabs(value), dtype, style);
    int point = style->scientific ? 1 : digits.point, places = count_places(&digits, point, style);
    bool has_point = places > 0 || style->trim != TRIM_WITH_POINT;
    text_repeat(out, ' ', style->pad_left - max_int(point, 1) - (int)strlen(sign));
    text_add(out, sign);
    add_digits(out, &digits, (int)min_int(point - 1, 0), point);
    text_add(out, has_point ? "." : "");
    add_digits(out, &digits, point, point + places);
    if (style->scientific) {
        text_printf(out, "e%+0*d", (int)min_int(style->exponent_digits, MOST_EXPONENT_DIGITS) + 1,
                    digits.point - 1);
    } else if (style->pad_right >= places) {
        text_repeat(out, ' ', style->pad_right - places + !has_point);
    }
}

double scientific_from(DType dtype, double most) {
    return dtype == DTYPE_FLOAT64 ? most : dtype == DTYPE_FLOAT32 ? 1e6 : 1e3;
}
