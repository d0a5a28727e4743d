/* Logging each write to a value that has a version, and taking it back. */
#include "interp/values/undo.h"

#include "interp/values/index_value.h"
#include "interp/values/loan.h"
#include "ops/base/memory.h"

void undo_clear(Undo *undo) {
    value_release(undo->old);
    value_release(undo->index);
}

bool is_covered(const Version *version, UndoKind kind, int64_t position) {
    for (int64_t i = version->count - 1; i >= max_int(version->count - RECENT_UNDOS, 0); i--) {
        const Undo *undo = &version->log[i];
        if (kind > UNDO_LENGTH || undo->kind > UNDO_LENGTH) return false;
        if (undo->kind == UNDO_LENGTH ? position >= undo->position
                                      : kind == UNDO_ITEM && position == undo->position)
            return true;
    }
    return false;
}

/* Consumes the entry. */
static bool add_undo(Context *ctx, Version *version, Undo undo, int64_t cost) {
    if (failed(undo.old) || failed(undo.index) ||
        !memory_reserve(ctx, &version->log, &version->capacity, version->count + 1, sizeof undo)) {
        undo_clear(&undo);
        return false;
    }
    version->log[version->count++] = undo;
    version->spent += cost;
    return true;
}

static bool make_unique(Context *ctx, Value *container) {
    return (container->kind == VALUE_LIST ? list_make_unique : dict_make_unique)(ctx, container);
}

static bool undo_length(Context *ctx, Value *value, int64_t length) {
    if (value->kind == VALUE_STRING) {
        Value shorter = value_string_bytes(ctx, value->string->bytes, (size_t)length);
        if (failed(shorter)) return false;
        value_release(*value);
        *value = shorter;
    } else if (value->kind == VALUE_LIST) {
        list_splice(ctx, value->list, length, value->list->count - length, 0, NULL);
    } else {
        while (value->dict->count > length) dict_remove(value->dict, value->dict->count - 1);
    }
    return true;
}

static bool undo_elements(Context *ctx, Value *x, const Undo *undo) {
    SCOPED_INDEX index;
    return index_from_values(ctx, (int)undo->index.list->count, undo->index.list->items, &index) &&
           index_write(ctx, &x->tensor, &index, undo->old.tensor);
}

bool apply_undo(Context *ctx, Value *value, Undo *undo) {
    if (undo->kind == UNDO_ELEMENTS) return undo_elements(ctx, value, undo);
    if (value->kind != VALUE_STRING && !make_unique(ctx, value)) return false;
    if (undo->kind == UNDO_LENGTH) return undo_length(ctx, value, undo->position);
    if (undo->kind == UNDO_REMOVAL) {
        const List *removed = undo->old.list;
        return list_splice(ctx, value->list, undo->position, 0, removed->count, removed->items);
    }
    Value *item = item_in(*value, undo->position), replaced = *item;
    *item = undo->old;
    undo->old = NONE;
    value_release(replaced);
    return true;
}

/* ---- Writing ---- */

static bool make_exclusive(Context *ctx, Value *container) {
    return is_exclusive(*container) || make_unique(ctx, container);
}

Value *container_open(Context *ctx, Value *container, int64_t position) {
    if (!make_exclusive(ctx, container)) return NULL;
    Version *version = *newest_of(*container);
    Value *item = item_in(*container, position);
    if (!version || is_covered(version, UNDO_ITEM, position)) return item;
    Value old = is_worth_lending(*item) ? version_of(ctx, *item) : value_retain(*item);
    return add_undo(ctx, version, (Undo){UNDO_ITEM, position, old, NONE}, 1) ? item : NULL;
}

bool version_note_length(Context *ctx, Value value) {
    Version *version = *newest_of(value);
    return !version || is_covered(version, UNDO_LENGTH, length_of(value)) ||
           add_undo(ctx, version, (Undo){UNDO_LENGTH, length_of(value), NONE, NONE}, 1);
}

void version_follow(Value value) {
    if (*newest_of(value)) (*newest_of(value))->next = value;
}

bool container_open_end(Context *ctx, Value *container) {
    return make_exclusive(ctx, container) && version_note_length(ctx, *container);
}

static bool remove_items(Context *ctx, List *list, int64_t position, int64_t count) {
    if (count == 0) return true;
    if (list->version) {
        Undo undo = {UNDO_REMOVAL, position, list_copy_of(ctx, count, list->items + position),
                     NONE};
        if (!add_undo(ctx, list->version, undo, 1 + count)) return false;
    }
    return list_splice(ctx, list, position, count, 0, NULL);
}

bool list_trim(Context *ctx, Value *list, int64_t first, int64_t count) {
    List *whole = list->list;
    if (count == 0) first = 0;
    if (is_exclusive(*list) && !whole->names && !whole->shared && 2 * count >= whole->count) {
        return remove_items(ctx, whole, first + count, whole->count - first - count) &&
               remove_items(ctx, whole, 0, first);
    }
    Value kept = list_copy_of(ctx, count, count ? whole->items + first : NULL);
    if (failed(kept)) return false;
    value_release(*list);
    *list = kept;
    return true;
}

static bool tensor_open(Context *ctx, Value x, int count, const Value *entries, bool *is_logged) {
    SCOPED_INDEX index;
    if (!index_from_values(ctx, count, entries, &index)) return false;
    SCOPED_TENSOR part = index_read(ctx, x.tensor, &index);
    if (!part) return false;
    int64_t cost = ELEMENTS_COST + 4 * tensor_bytes(part);
    *is_logged = x.tensor->version->spent + cost <= length_of(x);
    if (!*is_logged) return true;
    Value old = {VALUE_TENSOR, .tensor = tensor_copy(ctx, part)};
    tensor_release(part);
    part = NULL;
    Undo undo = {UNDO_ELEMENTS, 0, old.tensor ? old : FAILED, list_copy_of(ctx, count, entries)};
    if (!add_undo(ctx, x.tensor->version, undo, cost)) return false;
    x.tensor->refs--;
    bool is_writable = tensor_make_writable(ctx, &x.tensor);
    x.tensor->refs++;
    return is_writable;
}

Value tensor_for_writing(Context *ctx, Value x, int count, const Value *entries) {
    bool is_logged = false;
    if (x.tensor->version && is_exclusive(x) && !tensor_open(ctx, x, count, entries, &is_logged))
        return FAILED;
    return is_logged ? value_of_tensor(view_for_writing(ctx, x.tensor)) : NONE;
}
