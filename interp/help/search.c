/* Lists of functions: by topic, and by the words of their help. */
#include "interp/dict.h"
#include "interp/help/page.h"
#include "interp/library.h"
#include "interp/list.h"
#include "interp/print/style.h"

#include <ctype.h>
#include <string.h>

enum { SUMMARY_COLUMN = 20, MOST_SUMMARIES = 15 };

/* The manual of every function, in a list. */
static Value all_manuals(Interp *interp) {
    Context *ctx = interp_context(interp);
    SCOPED_VALUE names = library_function_names(interp);
    SCOPED_VALUE manuals = failed(names) ? FAILED : list_new(ctx, names.list->count);
    for (int64_t i = 0; !failed(manuals) && i < names.list->count; i++)
        if (!list_push(ctx, manuals, manual_of_name(interp, names.list->items[i]))) return FAILED;
    return value_retain(manuals);
}

void page_summary(Page *page, Value manual) {
    const char *help = manual_field(manual, "help"), *stop = strstr(help, ". ");
    SCOPED_TEXT summary = {0};
    text_add_bytes(&summary, help, stop ? (size_t)(stop + 1 - help) : strlen(help));
    page_row(page, SUMMARY_COLUMN, manual_field(manual, "name"), text_string(&summary));
    page->out->failed |= summary.failed;
}

static bool is_about(Value manual, const char *topic) {
    return strcmp(manual_field(manual, "topic"), topic) == 0;
}

bool page_topic(Page *page, const char *topic, bool *exists) {
    SCOPED_VALUE manuals = all_manuals(page->interp);
    *exists = false;
    for (int64_t i = 0; !failed(manuals) && i < manuals.list->count; i++) {
        if (!is_about(manuals.list->items[i], topic)) continue;
        if (!*exists) page_heading(page, topic);
        page_summary(page, manuals.list->items[i]);
        *exists = true;
    }
    return !failed(manuals);
}

static void add_name(Text *names, Value manual) {
    text_printf(names, "%s%s", names->length ? " " : "", manual_field(manual, "name"));
}

bool page_all_topics(Page *page) {
    SCOPED_VALUE manuals = all_manuals(page->interp);
    SCOPED_TEXT seen = {0};
    for (int64_t i = 0; !failed(manuals) && i < manuals.list->count; i++) {
        const char *topic = manual_field(manuals.list->items[i], "topic");
        if (has_word(seen.bytes, topic)) continue;
        text_printf(&seen, "%s ", topic);
        SCOPED_TEXT names = {0};
        for (int64_t j = i; j < manuals.list->count; j++)
            if (is_about(manuals.list->items[j], topic)) add_name(&names, manuals.list->items[j]);
        page_row(page, SUMMARY_COLUMN, topic, text_string(&names));
        page->out->failed |= names.failed || seen.failed;
    }
    page_gap(page);
    page_paragraph(page, 0, STYLE_DIM, "help(\"strings\") describes a topic's functions.");
    return !failed(manuals);
}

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
                if (more.length == 0) text_add(&more, "See also:");
                add_name(&more, manual);
            }
        }
    }
    if (more.length > 0) page_gap(page);
    if (more.length > 0) page_paragraph(page, 0, NULL, more.bytes);
    return !failed(manuals) && text_check(interp_context(page->interp), &more);
}
