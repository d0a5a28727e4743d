#include "interp/values/sharing.h"

#include "interp/values/dict.h"
#include "interp/values/list.h"
#include "interp/values/tagged.h"
#include "interp/values/traced.h"
#include "ops/sharing.h"

Value shared_list_new(Context *ctx, int64_t capacity) {
    Value list = list_new(ctx, capacity);
    if (!failed(list)) list.list->shared = true;
    return list;
}

Value shared_dict_new(Context *ctx, bool is_set) {
    Value dict = dict_new(ctx);
    if (failed(dict)) return FAILED;
    dict.dict->shared = true;
    dict.dict->is_set = is_set;
    return dict;
}

/* One crossing, in either direction. */
typedef struct {
    Context *ctx;
    bool to_python;
    Sharing sharing;
} Crossing;

static bool cross(const Crossing *crossing, Value *value, int depth);

static bool cross_tensor(const Crossing *crossing, Value *value) {
    Tensor *x = value->tensor;
    if (!crossing->to_python) {
        Tensor *snapshot = tensor_snapshot(crossing->ctx, x);
        if (snapshot) tensor_release(x);
        return snapshot && (value->tensor = snapshot);
    }
    return (x->shared && crossing->sharing == SHARE_KEEPS_VIEWS) ||
           tensor_share(crossing->ctx, &value->tensor);
}

static bool cross_tagged(const Crossing *crossing, Value *value) {
    Tagged *x = value->tagged;
    bool stays = crossing->to_python ? x->codes->shared && crossing->sharing == SHARE_KEEPS_VIEWS
                                     : !x->codes->shared;
    if (stays || x->codes->ndim == 0) return true;
    if (x->refs > 1) {
        Tagged *own = tagged_like(crossing->ctx, x, tensor_retain(x->codes));
        if (!own) return false;
        tagged_release(x);
        value->tagged = x = own;
    }
    Value codes = codes_value(x);
    bool crossed = cross_tensor(crossing, &codes);
    x->codes = codes.tensor;
    return crossed;
}

static bool cross_traced(const Crossing *crossing, Value *value) {
    if (crossing->to_python && crossing->sharing == SHARE_KEEPS_VIEWS) return true;
    return !failed(*value = traced_apart(crossing->ctx, *value));
}

static bool may_change(Value item) {
    return has_axes(item) || is_tagged(item) || is_traced(item) || item.kind == VALUE_LIST ||
           item.kind == VALUE_DICT;
}

static void make_typed(Value *value) {
    if (is_number(*value)) value->plain = false;
}

/* The list is copied only for an item that changes, so that a tuple stays itself. */
static bool cross_list(const Crossing *crossing, Value *list, int depth) {
    if (list->list->shared && !list_make_unique(crossing->ctx, list)) return false;
    list->list->shared = false;
    for (int64_t i = 0; i < list->list->count; i++) {
        Value *item = &list->list->items[i];
        if (crossing->sharing == SHARE_AS_NUMPY && list->list->refs == 1) make_typed(item);
        if (!may_change(*item)) continue;
        if (list->list->refs == 1) {
            if (!cross(crossing, item, depth + 1)) return false;
            continue;
        }
        SCOPED_VALUE crossed = value_retain(*item);
        if (!cross(crossing, &crossed, depth + 1)) return false;
        if (crossed.refs != item->refs &&
            !(list_make_unique(crossing->ctx, list) &&
              list_splice(crossing->ctx, list->list, i, 1, 1, &crossed)))
            return false;
    }
    return true;
}

static bool has_keys_of_tsr(const Dict *dict) {
    for (int64_t i = 0; i < dict->count; i++) {
        ValueKind kind = dict->entries[i].key.kind;
        if (kind != VALUE_STRING && kind != VALUE_INT) return false;
    }
    return true;
}

static bool cross_dict(const Crossing *crossing, Value *dict, int depth) {
    if (dict->dict->module || dict->dict->is_set ||
        (!crossing->to_python && !has_keys_of_tsr(dict->dict)))
        return true;
    if (!dict_make_unique(crossing->ctx, dict)) return false;
    dict->dict->shared = crossing->to_python;
    for (int64_t i = 0; i < dict->dict->count; i++) {
        if (!cross(crossing, &dict->dict->entries[i].value, depth + 1)) return false;
    }
    return true;
}

static bool cross(const Crossing *crossing, Value *value, int depth) {
    if (value->kind == VALUE_FORMULA || !may_change(*value)) return true;
    if (has_axes(*value)) return cross_tensor(crossing, value);
    if (is_traced(*value)) return cross_traced(crossing, value);
    if (is_tagged(*value)) return cross_tagged(crossing, value);
    if (crossing->to_python && is_shared(*value)) return true;
    if (depth == MAX_VALUE_DEPTH) {
        return fail(crossing->ctx,
                    "a value nested more than %d deep cannot pass between tsr and Python",
                    MAX_VALUE_DEPTH);
    }
    return (value->kind == VALUE_LIST ? cross_list : cross_dict)(crossing, value, depth);
}

static Value crossed(const Crossing *crossing, Value value) {
    if (cross(crossing, &value, 0)) return value;
    value_release(value);
    return FAILED;
}

Value value_share(Context *ctx, Value value, Sharing sharing) {
    if (sharing == SHARE_AS_NUMPY) make_typed(&value);
    return crossed(&(Crossing){ctx, true, sharing}, value);
}

Value value_snapshot(Context *ctx, Value value) {
    return crossed(&(Crossing){ctx, false, SHARE_KEEPS_VIEWS}, value);
}
