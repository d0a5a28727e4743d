#include "interp/python/text/single.h"

#include "interp/python/text/float_style.h"
#include "ops/base/number_text.h"
#include "ops/base/unicode.h"

#include <math.h>
#include <string.h>

static void add_float(Text *out, double value, DType dtype, Trim trim) {
    double size = fabs(value);
    bool scientific = size != 0 && (size < 1e-4 || size >= scientific_from(dtype, 1e16));
    FloatStyle style = {.scientific = scientific,
                        .trim = scientific ? TRIM_WITH_POINT : trim,
                        .precision = NO_PRECISION,
                        .min_digits = NO_PRECISION,
                        .pad_right = -1,
                        .exponent_digits = 2};
    add_styled_float(out, value, dtype, &style);
}

static void add_complex(Text *out, Scalar number, bool in_parentheses) {
    DType part = dtype_real_part(number.dtype);
    bool has_real = number.real != 0 || signbit(number.real);
    if (has_real) {
        text_add(out, in_parentheses ? "(" : "");
        add_float(out, number.real, part, TRIM_WITH_POINT);
        text_add(out, isnan(number.imaginary) || !signbit(number.imaginary) ? "+" : "");
    }
    add_float(out, number.imaginary, part, TRIM_WITH_POINT);
    text_add(out, has_real && in_parentheses ? "j)" : "j");
}

static void add_bare(Text *out, Scalar number, bool in_parentheses) {
    if (dtype_is_complex(number.dtype)) {
        add_complex(out, number, in_parentheses);
    } else if (dtype_is_float(number.dtype) && number.dtype != DTYPE_FLOAT64) {
        add_float(out, number.real, number.dtype, TRIM_BUT_ONE);
    } else {
        text_add(out, scalar_text(number).text);
    }
}

void python_add_number(Text *out, Scalar number, bool as_repr) {
    if (number.plain || !as_repr) {
        add_bare(out, number, true);
    } else if (number.dtype == DTYPE_BOOL) {
        text_add(out, number.integer ? "np.True_" : "np.False_");
    } else {
        text_printf(out, "np.%s(", dtype_name(number.dtype));
        add_bare(out, number, false);
        text_add(out, ")");
    }
}

static bool is_printable(uint32_t code) {
    if (code < 0x80) return code >= ' ' && code < 0x7f;
    return !strchr("CZ", character_class(code));
}

static void add_quoted_character(Text *out, uint32_t code, char quote) {
    if (code == '\\' || code == (uint32_t)quote) {
        text_printf(out, "\\%c", (char)code);
    } else if (code == '\n' || code == '\r' || code == '\t') {
        text_add(out, code == '\n' ? "\\n" : code == '\r' ? "\\r" : "\\t");
    } else if (is_printable(code)) {
        text_add_code_point(out, code);
    } else {
        text_printf(out, code < 0x100 ? "\\x%02x" : code < 0x10000 ? "\\u%04x" : "\\U%08x", code);
    }
}

void python_add_quoted(Text *out, Piece string) {
    size_t length = (size_t)piece_length(string);
    bool is_double = memchr(string.start, '\'', length) && !memchr(string.start, '"', length);
    char quote = is_double ? '"' : '\'';
    text_repeat(out, quote, 1);
    while (piece_length(string) > 0) add_quoted_character(out, piece_take_first(&string), quote);
    text_repeat(out, quote, 1);
}
