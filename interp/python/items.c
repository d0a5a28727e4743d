/* x[...] in Python code: reading, writing and deleting. */
#include "interp/library/words.h"
#include "interp/python/python.h"
#include "interp/values/index_value.h"
#include "interp/values/loan.h"
#include "interp/values/tagged.h"
#include "interp/values/traced.h"

#include <math.h>

static bool is_array(Value value) {
    return has_axes(value) || is_number(value) || is_tagged(value) || is_traced(value);
}

/* The one value that the brackets hold: x[i, j] is x[(i, j)]. */
static Value key_of(Context *ctx, int count, const Value *entries) {
    return count == 1 ? value_force(ctx, value_retain(*entries))
                      : list_copy_of(ctx, count, entries);
}

/* For an array, a tuple has one entry for each axis, and a list is an index array. */
typedef struct {
    int count;
    const Value *entries;
    Value made;
} Entries;

static void entries_clear(Entries *entries) {
    value_release(entries->made);
}

#define SCOPED_ENTRIES __attribute__((cleanup(entries_clear))) Entries

static bool entries_for_array(Context *ctx, Entries *out, int count, const Value *entries) {
    *out = (Entries){count, entries, NONE};
    if (count == 1 && is_tuple(*entries))
        *out = (Entries){(int)min_int(entries->list->count, INT32_MAX), entries->list->items, NONE};
    if (out->count != 1 || out->entries->kind != VALUE_LIST) return true;
    DType dtype = out->entries->list->count ? DTYPE_NONE : DTYPE_INT64;
    out->made = value_of_tensor(value_to_array_as(ctx, *out->entries, dtype));
    out->entries = &out->made;
    return !failed(out->made);
}

/* x[True] has one more axis, of size 1, and x[False] of size 0. */
static Value under_flag(Context *ctx, Value x, bool flag) {
    SCOPED_VALUE longer = value_subscript(ctx, x, 1, &NONE);
    SCOPED_VALUE rows = value_slice(ctx, (Range){false, true, 0, flag, 1});
    if (failed(longer) || failed(rows)) return FAILED;
    return value_share(ctx, value_subscript(ctx, longer, 1, &rows), SHARE_COPIES_VIEWS);
}

static Value array_item(Context *ctx, Value x, int count, const Value *given) {
    if (is_number(x) && x.plain) return fail_value(ctx, "%s cannot be indexed", describe(x).text);
    SCOPED_ENTRIES index;
    if (!entries_for_array(ctx, &index, count, given)) return FAILED;
    if (index.count == 1 && index.entries->kind == VALUE_BOOL)
        return under_flag(ctx, x, index.entries->integer);
    return value_share(ctx, value_subscript(ctx, x, index.count, index.entries), SHARE_KEEPS_VIEWS);
}

/* The one entry of a list, a tuple, a string or a range: an integer or a slice. */
static bool check_sequence_index(Context *ctx, Value x, int count, Value *entry) {
    if (count == 1 && entry->kind == VALUE_BOOL) *entry = value_int(entry->integer);
    if (count == 1 && (entry->kind == VALUE_SLICE || is_number(*entry))) return true;
    fail(ctx, "the index of a %s must be an integer or a slice, not %s", python_type_name(x),
         count == 1 ? describe(*entry).text : "a tuple");
    return x.kind == VALUE_LIST && hint(ctx, "np.array(xs) makes an array, which takes any index");
}

/* A table takes what no dict does: a mask, a slice, or a list of names. */
static bool selects_from_table(Value key) {
    return has_axes(key) || is_python_list(key) || key.kind == VALUE_SLICE;
}

static Value fail_not_subscriptable(Context *ctx, Value x, const char *what) {
    fail(ctx, "Python's %s does not support %s", python_type_name(x), what);
    if (is_tuple(x)) hint(ctx, "list(xs) makes a list, which can change");
    return FAILED;
}

/* As in the alias Pair = tuple[int, int]. list[0] and dict["k"] are more likely slips. */
static bool is_generic_type(Value x, int count, const Value *entries) {
    return is_callable(x) && count && (is_callable(*entries) || entries->kind == VALUE_OBJECT) &&
           has_word("list tuple dict set", public_name(function_name(x)));
}

Value python_get_item(Interp *interp, Value container, int count, const Value *entries) {
    Context *ctx = &interp->context;
    if (is_array(container)) return array_item(ctx, container, count, entries);
    if (is_generic_type(container, count, entries)) return call_named(interp, "_any_type", 0, NULL);
    if (container.kind != VALUE_DICT && container.kind != VALUE_OBJECT) {
        Value entry = count ? *entries : NONE;
        bool is_sequence = container.kind == VALUE_LIST || container.kind == VALUE_STRING ||
                           container.kind == VALUE_RANGE;
        if (is_sequence && !check_sequence_index(ctx, container, count, &entry)) return FAILED;
        Value part = value_subscript(ctx, container, 1, &entry);
        if (entry.kind == VALUE_SLICE && part.kind == VALUE_LIST)
            part.list->shared = container.list->shared;
        return part;
    }
    SCOPED_VALUE key = key_of(ctx, count, entries);
    if (failed(key)) return FAILED;
    if (container.kind == VALUE_OBJECT || is_set(container)) {
        Value item = python_special(interp, container, "__getitem__", 1, &key);
        return item.kind != VALUE_UNBOUND ? item
                                          : fail_not_subscriptable(ctx, container, "indexing");
    }
    if (!selects_from_table(key)) return dict_get(ctx, container.dict, key);
    return value_share(ctx, value_subscript(ctx, container, 1, &key), SHARE_KEEPS_VIEWS);
}

/* ---- Lists ---- */

static bool find_position(Context *ctx, Value list, Value entry, int64_t *position) {
    SCOPED_VALUE item = value_subscript(ctx, list, 1, &entry);
    if (failed(item) || !value_to_int(ctx, entry, position)) return false;
    if (*position < 0) *position += list.list->count;
    return true;
}

/* With no `items`, removes the slice. */
static bool replace_slice(Context *ctx, List *list, Range bounds, const List *items) {
    int64_t first, count = range_resolve(bounds, list->count, &first);
    if (bounds.step == 1) {
        if (count == 0 && bounds.has_start) {
            first = bounds.start < 0 ? max_int(bounds.start + list->count, 0)
                                     : min_int(bounds.start, list->count);
        }
        return list_splice(ctx, list, first, count, items ? items->count : 0,
                           items ? items->items : NULL);
    }
    if (items && items->count != count) {
        return fail(ctx, "cannot assign %lld items to a slice of %lld with a step",
                    (long long)items->count, (long long)count);
    }
    for (int64_t i = 0; items && i < count; i++)
        list_splice(ctx, list, first + i * bounds.step, 1, 1, &items->items[i]);
    for (int64_t i = 0; !items && i < count; i++)
        list_splice(ctx, list, first + (bounds.step > 0 ? count - 1 - i : i) * bounds.step, 1, 0,
                    NULL);
    return true;
}

/* A value of VALUE_UNBOUND deletes. */
static bool change_list(Context *ctx, Value list, int count, Value entry, Value value) {
    int64_t position;
    if (!check_sequence_index(ctx, list, count, &entry)) return false;
    bool deletes = value.kind == VALUE_UNBOUND;
    if (entry.kind != VALUE_SLICE) {
        return find_position(ctx, list, entry, &position) &&
               list_splice(ctx, list.list, position, 1, !deletes, &value);
    }
    SCOPED_VALUE items = deletes ? NONE : list_new(ctx, 0);
    return (deletes || list_push_all(ctx, items, value)) &&
           replace_slice(ctx, list.list, entry.range->bounds, deletes ? NULL : items.list);
}

static bool change_dict(Context *ctx, Value dict, Value key, Value value) {
    if (!dict.dict->shared) {
        fail(ctx, "this dict belongs to tsr code, whose values never change behind its back");
        return hint(ctx, "write into dict(d) and return that");
    }
    if (value.kind != VALUE_UNBOUND) return dict_set(ctx, dict, key, value_retain(value));
    if (failed(dict_any_key(ctx, key))) return false;
    int64_t position = dict_find(dict.dict, key);
    if (position < 0) return dict_fail_missing(ctx, dict.dict, key);
    dict_remove(dict.dict, position);
    return true;
}

static bool change_item(Interp *interp, Value container, int count, const Value *entries,
                        Value value) {
    Context *ctx = &interp->context;
    bool deletes = value.kind == VALUE_UNBOUND;
    SCOPED_VALUE key = key_of(ctx, count, entries);
    if (failed(key)) return false;
    if (is_python_list(container)) return change_list(ctx, container, count, key, value);
    if (container.kind == VALUE_DICT && (deletes || !is_set(container)))
        return change_dict(ctx, container, key, value);
    SCOPED_VALUE done = python_special(interp, container, deletes ? "__delitem__" : "__setitem__",
                                       deletes ? 1 : 2, (Value[]){key, value});
    if (done.kind != VALUE_UNBOUND) return !failed(done);
    return !failed(
        fail_not_subscriptable(ctx, container, deletes ? "deleting items" : "assigning to items"));
}

/* x[True] = v writes everywhere, and x[False] = v nowhere. Consumes the value. */
static bool set_under_flag(Context *ctx, Value x, bool flag, Value value) {
    if (flag) return array_set_item(ctx, x, 1, &NONE, value);
    value_release(value);
    return true;
}

bool python_set_item(Interp *interp, Value container, int count, const Value *entries,
                     Value value) {
    Context *ctx = &interp->context;
    if (!has_axes(primal_of(container)) && !is_tagged(container)) {
        SCOPED_VALUE stored = value_share(ctx, value_force(ctx, value), SHARE_KEEPS_VIEWS);
        return !failed(stored) && change_item(interp, container, count, entries, stored);
    }
    if (is_none(value) && has_axes(container) && dtype_is_inexact(container.tensor->dtype))
        value = value_float(NAN);
    if (count == 1 && entries->kind == VALUE_BOOL)
        return set_under_flag(ctx, container, entries->integer, value);
    SCOPED_ENTRIES index;
    if (entries_for_array(ctx, &index, count, entries))
        return array_set_item(ctx, container, index.count, index.entries, value);
    value_release(value);
    return false;
}

bool python_delete_item(Interp *interp, Value container, int count, const Value *entries) {
    return change_item(interp, container, count, entries, UNBOUND);
}

/* The methods give nothing, so that no object need hold itself. */
static Value update_object(Interp *interp, AstOperator op, Value target, Value operand) {
    static const char *const names[OPERATOR_COUNT] = {[OPERATOR_ADD] = "__iadd__",
                                                      [OPERATOR_SUBTRACT] = "__isub__",
                                                      [OPERATOR_BIT_AND] = "__iand__",
                                                      [OPERATOR_BIT_OR] = "__ior__"};
    SCOPED_VALUE done =
        names[op] ? python_special(interp, target, names[op], 1, &operand) : UNBOUND;
    return done.kind <= VALUE_FAILED ? done : value_retain(target);
}

/* NumPy's operator comes before a list's, and makes an array of it. */
static bool changes_list(AstOperator op, Value operand) {
    if (op == OPERATOR_MULTIPLY) return is_number(operand);
    return op == OPERATOR_ADD && !is_traced(operand) && !has_axes(operand) && !is_number(operand);
}

Value python_update_container(Interp *interp, AstOperator op, Value target, Value operand) {
    if (target.kind == VALUE_OBJECT) return update_object(interp, op, target, operand);
    if (!is_shared(target) || has_axes(target)) return UNBOUND;
    if (target.kind == VALUE_LIST && !changes_list(op, operand)) return UNBOUND;
    bool adds = op == (target.kind == VALUE_LIST ? OPERATOR_ADD : OPERATOR_BIT_OR);
    SCOPED_VALUE news = adds ? value_retain(operand) : python_binary(interp, op, target, operand);
    if (news.kind <= VALUE_FAILED) return news;
    SCOPED_VALUE emptied =
        adds ? NONE : call_value(interp, python_method(interp, target, "clear"), 1, &target);
    Value add = python_method(interp, target, target.kind == VALUE_LIST ? "extend" : "update");
    SCOPED_VALUE done = failed(emptied) || failed(add)
                            ? FAILED
                            : call_value(interp, add, 2, (Value[]){target, news});
    return failed(done) ? FAILED : value_retain(target);
}
