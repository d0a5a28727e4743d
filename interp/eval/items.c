#include "interp/eval/items.h"

#include <string.h>

enum { MAX_ITEMS = FEW_ITEMS << 24 };

static bool fail_too_many(Context *ctx) {
    return fail(ctx, "a call or an index can have at most %d items", MAX_ITEMS);
}

bool items_grow(Context *ctx, Items *items) {
    if (items->capacity == MAX_ITEMS) return fail_too_many(ctx);
    Value *values = memory_alloc(ctx, 2 * (size_t)items->capacity, sizeof *values);
    if (!values) return false;
    memcpy(values, items->values, (size_t)items->count * sizeof *values);
    if (items->values != items->few) memory_free(items->values);
    items->values = values;
    items->capacity *= 2;
    return true;
}

static bool add_all(Context *ctx, Items *items, Value source) {
    Walk walk;
    if (!walk_start(ctx, &walk, source)) return false;
    if (walk.count > MAX_ITEMS) return fail_too_many(ctx);
    while (walk.position < walk.count) {
        if (!keep_going(ctx) || !items_add(ctx, items, walk_next(ctx, &walk))) return false;
    }
    return true;
}

bool items_add_spread(Items *items, const Node *star, Frame *frame) {
    SCOPED_VALUE source = eval(star->children[0], frame);
    return add_all(context_of(frame), items, source) || !failed(blame_node(star, frame));
}
