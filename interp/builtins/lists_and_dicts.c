#include "interp/values/builtin.h"

static Value run_list(const Call *call) {
    return is_none(call->args[0]) ? list_new(call->ctx, 0) : value_retain(call->args[0]);
}

static bool add_pair(Context *ctx, Value dict, Value item) {
    SCOPED_VALUE pair = value_to_list(ctx, item);
    if (failed(pair) && ctx->error.kind != ERROR_INVALID) return false;
    if (failed(pair) || pair.list->count != 2)
        return fail(ctx, "dict takes pairs of a key and a value, not %s", describe(item).text);
    Value key = dict_key(ctx, pair.list->items[0]);
    return !failed(key) && dict_set(ctx, dict, key, value_retain(pair.list->items[1]));
}

static bool add_source(Context *ctx, Value dict, Value source) {
    if (source.kind == VALUE_DICT) return dict_set_all(ctx, dict, source.dict);
    SCOPED_VALUE pairs = value_to_list(ctx, source);
    for (int64_t i = 0; !failed(pairs) && i < pairs.list->count; i++)
        if (!keep_going(ctx) || !add_pair(ctx, dict, pairs.list->items[i])) return false;
    return !failed(pairs);
}

static Value run_dict(const Call *call) {
    const List *sources = call->args[0].list;
    if (sources->count > 1) {
        fail(call->ctx, "dict takes one list of pairs, or one dict");
        hint(call->ctx, "dict(zip(keys, values)) pairs up two lists");
        return FAILED;
    }
    SCOPED_VALUE dict = dict_new(call->ctx);
    if (failed(dict) || (sources->count && !add_source(call->ctx, dict, sources->items[0])))
        return FAILED;
    return dict_set_all(call->ctx, dict, call->args[1].dict) ? value_retain(dict) : FAILED;
}

enum { KEYS, VALUES, ITEMS };

static Value entry_part(Context *ctx, Dict *dict, int64_t position, int part) {
    Value key = dict->entries[position].key;
    Value value = value_retain(dict_value(ctx, dict, position));
    return part == VALUES ? value : list_of(ctx, 2, (Value[]){value_retain(key), value});
}

static Value run_entries(const Call *call) {
    Dict *dict = call->args[0].dict;
    if (call->variant == KEYS) return dict_keys(call->ctx, dict);
    SCOPED_VALUE result = list_new(call->ctx, dict->count);
    for (int64_t i = 0; i < dict->count && !failed(result); i++)
        if (!keep_going(call->ctx) ||
            !list_push(call->ctx, result, entry_part(call->ctx, dict, i, call->variant)))
            return FAILED;
    return value_retain(result);
}

static Value run_get(const Call *call) {
    Dict *dict = call->args[0].dict;
    Value key = dict_key(call->ctx, call->args[1]);
    if (failed(key)) return FAILED;
    int64_t position = dict_find(dict, key);
    return value_retain(position < 0 ? call->args[2] : dict_value(call->ctx, dict, position));
}

const Builtin lists_and_dicts_builtins[] = {
    {"list(source: list=None)", run_list,
     "The items of a range, a string, a dict's keys or a tensor's first axis, as a list. A list is "
     "Python's list and tuple in one.",
     "list(\"ab\")", "(\"a\", \"b\")", .aliases = "tuple"},
    {"dict(*pairs, **named)", run_dict,
     "A dict from a list of pairs or from another dict, and from keyword arguments.",
     "dict(zip(\"ab\", (1, 2)), c=3)", "{\"a\": 1, \"b\": 2, \"c\": 3}"},
    {"keys(d: dict)", run_entries, "A dict's keys, as a list.", "{\"a\": 1, \"b\": 2}.keys()",
     "(\"a\", \"b\")", KEYS},
    {"values(d: dict)", run_entries, "A dict's values, as a list.", "{\"a\": 1, \"b\": 2}.values()",
     "(1, 2)", VALUES},
    {"items(d: dict)", run_entries, "A dict's pairs of a key and a value, as a list.",
     "{\"a\": 1, \"b\": 2}.items()", "((\"a\", 1), (\"b\", 2))", ITEMS},
    {"get(d: dict, key, default=None)", run_get, "d[key], or the default if d lacks the key.",
     "{\"a\": 1}.get(\"b\", 0)", "0"},
    {0},
};
