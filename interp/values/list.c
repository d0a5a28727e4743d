#include "interp/values/list.h"

#include "interp/values/convert.h"
#include "interp/values/object.h"
#include "interp/values/traced.h"
#include "ops/base/memory.h"

#include <string.h>

void list_free_block(List *list) {
    size_t places = (size_t)(list->skipped + list->capacity);
    if (list->items) memory_give(list->items - list->skipped, places * sizeof(Value));
}

static bool set_capacity(Context *ctx, List *list, int64_t capacity) {
    if ((uint64_t)capacity > memory_limit() / sizeof(Value)) {
        return fail_memory(ctx, (double)capacity * sizeof(Value));
    }
    Value *items = memory_take(ctx, (size_t)capacity * sizeof(Value));
    if (!items) return false;
    if (list->count) memcpy(items, list->items, (size_t)list->count * sizeof(Value));
    list_free_block(list);
    list->skipped = 0;
    list->items = items;
    list->capacity = capacity;
    return true;
}

static bool reserve(Context *ctx, List *list, int64_t more) {
    if (more <= list->capacity - list->count) return true;
    int64_t needed = list->count + min_int(more, INT64_MAX / 2);
    return set_capacity(ctx, list, max_int(needed, 2 * list->count));
}

Value list_new(Context *ctx, int64_t capacity) {
    List *list = memory_take(ctx, sizeof *list);
    if (!list) return FAILED;
    *list = (List){.refs = 1};
    if (reserve(ctx, list, capacity)) return (Value){.kind = VALUE_LIST, .list = list};
    memory_give(list, sizeof *list);
    return FAILED;
}

Value list_of(Context *ctx, int64_t count, const Value *items) {
    bool whole = true;
    for (int64_t i = 0; i < count; i++) whole &= !failed(items[i]);
    Value list = whole ? list_new(ctx, count) : FAILED;
    for (int64_t i = 0; i < count; i++) {
        if (failed(list)) {
            value_release(items[i]);
        } else {
            list.list->items[list.list->count++] = items[i];
        }
    }
    return list;
}

Value list_named(Value list, const char *names) {
    if (list.kind == VALUE_LIST) list.list->names = names;
    return list;
}

Value list_item_named(const List *list, const char *name) {
    const char *colon = list->names ? strchr(list->names, ':') : NULL;
    const char *word = colon ? colon + 2 : list->names;
    for (int64_t i = 0; word && *word && i < list->count; i++) {
        size_t length = strcspn(word, " ");
        if (strncmp(word, name, length) == 0 && !name[length]) return value_retain(list->items[i]);
        word += length + (word[length] == ' ');
    }
    return UNBOUND;
}

bool list_push(Context *ctx, Value list, Value item) {
    if (failed(list) || failed(item) || !reserve(ctx, list.list, 1)) {
        value_release(item);
        return false;
    }
    list.list->items[list.list->count++] = item;
    return true;
}

bool list_push_all(Context *ctx, Value list, Value given) {
    SCOPED_VALUE source = value_retain(given);
    Walk walk;
    if (failed(list) || !walk_start_lazily(ctx, &walk, &source) ||
        !reserve(ctx, list.list, walk.count))
        return false;
    for (Value item; is_iterator(source) && (item = walk_step(ctx, &walk)).kind != VALUE_UNBOUND;) {
        if (!list_push(ctx, list, item) || !keep_going(ctx)) return false;
    }
    while (walk.position < walk.count) {
        if (!keep_going(ctx) || !list_push(ctx, list, walk_next(ctx, &walk))) return false;
    }
    return true;
}

Value value_to_list(Context *ctx, Value source) {
    if (source.kind == VALUE_LIST) return value_retain(source);
    SCOPED_VALUE list = list_new(ctx, 0);
    return list_push_all(ctx, list, source) ? value_retain(list) : FAILED;
}

bool list_make_unique(Context *ctx, Value *list) {
    if (list->list->refs == 1) return true;
    Value copy = list_copy_of(ctx, list->list->count, list->list->items);
    if (failed(copy)) return false;
    copy.list->names = list->list->names;
    value_release(*list);
    *list = copy;
    return true;
}

static void skip(List *list, int64_t places) {
    list->items += places;
    list->skipped += places;
    list->capacity -= places;
}

bool list_splice(Context *ctx, List *list, int64_t position, int64_t removed, int64_t count,
                 const Value *items) {
    int64_t growth = count - removed, after = list->count - position - removed;
    bool moves_front = position == 0 && after > 0 && growth <= list->skipped;
    if (!moves_front && !reserve(ctx, list, growth)) return false;
    for (int64_t i = 0; i < count; i++) value_retain(items[i]);
    for (int64_t i = 0; i < removed; i++) value_release(list->items[position + i]);
    if (moves_front) {
        skip(list, -growth);
    } else if (growth && after) {
        Value *rest = list->items + position + removed;
        memmove(rest + growth, rest, (size_t)after * sizeof(Value));
    }
    if (count) memcpy(list->items + position, items, (size_t)count * sizeof(Value));
    list->count += growth;
    return true;
}

Value list_copy_of(Context *ctx, int64_t count, const Value *items) {
    Value list = list_new(ctx, count);
    if (!failed(list)) list_splice(ctx, list.list, 0, 0, count, items);
    return list;
}

static bool same_shape(const Tensor *a, const Tensor *b) {
    return a->ndim == b->ndim && memcmp(a->shape, b->shape, (size_t)a->ndim * sizeof(int64_t)) == 0;
}

/* A traced tensor may still be a formula. */
static bool are_like_rows(Value a, Value b) {
    if (a.kind == VALUE_TENSOR && b.kind == VALUE_TENSOR) return same_shape(a.tensor, b.tensor);
    if (!has_axes(a) || !has_axes(b)) return false;
    Shape first = value_shape(a), second = value_shape(b);
    return shape_equal(&first, &second) && (first.ndim < 2 || first.sizes[1] != RAGGED);
}

static bool makes_tensor(const List *list, bool nested) {
    for (int64_t i = 0; i < list->count; i++) {
        Value item = primal_of(list->items[i]), first = primal_of(list->items[0]);
        bool fits = is_number(first) ? is_number(item) : nested && are_like_rows(item, first);
        if (!fits) return false;
    }
    return list->count > 0;
}

/* Rows of whole numbers, some too large for int64, must not meet in float64 and lose digits. */
static bool are_uint64_rows(const List *rows) {
    bool has_large = false;
    for (int64_t i = 0; i < rows->count; i++)
        has_large |= value_element_dtype(rows->items[i]) == DTYPE_UINT64;
    for (int64_t i = 0; has_large && i < rows->count; i++) {
        const Tensor *row = rows->items[i].tensor;
        if (row->dtype != DTYPE_UINT64 && row->dtype != DTYPE_INT64) return false;
        for (int64_t j = 0; row->dtype == DTYPE_INT64 && j < row->size; j++)
            if (tensor_get(row, j).integer < 0) return false;
    }
    return has_large;
}

Value list_to_bracket_value(Context *ctx, Value list, bool nested) {
    if (failed(list) || !makes_tensor(list.list, nested)) return list;
    if (holds_traced(list)) {
        SCOPED_VALUE items = list;
        return traced_call_named("stack", 1, &items);
    }
    bool is_uint64 = !is_number(list.list->items[0]) && are_uint64_rows(list.list);
    Tensor *tensor = value_to_array_as(ctx, list, is_uint64 ? DTYPE_UINT64 : DTYPE_NONE);
    value_release(list);
    return value_of_tensor(tensor);
}
