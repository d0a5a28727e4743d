#include "interp/hosts/shared/lessons/display.h"

#include "interp/help/page.h"
#include "interp/hosts/shared/output.h"
#include "interp/print/print.h"
#include "interp/print/style.h"
#include "interp/runtime/interp.h"
#include "interp/values/dict.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { INDENT = 4, GUTTER = 4, ROWS_OF_VALUE = 10 };

bool say(Interp *interp, const char *style, const char *format, ...) {
    char *words;
    va_list args;
    va_start(args, format);
    int length = vasprintf(&words, format, args);
    va_end(args);
    if (length < 0) return fail_memory(interp_context(interp), 0);
    SCOPED_TEXT out = {0};
    Page page = page_open(interp, &out);
    size_t indent = strspn(words, " ");
    page_paragraph(&page, (int)indent, style, words + indent);
    free(words);
    return interp_write(interp, STREAM_OUT, &out);
}

/* Gives the length of the line at *text, and moves that to the next line, or to the NUL. */
static size_t take_line(const char **text) {
    size_t length = strcspn(*text, "\n");
    *text += length + ((*text)[length] == '\n');
    return length;
}

bool display_code(Interp *interp, const char *prompt, const char *code) {
    SCOPED_TEXT out = {0};
    for (const char *lead = prompt; *code; lead = prompt[0] == ' ' ? prompt : "...  ") {
        const char *line = code;
        text_add_styled(&out, interp_console(interp)->colour, STYLE_DIM, lead);
        print_harmless(&out, line, take_line(&code), "\t");
        text_add(&out, "\n");
    }
    return interp_write(interp, STREAM_OUT, &out);
}

static bool add_value(Interp *interp, Text *out, Value value, int columns) {
    Console window = {.terminal = true, .columns = columns, .rows = ROWS_OF_VALUE + 3};
    return format_shown(interp, out, value, false, &window);
}

/* The first elements of a large block say less than its shape. */
static bool is_large_block(Value value) {
    enum { MOST_ELEMENTS = 24 };
    return value.kind == VALUE_TENSOR && value.tensor->ndim > 2 &&
           value.tensor->size > MOST_ELEMENTS;
}

static bool add_variable(Interp *interp, Text *out, const char *name, Value value) {
    SCOPED_TEXT text = {0};
    text_printf(&text, is_large_block(value) ? "%s is " : "%s = ", name);
    int64_t label = text.length;
    if (is_large_block(value)) {
        text_add(&text, describe(value).text);
    } else if (!add_value(interp, &text, value, interp_console(interp)->columns - 2 * INDENT)) {
        return false;
    }
    bool starts_below = text.length > label && text.bytes[label] == '\n';
    for (const char *rest = text_string(&text), *line = rest; *line; line = rest) {
        bool is_first = line == text.bytes;
        int length = (int)take_line(&rest) - (starts_below && is_first);
        int indent = length == 0 ? 0 : starts_below && !is_first ? 2 * INDENT : INDENT;
        text_printf(out, "%*s%.*s\n", indent, "", length, line);
    }
    return text_check(interp_context(interp), &text);
}

bool display_variables(Interp *interp, Value variables) {
    SCOPED_TEXT out = {0};
    for (int64_t i = 0; i < variables.dict->count; i++) {
        const DictEntry *entry = &variables.dict->entries[i];
        if (!add_variable(interp, &out, entry->key.string->bytes, entry->value)) return false;
    }
    return interp_write(interp, STREAM_OUT, &out);
}

static int64_t widest_line(const char *text) {
    int64_t widest = 0;
    for (const char *line = text; *line; line = text)
        widest = max_int(widest, display_width(line, take_line(&text)));
    return widest;
}

bool display_beside(Interp *interp, Value yours, Value wanted) {
    SCOPED_TEXT left = {0};
    SCOPED_TEXT right = {0};
    SCOPED_TEXT out = {0};
    int room = interp_console(interp)->columns - INDENT - GUTTER;
    text_add(&left, "yours:\n");
    text_add(&right, "wanted:\n");
    if (!add_value(interp, &left, yours, room / 2) || !add_value(interp, &right, wanted, room / 2))
        return false;
    const char *sides[] = {text_string(&left), text_string(&right)};
    int64_t width = widest_line(sides[0]);
    while (*sides[0] || *sides[1]) {
        const char *a = sides[0], *b = sides[1];
        size_t a_length = take_line(&sides[0]), b_length = take_line(&sides[1]);
        text_printf(&out, "%*s%.*s", INDENT, "", (int)a_length, a);
        if (b_length) text_repeat(&out, ' ', width + GUTTER - display_width(a, a_length));
        text_printf(&out, "%.*s\n", (int)b_length, b);
    }
    return interp_write(interp, STREAM_OUT, &out);
}
