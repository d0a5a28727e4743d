/* Python's helpers for loops. All but range, and enumerate of an iterator, give lists at once. */
#include "interp/python/python.h"
#include "interp/values/builtin.h"
#include "interp/values/object.h"
#include "interp/values/ordering.h"
#include "ops/base/memory.h"

#include <inttypes.h>

/* Once for a table, so that a loop does not repeat it. */
static void warn_of_rows(Context *ctx, Dict *table) {
    if (!table->is_from_file) return;
    warn_user(ctx,
              "len of a table counts its columns; write nrows(t) for the rows, or len(keys(t))");
    table->is_from_file = false;
}

static Value run_len(const Call *call) {
    int64_t length;
    if (call->args[0].kind == VALUE_DICT) warn_of_rows(call->ctx, call->args[0].dict);
    return value_length(call->ctx, call->args[0], &length) ? value_int(length) : FAILED;
}

static Value run_range(const Call *call) {
    int64_t first = call->args[0].integer, step = call->args[2].integer;
    if (step == 0) return fail_value(call->ctx, "the step of a range cannot be zero");
    if (is_none(call->args[1])) return value_range(call->ctx, 0, first, step);
    return value_range(call->ctx, first, call->args[1].integer, step);
}

/* The next item of each walk, as a list. */
static Value next_row(Context *ctx, Walk *walks, int64_t count) {
    SCOPED_VALUE row = list_new(ctx, count);
    for (int64_t i = 0; i < count && !failed(row); i++)
        if (!list_push(ctx, row, walk_next(ctx, &walks[i]))) return FAILED;
    return value_retain(row);
}

static bool start_walks(Context *ctx, Walk *walks, const Value *sources, int64_t count, bool strict,
                        int64_t *length) {
    *length = 0;
    for (int64_t i = 0; i < count; i++) {
        if (!walk_start(ctx, &walks[i], sources[i])) return false;
        if (strict && walks[i].count != walks[0].count)
            return fail(ctx, "cannot zip lengths %" PRId64 " and %" PRId64 " with strict=True",
                        walks[0].count, walks[i].count);
        *length = i == 0 ? walks[i].count : min_int(*length, walks[i].count);
    }
    return true;
}

/* Consumes the row. */
static Value call_on_row(Interp *interp, Value function, Value row) {
    SCOPED_VALUE arguments = row;
    if (failed(arguments)) return FAILED;
    return call_value(interp, function, (int)arguments.list->count, arguments.list->items);
}

/* The rows of the sources side by side, each passed through `function` unless that is None. */
static Value zipped(const Call *call, Value function, const Value *sources, int64_t count,
                    bool strict) {
    Context *ctx = call->ctx;
    SCOPED_MEMORY Walk *walks = memory_alloc(ctx, count, sizeof *walks);
    int64_t length;
    if (!walks || !start_walks(ctx, walks, sources, count, strict, &length)) return FAILED;
    SCOPED_VALUE result = list_new(ctx, length);
    for (int64_t i = 0; i < length && !failed(result); i++) {
        Value row = keep_going(ctx) ? next_row(ctx, walks, count) : FAILED;
        if (!is_none(function)) row = call_on_row(call->interp, function, row);
        if (!list_push(ctx, result, row)) return FAILED;
    }
    return value_retain(result);
}

static Value run_zip(const Call *call) {
    const List *sources = call->args[0].list;
    return zipped(call, NONE, sources->items, sources->count, call->args[1].integer);
}

static Value run_enumerate(const Call *call) {
    int64_t start = call->args[1].integer;
    int64_t stop = start < 0 ? INT64_MAX + start : INT64_MAX;
    SCOPED_VALUE numbers = value_range(call->ctx, start, stop, 1);
    if (failed(numbers)) return FAILED;
    Value sources[] = {numbers, call->args[0]};
    if (!is_iterator(call->args[0])) return zipped(call, NONE, sources, 2, false);
    return iterator_zip(call->interp, "enumerate", NONE, &(List){.count = 2, .items = sources},
                        false);
}

/* xs.map(f) arrives with the function second. */
static int function_position(const Call *call) {
    return !is_callable(call->args[0]) && is_callable(call->args[1]);
}

static bool check_function(Context *ctx, const char *name, Value function) {
    return is_callable(function) ||
           fail(ctx, "%s needs a function, not %s", name, describe(function).text);
}

static Value run_map(const Call *call) {
    int position = function_position(call);
    const List *more = call->args[2].list;
    if (!check_function(call->ctx, "map", call->args[position])) return FAILED;
    SCOPED_MEMORY Value *sources = memory_alloc(call->ctx, more->count + 1, sizeof *sources);
    if (!sources) return FAILED;
    sources[0] = call->args[1 - position];
    for (int64_t i = 0; i < more->count; i++) sources[i + 1] = more->items[i];
    return zipped(call, call->args[position], sources, more->count + 1, false);
}

static bool passes(const Call *call, Value function, Value item, bool *result) {
    if (failed(item) || !keep_going(call->ctx)) return false;
    SCOPED_VALUE answer =
        is_none(function) ? value_retain(item) : call_value(call->interp, function, 1, &item);
    return !failed(answer) && value_truth(call->ctx, answer, result);
}

static Value run_filter(const Call *call) {
    int position = function_position(call);
    Value function = call->args[position];
    Walk walk;
    if ((!is_none(function) && !check_function(call->ctx, "filter", function)) ||
        !walk_start(call->ctx, &walk, call->args[1 - position]))
        return FAILED;
    SCOPED_VALUE result = list_new(call->ctx, 0);
    while (walk.position < walk.count && !failed(result)) {
        SCOPED_VALUE item = walk_next(call->ctx, &walk);
        bool is_kept;
        if (!passes(call, function, item, &is_kept)) return FAILED;
        if (is_kept && !list_push(call->ctx, result, value_retain(item))) return FAILED;
    }
    return value_retain(result);
}

static Value run_sorted(const Call *call) {
    Value items = call->args[0], key = call->args[1];
    SCOPED_VALUE keys = is_none(key) ? value_retain(items) : zipped(call, key, &items, 1, false);
    if (failed(keys)) return FAILED;
    SCOPED_TENSOR order = list_argsort(call->ctx, keys.list, call->args[2].integer);
    return order ? list_at_positions(call->ctx, items.list, order) : FAILED;
}

/* False where the ends of the reversed range would overflow. */
static bool reverse_range(const RangeObject *range, Range *result) {
    Range bounds = range->bounds;
    int64_t span;
    return !__builtin_sub_overflow(0, bounds.step, &result->step) &&
           !__builtin_sub_overflow(bounds.start, bounds.step, &result->stop) &&
           !__builtin_mul_overflow(range_length(range), bounds.step, &span) &&
           !__builtin_add_overflow(result->stop, span, &result->start);
}

static Value run_reversed(const Call *call) {
    Range bounds;
    if (call->args[0].kind == VALUE_RANGE && reverse_range(call->args[0].range, &bounds))
        return value_range(call->ctx, bounds.start, bounds.stop, bounds.step);
    SCOPED_VALUE result = value_to_list(call->ctx, call->args[0]);
    if (failed(result) || !list_make_unique(call->ctx, &result)) return FAILED;
    Value *items = result.list->items;
    for (int64_t low = 0, high = result.list->count - 1; low < high; low++, high--) {
        Value item = items[low];
        items[low] = items[high];
        items[high] = item;
    }
    return value_retain(result);
}

const Builtin loops_builtins[] = {
    {"len(x)", run_len,
     "How many items a list, dict, range or string has, or the size of a tensor's first axis.",
     "len(zeros((4, 2)))", "4"},
    {"range(start: int, stop: int=None, step: int=1)", run_range,
     "The integers from start up to, but without, stop. range(n) starts at 0. It takes no memory; "
     "arange makes the tensor.",
     "list(range(1, 7, 2))", "(1, 3, 5)"},
    {"zip(*sources, strict: bool=False)", run_zip,
     "A list of the first items of the sources, then their second items, and so on, as far as the "
     "shortest goes. With strict, other lengths are an error.",
     "zip(\"ab\", (1, 2))", "((\"a\", 1), (\"b\", 2))"},
    {"enumerate(source, start: int=0)", run_enumerate, "A list of the pairs (position, item).",
     "enumerate(\"ab\")", "((0, \"a\"), (1, \"b\"))"},
    {"map(function, source, *sources)", run_map,
     "The list of the function's results for each item, or for the items of several sources side "
     "by side. source.map(function) works too.",
     "map(len, (\"a\", \"bcd\"))", "(1, 3)"},
    {"filter(function, source)", run_filter,
     "The list of the items for which the function is true, or that are true themselves if it is "
     "None. source.filter(function) works too. For a tensor's elements, x[mask] is far faster.",
     "filter(n => n % 2 == 1, range(4))", "(1, 3)"},
    {"sorted(source: list, *, key: function=None, reverse: bool=False)", run_sorted,
     "A list of the items in order, or in the order of key(item). Equal items keep their order. "
     "sort is the one for tensors.",
     "sorted((\"ccc\", \"a\", \"bb\"), key=len)", "(\"a\", \"bb\", \"ccc\")"},
    {"reversed(source)", run_reversed,
     "The items from last to first, as a list or a range. x[::-1] reverses a tensor or a string.",
     "reversed((1, 2, 3))", "(3, 2, 1)"},
    {0},
};
