/* Sorting, partitioning and searching. */
#include "interp/values/builtin.h"
#include "interp/values/ordering.h"
#include "interp/values/reduce_value.h"
#include "interp/values/tagged.h"
#include "ops/base/memory.h"
#include "ops/sort/sort.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef enum { GIVE_VALUES, GIVE_POSITIONS } Outcome;

/* What to sort and along which axis. With no axis it is all elements, as one vector. */
static Tensor *sorted_elements(Context *ctx, Value values, Value axis, int *resolved) {
    SCOPED_TENSOR x = value_to_sort_keys(ctx, values);
    *resolved = 0;
    if (!x) return NULL;
    if (!is_none(axis)) {
        int64_t given;
        bool valid =
            value_to_int(ctx, axis, &given) && axis_resolve(ctx, given, tensor_rank(x), resolved);
        return valid ? tensor_retain(x) : NULL;
    }
    SCOPED_TENSOR steps = batch_packed(ctx, x);
    return steps ? tensor_flatten(ctx, steps) : NULL;
}

/* Consumes the order. */
static Value outcome_for_list(const Call *call, Tensor *order) {
    if (!order || call->variant == GIVE_POSITIONS) return value_of_tensor(order);
    Value sorted = list_at_positions(call->ctx, call->args[0].list, order);
    tensor_release(order);
    return sorted;
}

static Value arrange(const Call *call, Tensor *x, int axis, bool descending, Ranks ranks) {
    if (is_string_list(call->args[0]))
        return outcome_for_list(call, tensor_argpartition(call->ctx, x, axis, descending, ranks));
    return value_of_tensor((call->variant == GIVE_VALUES ? tensor_partition : tensor_argpartition)(
        call->ctx, x, axis, descending, ranks));
}

/* Every kind gives the same result, since the one sort that there is is stable. */
static bool check_kind(Context *ctx, Value kind) {
    static const char *const kinds[] = {"quicksort", "mergesort", "heapsort", "stable"};
    if (is_none(kind)) return true;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strcmp(kind.string->bytes, kinds[i]) == 0) return true;
    return fail(ctx, "kind must be \"quicksort\", \"mergesort\", \"heapsort\" or \"stable\"");
}

/* A file of one column loads as a matrix, whose rows have nothing to sort. */
static void mention_single_column(Context *ctx, const Tensor *x, Value axis) {
    if (axis.kind != VALUE_INT || axis.integer != -1 || tensor_is_batch(x) || x->size < 2 ||
        x->shape[x->ndim - 1] != 1)
        return;
    warn_user(
        ctx,
        "sorting %s along its last axis, of length 1, changes nothing; axis=0 sorts down a column",
        tensor_shape_text(x).text);
}

static Value run_sort(const Call *call) {
    Context *ctx = call->ctx;
    Value values = call->args[0];
    bool descending = verdict_of(call->args[3]).integer;
    int axis;
    if (!check_kind(ctx, call->args[2])) return FAILED;
    if (values.kind == VALUE_LIST && !is_string_list(values) && is_beyond_tensors(values)) {
        fail(ctx, "sort takes numbers or a list of strings");
        hint(ctx, "sorted(xs) puts a list of lists in order");
        return FAILED;
    }
    SCOPED_TENSOR x = sorted_elements(ctx, values, call->args[1], &axis);
    if (x) mention_single_column(ctx, x, call->args[1]);
    return x ? arrange(call, x, axis, descending, (Ranks){0}) : FAILED;
}

static Value run_sort_by(const Call *call) {
    Value values = call->args[0], descending = verdict_of(call->args[3]), by = call->args[5];
    if (values.kind == VALUE_DICT || !is_none(by))
        return call_named(call->interp, "_sort_rows", 3, (Value[]){values, by, descending});
    if (descending.kind == VALUE_BOOL || descending.kind == VALUE_INT) return run_sort(call);
    return fail_value(call->ctx, "descending must be True or False, not %s",
                      describe(descending).text);
}

static int compare_ranks(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

/* Fills `ranks`, ascending, for an axis of `length`, which may be RAGGED. */
static bool read_ranks(Context *ctx, const Tensor *kth, int64_t length, int64_t *ranks) {
    if ((!dtype_is_integer(kth->dtype) && kth->size > 0) || kth->ndim > 1)
        return fail(ctx, "kth must be an integer or a vector of them");
    for (int64_t i = 0; i < kth->size; i++) {
        int64_t rank = scalar_cast(tensor_get(kth, i), DTYPE_INT64).integer;
        if (length == RAGGED && rank < 0)
            return fail(ctx, "kth cannot count from the end of sequences whose lengths differ");
        if (length > 0 && (rank < -length || rank >= length))
            return fail(ctx, "kth is %" PRId64 ", but the axis has %" PRId64 " elements", rank,
                        length);
        ranks[i] = rank < 0 ? rank + length : rank;
    }
    qsort(ranks, kth->size, sizeof *ranks, compare_ranks);
    return true;
}

static Value run_partition(const Call *call) {
    Context *ctx = call->ctx;
    if (call->args[0].kind == VALUE_STRING && call->variant == GIVE_VALUES)
        return call_named(call->interp, "_partition_text", 2, call->args);
    SCOPED_TENSOR kth = value_to_tensor(ctx, call->args[1]);
    int axis;
    SCOPED_TENSOR x = kth ? sorted_elements(ctx, call->args[0], call->args[2], &axis) : NULL;
    SCOPED_MEMORY int64_t *ranks = x ? memory_alloc(ctx, kth->size, sizeof *ranks) : NULL;
    if (!ranks || !read_ranks(ctx, kth, tensor_shape(x).sizes[axis], ranks)) return FAILED;
    return arrange(call, x, axis, call->args[3].integer, (Ranks){ranks, kth->size});
}

static Value run_sort_keys(const Call *call) {
    return value_of_tensor(value_to_sort_keys(call->ctx, call->args[0]));
}

static Value run_is_text(const Call *call) {
    Value value = call->args[0];
    return value_bool(is_text(value) || is_string_list(value) || value.kind == VALUE_STRING);
}

static Value run_search(const Call *call) {
    const Value *args = call->args;
    if (args[0].tensor->ndim != 1)
        return fail_value(call->ctx, "can search only a vector, not shape %s",
                          tensor_shape_text(args[0].tensor).text);
    return value_of_tensor(
        tensor_searchsorted(call->ctx, args[0].tensor, args[1].tensor, args[2].integer));
}

#define PARTITION_PARAMETERS "a, kth, axis=-1, *, descending: bool=False"

const Builtin sorting_builtins[] = {
    {"sort(a, axis=-1, kind: str=None, *, descending=False, stable: bool=None, by=None)",
     run_sort_by,
     "The elements in order along an axis, or all of them with axis=None. NaN comes last, also "
     "when descending. It takes text too. For a table, by= names one or several key columns, each "
     "with its own descending=, and gaps come last. Unlike NumPy's method, x.sort() gives the "
     "result and leaves x as it is.",
     "sort([3, 1, 2], descending=True)", "[3, 2, 1]", .variant = GIVE_VALUES},
    {"argsort(a, axis=-1, kind: str=None, *, descending: bool=False, stable: bool=None)", run_sort,
     "The positions that put the elements in order. Equal elements always keep their order, "
     "whatever kind= and stable= say.",
     "argsort([30, 10, 20, 10])", "[1, 3, 2, 0]", .variant = GIVE_POSITIONS},
    {"partition(" PARTITION_PARAMETERS ")", run_partition,
     "Puts at position kth what a sort would, with nothing larger before it and nothing smaller "
     "after it. kth may be several positions. On a string, it gives what comes before the first "
     "separator, that separator, and what comes after it.",
     "partition([9, 1, 7, 3], 1)[1]", "3", .variant = GIVE_VALUES},
    {"argpartition(" PARTITION_PARAMETERS ")", run_partition,
     "The positions that partition the elements.", "argpartition([9, 1, 7, 3], -1)[-1]", "0",
     .variant = GIVE_POSITIONS},
    {"_sort_keys(values)", run_sort_keys,
     .help = "A tensor that sorts and ties as the values do, also for a list of strings."},
    {"_is_text(value)", run_is_text, .help = "Whether it is text, a string or a list of strings."},
    {"_search(sorted: tensor, values: array, right: bool)", run_search,
     .help = "searchsorted for numbers."},
    {0},
};
