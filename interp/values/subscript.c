/* container[items], for each kind of container. */
#include "interp/values/index_value.h"

#include "interp/values/convert.h"
#include "interp/values/dict.h"
#include "interp/values/list.h"
#include "interp/values/string_place.h"
#include "interp/values/tagged.h"
#include "interp/values/traced.h"
#include "ops/base/memory.h"
#include "ops/offsets.h"

#include <inttypes.h>

static Value tensor_subscript(Context *ctx, Tensor *x, int count, const Value *items) {
    SCOPED_INDEX index;
    if (!index_from_values(ctx, count, items, &index)) return FAILED;
    return value_of_tensor(index_read(ctx, x, &index));
}

/* ---- Lists, ranges and strings, which have one axis ---- */

/* The items that an index chooses: those listed, or else evenly spaced ones. */
typedef struct {
    bool single; /* An integer, which gives the item itself. */
    int64_t length, count, first, step;
    Tensor *listed;
} Choice;

static void choice_clear(Choice *choice) {
    tensor_release(choice->listed);
}

#define SCOPED_CHOICE __attribute__((cleanup(choice_clear))) Choice

static int64_t chosen(const Choice *choice, int64_t i) {
    if (!choice->listed) return choice->first + i * choice->step;
    int64_t position = integers_of(choice->listed)[i];
    return position < 0 ? position + choice->length : position;
}

static const char *noun(Value container) {
    if (container.kind == VALUE_STRING) return "string";
    return container.kind == VALUE_RANGE ? "range" : "list";
}

static bool check_position(Context *ctx, Value container, int64_t length, int64_t position) {
    if (position >= -length && position < length) return true;
    fail(ctx, "index %" PRId64 " is out of range for a %s of length %" PRId64, position,
         noun(container), length);
    return length > 0 && position >= length &&
           hint(ctx, "indices count from 0, so the last is %" PRId64 ", or -1", length - 1);
}

static bool choose_listed(Context *ctx, Choice *choice, Value container, Value item) {
    SCOPED_TENSOR index = value_to_tensor(ctx, item);
    if (!index) return false;
    bool is_mask = index->dtype == DTYPE_BOOL;
    if (index->ndim != 1 || (is_mask && index->size != choice->length)) {
        return fail(ctx, "%s of shape %s does not fit a %s of length %" PRId64,
                    is_mask ? "a mask" : "an index", tensor_shape_text(index).text, noun(container),
                    choice->length);
    }
    choice->listed =
        is_mask ? formula_flatnonzero(ctx, formula_of(ctx, index)) : positions_of(ctx, index);
    if (!choice->listed) return false;
    choice->count = choice->listed->size;
    for (int64_t i = 0; i < choice->count; i++) {
        int64_t position = integers_of(choice->listed)[i];
        if (!check_position(ctx, container, choice->length, position)) return false;
    }
    return true;
}

static bool choose_single(Context *ctx, Choice *choice, Value container, Value item) {
    if (!dtype_is_integer(value_scalar(item).dtype)) return fail_index_kind(ctx, item);
    if (!value_to_int(ctx, item, &choice->first)) return false;
    if (!check_position(ctx, container, choice->length, choice->first)) return false;
    if (choice->first < 0) choice->first += choice->length;
    choice->count = 1;
    choice->single = true;
    return true;
}

static bool choose(Context *ctx, Choice *choice, Value container, int count, const Value *items) {
    *choice = (Choice){.step = 1};
    if (!value_length(ctx, container, &choice->length)) return false;
    if (count != 1) {
        fail(ctx, "a %s takes one index, not %d", noun(container), count);
        return container.kind == VALUE_LIST &&
               hint(ctx, "write xs[i][j], or make a tensor of it first with array(xs)");
    }
    Value item = items[0];
    if (is_number(item)) return choose_single(ctx, choice, container, item);
    if (item.kind == VALUE_TENSOR || item.kind == VALUE_LIST || item.kind == VALUE_RANGE) {
        return choose_listed(ctx, choice, container, item);
    }
    if (item.kind != VALUE_SLICE) {
        return fail(ctx, "a %s cannot be indexed with %s", noun(container), describe(item).text);
    }
    choice->count = range_resolve(item.range->bounds, choice->length, &choice->first);
    if (choice->count > 1) choice->step = item.range->bounds.step;
    return true;
}

static Value list_subscript(Context *ctx, const List *list, const Choice *choice) {
    if (choice->single) return value_retain(list->items[choice->first]);
    Value result = list_new(ctx, choice->count);
    for (int64_t i = 0; !failed(result) && i < choice->count; i++) {
        result.list->items[result.list->count++] = value_retain(list->items[chosen(choice, i)]);
    }
    return result;
}

/* Unsigned arithmetic gives the right item even where the distance from the start overflows. */
static int64_t range_item(Range range, int64_t position) {
    return (int64_t)((uint64_t)range.start + (uint64_t)position * (uint64_t)range.step);
}

static Value range_subscript(Context *ctx, Range range, const Choice *choice) {
    if (choice->listed) {
        Tensor *result = tensor_vector(ctx, DTYPE_INT64, choice->count);
        for (int64_t i = 0; result && i < choice->count; i++) {
            integers_of(result)[i] = range_item(range, chosen(choice, i));
        }
        return value_of_tensor(result);
    }
    int64_t start = range_item(range, choice->first), step, stop;
    if (choice->single) return value_int(start);
    if (__builtin_mul_overflow(range.step, choice->step, &step) ||
        __builtin_mul_overflow(step, choice->count, &stop) ||
        __builtin_add_overflow(start, stop, &stop)) {
        return fail_value(ctx, "the bounds of this slice of the range overflow int64");
    }
    return value_range(ctx, start, stop, step);
}

static Value string_subscript(Context *ctx, String *string, const Choice *choice) {
    if (!choice->listed && choice->step == 1) {
        int64_t begin = string_byte_of(string, choice->first);
        int64_t end = string_skip(string, begin, choice->count);
        return value_string_bytes(ctx, string->bytes + begin, (size_t)(end - begin));
    }
    SCOPED_MEMORY int64_t *starts =
        memory_zeroed(ctx, (size_t)string->characters + 1, sizeof *starts);
    if (!starts) return FAILED;
    for (int64_t i = 0; i < string->characters; i++) {
        starts[i + 1] = string_skip(string, starts[i], 1);
    }
    SCOPED_TEXT text = {0};
    for (int64_t i = 0; i < choice->count; i++) {
        const int64_t *bounds = starts + chosen(choice, i);
        text_add_bytes(&text, string->bytes + bounds[0], (size_t)(bounds[1] - bounds[0]));
    }
    return value_of_text(ctx, &text);
}

static Value items_subscript(Context *ctx, Value container, int count, const Value *items) {
    SCOPED_CHOICE choice;
    if (!choose(ctx, &choice, container, count, items)) return FAILED;
    if (container.kind == VALUE_LIST) return list_subscript(ctx, container.list, &choice);
    if (container.kind == VALUE_STRING) return string_subscript(ctx, container.string, &choice);
    return range_subscript(ctx, container.range->bounds, &choice);
}

static bool has_items(Value value) {
    if (is_traced(value)) return has_axes(primal_of(value));
    if (is_tagged(value)) return value.tagged->codes->ndim > 0;
    return value.kind == VALUE_LIST || value.kind == VALUE_RANGE || value.kind == VALUE_BATCH ||
           (value.kind == VALUE_TENSOR && !is_number(value));
}

bool list_write_items(Context *ctx, Value *list, int count, const Value *items, Value value) {
    SCOPED_CHOICE choice;
    if (!choose(ctx, &choice, *list, count, items)) return false;
    bool one_each = !choice.single && has_items(value);
    SCOPED_VALUE news = one_each ? value_to_list(ctx, value) : value_retain(value);
    if (failed(news)) return false;
    if (one_each && news.list->count != choice.count) {
        return fail(ctx, "cannot assign %" PRId64 " items to a selection of %" PRId64,
                    news.list->count, choice.count);
    }
    if (!list_make_unique(ctx, list)) return false;
    for (int64_t i = 0; i < choice.count; i++) {
        Value *place = &list->list->items[chosen(&choice, i)];
        value_release(*place);
        *place = value_retain(one_each ? news.list->items[i] : news);
    }
    return true;
}

/* ---- Dicts ---- */

static bool check_column(Context *ctx, Value key, Value column, int64_t *rows) {
    int64_t length = 0;
    if (has_items(column) && !value_length(ctx, column, &length)) return false;
    if (has_items(column) && (*rows < 0 || length == *rows)) {
        *rows = length;
        return true;
    }
    return fail(ctx, "only a dict of equally long columns has rows to select, but %s%s is %s",
                key.kind == VALUE_STRING ? "column " : "one value",
                key.kind == VALUE_STRING ? key.string->bytes : "", describe(column).text);
}

static Value select_rows(Context *ctx, Dict *table, Value index) {
    SCOPED_VALUE result = dict_new(ctx);
    int64_t rows = -1;
    if (!failed(result)) result.dict->is_from_file = table->is_from_file;
    for (int64_t i = 0; !failed(result) && i < table->count; i++) {
        Value key = table->entries[i].key, column = dict_value(ctx, table, i);
        if (failed(column) || !check_column(ctx, key, column, &rows)) return FAILED;
        if (!dict_set(ctx, result, key, value_subscript(ctx, column, 1, &index))) return FAILED;
    }
    return value_retain(result);
}

static Value select_keys(Context *ctx, Dict *dict, const List *keys) {
    SCOPED_VALUE result = dict_new(ctx);
    dict_inherit_note(result, dict);
    if (!failed(result)) result.dict->is_from_file = dict->is_from_file;
    for (int64_t i = 0; !failed(result) && i < keys->count; i++) {
        Value key = keys->items[i];
        if (!dict_set(ctx, result, key, dict_get(ctx, dict, key))) return FAILED;
    }
    return value_retain(result);
}

static Value dict_subscript(Context *ctx, Dict *dict, int count, const Value *items) {
    if (count != 1) {
        fail(ctx, "a dict takes one key, not %d", count);
        hint(ctx, "t[[\"a\", \"b\"]] takes several columns, and t.a[i] one cell");
        return FAILED;
    }
    SCOPED_VALUE item = value_untagged(ctx, value_retain(items[0]));
    if (failed(item)) return FAILED;
    if (item.kind == VALUE_LIST && item.list->count && item.list->items[0].kind == VALUE_STRING) {
        return select_keys(ctx, dict, item.list);
    }
    if (item.kind == VALUE_SLICE || has_items(item)) return select_rows(ctx, dict, item);
    return dict_get(ctx, dict, item);
}

Value value_subscript(Context *ctx, Value container, int count, const Value *items) {
    switch (container.kind) {
    case VALUE_TENSOR:
    case VALUE_BATCH: return tensor_subscript(ctx, container.tensor, count, items);
    case VALUE_LIST:
    case VALUE_RANGE:
    case VALUE_STRING: return items_subscript(ctx, container, count, items);
    case VALUE_TRACED: return traced_subscript(ctx, container, count, items);
    case VALUE_TAGGED: return tagged_subscript(ctx, container.tagged, count, items);
    case VALUE_DICT: return dict_subscript(ctx, container.dict, count, items);
    default: break;
    }
    if (is_number(container)) {
        SCOPED_TENSOR single = value_to_tensor(ctx, container);
        return single ? tensor_subscript(ctx, single, count, items) : FAILED;
    }
    fail(ctx, "%s cannot be indexed", describe(container).text);
    if (is_callable(container)) hint(ctx, "a call takes round brackets: f(x)");
    return FAILED;
}
