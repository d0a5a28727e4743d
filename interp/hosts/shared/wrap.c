#include "interp/hosts/shared/wrap.h"

#include "interp/print/unicode.h"

#include <string.h>

/* The blank at which to break a line that is too long, by preference after a colon, or NULL. */
static const char *line_break(const char *line, const char *end, int64_t room) {
    const char *limit = line + bytes_in_columns(line, end - line, room);
    if (limit == end) return NULL;
    for (const char *at = limit; at > line + room / 2; at--)
        if (at[0] == ' ' && at[-1] == ':') return at;
    return memrchr(line, ' ', limit + 1 - line);
}

void wrap_report(Text *out, const char *text, int64_t columns) {
    enum { INDENT = 6 };
    for (const char *end, *blank; *text; text = end + (*end == '\n')) {
        end = strchrnul(text, '\n');
        for (int indent = 0; *text != ' ' && (blank = line_break(text, end, columns - indent));
             indent = INDENT) {
            text_printf(out, "%.*s\n%*s", (int)(blank - text), text, INDENT, "");
            text = blank + strspn(blank, " ");
        }
        text_add_bytes(out, text, end - text + (*end == '\n'));
    }
}
