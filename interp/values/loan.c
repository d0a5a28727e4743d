#include "interp/values/loan.h"

#include "interp/values/sharing.h"
#include "ops/base/memory.h"

enum { MOST_LENT_ITEMS = 8 };

typedef struct {
    Deferred deferred;
    Value list;
    int count;
    int64_t positions[MOST_LENT_ITEMS];
} Wrapper;

static Value read_wrapper(Context *ctx, Deferred *self) {
    Wrapper *wrapper = (Wrapper *)self;
    for (; wrapper->count; wrapper->count--) {
        if (!value_recall(ctx, item_in(wrapper->list, wrapper->positions[wrapper->count - 1])))
            return FAILED;
    }
    return value_retain(wrapper->list);
}

static void free_wrapper(Deferred *self) {
    value_release(((Wrapper *)self)->list);
    memory_give(self, sizeof(Wrapper));
}

static Wrapper *wrapper_of(Value value) {
    bool is_wrapper = value.kind == VALUE_DEFERRED && value.deferred->read == read_wrapper;
    return is_wrapper ? (Wrapper *)value.deferred : NULL;
}

bool is_loan(Value value) {
    return is_version(value) || wrapper_of(value);
}

Value *loan_contents(Value *holder) {
    Wrapper *wrapper = wrapper_of(*holder);
    return wrapper && wrapper->deferred.refs == 1 ? &wrapper->list : holder;
}

int64_t position_in(Value container, Value key) {
    if (container.kind == VALUE_DICT && (key.kind == VALUE_STRING || key.kind == VALUE_INT))
        return dict_find(container.dict, key);
    if (container.kind != VALUE_LIST || key.kind != VALUE_INT) return -1;
    int64_t count = container.list->count, position = key.integer + (key.integer < 0 ? count : 0);
    return position >= 0 && position < count ? position : -1;
}

static bool is_same(Value a, Value b) {
    return a.kind == b.kind && a.refs == b.refs;
}

static bool is_own_container(Value value) {
    return (value.kind == VALUE_LIST || value.kind == VALUE_DICT) && !is_shared(value) &&
           is_exclusive(value);
}

static bool leads_to(Value *holder, int count, const Value *keys, Value value) {
    for (int i = 0; i < count; i++) {
        const Wrapper *wrapper = wrapper_of(*holder);
        Value container = *loan_contents(holder);
        int64_t position = position_in(container, keys[i]);
        if (position < 0 || !is_own_container(container) ||
            (wrapper && wrapper->count == MOST_LENT_ITEMS))
            return false;
        holder = item_in(container, position);
    }
    return is_same(*holder, value);
}

static bool wrap(Context *ctx, Value *holder, int64_t position) {
    Wrapper *wrapper = wrapper_of(*holder);
    if (!wrapper) {
        if (!(wrapper = memory_take(ctx, sizeof *wrapper))) return false;
        *wrapper = (Wrapper){{1, read_wrapper, free_wrapper}, .list = *holder};
        *holder = (Value){VALUE_DEFERRED, .deferred = &wrapper->deferred};
    }
    wrapper->positions[wrapper->count++] = position;
    return true;
}

/* Whether the item at the first key will hold a loan itself, rather than a dict with one in it. */
static bool becomes_loan(Value item, int count) {
    return count == 1 || item.kind != VALUE_DICT;
}

bool lend_part(Context *ctx, Value *holder, int count, const Value *keys, Value value) {
    if (!leads_to(holder, count, keys, value)) return true;
    for (; count > 0; count--, keys++) {
        Value *container = loan_contents(holder);
        int64_t position = position_in(*container, *keys);
        Value *item = container_open(ctx, container, position);
        if (!item || (container->kind == VALUE_LIST && becomes_loan(*item, count) &&
                      !wrap(ctx, holder, position)))
            return false;
        holder = item;
    }
    Value version = version_of(ctx, value);
    if (failed(version)) return false;
    value_release(*holder);
    *holder = version;
    return true;
}

bool lend_any_part(Context *ctx, Value *holder, Value value) {
    Value container = *loan_contents(holder);
    if (!is_own_container(container)) return true;
    bool is_list = container.kind == VALUE_LIST;
    int64_t count = is_list ? container.list->count : container.dict->count;
    for (int64_t i = 0; count <= MOST_LENT_ITEMS && i < count; i++) {
        if (!is_same(*item_in(container, i), value)) continue;
        Value key = is_list ? value_int(i) : container.dict->entries[i].key;
        return lend_part(ctx, holder, 1, &key, value);
    }
    return true;
}
