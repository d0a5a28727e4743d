#include "interp/hosts/shared/lookup.h"

#include "interp/debug/view.h"
#include "interp/help/help.h"
#include "interp/hosts/shared/openings.h"
#include "interp/hosts/shared/output.h"
#include "interp/library/library.h"
#include "interp/values/dict.h"
#include "lang/characters.h"
#include "lang/parse.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_PATH = 32 };

bool is_name_byte(char byte) {
    return byte == '_' || (unsigned char)byte >= 0x80 || isalnum((unsigned char)byte);
}

Value member_of(Interp *interp, Value owner, const char *name) {
    int64_t position = owner.kind == VALUE_DICT ? dict_find_name(owner.dict, name) : -1;
    if (position < 0) return NONE;
    return owner.dict->module ? dict_value(interp_context(interp), owner.dict, position)
                              : owner.dict->entries[position].value;
}

static Value named_value(Interp *interp, const char *name) {
    Value value = variable_in_view(interp, name);
    return value.kind == VALUE_UNBOUND ? library_find(interp, name) : value;
}

static Value value_ending_at(Interp *interp, const char *text, int64_t end, int steps_left) {
    char name[LONGEST_NAME];
    if (steps_left == 0) return NONE;
    if (end > 2 && text[end - 1] == ']' && character_is_quote(text[end - 2])) {
        const char *quote = memrchr(text, text[end - 2], end - 2);
        if (!quote || quote == text || quote[-1] != '[') return NONE;
        snprintf(name, sizeof name, "%.*s", (int)(text + end - quote - 3), quote + 1);
        return member_of(interp, value_ending_at(interp, text, quote - 1 - text, steps_left - 1),
                         name);
    }
    int64_t start = end;
    while (start > 0 && is_name_byte(text[start - 1])) start--;
    snprintf(name, sizeof name, "%.*s", (int)(end - start), text + start);
    if (!syntax_is_name(name, strlen(name))) return NONE;
    if (start == 0 || text[start - 1] != '.') return named_value(interp, name);
    Value value = member_of(interp, value_ending_at(interp, text, start - 1, steps_left - 1), name);
    return is_none(value) ? named_value(interp, name) : value;
}

Value value_before(Interp *interp, const char *text, int64_t end) {
    return value_ending_at(interp, text, end, LONGEST_PATH);
}

/* ---- Help ---- */

static bool is_something(Value value) {
    return value.kind > VALUE_NONE && value.kind != VALUE_DEFERRED;
}

static Value subject_at(Interp *interp, const char *text, int64_t cursor) {
    SCOPED_TEXT before = {0};
    text_add_bytes(&before, text, cursor);
    Openings open = find_openings(text_string(&before));
    while (is_name_byte(text[cursor])) cursor++;
    Value value = open.quote ? NONE : value_before(interp, text, cursor);
    for (int64_t i = min_int(open.depth, TRACKED_DEPTH); i-- > 0 && !is_something(value);)
        if (text[open.brackets[i]] == '(') value = value_before(interp, text, open.brackets[i]);
    return value;
}

bool help_at_cursor(Interp *interp, Text *out, const char *text, int64_t cursor) {
    Value subject = subject_at(interp, text, cursor);
    if (!is_something(subject)) return !failed(subject);
    if (is_callable(subject) || (subject.kind == VALUE_DICT && subject.dict->module))
        return help_write(interp, out, subject);
    text_printf(out, "This is %s.\n", describe(subject).text);
    /* Showing a dict could read a whole file. */
    return subject.kind == VALUE_DICT ||
           format_shown(interp, out, subject, false,
                        &(Console){.terminal = true, .columns = 80, .rows = 16});
}
