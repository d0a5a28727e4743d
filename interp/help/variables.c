#include "interp/help/variables.h"

#include "interp/files/items.h"
#include "interp/files/mapped.h"
#include "interp/print/print.h"
#include "interp/values/function.h"
#include "interp/values/list.h"
#include "interp/values/tagged.h"
#include "interp/values/traced.h"
#include "ops/base/number_text.h"

enum { GLIMPSE_COLUMNS = 32, MOST_ITEMS_WEIGHED = 1 << 20, DEEPEST_WEIGHED = 32 };

static Value name_cell(Context *ctx, DictEntry entry) {
    (void)ctx;
    return value_retain(entry.key);
}

static const StoredLayout *unread_layout(Context *ctx, Value value) {
    return value.kind == VALUE_DEFERRED ? deferred_layout(ctx, value.deferred) : NULL;
}

static Value type_cell(Context *ctx, DictEntry entry) {
    static const char *const names[] = {
        [VALUE_DTYPE] = "dtype",       [VALUE_TAG] = "dtype",   [VALUE_BUILTIN] = "function",
        [VALUE_FUNCTION] = "function", [VALUE_STRING] = "str",  [VALUE_LIST] = "list",
        [VALUE_DICT] = "dict",         [VALUE_RANGE] = "range", [VALUE_SLICE] = "slice",
        [VALUE_DEFERRED] = NULL};
    Value value = entry.value;
    const StoredLayout *layout = unread_layout(ctx, value);
    if (layout) return value_string(ctx, layout_type_name(layout));
    if (is_tagged(value)) return value_string(ctx, value.tagged->tag->name);
    if (is_number(value) || has_axes(value))
        return value_string(ctx, dtype_name(value_element_dtype(value)));
    return names[value.kind] ? value_string(ctx, names[value.kind]) : NONE;
}

static Value shape_cell(Context *ctx, DictEntry entry) {
    const StoredLayout *layout = unread_layout(ctx, entry.value);
    if (layout) return value_of_shape(ctx, &layout->shape);
    Shape shape = {.ndim = 1};
    if (is_tagged(entry.value)) entry.value = codes_value(entry.value.tagged);
    if (has_axes(entry.value)) {
        shape = value_shape(entry.value);
    } else if (entry.value.kind != VALUE_LIST && entry.value.kind != VALUE_DICT) {
        return NONE;
    } else if (!value_length(ctx, entry.value, &shape.sizes[0])) {
        return FAILED;
    }
    return value_of_shape(ctx, &shape);
}

typedef struct {
    Context *ctx;
    double bytes;
    int64_t items;
    bool has_lost_file;
} Weight;

/* Adds the bytes of the elements within. False where that would take long, or is not known. */
static bool weigh(Weight *weight, Value value, int depth) {
    if (++weight->items > MOST_ITEMS_WEIGHED || depth > DEEPEST_WEIGHED) return false;
    if (failed(value = stored_primal(weight->ctx, value))) return false;
    weight->has_lost_file |= value_has_lost_its_file(value);
    if (is_text(value))
        weight->bytes += (double)value.tagged->vocabulary->starts[value.tagged->vocabulary->count];
    if (is_tagged(value)) value = codes_value(value.tagged);
    if (has_axes(value))
        weight->bytes += (double)value.tensor->size * dtype_size(value.tensor->dtype);
    if (is_number(value)) weight->bytes += dtype_size(value_element_dtype(value));
    if (value.kind == VALUE_STRING) weight->bytes += (double)value.string->length;
    for (int64_t i = 0; value.kind == VALUE_LIST && i < value.list->count; i++)
        if (!weigh(weight, value.list->items[i], depth + 1)) return false;
    for (int64_t i = 0; value.kind == VALUE_DICT && i < value.dict->count; i++)
        if (!weigh(weight, value.dict->entries[i].value, depth + 1)) return false;
    const StoredLayout *layout = unread_layout(weight->ctx, value);
    if (layout) weight->bytes += (double)layout_bytes(layout);
    return layout || value.kind != VALUE_DEFERRED;
}

static Value size_cell(Context *ctx, DictEntry entry) {
    Value value = entry.value;
    Weight weight = {.ctx = ctx};
    bool has_items = has_axes(value) || is_tagged(value) || value.kind == VALUE_LIST ||
                     value.kind == VALUE_DICT || value.kind == VALUE_DEFERRED;
    if (!has_items || !weigh(&weight, value, 0)) return NONE;
    char text[NUMBER_TEXT_SIZE];
    byte_count_text(text, weight.bytes);
    return value_string(ctx, text);
}

static Value value_cell(Context *ctx, DictEntry entry) {
    SCOPED_TEXT text = {0};
    Value value = entry.value;
    if (value.kind == VALUE_DEFERRED) return NONE;
    Weight weight = {.ctx = ctx};
    if (inputs_are_mapped()) weigh(&weight, value, 0);
    if (weight.has_lost_file) return value_string(ctx, "<its file has shrunk>");
    if (value.kind == VALUE_FUNCTION || value.kind == VALUE_BUILTIN) {
        signature_write(&text, value);
    } else if (!print_glimpse(ctx, &text, value, GLIMPSE_COLUMNS)) {
        return FAILED;
    }
    return value_of_text(ctx, &text);
}

static Value column_of(Context *ctx, const Dict *variables, Value (*cell)(Context *, DictEntry)) {
    SCOPED_VALUE column = list_new(ctx, variables->count);
    for (int64_t i = 0; i < variables->count && !failed(column); i++) {
        DictEntry entry = variables->entries[i];
        if (entry.key.kind == VALUE_STRING && entry.key.string->bytes[0] == '_') continue;
        if (!keep_going(ctx) || failed(entry.value = stored_primal(ctx, entry.value)) ||
            !list_push(ctx, column, cell(ctx, entry)))
            return FAILED;
    }
    return value_retain(column);
}

Value variables_table(Context *ctx, const Dict *variables) {
    SCOPED_VALUE table = dict_new(ctx);
    bool ok = dict_set_name(ctx, table, "name", column_of(ctx, variables, name_cell)) &&
              dict_set_name(ctx, table, "type", column_of(ctx, variables, type_cell)) &&
              dict_set_name(ctx, table, "shape", column_of(ctx, variables, shape_cell)) &&
              dict_set_name(ctx, table, "size", column_of(ctx, variables, size_cell)) &&
              dict_set_name(ctx, table, "value", column_of(ctx, variables, value_cell));
    return ok ? value_retain(table) : FAILED;
}
