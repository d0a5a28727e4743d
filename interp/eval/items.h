/* The values of a call's arguments or of a subscript's entries. A few need no allocation. */
#ifndef TSR_INTERP_EVAL_ITEMS_H
#define TSR_INTERP_EVAL_ITEMS_H

#include "interp/nodes/node.h"
#include "ops/base/memory.h"

enum { FEW_ITEMS = 6 };

/* Owns its values, and must not be moved. Call items_start at once. */
typedef struct Items {
    int count, capacity;
    Value *values;
    Value few[FEW_ITEMS];
} Items;

ALWAYS_INLINE void items_start(Items *items) {
    items->count = 0;
    items->capacity = FEW_ITEMS;
    items->values = items->few;
}

ALWAYS_INLINE void items_clear(Items *items) {
    for (int i = 0; i < items->count; i++) value_release(items->values[i]);
    if (items->values != items->few) memory_free(items->values);
}

#define SCOPED_ITEMS __attribute__((cleanup(items_clear))) Items

bool items_grow(Context *ctx, Items *items);

/* Consumes the value. */
ALWAYS_INLINE bool items_add(Context *ctx, Items *items, Value value) {
    if (failed(value) || (UNLIKELY(items->count == items->capacity) && !items_grow(ctx, items))) {
        value_release(value);
        return false;
    }
    items->values[items->count++] = value;
    return true;
}

/* Adds the items that a STAR spreads. */
bool items_add_spread(Items *items, const Node *star, Frame *frame);

/* Adds a node's value, or for a STAR its items. */
ALWAYS_INLINE bool items_add_node(Items *items, const Node *node, Frame *frame) {
    if (UNLIKELY(!node->run)) return items_add_spread(items, node, frame);
    return items_add(context_of(frame), items, eval(node, frame));
}

#endif
