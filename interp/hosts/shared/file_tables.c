#include "interp/hosts/shared/file_tables.h"

#include "interp/files/items.h"
#include "interp/print/print.h"
#include "interp/print/style.h"
#include "interp/runtime/interp.h"
#include "interp/values/dict.h"
#include "ops/base/number_text.h"
#include "ops/formats/io/blame.h"

/* Metadata can hold whole documents. --to gives them in full. */
enum { LONGEST_CELL = 240 };

static bool is_blank(const Item *column) {
    for (int64_t i = 0; i < column->count; i++) {
        const Item *cell = column->items[i];
        if (cell->kind == ITEM_TEXT ? cell->text.length > 0 : cell->kind != ITEM_NONE) return false;
    }
    return true;
}

static void shorten_texts(Item *column) {
    for (int64_t i = 0; i < column->count; i++) {
        Text *text = &column->items[i]->text;
        if (text->length <= LONGEST_CELL) continue;
        text->length = (int64_t)bytes_in_columns(text->bytes, (size_t)text->length, LONGEST_CELL);
        text_add(text, "...");
    }
}

static bool add_table(Interp *interp, Text *out, Item *report) {
    Context *ctx = interp_context(interp);
    SCOPED_VALUE columns = dict_new(ctx);
    for (int64_t i = 0; i < report->count; i++) {
        Item **column = &report->items[i];
        if (is_blank(*column)) continue;
        shorten_texts(*column);
        SCOPED_VALUE name = value_of_text(ctx, &(*column)->name);
        if (!dict_set(ctx, columns, name, value_of_item(ctx, item_take(column)))) return false;
    }
    if (failed(columns) || !print_table(ctx, out, columns, interp_console(interp))) return false;
    if (out->length > 0) text_add(out, "\n");
    return true;
}

static bool show(Interp *interp, Item *report, const Text *summary) {
    SCOPED_TEXT out = {0};
    if (!text_check(interp_context(interp), summary) || !add_table(interp, &out, report))
        return false;
    if (summary->length > 0) {
        text_add_styled(&out, interp_console(interp)->colour, STYLE_DIM, text_string(summary));
        text_add(&out, "\n");
    }
    return interp_write(interp, STREAM_OUT, &out);
}

bool show_listing(Interp *interp, Item *report, const ListingTotals *totals) {
    SCOPED_TEXT summary = {0};
    if (totals->arrays > 1) {
        char size[NUMBER_TEXT_SIZE];
        byte_count_text(size, (double)totals->bytes);
        text_printf(&summary, "# %lld tensors, %lld element%s, %s", (long long)totals->arrays,
                    (long long)totals->elements, plural_s(totals->elements), size);
    }
    if (report_rows(report) == 0) text_add(&summary, "# it holds nothing");
    return show(interp, report, &summary);
}

bool show_comparison(Interp *interp, Item *report, const ComparisonTotals *totals) {
    SCOPED_TEXT summary = {0};
    long long differing = report_rows(report), names = totals->names;
    if (differing > 0 && names > 1) {
        text_printf(&summary, "# %lld of %lld differ%s", differing, names,
                    differing > 1 ? "" : "s");
    } else if (differing == 0) {
        char gap[NUMBER_TEXT_SIZE];
        number_text_rounded(gap, scalar_float(totals->largest_gap), 3);
        text_printf(&summary, names > 1 ? "# all %lld agree" : "# they agree", names);
        text_printf(&summary, totals->largest_gap > 0 ? ", with a largest gap of %s" : " exactly",
                    gap);
    }
    return show(interp, report, &summary);
}

bool show_heading(Interp *interp, const char *path, bool is_first) {
    SCOPED_TEXT heading = {0};
    text_add(&heading, is_first ? "" : "\n");
    print_harmless(&heading, path, strlen(path), "");
    text_add(&heading, ":\n");
    return interp_write(interp, STREAM_OUT, &heading);
}
