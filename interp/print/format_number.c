/* A number under a format spec: its sign and prefix, its digits, their grouping, and the fill. */
#include "interp/print/format_spec.h"
#include "lang/characters.h"
#include "ops/base/number_text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The type of each part of a complex number whose spec has neither a type nor a precision. */
enum { COMPLEX_PART = 'r' };

static bool type_is(const FormatSpec *spec, const char *types) {
    return spec->type && strchr(types, spec->type);
}

static void add_sign(Text *out, bool is_negative, char sign) {
    if (is_negative || sign == '+' || sign == ' ') text_repeat(out, is_negative ? '-' : sign, 1);
}

static char alignment(const FormatSpec *spec) {
    return spec->align ? spec->align : spec->zero_padded ? '=' : '>';
}

/* Appends the digits with separators in their whole part. Leading zeros that bring the text to
 * `width` get separators too. */
static void add_grouped(Text *out, const char *digits, const FormatSpec *spec, int64_t width) {
    bool is_decimal = !type_is(spec, "boxX");
    int64_t whole = (int64_t)(is_decimal ? strspn(digits, "0123456789") : strlen(digits));
    int64_t group = is_decimal ? 3 : 4, count = whole;
    if (!spec->grouping || whole == 0) count = whole = 0;
    width -= out->length + (int64_t)strlen(digits + whole);
    while (count > 0 && count + (count - 1) / group < width) count++;
    for (int64_t left = count; left > 0; left--) {
        text_repeat(out, left > whole ? '0' : digits[whole - left], 1);
        if (left > 1 && (left - 1) % group == 0) text_repeat(out, spec->grouping, 1);
    }
    text_add(out, digits + whole);
}

/* `text` holds the sign and the prefix. */
static bool finish(Context *ctx, Text *out, Text *text, const char *digits,
                   const FormatSpec *spec) {
    int64_t prefix = text->length;
    bool fills_with_zeros = alignment(spec) == '=' && spec->fill[0] == '0';
    add_grouped(text, digits, spec, fills_with_zeros ? spec->width : 0);
    format_pad(out, text, prefix, spec, alignment(spec));
    return text_check(ctx, text);
}

static bool format_character(Context *ctx, Text *out, Scalar number, const FormatSpec *spec) {
    if (number.natural > UINT32_MAX || !character_is_valid((uint32_t)number.natural))
        return fail(ctx, "%s is not the code of a character", scalar_text(number).text);
    char bytes[5] = {0};
    Text text = {.bytes = bytes};
    text.length = character_encode(bytes, (uint32_t)number.natural) - bytes;
    format_pad(out, &text, 0, spec, alignment(spec));
    return true;
}

static bool format_integer(Context *ctx, Text *out, Scalar number, const FormatSpec *spec) {
    if (spec->precision >= 0 && !spec->is_percent) {
        fail(ctx, "a format for an integer takes no precision");
        return hint(ctx, ".%df writes it as a float", spec->precision);
    }
    if (spec->type == 'c') return format_character(ctx, out, number, spec);
    uint64_t base = spec->type == 'b' ? 2 : spec->type == 'o' ? 8 : type_is(spec, "xX") ? 16 : 10;
    if (base != 10 && spec->grouping == ',')
        return fail(ctx, "the format code '%c' groups digits with _, not with a comma", spec->type);
    bool is_negative = dtype_kind(number.dtype) == KIND_SIGNED && number.integer < 0;
    uint64_t rest = is_negative ? -number.natural : number.natural;
    char digits[65] = {0};
    char *start = digits + 64;
    do {
        *--start = (spec->type == 'X' ? "0123456789ABCDEF" : "0123456789abcdef")[rest % base];
    } while (rest /= base);
    SCOPED_TEXT text = {0};
    SCOPED_TEXT padded = {0};
    add_sign(&text, is_negative, spec->sign);
    if (spec->alternate && base != 10) text_printf(&text, "0%c", spec->type);
    text_repeat(&padded, '0', max_int(spec->precision - (digits + 64 - start), 0));
    text_add(&padded, start);
    return text_check(ctx, &padded) && finish(ctx, out, &text, padded.bytes, spec);
}

/* glibc's "%#g" drops the zeros of a number that rounds up to the first exponent, as 999999.5. */
static void add_general(Text *out, double value, int precision, bool keeps_zeros) {
    int digits = (int)max_int(precision, 1);
    SCOPED_TEXT scientific = {0};
    if (keeps_zeros) text_printf(&scientific, "%#.*e", digits - 1, value);
    out->failed |= scientific.failed;
    const char *exponent = strchr(text_string(&scientific), 'e');
    if (exponent && strtol(exponent + 1, NULL, 10) == digits) {
        text_add(out, scientific.bytes);
    } else {
        text_printf(out, keeps_zeros ? "%#.*g" : "%.*g", digits, value);
    }
}

/* Like 'g', but a whole number keeps ".0", which counts as one of its digits. */
static void add_without_type(Text *out, double value, int precision, bool keeps_zeros) {
    SCOPED_TEXT scientific = {0};
    text_printf(&scientific, keeps_zeros ? "%#.*e" : "%.*e", precision - 1, value);
    out->failed |= scientific.failed;
    const char *exponent = strchr(text_string(&scientific), 'e');
    if (exponent && strtol(exponent + 1, NULL, 10) == precision - 1) {
        const char *end = exponent;
        while (!keeps_zeros && precision > 1 && end[-1] == '0') end--;
        text_add_bytes(out, scientific.bytes,
                       end - scientific.bytes - (!keeps_zeros && end[-1] == '.'));
        text_add(out, exponent);
        return;
    }
    add_general(out, value, precision, keeps_zeros);
    if (!strpbrk(text_string(out), ".en")) text_add(out, ".0");
}

/* A part of a complex number has no ".0". */
static void add_shortest(Text *out, double value, DType dtype, const FormatSpec *spec) {
    char text[NUMBER_TEXT_SIZE];
    int length = float_text(text, value, dtype), mantissa = (int)strcspn(text, "e");
    if (spec->type == COMPLEX_PART && length > 2 && strcmp(text + length - 2, ".0") == 0)
        length = mantissa = length - (spec->alternate ? 1 : 2);
    bool adds_point = spec->alternate && !strpbrk(text, ".n");
    text_printf(out, "%.*s%s%.*s", mantissa, text, adds_point ? "." : "", length - mantissa,
                text + mantissa);
}

static void add_magnitude(Text *out, double value, DType dtype, const FormatSpec *spec) {
    int precision = spec->precision < 0 ? 6 : spec->precision;
    bool alternate = spec->alternate;
    switch (spec->type | 0x20) {
    case 'e': text_printf(out, alternate ? "%#.*e" : "%.*e", precision, value); break;
    case 'f': text_printf(out, alternate ? "%#.*f" : "%.*f", precision, value); break;
    case '%': text_printf(out, alternate ? "%#.*f%%" : "%.*f%%", precision, value * 100); break;
    case 'n':
    case 'g': add_general(out, value, precision, alternate); break;
    default:
        if (spec->precision >= 0) {
            add_without_type(out, value, (int)max_int(precision, 1), alternate);
        } else {
            add_shortest(out, value, dtype, spec);
        }
    }
    for (int64_t i = 0; type_is(spec, "EFG") && i < out->length; i++)
        if (out->bytes[i] >= 'a') out->bytes[i] &= ~0x20;
}

static bool format_float(Context *ctx, Text *out, double value, DType dtype,
                         const FormatSpec *spec) {
    SCOPED_TEXT digits = {0};
    SCOPED_TEXT text = {0};
    add_magnitude(&digits, fabs(value), dtype, spec);
    if (!text_check(ctx, &digits)) return false;
    bool drops_sign = isnan(value) || (spec->no_negative_zero &&
                                       strchr("eE%", digits.bytes[strspn(digits.bytes, "0.")]));
    add_sign(&text, signbit(value) && !drops_sign, spec->sign);
    return finish(ctx, out, &text, digits.bytes, spec);
}

static bool format_complex(Context *ctx, Text *out, Scalar number, const FormatSpec *spec) {
    if (alignment(spec) == '=' || spec->fill[0] == '0' || spec->type == '%')
        return fail(ctx, "a format for a complex number takes no '=', fill of 0 or '%%'");
    SCOPED_TEXT text = {0};
    FormatSpec part = *spec;
    DType dtype = dtype_real_part(number.dtype);
    part.width = 0;
    if (!spec->type) part.type = spec->precision < 0 ? COMPLEX_PART : 'g';
    bool has_real = spec->type || number.real != 0 || signbit(number.real);
    text_add(&text, has_real && !spec->type ? "(" : "");
    if (has_real && !format_float(ctx, &text, number.real, dtype, &part)) return false;
    if (has_real) part.sign = '+';
    if (!format_float(ctx, &text, number.imaginary, dtype, &part)) return false;
    text_add(&text, has_real && !spec->type ? "j)" : "j");
    format_pad(out, &text, 0, spec, alignment(spec));
    return text_check(ctx, &text);
}

bool format_number(Context *ctx, Text *out, Scalar number, const FormatSpec *spec) {
    bool is_inexact = dtype_is_inexact(number.dtype);
    if (spec->type == 's' || (is_inexact && type_is(spec, "bcdoxX"))) {
        fail(ctx, "the format code '%c' is for %s, not for the %s %s", spec->type,
             spec->type == 's' ? "text" : "integers", dtype_name(number.dtype),
             scalar_text(number).text);
        return spec->type == 'd' && hint(ctx, ".0f writes a float without decimals");
    }
    if (dtype_is_complex(number.dtype)) return format_complex(ctx, out, number, spec);
    if (is_inexact) return format_float(ctx, out, number.real, number.dtype, spec);
    if (!type_is(spec, "eEfFgG%")) return format_integer(ctx, out, number, spec);
    return format_float(ctx, out, scalar_to_double(number), DTYPE_FLOAT64, spec);
}
