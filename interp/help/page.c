#include "interp/help/page.h"

#include "interp/library/library.h"
#include "interp/print/style.h"
#include "interp/print/unicode.h"
#include "interp/values/dict.h"
#include "interp/values/list.h"

#include <string.h>

enum {
    NARROWEST_PAGE = 40,
    WIDEST_PAGE = 100,
    TERM_INDENT = 2,
    HANGING_INDENT = 8,
    SUMMARY_COLUMN = 20
};

Page page_open(Interp *interp, Text *out) {
    const Console *console = interp_console(interp);
    int64_t columns = min_int(max_int(console->columns, NARROWEST_PAGE), WIDEST_PAGE);
    return (Page){interp, out, console->terminal ? columns : INT64_MAX, console->colour};
}

/* Goes on from `column`, and ends the line. */
static void add_wrapped(Page *page, int64_t column, int indent, const char *style,
                        const char *text) {
    if (style && page->colour) text_add(page->out, style);
    for (size_t blanks = 0; *text; text += blanks = strspn(text, " ")) {
        size_t length = strcspn(text, " \n");
        int64_t width = (int64_t)blanks + display_width(text, length);
        if (blanks > 0 && column + width > page->columns) {
            text_printf(page->out, "\n%*s", indent, "");
            column = indent - (int64_t)blanks;
        } else {
            text_repeat(page->out, ' ', (int64_t)blanks);
        }
        print_harmless(page->out, text, length, "");
        column += width;
        for (text += length; *text == '\n'; text++, column = indent)
            text_printf(page->out, "\n%*s", text[1] == '\n' ? 0 : indent, "");
    }
    text_add(page->out, style && page->colour ? STYLE_PLAIN "\n" : "\n");
}

void page_paragraph(Page *page, int indent, const char *style, const char *text) {
    text_repeat(page->out, ' ', indent);
    add_wrapped(page, indent, indent, style, text);
}

void page_labelled(Page *page, int indent, const char *label, const char *text) {
    text_printf(page->out, "%*s%s", indent, "", label);
    indent += (int)strlen(label);
    add_wrapped(page, indent, indent, NULL, text);
}

void page_heading(Page *page, const char *text) {
    add_wrapped(page, 0, HANGING_INDENT, STYLE_BOLD, text);
}

void page_gap(Page *page) {
    if (page->out->length > 0) text_add(page->out, "\n");
}

void page_row(Page *page, int indent, const char *term, const char *meaning) {
    int64_t column = TERM_INDENT + display_width(term, strlen(term));
    indent = (int)min_int(indent, page->columns / 2);
    if (column + 2 > indent) {
        page_paragraph(page, TERM_INDENT, STYLE_BOLD, term);
        page_paragraph(page, indent, NULL, meaning);
        return;
    }
    text_repeat(page->out, ' ', TERM_INDENT);
    text_add_styled(page->out, page->colour, STYLE_BOLD, term);
    text_repeat(page->out, ' ', indent - column);
    add_wrapped(page, indent, indent, NULL, meaning);
}

const char *manual_field(Value manual, const char *name) {
    return manual.dict->entries[dict_find_name(manual.dict, name)].value.string->bytes;
}

static Value manual_of_name(Interp *interp, Value name) {
    Value function = library_find(interp, name.string->bytes);
    return failed(function) ? FAILED : function_manual(interp, function);
}

Value all_manuals(Interp *interp) {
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
