#include "interp/grad/tree.h"

#include "interp/values/sharing.h"
#include "interp/values/traced.h"

typedef struct {
    Context *ctx;
    LeafMap map;
    void *state;
} Mapping;

static Value mapped(const Mapping *mapping, Value tree, int depth);

/* Python's containers hold only what is Python's. */
static Value mapped_item(const Mapping *mapping, Value item, bool is_shared, int depth) {
    Value result = mapped(mapping, item, depth + 1);
    return is_shared ? value_share(mapping->ctx, result, SHARE_KEEPS_VIEWS) : result;
}

static Value mapped_list(const Mapping *mapping, const List *list, int depth) {
    SCOPED_VALUE result = list_named(list_new(mapping->ctx, list->count), list->names);
    for (int64_t i = 0; i < list->count && !failed(result); i++) {
        Value item = mapped_item(mapping, list->items[i], list->shared, depth);
        if (!list_push(mapping->ctx, result, item)) return FAILED;
    }
    if (!failed(result)) result.list->shared = list->shared;
    return value_retain(result);
}

static Value mapped_dict(const Mapping *mapping, Dict *dict, int depth) {
    Context *ctx = mapping->ctx;
    SCOPED_VALUE result = dict->shared ? shared_dict_new(ctx, false) : dict_new(ctx);
    for (int64_t i = 0; i < dict->count && !failed(result); i++) {
        Value item = mapped_item(mapping, dict_value(ctx, dict, i), dict->shared, depth);
        if (!dict_set(ctx, result, dict->entries[i].key, item)) return FAILED;
    }
    return value_retain(result);
}

static Value mapped(const Mapping *mapping, Value tree, int depth) {
    enum { DEEPEST = 200 };
    if (is_none(tree) || failed(tree)) return tree;
    if (depth > DEEPEST) {
        return fail_value(mapping->ctx, "a gradient takes lists and dicts nested at most %d deep",
                          DEEPEST);
    }
    if (!keep_going(mapping->ctx)) return FAILED;
    if (tree.kind == VALUE_LIST) return mapped_list(mapping, tree.list, depth);
    if (tree.kind == VALUE_DICT && !tree.dict->module && !tree.dict->is_set)
        return mapped_dict(mapping, tree.dict, depth);
    return mapping->map(mapping->ctx, tree, mapping->state);
}

Value tree_mapped(Context *ctx, Value tree, LeafMap map, void *state) {
    return mapped(&(Mapping){ctx, map, state}, tree, 0);
}

static Value collect(Context *ctx, Value leaf, void *leaves) {
    return list_push(ctx, *(Value *)leaves, value_retain(leaf)) ? NONE : FAILED;
}

Value tree_leaves(Context *ctx, Value tree) {
    SCOPED_VALUE leaves = list_new(ctx, 0);
    SCOPED_VALUE walked = failed(leaves) ? FAILED : tree_mapped(ctx, tree, collect, &leaves);
    return failed(walked) ? FAILED : value_retain(leaves);
}

static Value untraced(Context *ctx, Value leaf, void *state) {
    (void)state;
    return value_retain(stored_primal(ctx, leaf));
}

Value tree_untraced(Context *ctx, Value tree) {
    return tree_mapped(ctx, tree, untraced, NULL);
}
