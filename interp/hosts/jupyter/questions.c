/* What a client asks about code that it has not run. The protocol counts characters, not bytes. */
#include "interp/hosts/jupyter/state.h"
#include "interp/hosts/shared/candidates.h"
#include "interp/hosts/shared/entry.h"
#include "interp/hosts/shared/lookup.h"
#include "interp/hosts/shared/openings.h"
#include "interp/values/string_place.h"
#include "ops/formats/json/json.h"

#include <inttypes.h>

static void complete(Interp *interp, String *code, int64_t cursor, Text *reply) {
    SCOPED_TEXT typed = {0};
    int64_t start = cursor;
    text_add_bytes(&typed, code->bytes, cursor);
    SCOPED_VALUE words = typed.failed ? FAILED : completions(interp, text_string(&typed), &start);
    text_add(reply, "{\"status\": \"ok\", \"metadata\": {}, \"matches\": [");
    for (int64_t i = 0; !failed(words) && i < words.list->count; i++) {
        if (i > 0) text_add(reply, ", ");
        json_add_string(reply, bytes_of(words.list->items[i].string->bytes));
    }
    text_printf(reply, "], \"cursor_start\": %" PRId64 ", \"cursor_end\": %" PRId64 "}",
                string_character_of(code, start), string_character_of(code, cursor));
}

static void inspect(Interp *interp, const String *code, int64_t cursor, Text *reply) {
    SCOPED_TEXT page = {0};
    bool found = help_at_cursor(interp, &page, code->bytes, cursor) && page.length > 0;
    text_printf(reply, "{\"status\": \"ok\", \"metadata\": {}, \"found\": %s, \"data\": {",
                found ? "true" : "false");
    if (found) json_add_field(reply, "text/plain", bytes_of_text(&page));
    text_add(reply, "}}");
}

static void judge(Interp *interp, const char *code, Text *reply) {
    EntryForm form = entry_form(interp, code);
    if (form == ENTRY_INCOMPLETE) {
        Openings open = find_openings(code);
        text_printf(reply, "{\"status\": \"incomplete\", \"indent\": \"%*s\"}",
                    next_indentation(code, &open), "");
    } else {
        text_printf(reply, "{\"status\": \"%s\"}", form == ENTRY_COMPLETE ? "complete" : "invalid");
    }
}

void answer_question(Interp *interp, const Message *request, Text *reply) {
    SCOPED_VALUE code =
        value_string(interp_context(interp), text_field(request->content, "code", ""));
    reply->failed |= failed(code);
    if (failed(code)) return;
    int64_t last = code.string->characters;
    int64_t place = integer_field(request->content, "cursor_pos", last);
    int64_t cursor = string_byte_of(code.string, max_int(min_int(place, last), 0));
    if (message_is(request, "complete_request")) complete(interp, code.string, cursor, reply);
    if (message_is(request, "inspect_request")) inspect(interp, code.string, cursor, reply);
    if (message_is(request, "is_complete_request")) judge(interp, code.string->bytes, reply);
}
