/* min and max, which are both NumPy's reductions and Python's built-ins, and argmin and argmax. */
#include "interp/values/builtin.h"
#include "interp/values/ordering.h"
#include "interp/values/reduce_value.h"

enum { FIRST, SECOND, OTHERS, AXIS, KEEPDIMS, INITIAL, WHERE, KEY, DEFAULT };

static const char *name_of(const Call *call) {
    return call->variant == REDUCE_MAX ? "max" : "min";
}

static const char *elementwise_name_of(const Call *call) {
    return call->variant == REDUCE_MAX ? "maximum" : "minimum";
}

/* None is a default that people do give, so ... stands for none. */
static bool has_default(const Call *call) {
    return call->args[DEFAULT].kind != VALUE_ELLIPSIS;
}

static bool has_numpy_arguments(const Call *call) {
    const Value *args = call->args;
    return !is_none(args[AXIS]) || args[KEEPDIMS].integer || !is_none(args[INITIAL]) ||
           !is_everywhere(args[WHERE]);
}

/* ---- Python's ---- */

static bool is_nan(Value value) {
    return is_number(value) && dtype_is_inexact(value_scalar(value).dtype) &&
           __builtin_isnan(value_scalar(value).real);
}

/* As in a tensor, NaN beats every number, and the earlier of equals wins. */
static bool beats(const Call *call, Value challenger, Value best, bool *wins) {
    int order;
    if (!value_order(call->ctx, challenger, best, &order)) return false;
    *wins = !is_nan(best) &&
            (is_nan(challenger) || (call->variant == REDUCE_MAX ? order > 0 : order < 0));
    return true;
}

static Value key_of(const Call *call, Value item) {
    if (failed(item) || !keep_going(call->ctx)) return FAILED;
    return is_none(call->args[KEY]) ? value_retain(item)
                                    : call_value(call->interp, call->args[KEY], 1, &item);
}

static void swap_values(Value *a, Value *b) {
    Value first = *a;
    *a = *b;
    *b = first;
}

/* NaN itself, or a list that is ordered by one. */
static bool leads_with_nan(Value key) {
    while (key.kind == VALUE_LIST && key.list->count > 0) key = key.list->items[0];
    return is_nan(key);
}

static Value best_item(const Call *call, Value items) {
    Walk walk;
    if (!walk_start(call->ctx, &walk, items)) return FAILED;
    if (walk.count == 0 && has_default(call)) return value_retain(call->args[DEFAULT]);
    if (walk.count == 0) {
        fail(call->ctx, "cannot take the %s of %s, which is empty", name_of(call),
             describe(items).text);
        hint(call->ctx, "default= gives a value for that case");
        return FAILED;
    }
    SCOPED_VALUE best = NONE;
    SCOPED_VALUE best_key = NONE;
    while (walk.position < walk.count) {
        bool wins = walk.position == 0;
        SCOPED_VALUE item = walk_next(call->ctx, &walk);
        SCOPED_VALUE key = key_of(call, item);
        if (failed(key) || (!wins && !beats(call, key, best_key, &wins))) return FAILED;
        if (!wins) continue;
        swap_values(&best, &item);
        swap_values(&best_key, &key);
    }
    if (walk.count > 1 && leads_with_nan(best_key) && !is_nan(best)) {
        warn_user(call->ctx,
                  "%s chose an item whose key is NaN, which beats every number; "
                  "leave such items out first, with isnan",
                  name_of(call));
    }
    return value_retain(best);
}

/* Of plain numbers one is chosen, as in Python. Those with a dtype promote. */
static Value better_number(const Call *call, Value a, Value b) {
    if (a.kind == VALUE_INT && b.kind == VALUE_INT) {
        Value best =
            (call->variant == REDUCE_MAX ? b.integer > a.integer : b.integer < a.integer) ? b : a;
        best.plain = a.plain && b.plain;
        return best;
    }
    bool wins;
    if (a.plain && b.plain) return beats(call, b, a, &wins) ? value_retain(wins ? b : a) : FAILED;
    Scalar operands[] = {value_scalar(a), value_scalar(b)}, best;
    OperationId operation = call->variant == REDUCE_MAX ? OP_MAXIMUM : OP_MINIMUM;
    return operation_on_scalars(call->ctx, operation, operands, &best)
               ? value_of_scalar(call->ctx, best)
               : FAILED;
}

static bool is_tensor_with_axes(Value value) {
    return value.kind == VALUE_BATCH || (value.kind == VALUE_TENSOR && !is_number(value));
}

static Value fail_ambiguous(const Call *call) {
    fail(call->ctx, "%s(tensor, other) could mean an axis, or each element's own %s", name_of(call),
         elementwise_name_of(call));
    hint(call->ctx,
         "%s(a, b) compares element by element, and %s(a, axis=0) or a.%s(0) goes along an axis",
         elementwise_name_of(call), name_of(call), name_of(call));
    return FAILED;
}

static Value best_of_list(const Call *call, Value list) {
    const List *items = list.list;
    if (!is_none(call->args[KEY])) return best_item(call, list);
    int64_t numbers = 0;
    for (int64_t i = 0; i < items->count; i++) {
        if (is_tensor_with_axes(items->items[i])) return fail_ambiguous(call);
        numbers += is_number(items->items[i]);
    }
    if (numbers == 0 || (numbers < items->count && is_beyond_tensors(list)))
        return best_item(call, list);
    if (numbers < items->count) return fail_ambiguous(call);
    SCOPED_VALUE best = value_retain(items->items[0]);
    for (int64_t i = 1; i < items->count && !failed(best); i++) {
        SCOPED_VALUE next = better_number(call, best, items->items[i]);
        swap_values(&best, &next);
    }
    return value_retain(best);
}

static Value best_argument(const Call *call) {
    Context *ctx = call->ctx;
    const Value *args = call->args;
    const List *others = args[OTHERS].list;
    if (has_numpy_arguments(call) || has_default(call)) {
        if (!is_number(args[FIRST]) && args[FIRST].kind != VALUE_STRING)
            return fail_ambiguous(call);
        return fail_value(ctx, "%s of several values takes no option but key=", name_of(call));
    }
    if (others->count == 0 && is_number(args[FIRST]) && is_number(args[SECOND]) &&
        is_none(args[KEY]))
        return better_number(call, args[FIRST], args[SECOND]);
    Value pair[] = {value_force(ctx, value_retain(args[FIRST])), value_retain(args[SECOND])};
    SCOPED_VALUE list = list_of(ctx, 2, pair);
    for (int64_t i = 0; !failed(list) && i < others->count; i++)
        if (!list_push(ctx, list, value_retain(others->items[i]))) return FAILED;
    return failed(list) ? FAILED : best_of_list(call, list);
}

static Value best_of_range(const Call *call, const RangeObject *range) {
    Range bounds = range->bounds;
    if ((bounds.step > 0) != (call->variant == REDUCE_MAX)) return value_int(bounds.start);
    return value_int((int64_t)(bounds.start + (uint64_t)(range_length(range) - 1) * bounds.step));
}

/* ---- NumPy's ---- */

/* `options` are keepdims, initial and where. */
static Value reduce(const Call *call, Value x, Value axis, const Value *options) {
    ReduceArguments arguments = {(ReduceKind)call->variant, options[0].integer, axis,
                                 .initial = options[1], .where = options[2]};
    if (is_everywhere(arguments.where) || !is_none(arguments.initial))
        return value_reduce(call->ctx, x, &arguments);
    return fail_value(call->ctx, "%s with where= needs initial=, in case it chooses nothing",
                      name_of(call));
}

static bool is_empty(Value value) {
    if (value.kind == VALUE_TENSOR) return value.tensor->ndim > 0 && value.tensor->shape[0] == 0;
    if (value.kind == VALUE_RANGE) return range_length(value.range) == 0;
    return value.kind == VALUE_LIST && value.list->count == 0;
}

static Value extreme_of_one(const Call *call, Value axis) {
    Value x = call->args[FIRST];
    const Value *options = call->args + KEEPDIMS;
    bool has_key = !is_none(call->args[KEY]);
    if (has_numpy_arguments(call) || !is_none(axis)) {
        if (!has_key && !has_default(call)) return reduce(call, x, axis, options);
        return fail_value(call->ctx,
                          "key= and default= do not go with axis=, keepdims=, initial= or where=");
    }
    SCOPED_VALUE items =
        has_key || has_default(call) ? value_force(call->ctx, value_retain(x)) : value_retain(x);
    if (failed(items)) return FAILED;
    if (has_key || is_beyond_tensors(items) ||
        (is_empty(items) && (has_default(call) || items.kind != VALUE_TENSOR)))
        return best_item(call, items);
    return items.kind == VALUE_RANGE ? best_of_range(call, items.range)
                                     : reduce(call, items, NONE, options);
}

static Value run_extreme(const Call *call) {
    const Value *args = call->args;
    bool has_others = args[OTHERS].list->count > 0;
    if (is_none(args[SECOND]) && !has_others) return extreme_of_one(call, args[AXIS]);
    if (!call->is_method) return best_argument(call);
    if (has_others || !is_none(args[AXIS]))
        return fail_value(call->ctx, "x.%s takes one axis, or one list of them", name_of(call));
    if (args[SECOND].kind == VALUE_FLOAT) return fail_ambiguous(call);
    return extreme_of_one(call, args[SECOND]);
}

static Value run_reduction(const Call *call) {
    return reduce(call, call->args[0], call->args[1], call->args + 2);
}

static Value run_position(const Call *call) {
    Context *ctx = call->ctx;
    Value x = call->args[0];
    SCOPED_VALUE keys =
        is_string_list(x) ? value_of_tensor(value_to_sort_keys(ctx, x)) : value_retain(x);
    ReduceArguments arguments = {(ReduceKind)call->variant, call->args[2].integer,
                                 .axis = call->args[1]};
    return failed(keys) ? FAILED : value_reduce(ctx, keys, &arguments);
}

#define NUMPY_OPTIONS "keepdims: bool=False, initial: number=None, where: formula=True"
#define EXTREME_PARAMETERS                                                                         \
    "a: formula, b=None, *others, axis=None, " NUMPY_OPTIONS ", key: function=None, default=..."

const Builtin extremes_builtins[] = {
    {"max(" EXTREME_PARAMETERS ")", run_extreme,
     "The largest element, of all or along axes; NaN if there is one. x.max(0) takes the axis. As "
     "in Python, it also gives the largest of several numbers or strings, or of the items of a "
     "list, range or dict, with key= and default=. maximum(a, b) compares tensors element by "
     "element.",
     "max([[1, 5], [7, 2]], axis=0)", "[7, 5]", .variant = REDUCE_MAX},
    {"min(" EXTREME_PARAMETERS ")", run_extreme,
     "The smallest element, of all or along axes; NaN if there is one. It takes all that max does. "
     "minimum(a, b) compares tensors element by element.",
     "min([[1, 5], [7, 2]], axis=1)", "[1, 2]", .variant = REDUCE_MIN},
    {"amax(a: formula, axis=None, *, " NUMPY_OPTIONS ")", run_reduction,
     "The largest element, like max, but its second argument is always the axis.",
     "amax([[1, 5], [7, 2]], 1)", "[5, 7]", .variant = REDUCE_MAX},
    {"amin(a: formula, axis=None, *, " NUMPY_OPTIONS ")", run_reduction,
     "The smallest element, like min, but its second argument is always the axis.",
     "amin([[1, 5], [7, 2]], 0)", "[1, 2]", .variant = REDUCE_MIN},
    {"argmax(a: formula, axis: int=None, *, keepdims: bool=False)", run_position,
     "The position of the first largest element or the first NaN, along an axis or in the "
     "flattened tensor.",
     "argmax([3, 9, 9, 1])", "1", .variant = REDUCE_ARGMAX},
    {"argmin(a: formula, axis: int=None, *, keepdims: bool=False)", run_position,
     "The position of the first smallest element or the first NaN, along an axis or in the "
     "flattened tensor.",
     "argmin([[3, 1], [0, 4]], axis=1)", "[1, 0]", .variant = REDUCE_ARGMIN},
    {0},
};
