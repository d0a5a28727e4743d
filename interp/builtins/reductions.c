/* Sums, products, means, counts and their running forms. */
#include "interp/values/builtin.h"
#include "interp/values/reduce_value.h"
#include "interp/values/tagged.h"
#include "ops/reduce/bincount.h"
#include "ops/reduce/scan.h"

static bool holds_tensors(const List *list) {
    for (int64_t i = 0; i < list->count; i++) {
        Value item = list->items[i];
        if (item.kind == VALUE_BATCH || (item.kind == VALUE_TENSOR && !is_number(item)))
            return true;
    }
    return false;
}

/* Of comparisons between text vectors, as in all([t[k] == u[k] for k in t]). */
static bool holds_verdicts(Value value) {
    bool has_one = false;
    for (int64_t i = 0; value.kind == VALUE_LIST && i < value.list->count; i++) {
        if (verdict_of(value.list->items[i]).kind != VALUE_BOOL) return false;
        has_one |= has_verdict(value.list->items[i]);
    }
    return has_one;
}

static Value count_of_verdicts(const List *list) {
    int64_t count = 0;
    for (int64_t i = 0; i < list->count; i++) count += verdict_of(list->items[i]).integer;
    return value_int(count);
}

static Value sum_of_list(Context *ctx, Value list, const ReduceArguments *arguments) {
    bool is_bare =
        !is_given(arguments->axis) && !is_given(arguments->dtype) && !arguments->keepdims;
    if (list.list->count == 0 && is_bare)
        return is_given(arguments->initial) ? value_retain(arguments->initial) : value_int(0);
    if (is_bare && !is_given(arguments->initial) && holds_verdicts(list))
        return count_of_verdicts(list.list);
    if (is_given(arguments->axis) || !holds_tensors(list.list))
        return value_reduce(ctx, list, arguments);
    fail(ctx, "the sum of a list of tensors could be a tensor or one number, so it needs axis=");
    hint(ctx, "sum(xs, axis=0) adds the tensors to each other, and stack(xs).sum() adds all their "
              "elements");
    return FAILED;
}

static Value run_total(const Call *call) {
    const Value *args = call->args;
    ReduceArguments arguments = {(ReduceKind)call->variant, .axis = args[1], .dtype = args[2],
                                 .keepdims = args[3].integer, .where = args[4]};
    if (call->variant != REDUCE_MEAN) arguments.initial = args[5];
    if (call->variant != REDUCE_SUM || (args[0].kind != VALUE_LIST && args[0].kind != VALUE_DICT))
        return value_reduce(call->ctx, args[0], &arguments);
    SCOPED_VALUE list = value_to_list(call->ctx, args[0]);
    return failed(list) ? FAILED : sum_of_list(call->ctx, list, &arguments);
}

/* Python's any and all, which stop at the first item that decides. */
static Value truth_of_items(Context *ctx, Value items, bool decisive) {
    Walk walk;
    if (!walk_start(ctx, &walk, items)) return FAILED;
    while (walk.position < walk.count) {
        SCOPED_VALUE item = walk_next(ctx, &walk);
        bool truth;
        if (failed(item) || !value_truth(ctx, item, &truth)) return FAILED;
        if (truth == decisive) return value_bool(decisive);
    }
    return value_bool(!decisive);
}

static Value run_truth(const Call *call) {
    const Value *args = call->args;
    ReduceArguments arguments = {(ReduceKind)call->variant, .axis = args[1],
                                 .keepdims = args[2].integer, .where = args[3]};
    bool is_bare = is_none(arguments.axis) && !arguments.keepdims && is_everywhere(arguments.where);
    if (is_bare &&
        (args[0].kind == VALUE_RANGE || is_beyond_tensors(args[0]) || holds_verdicts(args[0])))
        return truth_of_items(call->ctx, args[0], call->variant == REDUCE_ANY);
    return value_reduce(call->ctx, args[0], &arguments);
}

static Value run_count_nonzero(const Call *call) {
    ReduceArguments arguments = {REDUCE_COUNT_NONZERO, call->args[2].integer,
                                 .axis = call->args[1]};
    return value_reduce(call->ctx, call->args[0], &arguments);
}

static Value run_reduced_count(const Call *call) {
    ReduceArguments arguments = {REDUCE_COUNT_NONZERO, call->args[2].integer, .axis = call->args[1],
                                 .where = call->args[3]};
    return value_reduced_count(call->ctx, call->args[0], &arguments);
}

/* Consumes. What a scan runs along: without an axis, all elements as one vector. */
static Formula *scanned(Context *ctx, Formula *x, bool has_axis) {
    if (!x || has_axis || formula_rank(x) == 1) return x;
    SCOPED_TENSOR stored = formula_store(ctx, x);
    if (!stored) return NULL;
    if (tensor_is_batch(stored)) {
        fail(ctx, "a running total of a batch needs an axis");
        hint(ctx, "axis=1 runs along each sequence, and packed(s) joins the sequences into one");
        return NULL;
    }
    SCOPED_TENSOR flat = tensor_flatten(ctx, stored);
    return formula_of(ctx, flat);
}

static Value run_scan(const Call *call) {
    Context *ctx = call->ctx;
    Value axis = call->args[1], dtype = call->args[2];
    Formula *x = scanned(ctx, value_to_formula(ctx, call->args[0]), !is_none(axis));
    int resolved = 0;
    if (x && !is_none(axis) && !axis_resolve(ctx, axis.integer, formula_rank(x), &resolved)) {
        formula_release(x);
        return FAILED;
    }
    return value_of_tensor(formula_scan(ctx, x, (ReduceKind)call->variant, resolved,
                                        is_none(dtype) ? DTYPE_NONE : dtype.dtype));
}

static Value run_bincount(const Call *call) {
    Tensor *weights = is_none(call->args[1]) ? NULL : call->args[1].tensor;
    return value_of_tensor(
        tensor_bincount(call->ctx, call->args[0].tensor, weights, call->args[2].integer));
}

#define TOTAL_PARAMETERS                                                                           \
    "a: formula, axis=None, dtype: dtype=None, *, keepdims: bool=False, where: formula=True"
#define TRUTH_PARAMETERS "a: formula, axis=None, *, keepdims: bool=False, where: formula=True"

const Builtin reductions_builtins[] = {
    {"sum(" TOTAL_PARAMETERS ", initial: number=None)", run_total,
     "The total of all elements, or along one or several axes. keepdims=True keeps those axes with "
     "size 1, and where= chooses the elements. Bools and integers add up in 64 bits. On a batch, "
     "axis=1 gives the total of each sequence.",
     "sum([[1, 2], [3, 4]], axis=0)", "[4, 6]", .variant = REDUCE_SUM},
    {"prod(" TOTAL_PARAMETERS ", initial: number=None)", run_total,
     "The product of all elements, or along one or several axes.", "prod([[1, 2], [3, 4]], axis=1)",
     "[2, 12]", .variant = REDUCE_PROD},
    {"mean(" TOTAL_PARAMETERS ")", run_total,
     "The arithmetic mean of all elements, or along one or several axes. That of no elements is "
     "NaN.",
     "mean([[1, 2], [3, 5]], axis=1)", "[1.5, 4.0]", .variant = REDUCE_MEAN},
    {"any(" TRUTH_PARAMETERS ")", run_truth,
     "Whether some element is true, which all but zero are. It also takes a list of any values.",
     "any([[0, 0], [0, 3]], axis=1)", "[False, True]", .variant = REDUCE_ANY},
    {"all(" TRUTH_PARAMETERS ")", run_truth,
     "Whether every element is true, which all but zero are. It also takes a list of any values.",
     "all([1, 2, 3] > 0)", "True", .variant = REDUCE_ALL},
    {"count_nonzero(a: formula, axis=None, *, keepdims: bool=False)", run_count_nonzero,
     "How many elements are not zero.", "count_nonzero([4, 0, 7, 1] > 2)", .gives = "2"},
    {"cumsum(a: formula, axis: int=None, dtype: dtype=None)", run_scan,
     "The running total along an axis, or through the flattened tensor. On a batch, axis=1 starts "
     "afresh in each sequence.",
     "cumsum([1, 2, 3])", "[1, 3, 6]", .variant = REDUCE_SUM},
    {"cumprod(a: formula, axis: int=None, dtype: dtype=None)", run_scan,
     "The running product along an axis, or through the flattened tensor.", "cumprod([1, 2, 3, 4])",
     "[1, 2, 6, 24]", .variant = REDUCE_PROD},
    {"_running_min(a: formula, axis: int, dtype: dtype)", run_scan,
     .help = "The least element so far, along an axis.", .variant = REDUCE_MIN},
    {"_running_max(a: formula, axis: int, dtype: dtype)", run_scan,
     .help = "The greatest element so far, along an axis.", .variant = REDUCE_MAX},
    {"bincount(x: array, weights: array=None, minlength: int=0)", run_bincount,
     "How often each of 0, 1, 2 and so on occurs in a vector, or the total weight of each. A batch "
     "gives a row for each sequence.",
     "bincount([0, 3, 1, 3])", .gives = "[1, 1, 0, 2]"},
    {"_reduced_count(a: formula, axis, keepdims: bool, where: formula=True)", run_reduced_count,
     .help = "How many elements each result of a reduction takes in."},
    {0},
};
