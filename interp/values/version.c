/* The versions of one value form a chain from the oldest to the value itself, so references run
 * only forward in time and make no cycle. Only the newest version's log grows. */
#include "interp/values/version.h"

#include "interp/values/index_value.h"
#include "interp/values/list.h"
#include "interp/values/loan.h"
#include "interp/values/sharing.h"
#include "ops/base/memory.h"

/* A logged write to a tensor takes about as long as copying ELEMENTS_COST bytes. */
enum { ELEMENTS_COST = 2048, FEW_ITEMS = 16, LONG_STRING = 1024, RECENT_UNDOS = 32 };

typedef enum {
    UNDO_ITEM,    /* `old` was at `position`. It may be a version. */
    UNDO_LENGTH,  /* There were `position` items, keys or bytes. */
    UNDO_REMOVAL, /* The items of `old` started at `position`. */
    UNDO_ELEMENTS /* `old` was at `index`, a list of entries. */
} UndoKind;

typedef struct {
    UndoKind kind;
    int64_t position;
    Value old, index;
} Undo;

typedef struct Version {
    Deferred deferred;
    Value next;            /* A newer version, or the value. */
    struct Version *older; /* The one whose `next` this is, or NULL. */
    Undo *log;
    int64_t count, capacity;
    int64_t spent; /* By the whole chain, in items or in a tensor's bytes. */
} Version;

static Version **newest_of(Value value) {
    switch (value.kind) {
    case VALUE_TENSOR:
    case VALUE_BATCH: return &value.tensor->version;
    case VALUE_STRING: return &value.string->version;
    case VALUE_LIST: return &value.list->version;
    default: return &value.dict->version;
    }
}

static int64_t length_of(Value value) {
    if (value.kind == VALUE_STRING) return value.string->length;
    if (value.kind == VALUE_LIST) return value.list->count;
    return value.kind == VALUE_DICT ? value.dict->count : tensor_bytes(value.tensor);
}

bool is_worth_lending(Value value) {
    if (value.kind < VALUE_TENSOR || is_shared(value)) return false;
    if (value.kind == VALUE_TENSOR || value.kind == VALUE_BATCH)
        return length_of(value) >= 4 * ELEMENTS_COST;
    if (value.kind == VALUE_STRING) return length_of(value) >= LONG_STRING;
    if (value.kind != VALUE_LIST && value.kind != VALUE_DICT) return false;
    bool is_worth = length_of(value) >= FEW_ITEMS;
    for (int64_t i = 0; !is_worth && i < length_of(value); i++)
        is_worth = item_in(value, i)->kind >= VALUE_TENSOR;
    return is_worth;
}

bool is_exclusive(Value value) {
    if (*value.refs != 2) return *value.refs == 1;
    const Version *version = *newest_of(value);
    return version && version->spent < length_of(value) + 4 * RECENT_UNDOS;
}

/* ---- The log ---- */

static void undo_clear(Undo *undo) {
    value_release(undo->old);
    value_release(undo->index);
}

/* Whether recent entries already restore what an UNDO_ITEM or UNDO_LENGTH would. */
static bool is_covered(const Version *version, UndoKind kind, int64_t position) {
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

static bool apply_undo(Context *ctx, Value *value, Undo *undo) {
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

/* ---- Versions as values ---- */

static Version *as_version(Value value) {
    return (Version *)value.deferred;
}

static void detach(Version *version) {
    if (version->next.kind == VALUE_DEFERRED) {
        as_version(version->next)->older = NULL;
    } else if (*newest_of(version->next) == version) {
        *newest_of(version->next) = NULL;
    }
}

static void free_version(Deferred *self) {
    Version *version = (Version *)self;
    detach(version);
    value_release(version->next);
    for (int64_t i = 0; i < version->count; i++) undo_clear(&version->log[i]);
    memory_free(version->log);
    memory_give(version, sizeof *version);
}

/* An item comes back as a version first, since what it replaced may be its only other holder. The
 * entry then stays in the log until that has been recalled too. */
static bool undo_last(Context *ctx, Version *version) {
    Undo *undo = &version->log[version->count - 1];
    bool restores_version = is_version(undo->old);
    if (!apply_undo(ctx, &version->next, undo)) return false;
    Value *item = restores_version ? item_in(version->next, undo->position) : NULL;
    if (item && !value_recall(ctx, item)) {
        undo->old = *item;
        *item = NONE;
        return false;
    }
    undo_clear(undo);
    version->count--;
    return true;
}

/* Leaves a version with an empty log, directly on its value. A failure can be resumed. */
static Value read_version(Context *ctx, Deferred *self) {
    Version *version = (Version *)self;
    if (version->count || version->next.kind == VALUE_DEFERRED) detach(version);
    if (!value_recall(ctx, &version->next)) return FAILED;
    while (version->count) {
        if (!undo_last(ctx, version)) return FAILED;
    }
    if (!*newest_of(version->next)) *newest_of(version->next) = version;
    return value_retain(version->next);
}

bool is_version(Value value) {
    return value.kind == VALUE_DEFERRED && value.deferred->read == read_version;
}

bool is_idle_version(Value value) {
    return is_version(value) && !as_version(value)->count && !is_version(as_version(value)->next);
}

Value version_present(Value version) {
    while (is_version(version)) version = as_version(version)->next;
    return version;
}

bool value_recall(Context *ctx, Value *holder) {
    if (LIKELY(holder->kind != VALUE_DEFERRED)) return true;
    Value value = holder->deferred->read(ctx, holder->deferred);
    if (failed(value)) return false;
    value_release(*holder);
    *holder = value;
    return true;
}

/* A version that only its elder still needs joins it, so a loop of loans makes no long chain. */
static Version *merged_into_older(Version *version) {
    Version *older = version->older;
    if (!older || version->deferred.refs > 1 ||
        !memory_reserve(NULL, &older->log, &older->capacity, older->count + version->count,
                        sizeof(Undo)))
        return version;
    older->spent = version->spent;
    for (Undo *undo = version->log; undo - version->log < version->count; undo++) {
        bool is_needed = !is_covered(older, undo->kind, undo->position);
        if (is_needed) older->log[older->count++] = *undo;
        if (!is_needed) undo_clear(undo), older->spent--;
    }
    version->count = 0;
    older->next = value_retain(version->next);
    free_version(&version->deferred);
    return *newest_of(older->next) = older;
}

Value version_of(Context *ctx, Value value) {
    Version *newest = *newest_of(value);
    if (newest && newest->count == 0)
        return value_retain((Value){VALUE_DEFERRED, .deferred = &newest->deferred});
    Version *version = memory_take(ctx, sizeof *version);
    if (!version) return FAILED;
    if (newest) newest = merged_into_older(newest);
    *version = (Version){{1, read_version, free_version}, .next = value, .older = newest};
    Value result = {VALUE_DEFERRED, .deferred = &version->deferred};
    if (newest) {
        version->spent = newest->spent;
        newest->next = value_retain(result);
    } else {
        value_retain(value);
    }
    *newest_of(value) = version;
    return result;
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

bool tensor_open(Context *ctx, Value x, int count, const Value *entries, bool *is_logged) {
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
