/* Python's lists, tuples, sets and dicts: making them, and the methods that loops call most. The
 * others are in stdlib/python/methods/. */
#include "interp/python/python.h"

#include <stdlib.h>

static Value run_list(const Call *call) {
    SCOPED_VALUE list = shared_list_new(call->ctx, 0);
    const List *given = call->args[0].list;
    if (given->count > 1) return fail_value(call->ctx, "a list or a tuple is made from one value");
    if (failed(list) || (given->count && !list_push_all(call->ctx, list, given->items[0])))
        return FAILED;
    list.list->shared = call->variant;
    return value_retain(list);
}

static int order_integers(const void *a, const void *b) {
    int64_t first = ((const Value *)a)->integer, second = ((const Value *)b)->integer;
    return (first > second) - (first < second);
}

static Value set_of_keys(Context *ctx, const List *keys) {
    SCOPED_VALUE set = shared_dict_new(ctx, true);
    for (int64_t i = 0; i < keys->count; i++) {
        if (!keep_going(ctx) || !dict_set(ctx, set, keys->items[i], NONE)) return FAILED;
    }
    return value_retain(set);
}

/* Python leaves the order open, but its small integers come out sorted, and so do all here. */
static Value run_set(const Call *call) {
    Context *ctx = call->ctx;
    if (is_none(call->args[0])) return shared_dict_new(ctx, true);
    SCOPED_VALUE set = set_of_keys(ctx, call->args[0].list);
    SCOPED_VALUE keys = failed(set) ? FAILED : list_new(ctx, 0);
    if (!list_push_all(ctx, keys, set)) return FAILED;
    for (int64_t i = 0; i < keys.list->count; i++) {
        if (keys.list->items[i].kind != VALUE_INT) return value_retain(set);
    }
    if (keys.list->count)
        qsort(keys.list->items, (size_t)keys.list->count, sizeof(Value), order_integers);
    return set_of_keys(ctx, keys.list);
}

/* An unshared set cannot be changed, as an unshared list cannot. */
static Value run_frozenset(const Call *call) {
    Value set = run_set(call);
    if (!failed(set)) set.dict->shared = false;
    return set;
}

static Value run_len(const Call *call) {
    Value x = call->args[0];
    Value own =
        x.kind == VALUE_OBJECT ? python_special(call->interp, x, "__len__", 0, NULL) : UNBOUND;
    int64_t length;
    if (own.kind != VALUE_UNBOUND) return own;
    return value_length(call->ctx, x, &length) ? value_int(length) : FAILED;
}

static bool check_list(const Call *call) {
    return is_python_list(call->args[0]) ||
           fail(call->ctx, "this is a method of lists, not of %s", describe(call->args[0]).text);
}

static Value run_append(const Call *call) {
    return check_list(call) && list_push(call->ctx, call->args[0], value_retain(call->args[1]))
               ? NONE
               : FAILED;
}

static Value run_pop(const Call *call) {
    if (!check_list(call)) return FAILED;
    List *list = call->args[0].list;
    if (list->count == 0) return fail_value(call->ctx, "cannot pop from an empty list");
    Value item = python_get_item(call->interp, call->args[0], 1, &call->args[1]);
    int64_t position = call->args[1].integer;
    if (!failed(item))
        list_splice(call->ctx, list, position < 0 ? position + list->count : position, 1, 0, NULL);
    return item;
}

static Value run_get(const Call *call) {
    Dict *dict = call->args[0].dict;
    if (failed(dict_any_key(call->ctx, call->args[1]))) return FAILED;
    int64_t position = dict_find(dict, call->args[1]);
    return value_retain(position < 0 ? call->args[2] : dict_value(call->ctx, dict, position));
}

static Value run_add(const Call *call) {
    if (!is_set(call->args[0]) || !call->args[0].dict->shared)
        return fail_value(call->ctx, "this is a method of sets, not of %s",
                          describe(call->args[0]).text);
    return dict_set(call->ctx, call->args[0], call->args[1], NONE) ? NONE : FAILED;
}

static Value run_bool(const Call *call) {
    bool truth;
    return value_truth(call->ctx, call->args[0], &truth) ? value_bool(truth) : FAILED;
}

/* A list does not own its names, so a dict of the interpreter's keeps each such string. */
static Value run_named_tuple(const Call *call) {
    Value *known = &call->interp->kept[KEPT_TUPLE_NAMES], names = call->args[1];
    if (known->kind != VALUE_DICT && failed(*known = dict_new(call->ctx))) return FAILED;
    if (!dict_set(call->ctx, *known, names, NONE)) return FAILED;
    names = known->dict->entries[dict_find(known->dict, names)].key;
    const List *items = call->args[0].list;
    return list_named(list_copy_of(call->ctx, items->count, items->items), names.string->bytes);
}

static Value run_tuple_names(const Call *call) {
    const char *names = is_tuple(call->args[0]) ? call->args[0].list->names : NULL;
    return value_string(call->ctx, names ? names : "");
}

static Value run_object(const Call *call) {
    return instance_new(call->interp, call->args[0], call->args[1]);
}

static Value run_type_name(const Call *call) {
    return value_string(call->ctx, python_type_name(call->args[0]));
}

const Builtin python_containers_builtins[] = {
    {"py.builtins.list(*source)", run_list, "A list of the items.", .variant = true},
    {"py.builtins.tuple(*source)", run_list, "A tuple of the items.", .variant = false},
    {"py.builtins.set(source: list=None)", run_set, "A set of the items."},
    {"py.builtins.frozenset(source: list=None)", run_frozenset, "A set that cannot change."},
    {"py.builtins.bool(x=False)", run_bool, "What `if` makes of x."},
    {"py.builtins.len(x)", run_len, "How many items x has."},
    {"py.methods.list.append(xs, item)", run_append, "Adds an item at the end."},
    {"py.methods.list.pop(xs, index: int=-1)", run_pop, "Removes an item, and gives it."},
    {"py.methods.dict.get(d: dict, key, default=None)", run_get, "d[key], or the default."},
    {"py.methods.set.add(members, item)", run_add, "Adds a member."},
    {"_object(name: str, members: dict)", run_object,
     "An object of a type so named, with these attributes and special methods. The dict is not "
     "copied."},
    {"_named_tuple(items: list, names: str)", run_named_tuple,
     "A tuple with names such as \"Point: x y\"."},
    {"_tuple_names(x)", run_tuple_names, "Those names, or an empty string."},
    {"_type_name(x)", run_type_name, "The name of x's type in Python."},
    {0},
};
