/* Values as text, and the program's dealings with its user. */
#include "interp/print/print.h"
#include "interp/python/text/python_text.h"
#include "interp/runtime/interp.h"
#include "interp/strings/format.h"
#include "interp/values/builtin.h"
#include "interp/values/object.h"

/* The program itself chose these, so they may return the carriage. */
static void add_separator(const Console *console, Text *text, Value given, const char *usual) {
    if (is_none(given)) {
        text_add(text, usual);
    } else if (console->terminal) {
        print_harmless(text, given.string->bytes, given.string->length, "\n\t\r");
    } else {
        text_add_bytes(text, given.string->bytes, given.string->length);
    }
}

static Value write_out(const Call *call, const Text *text, bool flushes) {
    const Console *console = interp_console(call->interp);
    if (!interp_write(call->interp, STREAM_OUT, text)) return FAILED;
    if (flushes && console->flush && !console->flush(console->host))
        return interp_exit(call->interp, 0);
    return NONE;
}

static Value run_print(const Call *call) {
    const List *values = call->args[0].list;
    const Console *console = interp_console(call->interp);
    SCOPED_TEXT text = {0};
    for (int64_t i = 0; i < values->count; i++) {
        if (i > 0) add_separator(console, &text, call->args[1], " ");
        if (!print_str_for_console(call->ctx, &text, values->items[i], console)) return FAILED;
    }
    add_separator(console, &text, call->args[2], "\n");
    return write_out(call, &text, call->args[3].integer);
}

static Value write_to_file(const Call *call, Value file, const Text *text) {
    SCOPED_VALUE write = object_member(file, "write");
    if (write.kind == VALUE_UNBOUND)
        return fail_value(call->ctx, "file must be an open file, not %s", describe(file).text);
    SCOPED_VALUE line = failed(write) ? FAILED : value_of_text(call->ctx, text);
    SCOPED_VALUE count = failed(line) ? FAILED : call_value(call->interp, write, 1, &line);
    return failed(count) ? FAILED : NONE;
}

static Value run_python_print(const Call *call) {
    const List *values = call->args[0].list;
    const Console plain = {0};
    SCOPED_TEXT text = {0};
    for (int64_t i = 0; i < values->count; i++) {
        if (i > 0) add_separator(&plain, &text, call->args[1], " ");
        if (!python_write(call->interp, &text, values->items[i], false)) return FAILED;
    }
    add_separator(&plain, &text, call->args[2], "\n");
    if (!is_none(call->args[3])) return write_to_file(call, call->args[3], &text);
    if (!interp_console(call->interp)->terminal)
        return write_out(call, &text, call->args[4].integer);
    SCOPED_TEXT harmless = {.failed = text.failed};
    print_harmless(&harmless, text_string(&text), (size_t)text.length, "\n\t\r");
    return write_out(call, &harmless, call->args[4].integer);
}

/* Added to a Wording, in a record's variant. */
enum { IN_PYTHON = 8 };

static Writer writer_of(const Call *call) {
    return call->variant & IN_PYTHON ? python_writer(call->interp) : tsr_writer(call->ctx);
}

static Value run_to_text(const Call *call) {
    Writer writer = writer_of(call);
    return writer_string(&writer, call->args[0], (Wording)(call->variant & ~IN_PYTHON));
}

static Value run_format(const Call *call) {
    const List *given = call->args[0].list;
    Dict *named = call->args[1].dict;
    Writer writer = writer_of(call);
    if (call->is_method && given->items[0].kind == VALUE_STRING)
        return string_format(&writer, given->items[0], given->count - 1, given->items + 1, named);
    bool has_spec = given->count == 2 && given->items[1].kind == VALUE_STRING;
    if (named->count > 0 || (given->count != 1 && !has_spec)) {
        fail(call->ctx, "format takes a value and a spec, such as format(x, \".2f\")");
        hint(call->ctx, "to fill a template, write \"{} of {}\".format(i, n)");
        return FAILED;
    }
    SCOPED_TEXT text = {0};
    const char *spec = has_spec ? given->items[1].string->bytes : "";
    if (!writer_format(&writer, &text, given->items[0], spec)) return FAILED;
    return value_of_text(call->ctx, &text);
}

static Value run_input(const Call *call) {
    const Console *console = interp_console(call->interp);
    SCOPED_TEXT prompt = {0};
    SCOPED_TEXT line = {0};
    if (!print_str_for_console(call->ctx, &prompt, call->args[0], console)) return FAILED;
    if (console->read_line && console->read_line(console->host, text_string(&prompt), &line))
        return value_checked_string(call->ctx, text_string(&line), line.length, "the input");
    if (!keep_going(call->ctx) || !text_check(call->ctx, &line)) return FAILED;
    return fail_value(call->ctx, "the input has ended");
}

static Value run_exit(const Call *call) {
    Value given = call->args[0];
    int64_t status = 0;
    if (given.kind == VALUE_STRING) {
        SCOPED_TEXT message = {0};
        print_harmless(&message, given.string->bytes, given.string->length, "\n\t");
        text_add(&message, "\n");
        if (!interp_write(call->interp, STREAM_ERROR, &message)) return FAILED;
        status = 1;
    } else if (!is_none(given) && !value_to_int(call->ctx, given, &status)) {
        return FAILED;
    }
    /* The system keeps eight bits, and would turn 256 into success. */
    return interp_exit(call->interp, status % 256 == 0 ? status != 0 : (int)(status & 255));
}

const Builtin printing_builtins[] = {
    {"print(*values, sep: str=None, end: str=None, flush: bool=False)", run_print,
     "Writes the values with sep between them and end after them, by default a space and a "
     "newline. Strings and single numbers are bare. On a terminal, floats have 6 digits, a large "
     "value is cut to fit, and control codes are escaped.",
     "print(\"shape\", (2, 3))", .has_effect = true},
    {"repr(value)", run_to_text, "Source that reads back as the value, with every digit.",
     "repr(float32([0.5, 2]))", "\"float32([0.5, 2.0])\"", AS_REPR},
    {"str(value=\"\")", run_to_text,
     "The value as a string. It is repr's, except that strings and single numbers are bare.",
     "str(float32(0.1))", "\"0.1\"", AS_STR},
    {"format(*values, **named)", run_format,
     "format(x, spec) writes x under one of Python's format specs, and template.format(...) fills "
     "the fields of a template. On a tensor, a spec applies to each element.",
     "(format([0.5, 2], \".2f\"), \"{} of {n}\".format(1, n=3))", "(\"[0.50, 2.00]\", \"1 of 3\")"},
    {"input(prompt=\"\")", run_input,
     "The next line of standard input, without its line end. The end of the input is an error.",
     "line, problem = try(() => input())", .has_effect = true},
    {"exit(status=0)", run_exit,
     "Ends the program with that exit status. A string goes to standard error, with status 1.",
     "if isnan(pi) { exit(\"pi is NaN\") }", .aliases = "quit", .has_effect = true},
    {"py.builtins.print(*values, sep: str=None, end: str=None, file=None, flush: bool=False)",
     run_python_print, "Writes the values as Python and NumPy do.", .has_effect = true},
    {"py.builtins.repr(value)", run_to_text, "Python's and NumPy's own repr.",
     .variant = IN_PYTHON + AS_REPR},
    {"py.builtins.str(object=\"\")", run_to_text, "Python's and NumPy's own str.",
     .variant = IN_PYTHON + AS_STR},
    {"py.builtins.format(*values, **named)", run_format,
     "Python's format(x, spec) and template.format(...).", .variant = IN_PYTHON},
    {0},
};
