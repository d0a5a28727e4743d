/* The library by topic. A function's manual names its folder of stdlib/ or its file of built-ins,
 * and a topic gathers several. One that is not listed here is a topic of its own. */
#include "interp/help/page.h"
#include "interp/print/style.h"

#include <string.h>

enum { NAMES_COLUMN = 15 };

static const struct {
    const char *name, *other_files;
} topics[] = {
    {"creation", NULL},
    {"dtypes", NULL},
    {"elementwise", NULL},
    {"reductions", "extremes"},
    {"statistics", NULL},
    {"indexing", NULL},
    {"sequences", "recurrences"},
    {"shapes", NULL},
    {"joining", NULL},
    {"sorting", NULL},
    {"products", NULL},
    {"linalg", NULL},
    {"signals", "signal"},
    {"fft", NULL},
    {"random", NULL},
    {"files", NULL},
    {"plots", NULL},
    {"strings", "string_searching string_splitting"},
    {"python", "loops lists_and_dicts python_types"},
    {"program", "printing"},
    {"exploring", "explaining"},
};

static const char *topic_of(Value manual) {
    const char *file = manual_field(manual, "topic");
    for (size_t i = 0; i < COUNT_OF(topics); i++)
        if (has_word(topics[i].other_files, file)) return topics[i].name;
    return file;
}

bool page_topic(Page *page, const char *topic, bool *exists) {
    SCOPED_VALUE manuals = all_manuals(page->interp);
    *exists = false;
    for (int64_t i = 0; !failed(manuals) && i < manuals.list->count; i++) {
        if (strcmp(topic_of(manuals.list->items[i]), topic) != 0) continue;
        if (!*exists) page_heading(page, topic);
        page_summary(page, manuals.list->items[i]);
        *exists = true;
    }
    return !failed(manuals);
}

/* A row of the topic's names, unless it is among those `seen`. */
static void page_names(Page *page, const List *manuals, const char *topic, Text *seen) {
    if (has_word(seen->bytes, topic)) return;
    text_printf(seen, "%s ", topic);
    SCOPED_TEXT names = {0};
    for (int64_t i = 0; i < manuals->count; i++)
        if (strcmp(topic_of(manuals->items[i]), topic) == 0)
            text_printf(&names, " %s", manual_field(manuals->items[i], "name"));
    if (names.length > 0) page_row(page, NAMES_COLUMN, topic, names.bytes + 1);
    page->out->failed |= names.failed || seen->failed;
}

bool page_all_topics(Page *page) {
    SCOPED_VALUE manuals = all_manuals(page->interp);
    if (failed(manuals)) return false;
    SCOPED_TEXT seen = {0};
    page_paragraph(page, 0, NULL, "The functions, by topic:");
    for (size_t i = 0; i < COUNT_OF(topics); i++)
        page_names(page, manuals.list, topics[i].name, &seen);
    for (int64_t i = 0; i < manuals.list->count; i++)
        page_names(page, manuals.list, topic_of(manuals.list->items[i]), &seen);
    page_gap(page);
    page_paragraph(page, 0, STYLE_DIM, "help(\"sorting\") describes a topic's functions.");
    return true;
}
