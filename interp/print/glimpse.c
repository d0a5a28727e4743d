/* A value in part of a line. A dict that does not fit, and a list of matrices, are summed up by
 * keys and shapes, which say more than the first few numbers would. */
#include "interp/print/printer.h"
#include "interp/values/loan.h"
#include "interp/values/tagged.h"
#include "interp/values/traced.h"

static bool holds_tensor(Value item) {
    return has_axes(item) || (is_tagged(item) && item.tagged->codes->ndim > 0);
}

static bool add_item(Context *ctx, Text *line, Value container, int64_t position, bool with_shape) {
    Value item = stored_primal(ctx, *item_in(container, position));
    if (failed(item)) return false;
    if (container.kind == VALUE_DICT) {
        Value key = container.dict->entries[position].key;
        if (key.kind == VALUE_STRING) {
            print_harmless(line, key.string->bytes, (size_t)key.string->length, "");
        } else if (!print_repr(ctx, line, key)) {
            return false;
        }
        if (!with_shape || !holds_tensor(item)) return true;
        text_add(line, " ");
    } else if (!holds_tensor(item)) {
        text_add(line, describe(item).text);
        return true;
    } else {
        text_printf(line, "%s ",
                    is_tagged(item) ? item.tagged->tag->name : dtype_name(item.tensor->dtype));
    }
    text_add(line, tensor_shape_text(is_tagged(item) ? item.tagged->codes : item.tensor).text);
    return true;
}

/* Stops soon after the line is full. */
static bool sum_up(Context *ctx, Text *line, Value container, int columns, bool with_shapes) {
    bool is_dict = container.kind == VALUE_DICT;
    int64_t count = is_dict ? container.dict->count : container.list->count;
    text_free(line);
    text_add(line, is_dict ? "keys " : "");
    for (int64_t i = 0; i < min_int(count, columns); i++) {
        text_add(line, i ? ", " : "");
        if (!add_item(ctx, line, container, i, with_shapes)) return false;
    }
    return text_check(ctx, line);
}

static bool fits(const Text *line, int columns) {
    return display_width(text_string(line), (size_t)line->length) <= columns;
}

bool print_glimpse(Context *ctx, Text *out, Value value, int columns) {
    if (has_axes(value) && value_shape(value).ndim > 1) return true;
    SCOPED_TEXT line = {0};
    Printer printer = {ctx, &line, .terminal = true, .columns = columns, .one_line = true};
    if (!put_value(&printer, value, 1) || !text_check(ctx, &line)) return false;
    bool is_cut = printer.overflowed;
    bool stopped_at_matrix = value.kind == VALUE_LIST && fits(&line, columns - 1);
    if (is_cut && (value.kind == VALUE_DICT || stopped_at_matrix)) {
        if (!sum_up(ctx, &line, value, columns, true) ||
            (!fits(&line, columns) && !sum_up(ctx, &line, value, columns, false)))
            return false;
        is_cut = !fits(&line, columns);
    }
    size_t length = (size_t)line.length;
    text_add_bytes(out, line.bytes,
                   is_cut ? bytes_in_columns(line.bytes, length, columns - 3) : length);
    text_add(out, is_cut ? "..." : "");
    return text_check(ctx, out);
}
