#include "interp/help/help.h"

#include "interp/help/guides.h"
#include "interp/help/page.h"
#include "interp/library/absent.h"
#include "interp/library/library.h"
#include "interp/values/dict.h"
#include "interp/values/function.h"

#include <stdio.h>
#include <string.h>

enum { BODY_INDENT = 4 };

static void page_guide(Page *page, const Guide *guide) {
    int64_t widest = 0;
    for (const GuideRow *row = guide->rows; row->code; row++)
        widest = max_int(widest, (int64_t)strlen(row->code));
    page_paragraph(page, 0, NULL, guide->introduction);
    page_gap(page);
    for (const GuideRow *row = guide->rows; row->code; row++)
        page_row(page, (int)widest + 4, row->code, row->meaning);
}

static void page_example(Page *page, const char *example, const char *gives) {
    if (!example[0]) return;
    page_gap(page);
    page_labelled(page, BODY_INDENT, "Example: ", example);
    if (gives[0]) page_labelled(page, BODY_INDENT, "Gives:   ", gives);
}

static void page_differences(Page *page, const char *name) {
    for (const GuideRow *row = differences_guide.rows; row->code; row++) {
        if (!has_word(row->functions, name)) continue;
        page_gap(page);
        page_labelled(page, BODY_INDENT, "Unlike NumPy: ", row->code);
        page_paragraph(page, BODY_INDENT, NULL, row->meaning);
    }
}

static bool page_function(Page *page, Value function) {
    SCOPED_VALUE manual = function_manual(page->interp, function);
    if (failed(manual)) return false;
    const char *help = manual_field(manual, "help"), *aliases = manual_field(manual, "aliases");
    page_heading(page, manual_field(manual, "signature"));
    page_paragraph(page, BODY_INDENT, NULL,
                   help[0] ? help : "It has no help. A string at the start of its body would be.");
    if (aliases[0]) page_labelled(page, BODY_INDENT, "Also named: ", aliases);
    page_example(page, manual_field(manual, "example"), manual_field(manual, "gives"));
    if (manual_field(manual, "topic")[0]) page_differences(page, manual_field(manual, "name"));
    return true;
}

static void page_absent(Page *page) {
    page_paragraph(
        page, 0, NULL,
        "tsr's own code lacks these names of NumPy's. Python code has those that start with np.");
    page_gap(page);
    for (const AbsentNames *row = absent_names; row->names; row++) {
        SCOPED_TEXT names = {0};
        for (const char *at = row->names; *at; at += strspn(at, " ")) {
            char full[64];
            int length = (int)strcspn(at, " ");
            snprintf(full, sizeof full, "py.numpy.%.*s", length, at);
            bool is_pythons = library_find(page->interp, full).kind > VALUE_FAILED;
            text_printf(&names, "%s%s%.*s", names.length ? " " : "", is_pythons ? "np." : "",
                        length, at);
            at += length;
        }
        page_row(page, 2 + BODY_INDENT, text_string(&names), row->hint);
    }
}

/* A function's page, or what stands in for a name that only NumPy has. Sets the function's name. */
static bool page_name(Page *page, const char *name, const char **shown) {
    Value value = library_find(page->interp, name);
    const char *advice = absent_name_hint(name);
    if (!advice)
        advice = foreign_name_hint(
            name, ~(unsigned)(AS_MODULE | AS_PREFIX | TSR_ONLY | PYTHON_ONLY), false);
    if (is_callable(value)) {
        *shown = function_name(value);
        return page_function(page, value);
    }
    if (advice) page_heading(page, name);
    if (advice) page_labelled(page, BODY_INDENT, "Not in tsr: ", advice);
    return !failed(value);
}

static bool page_word(Page *page, const char *word) {
    const char *shown = "";
    bool is_topic = false, found = false;
    if (!page_name(page, word, &shown)) return false;
    bool has_page = page->out->length > 0;
    if (!has_page && !page_topic(page, word, &is_topic)) return false;
    if (!is_topic && !page_search(page, word, shown, &found)) return false;
    if (!has_page && !is_topic && !found)
        page_paragraph(page, 0, NULL, "No help has that. help(\"topics\") lists every function.");
    return true;
}

static bool page_string(Page *page, const char *word) {
    if (strncmp(word, "np.", 3) == 0) word += 3;
    for (const Guide *const *guide = guides; *guide; guide++) {
        if (!has_word((*guide)->names, word)) continue;
        page_guide(page, *guide);
        return true;
    }
    if (!word[0] || strcmp(word, "topics") == 0) return page_all_topics(page);
    if (strcmp(word, "absent") != 0) return page_word(page, word);
    page_absent(page);
    return true;
}

/* A module, or any other dict with functions in it. Sets whether it has one. */
static bool page_members(Page *page, const Dict *dict, bool *has_functions) {
    if (dict->module) return page_topic(page, dict->module, has_functions);
    for (int64_t i = 0; i < dict->count; i++) {
        if (!is_callable(dict->entries[i].value)) continue;
        SCOPED_VALUE manual = function_manual(page->interp, dict->entries[i].value);
        if (failed(manual)) return false;
        page_summary(page, manual);
        *has_functions = true;
    }
    return true;
}

static bool page_value(Page *page, Value value) {
    bool has_functions = false;
    if (value.kind == VALUE_DICT && !page_members(page, value.dict, &has_functions)) return false;
    if (has_functions) return true;
    SCOPED_TEXT text = {0};
    text_printf(&text,
                "This is %s. Any function can follow it after a dot, and help(\"topics\") lists "
                "them all.",
                describe(value).text);
    page_paragraph(page, 0, NULL, text_string(&text));
    return text_check(interp_context(page->interp), &text);
}

bool help_write(Interp *interp, Text *out, Value subject) {
    Page page = page_open(interp, out);
    if (is_none(subject)) return page_string(&page, overview_guide.names);
    if (subject.kind == VALUE_STRING) return page_string(&page, subject.string->bytes);
    return is_callable(subject) ? page_function(&page, subject) : page_value(&page, subject);
}
