/* Finding functions by the words of their help. */
#include "interp/help/page.h"

#include <ctype.h>
#include <string.h>

enum { MOST_SUMMARIES = 15 };

/* In prose, only the start of a word counts: "log" is not about "analogue". */
static bool mentions(const char *text, const char *word, size_t length, bool is_prose) {
    for (const char *at = text; *at; at++)
        if (strncasecmp(at, word, length) == 0 &&
            (!is_prose || at == text || !isalpha((unsigned char)at[-1])))
            return true;
    return false;
}

typedef enum { MATCH_NAME, MATCH_HELP, MATCH_NONE } Match;

/* The weakest match of any of the words. */
static Match match(Value manual, const char *words) {
    Match weakest = MATCH_NAME;
    for (size_t length; *(words += strspn(words, " ")); words += length) {
        length = strcspn(words, " ");
        if (mentions(manual_field(manual, "name"), words, length, false) ||
            mentions(manual_field(manual, "aliases"), words, length, false))
            continue;
        if (!mentions(manual_field(manual, "help"), words, length, true)) return MATCH_NONE;
        weakest = MATCH_HELP;
    }
    return weakest;
}

bool page_search(Page *page, const char *words, const char *shown, bool *found) {
    SCOPED_VALUE manuals = all_manuals(page->interp);
    SCOPED_TEXT more = {0};
    /* Below a page, names alone leave that page in sight. */
    int64_t room = page->out->length > 0 ? 0 : MOST_SUMMARIES;
    *found = false;
    for (Match wanted = MATCH_NAME; !failed(manuals) && wanted < MATCH_NONE; wanted++) {
        for (int64_t i = 0; i < manuals.list->count; i++) {
            Value manual = manuals.list->items[i];
            if (match(manual, words) != wanted || strcmp(manual_field(manual, "name"), shown) == 0)
                continue;
            *found = true;
            if (room-- > 0) {
                page_summary(page, manual);
            } else {
                text_printf(&more, " %s", manual_field(manual, "name"));
            }
        }
    }
    if (more.length > 0) page_gap(page);
    if (more.length > 0) page_labelled(page, 0, "See also: ", more.bytes + 1);
    return !failed(manuals) && text_check(interp_context(page->interp), &more);
}
