#include "interp/print/printer.h"

#include "ops/base/number_text.h"

#include <math.h>
#include <string.h>

void printer_advance(Printer *printer, int64_t start) {
    printer->column +=
        display_width(text_string(printer->out) + start, printer->out->length - start);
    if (printer->one_line && printer->column > printer->columns) printer->overflowed = true;
}

void put(Printer *printer, const char *string) {
    int64_t start = printer->out->length;
    text_add(printer->out, string);
    printer_advance(printer, start);
}

void put_blanks(Printer *printer, int64_t count) {
    if (count <= 0) return;
    text_repeat(printer->out, ' ', count);
    printer->column += count;
}

void put_styled(Printer *printer, const char *style, const char *string) {
    int64_t start = printer->out->length;
    text_add_styled(printer->out, printer->colour, style, string);
    printer_advance(printer, start);
}

void put_newline(Printer *printer, int64_t indent) {
    text_add(printer->out, "\n");
    printer->line++;
    printer->column = 0;
    put_blanks(printer, indent);
}

Place printer_place(const Printer *printer) {
    return (Place){printer->out->length, printer->line, printer->column};
}

void printer_return_to(Printer *printer, Place place) {
    printer->out->length = place.length;
    if (printer->out->bytes) printer->out->bytes[place.length] = '\0';
    printer->line = place.line;
    printer->column = place.column;
    printer->overflowed = printer->was_cut = false;
}

bool printer_check(Printer *printer) {
    return keep_going(printer->ctx) && text_check(printer->ctx, printer->out);
}

/* There is no literal for an imaginary part that is not finite. */
static void add_complex_call(Text *out, Scalar number) {
    char real[NUMBER_TEXT_SIZE], imaginary[NUMBER_TEXT_SIZE];
    float_text(real, number.real, dtype_real_part(number.dtype));
    float_text(imaginary, number.imaginary, dtype_real_part(number.dtype));
    text_printf(out, "complex(%s, %s)", real, imaginary);
}

static const char *style_of(Scalar number) {
    if (!dtype_is_inexact(number.dtype)) return NULL;
    double imaginary = dtype_is_complex(number.dtype) ? number.imaginary : 0;
    if (isnan(number.real) || isnan(imaginary)) return STYLE_NAN;
    return isinf(number.real) || isinf(imaginary) ? STYLE_INFINITY : NULL;
}

bool add_number(const Printer *printer, Text *out, Scalar number) {
    if (printer->spec) return format_number(printer->ctx, out, number, printer->spec);
    const char *style = printer->colour ? style_of(number) : NULL;
    char text[NUMBER_TEXT_SIZE];
    if (style) text_add(out, style);
    if (dtype_is_complex(number.dtype) && !isfinite(number.imaginary)) {
        add_complex_call(out, number);
    } else if (printer->terminal) {
        text_add_bytes(out, text, number_text_rounded(text, number, TERMINAL_DIGITS));
    } else {
        text_add_bytes(out, text, number_text(text, number));
    }
    if (style) text_add(out, STYLE_PLAIN);
    return true;
}
