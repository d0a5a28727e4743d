#include "ops/base/number_text.h"

#include "ops/base/shortest_decimal.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ALL_DIGITS = 17 };

/* The writers give the place after what they wrote. */
static char *write_natural(char *out, uint64_t value) {
    char digits[20];
    char *start = digits + sizeof digits;
    do {
        *--start = (char)('0' + value % 10);
    } while (value /= 10);
    return mempcpy(out, start, digits + sizeof digits - start);
}

static char *write_zeros(char *out, int count) {
    return (char *)memset(out, '0', count) + count;
}

static char *write_scientific(char *out, const char *digits, int count, int exponent) {
    *out++ = digits[0];
    if (count > 1) out = mempcpy(stpcpy(out, "."), digits + 1, count - 1);
    out = stpcpy(out, exponent < 0 ? "e-" : "e+");
    return write_natural(write_zeros(out, abs(exponent) < 10), abs(exponent));
}

/* A whole number ends in `whole_suffix`. */
static char *write_decimal(char *out, Decimal decimal, const char *whole_suffix) {
    char digits[20];
    int count = (int)(write_natural(digits, decimal.digits) - digits);
    int point = count + decimal.exponent;
    while (count > 1 && digits[count - 1] == '0') count--;
    if (point < -3 || point > 16) return write_scientific(out, digits, count, point - 1);
    if (point <= 0) return mempcpy(write_zeros(stpcpy(out, "0."), -point), digits, count);
    if (point >= count)
        return stpcpy(write_zeros(mempcpy(out, digits, count), point - count), whole_suffix);
    return mempcpy(stpcpy(mempcpy(out, digits, point), "."), digits + point, count - point);
}

static int significant_digits(Decimal decimal) {
    char digits[20];
    int count = (int)(write_natural(digits, decimal.digits) - digits);
    while (count > 1 && digits[count - 1] == '0') count--;
    return count;
}

/* Rounds the float itself, since rounding its shortest digits would round twice. */
static Decimal rounded_decimal(double value, int digits) {
    char text[NUMBER_TEXT_SIZE];
    snprintf(text, sizeof text, "%.*e", digits - 1, value);
    Decimal decimal = {0};
    const char *at = text;
    for (; *at != 'e'; at++)
        if (*at >= '0' && *at <= '9') decimal.digits = decimal.digits * 10 + (*at - '0');
    decimal.exponent = (int)strtol(at + 1, NULL, 10) - digits + 1;
    return decimal;
}

static char *write_magnitude(char *out, double value, DType dtype, int digits,
                             const char *whole_suffix) {
    if (!isfinite(value)) return stpcpy(out, isnan(value) ? "nan" : "inf");
    if (value == 0) return stpcpy(stpcpy(out, "0"), whole_suffix);
    Decimal decimal = shortest_decimal(value, dtype);
    if (digits == ALL_DIGITS || significant_digits(decimal) <= digits)
        return write_decimal(out, decimal, whole_suffix);
    if (value < pow(10, digits) || (value == floor(value) && value < pow(10, digits + 3))) {
        /* The place after the point is written anyway, so it may as well be true. */
        if (value != floor(value))
            decimal = rounded_decimal(value, digits + (value >= pow(10, digits - 1)));
        return write_decimal(out, decimal, whole_suffix);
    }
    /* Zeros in place of the lost digits would pass for real ones. */
    decimal = rounded_decimal(value, digits);
    char kept[20];
    write_natural(kept, decimal.digits);
    return write_scientific(out, kept, significant_digits(decimal), decimal.exponent + digits - 1);
}

static bool is_negative(double value) {
    return signbit(value) && !isnan(value);
}

static char *write_float(char *out, double value, DType dtype, int digits) {
    if (is_negative(value)) *out++ = '-';
    return write_magnitude(out, fabs(value), dtype, digits, ".0");
}

static char *write_complex(char *out, Scalar value, int digits) {
    DType part = dtype_real_part(value.dtype);
    if (is_negative(value.real)) *out++ = '-';
    out = write_magnitude(out, fabs(value.real), part, digits, "");
    *out++ = is_negative(value.imaginary) ? '-' : '+';
    return stpcpy(write_magnitude(out, fabs(value.imaginary), part, digits, ""), "j");
}

static char *write_number(char *out, Scalar value, int digits) {
    switch (dtype_kind(value.dtype)) {
    case KIND_BOOL: return stpcpy(out, value.integer ? "True" : "False");
    case KIND_SIGNED:
        if (value.integer < 0) return write_natural(stpcpy(out, "-"), -value.natural);
        return write_natural(out, value.natural);
    case KIND_UNSIGNED: return write_natural(out, value.natural);
    case KIND_FLOAT: return write_float(out, value.real, value.dtype, digits);
    default: return write_complex(out, value, digits);
    }
}

int number_text_rounded(char *out, Scalar value, int digits) {
    char *end = write_number(out, value, digits);
    *end = '\0';
    return (int)(end - out);
}

int number_text(char *out, Scalar value) {
    return number_text_rounded(out, value, ALL_DIGITS);
}

ScalarText scalar_text(Scalar value) {
    ScalarText out;
    number_text(out.text, value);
    return out;
}

int float_text(char *out, double value, DType dtype) {
    return number_text(out, (Scalar){.dtype = dtype, .real = value});
}

int byte_count_text(char *out, double bytes) {
    static const char *const units[] = {"bytes", "kB", "MB", "GB", "TB", "PB", "EB"};
    size_t unit = 0;
    for (; bytes >= 999.5 && unit + 1 < COUNT_OF(units); unit++) bytes /= 1000;
    return snprintf(out, NUMBER_TEXT_SIZE, "%.3g %s", bytes,
                    unit || bytes != 1 ? units[unit] : "byte");
}
