/* The versions of one value form a chain from the oldest to the value itself, so references run
 * only forward in time and make no cycle. Only the newest version's log grows. */
#include "interp/values/version.h"

#include "interp/values/loan.h"
#include "interp/values/sharing.h"
#include "interp/values/undo.h"
#include "ops/base/memory.h"

enum { FEW_ITEMS = 16, LONG_STRING = 1024 };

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
