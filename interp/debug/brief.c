#include "interp/debug/brief.h"

#include "interp/print/print.h"
#include "interp/python/text/python_text.h"
#include "interp/runtime/interp.h"
#include "interp/values/traced.h"

#include <string.h>

enum { BRIEF_COLUMNS = 64, MOST_ELEMENTS_WRITTEN = 32 };

/* Each line break, with the blanks after it, becomes one space. */
static void add_joined_lines(Text *out, const char *text) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        text_add_bytes(out, text, length);
        text += length + strspn(text + length, " \n");
        if (*text) text_add(out, " ");
    }
}

static bool write_in_full(Interp *interp, Text *out, Value value, bool is_python) {
    Context *ctx = interp_context(interp);
    if (is_python) return python_write(interp, out, value, true);
    return is_number(value) || has_axes(value) ? print_repr(ctx, out, value)
                                               : print_glimpse(ctx, out, value, BRIEF_COLUMNS);
}

bool write_briefly(Interp *interp, Text *out, Value given, bool is_python) {
    Context *ctx = interp_context(interp);
    SCOPED_VALUE value = value_force(ctx, value_retain(stored_primal(ctx, given)));
    if (failed(value)) return false;
    SCOPED_TEXT full = {0};
    SCOPED_TEXT line = {0};
    bool is_large = has_axes(value) && value.tensor->size > MOST_ELEMENTS_WRITTEN;
    if (!is_large && !write_in_full(interp, &full, value, is_python)) return false;
    add_joined_lines(&line, text_string(&full));
    const char *text = text_string(&line);
    bool fits = display_width(text, (size_t)line.length) <= BRIEF_COLUMNS;
    if (line.length == 0 || (!fits && has_axes(value))) {
        text_add(out, describe(value).text);
    } else {
        int64_t kept = fits ? BRIEF_COLUMNS : BRIEF_COLUMNS - 3;
        print_harmless(out, text, bytes_in_columns(text, (size_t)line.length, kept), "");
        text_add(out, fits ? "" : "...");
    }
    return text_check(ctx, &line) && text_check(ctx, out);
}
