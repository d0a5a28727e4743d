/* Lists and dicts: on one line where that fits, and otherwise as a block of indented items. */
#include "interp/files/items.h"
#include "interp/print/printer.h"
#include "interp/values/loan.h"

enum { INDENT = 4, DEEPEST_INDENT = 10 * INDENT, FEWEST_BLOCK_ROWS = 4, ROWS_OF_CUT_WORDS = 6 };

static int64_t count_of(Value container) {
    return container.kind == VALUE_LIST ? container.list->count : container.dict->count;
}

static const char *opening(Value container) {
    return container.kind == VALUE_LIST ? "(" : "{";
}

static const char *closing(Value container) {
    return container.kind == VALUE_LIST ? ")" : "}";
}

/* Borrowed, and perhaps deferred. */
static bool put_item(Printer *printer, Value container, int64_t position, int64_t rows) {
    if (!printer_check(printer)) return false;
    Value item = *item_in(container, position);
    if (container.kind == VALUE_LIST) return put_value(printer, item, rows);
    if (!put_value(printer, container.dict->entries[position].key, 1)) return false;
    put(printer, ": ");
    /* A glance at a file is not worth reading its members, nor failing on a bad one. */
    if (item.kind == VALUE_DEFERRED && !is_loan(item) && printer->terminal) {
        put_styled(printer, STYLE_DIM, describe_deferred(printer->ctx, item).text);
        return true;
    }
    item = dict_value(printer->ctx, container.dict, position);
    return !failed(item) && put_value(printer, item, rows);
}

static bool put_on_one_line(Printer *printer, Value container) {
    int64_t count = count_of(container);
    put(printer, opening(container));
    for (int64_t i = 0; i < count && !printer->overflowed; i++) {
        if (i > 0) put(printer, ", ");
        if (!put_item(printer, container, i, 1)) return false;
    }
    if (count == 1 && container.kind == VALUE_LIST) put(printer, ",");
    put(printer, closing(container));
    return true;
}

/* Writes the separator and the item if both fit with `spare` columns left, and else nothing. */
static bool try_item(Printer *printer, Value container, int64_t position, const char *separator,
                     int64_t spare, bool *fits) {
    Place place = printer_place(printer);
    printer->one_line = true;
    put(printer, separator);
    bool ok = put_item(printer, container, position, 1);
    printer->one_line = false;
    *fits = !printer->overflowed && printer->column + spare <= printer->columns;
    if (!*fits) printer_return_to(printer, place);
    return ok;
}

static bool put_start_of_line(Printer *printer, Value container) {
    enum { ROOM_FOR_SUMMARY = 24 };
    bool fits = true;
    int64_t position = 0;
    put(printer, opening(container));
    for (; fits && position < count_of(container); position += fits)
        if (!try_item(printer, container, position, position ? ", " : "", ROOM_FOR_SUMMARY, &fits))
            return false;
    if (position > 0) put(printer, ", ");
    put_styled(printer, STYLE_DIM, "...");
    put(printer, closing(container));
    printer->was_cut = true;
    return true;
}

/* Numbers and strings of a list run on, as words do. */
static bool runs_on(Value container, int64_t position) {
    Value item = *item_in(container, position);
    return container.kind == VALUE_LIST &&
           (is_number(item) || item.kind == VALUE_STRING || is_none(item));
}

/* Writes one line of a block, or an item of several lines, and moves *position past it. */
static bool put_block_line(Printer *printer, Value container, int64_t *position, int64_t rows) {
    if (!put_item(printer, container, *position, rows)) return false;
    Value item = *item_in(container, *position);
    for (bool fits = runs_on(container, (*position)++) && !printer->was_cut;
         fits && *position < count_of(container) && runs_on(container, *position);
         *position += fits)
        if (!try_item(printer, container, *position, ", ", 1, &fits)) return false;
    put(printer, ",");
    if (!printer->was_cut) return true;
    put(printer, "  ");
    return put_summary(printer, item);
}

static bool put_block(Printer *printer, Value container, int64_t rows) {
    int64_t indent = min_int(INDENT * printer->depth, DEEPEST_INDENT);
    int64_t count = count_of(container), position = 0, last_line = printer->line + rows - 2;
    put(printer, opening(container));
    while (position < count && printer->line + (position + 1 < count) < last_line) {
        int64_t share = max_int((last_line - printer->line) / (count - position), 1);
        put_newline(printer, indent);
        if (!put_block_line(printer, container, &position, printer->terminal ? share : UNLIMITED))
            return false;
    }
    printer->was_cut = position < count;
    if (printer->was_cut) {
        put_newline(printer, indent);
        put_styled(printer, STYLE_DIM, "...");
    }
    put_newline(printer, indent - INDENT);
    put(printer, closing(container));
    return true;
}

static bool put_best_form(Printer *printer, Value container, int64_t rows) {
    if (printer->one_line || count_of(container) == 0) return put_on_one_line(printer, container);
    Place place = printer_place(printer);
    printer->one_line = true;
    bool ok = put_on_one_line(printer, container);
    printer->one_line = false;
    if (!ok || !printer->overflowed) return ok;
    printer_return_to(printer, place);
    if (rows < FEWEST_BLOCK_ROWS) return put_start_of_line(printer, container);
    if (!put_block(printer, container, rows)) return false;
    if (!printer->was_cut || !runs_on(container, 0) || rows <= ROWS_OF_CUT_WORDS ||
        printer->depth > 1)
        return true;
    printer_return_to(printer, place);
    return put_block(printer, container, ROWS_OF_CUT_WORDS);
}

bool put_container(Printer *printer, Value list_or_dict, int64_t rows) {
    if (printer->depth == MAX_VALUE_DEPTH)
        return fail(printer->ctx, "cannot print a value that is nested more than %d deep",
                    MAX_VALUE_DEPTH);
    printer->depth++;
    bool ok = put_best_form(printer, list_or_dict, rows);
    printer->depth--;
    return ok;
}
