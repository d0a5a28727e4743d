/* Python's built-ins that make iterators, and those that go through items one by one. */
#include "interp/operators/operator.h"
#include "interp/python/python.h"

#include <math.h>

static Value run_iterate(const Call *call) {
    Iteration iteration = (Iteration)call->variant;
    return iterator_over(call->interp, call->args[0], iteration);
}

static Value run_iter(const Call *call) {
    const List *end = call->args[1].list;
    if (end->count == 0) return iterator_over(call->interp, call->args[0], ITERATE_ITEMS);
    return iterator_calling(call->interp, call->args[0], end->items[0]);
}

static Value run_next(const Call *call) {
    Value source = call->args[0];
    const List *fallback = call->args[1].list;
    SCOPED_VALUE iterator =
        is_iterator(source) ? value_retain(source) : object_member(source, "__iterator__");
    if (!is_iterator(iterator)) {
        fail(call->ctx, "next takes an iterator, not %s", describe(source).text);
        hint(call->ctx, "iter(xs) makes one");
        return FAILED;
    }
    Value item = iterator.object->type->next(iterator.object);
    if (item.kind != VALUE_UNBOUND) return item;
    return fallback->count ? value_retain(fallback->items[0])
                           : fail_value(call->ctx, "StopIteration: the iterator has no more items");
}

static Value run_zip(const Call *call) {
    return iterator_zip(call->interp, "zip", NONE, call->args[0].list, call->args[1].integer);
}

static Value run_map(const Call *call) {
    if (call->args[1].list->count == 0)
        return fail_value(call->ctx, "map needs something to go through");
    return iterator_zip(call->interp, "map", call->args[0], call->args[1].list, false);
}

static Value run_enumerate(const Call *call) {
    int64_t start = call->args[1].integer;
    Value numbers = value_range(call->ctx, start, start < 0 ? INT64_MAX + start : INT64_MAX, 1);
    SCOPED_VALUE sources = list_of(call->ctx, 2, (Value[]){numbers, value_retain(call->args[0])});
    return failed(sources) ? FAILED
                           : iterator_zip(call->interp, "enumerate", NONE, sources.list, false);
}

static Value operated(Interp *interp, AstOperator op, Value a, Value b) {
    Context *ctx = &interp->context;
    Value result = python_binary(interp, op, a, b);
    if (result.kind != VALUE_UNBOUND)
        return value_share(ctx, value_force(ctx, result), SHARE_KEEPS_VIEWS);
    return value_share(ctx, value_force(ctx, apply_binary(ctx, op, a, b)), SHARE_COPIES_VIEWS);
}

/* Python keeps what each addition of its own floats rounds away, by Neumaier's method. */
static double rounded_away(double a, double b) {
    double sum = a + b, lost = fabs(a) >= fabs(b) ? (a - sum) + b : (b - sum) + a;
    return isfinite(lost) ? lost : 0;
}

static Value run_sum(const Call *call) {
    SCOPED_VALUE source = value_retain(call->args[0]);
    SCOPED_VALUE total = value_retain(call->args[1]);
    Walk walk;
    if (!walk_start_lazily(call->ctx, &walk, &source)) return FAILED;
    for (double lost = 0; !failed(total);) {
        SCOPED_VALUE item = keep_going(call->ctx) ? walk_step(call->ctx, &walk) : FAILED;
        if (total.kind == VALUE_FLOAT && total.plain && item.kind == VALUE_FLOAT && item.plain) {
            lost += rounded_away(total.real, item.real);
        } else if (lost != 0) {
            total.real += lost;
            lost = 0;
        }
        if (item.kind <= VALUE_FAILED) return failed(item) ? FAILED : value_retain(total);
        Value before = total;
        bool are_floats = total.kind == VALUE_FLOAT && item.kind == VALUE_FLOAT;
        total = are_floats
                    ? (Value){VALUE_FLOAT, total.plain & item.plain, .real = total.real + item.real}
                    : operated(call->interp, OPERATOR_ADD, total, item);
        value_release(before);
    }
    return FAILED;
}

static bool beats(const Call *call, Value key, Value best, bool *wins) {
    bool is_max = call->variant == OPERATOR_GREATER;
    if (key.kind == best.kind && (key.kind == VALUE_INT || key.kind == VALUE_FLOAT)) {
        Value high = is_max ? key : best, low = is_max ? best : key;
        *wins = key.kind == VALUE_INT ? high.integer > low.integer : high.real > low.real;
        return true;
    }
    SCOPED_VALUE verdict = operated(call->interp, (AstOperator)call->variant, key, best);
    return !failed(verdict) && value_truth(call->ctx, verdict, wins);
}

static Value best_item(const Call *call, Walk *walk, Value function) {
    SCOPED_VALUE best = UNBOUND;
    SCOPED_VALUE best_key = UNBOUND;
    for (;;) {
        SCOPED_VALUE item = keep_going(call->ctx) ? walk_step(call->ctx, walk) : FAILED;
        if (item.kind <= VALUE_FAILED) return failed(item) ? FAILED : value_retain(best);
        SCOPED_VALUE key =
            is_none(function) ? value_retain(item) : call_value(call->interp, function, 1, &item);
        bool wins = true;
        if (failed(key) || (best.kind != VALUE_UNBOUND && !beats(call, key, best_key, &wins)))
            return FAILED;
        if (!wins) continue;
        Value old[] = {best, best_key};
        best = item, best_key = key;
        item = old[0], key = old[1];
    }
}

static Value run_extreme(const Call *call) {
    const char *name = call->variant == OPERATOR_GREATER ? "max" : "min";
    const List *given = call->args[0].list;
    SCOPED_VALUE source = value_retain(given->count == 1 ? given->items[0] : call->args[0]);
    Walk walk;
    if (!walk_start_lazily(call->ctx, &walk, &source)) return FAILED;
    Value best = best_item(call, &walk, call->args[1]);
    if (best.kind != VALUE_UNBOUND) return best;
    if (call->args[2].kind != VALUE_ELLIPSIS) return value_retain(call->args[2]);
    return fail_value(call->ctx, "%s has no items to choose from", name);
}

const Builtin python_loops_builtins[] = {
    {"py.builtins.iter(source, *end)", run_iter,
     "An iterator over the items, or over a function's results."},
    {"py.builtins.next(iterator, *default)", run_next, "An iterator's next item."},
    {"py.builtins.reversed(source)", run_iterate, "An iterator from the last item to the first.",
     .variant = ITERATE_BACKWARDS},
    {"_dict_values(d: dict)", run_iterate, "An iterator over a dict's values.",
     .variant = ITERATE_VALUES},
    {"_dict_pairs(d: dict)", run_iterate, "An iterator over a dict's keys and values.",
     .variant = ITERATE_PAIRS},
    {"py.builtins.zip(*sources, strict: bool=False)", run_zip,
     "An iterator over tuples of items side by side."},
    {"py.builtins.map(function: function, *sources)", run_map,
     "An iterator over a function's results."},
    {"py.builtins.enumerate(iterable, start: int=0)", run_enumerate,
     "An iterator over (position, item)."},
    {"py.builtins.sum(iterable, start=0)", run_sum,
     "The items added up one by one. np.sum is far faster on an array."},
    {"py.builtins.max(*items, key: function=None, default=...)", run_extreme,
     "The greatest argument, or item of the only one.", .variant = OPERATOR_GREATER},
    {"py.builtins.min(*items, key: function=None, default=...)", run_extreme,
     "The least argument, or item of the only one.", .variant = OPERATOR_LESS},
    {0},
};
