/* The inside of a version (version.h): a log of what writes replaced. */
#ifndef TSR_INTERP_VALUES_UNDO_H
#define TSR_INTERP_VALUES_UNDO_H

#include "interp/values/list.h"
#include "interp/values/version.h"

/* A logged write to a tensor takes about as long as copying ELEMENTS_COST bytes. */
enum { ELEMENTS_COST = 2048, RECENT_UNDOS = 32 };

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

static inline Version **newest_of(Value value) {
    switch (value.kind) {
    case VALUE_TENSOR:
    case VALUE_BATCH: return &value.tensor->version;
    case VALUE_STRING: return &value.string->version;
    case VALUE_LIST: return &value.list->version;
    default: return &value.dict->version;
    }
}

static inline int64_t length_of(Value value) {
    if (value.kind == VALUE_STRING) return value.string->length;
    if (value.kind == VALUE_LIST) return value.list->count;
    return value.kind == VALUE_DICT ? value.dict->count : tensor_bytes(value.tensor);
}

void undo_clear(Undo *undo);

/* Whether recent entries already restore what an UNDO_ITEM or UNDO_LENGTH would. */
bool is_covered(const Version *version, UndoKind kind, int64_t position);

/* Takes the write back in *value. An UNDO_ITEM gives up its old item. */
bool apply_undo(Context *ctx, Value *value, Undo *undo);

#endif
