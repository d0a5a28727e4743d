#include "interp/print/printer.h"
#include "interp/values/function.h"
#include "interp/values/lazy.h"
#include "interp/values/tagged.h"
#include "interp/values/traced.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* Python's complex numbers: 2j, (1+2j). */
static bool add_single_number(const Printer *printer, Scalar number) {
    Text *out = printer->out;
    if (!dtype_is_complex(number.dtype) || !isfinite(number.imaginary))
        return add_number(printer, out, number);
    SCOPED_TEXT parts = {0};
    if (!add_number(printer, &parts, number) || !text_check(printer->ctx, &parts)) return false;
    if (number.real == 0 && !signbit(number.real)) {
        text_add(out, parts.bytes + (parts.bytes[1] == '+' ? 2 : 1));
    } else {
        text_printf(out, "(%s)", parts.bytes);
    }
    return true;
}

static bool add_typed_number(const Printer *printer, Value value) {
    Scalar number = value_scalar(value);
    if (value.kind != VALUE_TENSOR || value.plain || number.dtype == DTYPE_COMPLEX128)
        return add_single_number(printer, number);
    text_printf(printer->out, "%s(", dtype_name(number.dtype));
    bool ok = add_number(printer, printer->out, number);
    text_add(printer->out, ")");
    return ok;
}

static void add_range(Text *out, Range bounds) {
    text_printf(out, "range(%" PRId64 ", %" PRId64, bounds.start, bounds.stop);
    if (bounds.step != 1) text_printf(out, ", %" PRId64, bounds.step);
    text_add(out, ")");
}

static void add_bound(Text *out, bool is_given, int64_t bound, const char *after) {
    if (is_given) text_printf(out, "%" PRId64, bound);
    text_printf(out, "%s%s", is_given ? "" : "None", after);
}

static void add_slice(Text *out, Range bounds) {
    text_add(out, "slice(");
    add_bound(out, bounds.has_start, bounds.start, ", ");
    add_bound(out, bounds.has_stop, bounds.stop, ", ");
    add_bound(out, bounds.step != 1, bounds.step, ")");
}

static const Ast *short_function(Value function) {
    const Ast *ast = function.kind == VALUE_FUNCTION ? function.function->prototype->ast : NULL;
    return ast && ast->kind == AST_LAMBDA ? ast : NULL;
}

/* Its name, or if it has none its source. */
static void add_function(Text *out, Value function) {
    const Ast *ast = short_function(function);
    if (ast) {
        const Source *source = program_source(function.function->prototype->program);
        print_harmless(out, source->text + ast->span.start, span_length(ast->span), "\n\t");
    } else {
        text_add(out, function_name(function));
    }
}

static void add_simple_value(Text *out, Value value) {
    switch (value.kind) {
    case VALUE_NONE: text_add(out, "None"); break;
    case VALUE_ELLIPSIS: text_add(out, "..."); break;
    case VALUE_DTYPE: text_add(out, dtype_name(value.dtype)); break;
    case VALUE_TAG:
        text_printf(out, value.tag->kind == 'U' ? "%s" : "dtype(\"%s\")", value.tag->name);
        break;
    case VALUE_STRING: print_quoted(out, value.string->bytes, value.string->length); break;
    case VALUE_RANGE: add_range(out, value.range->bounds); break;
    case VALUE_SLICE: add_slice(out, value.range->bounds); break;
    case VALUE_BUILTIN:
    case VALUE_FUNCTION: add_function(out, value); break;
    case VALUE_DICT: text_add(out, value.dict->module); break;
    default: text_printf(out, "<%s>", describe(value).text);
    }
}

static bool is_array(Value value) {
    return value.kind == VALUE_BATCH || (value.kind == VALUE_TENSOR && !is_number(value));
}

static bool is_container(Value value) {
    return value.kind == VALUE_LIST || (value.kind == VALUE_DICT && !value.dict->module);
}

/* The start of a string that would not fit the rows that it has. */
static bool put_cut_string(Printer *printer, const String *string, int64_t rows) {
    enum { ROOM_FOR_SUMMARY = 28 };
    int64_t room = printer->columns * min_int(rows, 3) - printer->column -
                   (printer->depth ? ROOM_FOR_SUMMARY : 5);
    int64_t start = printer->out->length;
    print_quoted(printer->out, string->bytes,
                 bytes_in_columns(string->bytes, string->length, max_int(room, 1)));
    printer_advance(printer, start);
    put_styled(printer, STYLE_DIM, "...");
    return printer->was_cut = true;
}

bool put_value(Printer *printer, Value value, int64_t rows) {
    if (failed(value = stored_primal(printer->ctx, value))) return false;
    printer->was_cut = false;
    if (value.kind == VALUE_STRING && printer->depth > 0) rows = 1;
    if (is_container(value)) return put_container(printer, value, rows);
    if (is_tagged(value)) return put_tagged(printer, value.tagged, rows);
    if (is_array(value)) return put_array(printer, value.tensor, rows);
    if (value.kind == VALUE_STRING && printer->terminal && !printer->one_line &&
        value.string->characters > printer->columns * rows)
        return put_cut_string(printer, value.string, rows);
    int64_t start = printer->out->length;
    if (!is_number(value)) {
        add_simple_value(printer->out, value);
    } else if (!add_typed_number(printer, value)) {
        return false;
    }
    printer_advance(printer, start);
    return true;
}

static Printer exact_printer(Context *ctx, Text *out) {
    return (Printer){.ctx = ctx, .out = out, .columns = UNLIMITED};
}

bool print_repr(Context *ctx, Text *out, Value value) {
    Printer printer = exact_printer(ctx, out);
    return put_value(&printer, value, UNLIMITED) && text_check(ctx, out);
}

bool print_str(Context *ctx, Text *out, Value value) {
    if (failed(value = stored_primal(ctx, value))) return false;
    Printer printer = exact_printer(ctx, out);
    if (is_number(value))
        return add_single_number(&printer, value_scalar(value)) && text_check(ctx, out);
    if (is_tagged(value) && value.tagged->codes->ndim == 0) {
        family_of(value.tagged->tag)->spell(out, value.tagged, tagged_code(value.tagged, 0));
        return text_check(ctx, out);
    }
    if (value.kind != VALUE_STRING) return print_repr(ctx, out, value);
    text_add_bytes(out, value.string->bytes, value.string->length);
    return text_check(ctx, out);
}

static bool format_elements(Context *ctx, Text *out, Value value, const FormatSpec *spec) {
    SCOPED_TENSOR x = value_to_array(ctx, value);
    Printer printer = exact_printer(ctx, out);
    printer.spec = spec;
    return x && put_array(&printer, x, UNLIMITED);
}

bool format_value(Context *ctx, Text *out, Value value, const FormatSpec *spec) {
    if (failed(value = stored_primal(ctx, value))) return false;
    if (is_number(value)) return format_number(ctx, out, value_scalar(value), spec);
    if (is_array(value) || (value.kind == VALUE_LIST && spec->type && spec->type != 's'))
        return format_elements(ctx, out, value, spec);
    if (spec->type && spec->type != 's')
        return fail(ctx, "the format code '%c' is for numbers, not for %s", spec->type,
                    describe(value).text);
    SCOPED_TEXT text = {0};
    return print_str(ctx, &text, value) && format_text(ctx, out, &text, spec);
}

/* The width of the last line, so that a matrix after a label lines up; 0 after a long one. */
static int64_t label_width(const Text *out) {
    enum { LONGEST_LABEL = 40 };
    const char *end = text_string(out) + out->length;
    int64_t reach = min_int(out->length, LONGEST_LABEL);
    const char *newline = memrchr(end - reach, '\n', reach);
    if (newline) return display_width(newline + 1, end - newline - 1);
    return reach == out->length ? display_width(end - reach, reach) : 0;
}

static Printer console_printer(Context *ctx, Text *out, const Console *console) {
    Printer printer = exact_printer(ctx, out);
    printer.terminal = console->terminal;
    printer.colour = console->terminal && console->colour;
    if (console->terminal) printer.columns = max_int(console->columns, 20);
    printer.column = label_width(out);
    return printer;
}

/* A name alone would look like an echo. */
static void put_kind(Printer *printer, Value value) {
    if (value.kind == VALUE_DICT && value.dict->module) {
        put_styled(printer, STYLE_DIM, "  # a module; help lists its functions");
    } else if (is_callable(value) && value.kind != VALUE_DTYPE && !short_function(value)) {
        put_styled(printer, STYLE_DIM, "  # a function");
    }
}

bool print_for_console(Context *ctx, Text *out, Value value, const Console *console) {
    Printer printer = console_printer(ctx, out, console);
    /* The line that was typed, the summary and the next prompt stay in sight. */
    int64_t rows = console->terminal ? max_int(console->rows - 3, 5) : UNLIMITED;
    if (value.kind == VALUE_DICT && !dict_compute_lazy(ctx, value.dict)) return false;
    if (console->terminal && is_table(value))
        return put_table(&printer, value.dict, rows) && text_check(ctx, out);
    if (!put_value(&printer, value, rows)) return false;
    if (console->terminal) put_kind(&printer, value);
    if (printer.was_cut) put_newline(&printer, 0);
    return (!printer.was_cut || put_summary(&printer, value)) && text_check(ctx, out);
}

bool print_str_for_console(Context *ctx, Text *out, Value value, const Console *console) {
    if (value.kind == VALUE_STRING && console->terminal) {
        print_harmless(out, value.string->bytes, value.string->length, "\n\t");
        return text_check(ctx, out);
    }
    if (value.kind == VALUE_STRING) return print_str(ctx, out, value);
    if (!is_number(value)) return print_for_console(ctx, out, value, console);
    Printer printer = console_printer(ctx, out, console);
    return add_single_number(&printer, value_scalar(value)) && text_check(ctx, out);
}

bool print_table(Context *ctx, Text *out, Value columns, const Console *console) {
    Printer printer = console_printer(ctx, out, console);
    /* A table is for reading wherever it goes, so its floats are always short. */
    printer.terminal = true;
    printer.columns = UNLIMITED;
    return put_table(&printer, columns.dict, UNLIMITED) && text_check(ctx, out);
}
