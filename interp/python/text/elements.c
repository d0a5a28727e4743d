#include "interp/python/text/elements.h"

#include "interp/python/text/single.h"
#include "interp/runtime/interp.h"
#include "interp/values/builtin.h"
#include "ops/base/number_text.h"

#include <math.h>
#include <string.h>

/* The real or the imaginary parts of the shown elements. */
typedef struct {
    Shown shown;
    DType dtype;
    bool is_imaginary;
    char sign;
} Parts;

static double part_at(const Parts *parts, int64_t i) {
    Scalar number = tensor_get(parts->shown.x, parts->shown.positions[i]);
    return parts->is_imaginary ? number.imaginary : number.real;
}

static double rounded_to(DType dtype, double value) {
    return scalar_cast(scalar_float(value), dtype).real;
}

static bool needs_exponents(const Parts *parts, bool suppress) {
    double least = INFINITY, most = 0;
    for (int64_t i = 0; i < parts->shown.count; i++) {
        double size = fabs(part_at(parts, i));
        if (!isfinite(size) || size == 0) continue;
        least = fmin(least, size);
        most = fmax(most, size);
    }
    if (most >= scientific_from(parts->dtype, 1e8)) return true;
    return !suppress && (least < rounded_to(parts->dtype, 1e-4) ||
                         rounded_to(parts->dtype, most / least) > 1000);
}

/* The most that any one number needs. */
typedef struct {
    int whole, places, exponent_digits;
    bool has_negative, has_finite, has_not_finite, has_minus_infinity;
} Needs;

static void add_needs(Needs *needs, const char *text) {
    int whole = (int)strcspn(text, "."), end = (int)strcspn(text, "e");
    needs->whole = (int)max_int(needs->whole, whole);
    needs->places = (int)max_int(needs->places, end - whole - 1);
    needs->exponent_digits = (int)max_int(needs->exponent_digits, (int)strlen(text + end) - 2);
    needs->has_negative |= text[0] == '-';
    needs->has_finite = true;
}

static bool find_needs(Context *ctx, const Parts *parts, const FloatStyle *style, Needs *needs) {
    SCOPED_TEXT text = {0};
    for (int64_t i = 0; i < parts->shown.count; i++) {
        double value = part_at(parts, i);
        needs->has_not_finite |= !isfinite(value);
        needs->has_minus_infinity |= value == -INFINITY;
        if (!isfinite(value)) continue;
        text.length = 0;
        add_styled_float(&text, value, parts->dtype, style);
        if (!keep_going(ctx) || !text_check(ctx, &text)) return false;
        add_needs(needs, text.bytes);
    }
    return true;
}

static void fit_style(FloatStyle *style, const Needs *needs, FloatMode mode) {
    style->pad_left = needs->whole;
    style->pad_right = needs->places;
    style->min_digits = 0;
    if (style->scientific || mode == FLOATS_FIXED || mode == FLOATS_MAXPREC_EQUAL) {
        style->precision = style->min_digits = needs->places;
        style->trim = TRIM_NOTHING;
    }
    if (!style->scientific) return;
    style->exponent_digits = needs->exponent_digits;
    style->pad_right += needs->exponent_digits + 2;
}

static bool choose_style(Context *ctx, const Parts *parts, const PrintOptions *options,
                         FloatStyle *style) {
    bool is_fixed = options->floatmode == FLOATS_FIXED;
    *style = (FloatStyle){
        .scientific = needs_exponents(parts, options->suppress),
        .exact = is_fixed,
        .plus = parts->sign == '+',
        .trim = is_fixed ? TRIM_NOTHING : TRIM_ZEROS,
        .precision = options->floatmode == FLOATS_UNIQUE ? NO_PRECISION : (int)options->precision,
        .min_digits = NO_PRECISION,
        .pad_right = -1,
        .exponent_digits = 2};
    Needs needs = {0};
    if (!find_needs(ctx, parts, style, &needs)) return false;
    fit_style(style, &needs, options->floatmode);
    style->pad_left += parts->sign == ' ' && !needs.has_negative;
    if (!needs.has_not_finite) return true;
    bool has_sign = parts->sign != '-' || needs.has_minus_infinity;
    int64_t widest = max_int(options->nanstr->characters, options->infstr->characters + has_sign);
    style->pad_left = (int)max_int(style->pad_left, widest - style->pad_right - 1);
    return true;
}

static bool choose_styles(Context *ctx, Shown shown, ElementFormat *format) {
    DType part = dtype_real_part(shown.x->dtype);
    const PrintOptions *options = format->options;
    return choose_style(ctx, &(Parts){shown, part, false, options->sign}, options, &format->real) &&
           (part == shown.x->dtype ||
            choose_style(ctx, &(Parts){shown, part, true, '+'}, options, &format->imaginary));
}

static int integer_width(Shown shown, char sign) {
    int widths[2] = {0}; /* Of those that are not negative, and of those that are. */
    for (int64_t i = 0; i < shown.count; i++) {
        char text[NUMBER_TEXT_SIZE];
        int length = number_text(text, tensor_get(shown.x, shown.positions[i]));
        widths[text[0] == '-'] = (int)max_int(widths[text[0] == '-'], length);
    }
    return (int)max_int(widths[0] + (sign == '+' || (sign == ' ' && !widths[1])), widths[1]);
}

static int time_width(Shown shown) {
    int64_t width = 0;
    for (int64_t i = 0; i < shown.count; i++) {
        int64_t code = tensor_get(shown.x, shown.positions[i]).integer;
        width = max_int(width, (int64_t)strlen(time_element(shown.tagged->tag, code).text));
    }
    return (int)width;
}

/* The most particular key wins. */
static Value find_formatter(Context *ctx, Dict *formatters, DType dtype) {
    static const char *const keys[][3] = {[KIND_BOOL] = {"bool", "all", "all"},
                                          [KIND_SIGNED] = {"int", "int_kind", "all"},
                                          [KIND_UNSIGNED] = {"int", "int_kind", "all"},
                                          [KIND_FLOAT] = {"float", "float_kind", "all"},
                                          [KIND_COMPLEX] = {"complexfloat", "complex_kind", "all"}};
    for (size_t i = 0; formatters && i < COUNT_OF(keys[0]); i++) {
        int64_t found = dict_find_name(formatters, keys[dtype_kind(dtype)][i]);
        Value formatter = found < 0 ? NONE : dict_value(ctx, formatters, found);
        if (!is_none(formatter)) return formatter;
    }
    return NONE;
}

bool element_format_choose(Interp *interp, Shown shown, const PrintOptions *options,
                           ElementFormat *format) {
    Context *ctx = interp_context(interp);
    if (shown.tagged) {
        int width = shown.tagged->vocabulary ? 0 : time_width(shown);
        *format = (ElementFormat){interp, shown.x, options, NONE, width, .tagged = shown.tagged};
        return true;
    }
    DType dtype = shown.x->dtype;
    *format = (ElementFormat){interp, shown.x, options,
                              .formatter = find_formatter(ctx, options->formatter, dtype)};
    if (!is_none(format->formatter)) return !failed(format->formatter);
    if (dtype_is_inexact(dtype)) return choose_styles(ctx, shown, format);
    if (dtype_is_integer(dtype)) format->width = integer_width(shown, options->sign);
    if (dtype == DTYPE_BOOL && shown.x->ndim > 0) format->width = sizeof "False" - 1;
    return true;
}

static void add_part(Text *out, const ElementFormat *format, double value,
                     const FloatStyle *style) {
    if (isfinite(value)) {
        add_styled_float(out, value, dtype_real_part(format->x->dtype), style);
        return;
    }
    const String *word = isnan(value) ? format->options->nanstr : format->options->infstr;
    const char *sign = value < 0 ? "-" : style->plus ? "+" : "";
    int64_t width = style->pad_left + 1 + style->pad_right;
    text_repeat(out, ' ', width - word->characters - (int64_t)strlen(sign));
    text_printf(out, "%s%s", sign, word->bytes);
}

/* The j goes before the blanks that fill the imaginary part. */
static void add_imaginary(Text *out, const ElementFormat *format, double value) {
    add_part(out, format, value, &format->imaginary);
    text_add(out, " ");
    if (out->failed) return;
    char *end = out->bytes + out->length - 1;
    while (end[-1] == ' ') end--;
    *end = 'j';
}

static bool add_formatted(const ElementFormat *format, Text *out, Scalar number) {
    Context *ctx = interp_context(format->interp);
    SCOPED_VALUE element = value_of_scalar(ctx, number);
    SCOPED_VALUE text =
        failed(element) ? FAILED : call_value(format->interp, format->formatter, 1, &element);
    if (failed(text)) return false;
    if (text.kind != VALUE_STRING)
        return fail(ctx, "a formatter must give a string, not %s", describe(text).text);
    text_add_bytes(out, text.string->bytes, (size_t)text.string->length);
    return true;
}

static void add_whole(Text *out, const ElementFormat *format, Scalar number) {
    char text[NUMBER_TEXT_SIZE + 1] = "+";
    number_text(text + 1, number);
    bool has_plus = format->options->sign == '+' && number.dtype != DTYPE_BOOL && text[1] != '-';
    text_printf(out, "%*s", format->width, text + !has_plus);
}

static void add_tagged(Text *out, const ElementFormat *format, int64_t code) {
    const Tagged *x = format->tagged;
    if (!x->vocabulary) {
        text_printf(out, "%*s", format->width, time_element(x->tag, code).text);
        return;
    }
    Bytes word = vocabulary_string(x->vocabulary, code);
    python_add_quoted(out, (Piece){word.start, bytes_end(word)});
}

bool element_write(const ElementFormat *format, Text *out, int64_t position) {
    Scalar number = tensor_get(format->x, position);
    if (!is_none(format->formatter)) return add_formatted(format, out, number);
    if (format->tagged) {
        add_tagged(out, format, number.integer);
    } else if (dtype_is_inexact(number.dtype)) {
        add_part(out, format, number.real, &format->real);
    } else {
        add_whole(out, format, number);
    }
    if (dtype_is_complex(number.dtype)) add_imaginary(out, format, number.imaginary);
    return true;
}
