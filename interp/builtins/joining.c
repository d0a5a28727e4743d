/* Putting tensors together. The compositions of these are in stdlib/joining/joining.tsr. */
#include "interp/values/builtin.h"
#include "interp/values/ordering.h"
#include "interp/values/tagged.h"
#include "interp/values/version.h"
#include "ops/arrange/axes.h"
#include "ops/arrange/join.h"
#include "ops/arrange/repeat.h"

#include <inttypes.h>

static Tensor *flat_array(Context *ctx, Value value) {
    SCOPED_TENSOR x = value_to_array(ctx, value);
    if (!x || (x->ndim == 1 && !tensor_is_batch(x))) return x ? tensor_retain(x) : NULL;
    Shape flat = shape_of(1, &x->size);
    return array_reshape(ctx, x, &flat);
}

static bool read_parts(Context *ctx, const List *items, bool flat, TensorList *parts) {
    if (items->count == 0) return fail(ctx, "there is nothing to join: the list is empty");
    if (!tensor_list_start(ctx, parts, items->count)) return false;
    for (int64_t i = 0; i < items->count; i++) {
        parts->items[i] = (flat ? flat_array : value_to_array)(ctx, items->items[i]);
        if (!parts->items[i]) return false;
    }
    return true;
}

/* concatenate(a, b) is a common slip, which puts a tensor where the axis goes. */
static bool read_axis(Context *ctx, Value given, int64_t *axis) {
    if (given.kind == VALUE_INT || is_number(given)) return value_to_int(ctx, given, axis);
    fail(ctx, "the axis must be an integer, not %s", describe(given).text);
    return hint(ctx, "the tensors to join go in one list: [a, b]");
}

static DType optional_dtype(Value given) {
    return is_none(given) ? DTYPE_NONE : given.dtype;
}

static bool are_string_lists(const List *items) {
    for (int64_t i = 0; i < items->count; i++) {
        if (!is_string_list(items->items[i])) return false;
    }
    return items->count > 0;
}

static Value joined_lists(Context *ctx, const List *lists) {
    SCOPED_VALUE result = list_new(ctx, 0);
    for (int64_t i = 0; !failed(result) && i < lists->count; i++) {
        const List *part = lists->items[i].list;
        for (int64_t j = 0; j < part->count; j++) {
            if (!list_push(ctx, result, value_retain(part->items[j]))) return FAILED;
        }
    }
    return value_retain(result);
}

static Value run_concatenate(const Call *call) {
    Context *ctx = call->ctx;
    const List *items = call->args[0].list;
    bool flat = is_none(call->args[1]);
    DType dtype = optional_dtype(call->args[2]);
    int64_t given = 0;
    if (!flat && !read_axis(ctx, call->args[1], &given)) return FAILED;
    if (given == 0 && !flat && items->count > 0 && items->items[0].kind == VALUE_DICT)
        return call_named(call->interp, "_concatenate_tables", 1, call->args);
    if (given == 0 && dtype == DTYPE_NONE && are_string_lists(items))
        return joined_lists(ctx, items);
    SCOPED_TENSOR_LIST parts = {0};
    if (!read_parts(ctx, items, flat, &parts)) return FAILED;
    if (parts.items[0]->ndim == 0) {
        fail(ctx, "cannot concatenate single numbers, which have no axis");
        hint(ctx, "hstack takes numbers as well as vectors");
        return FAILED;
    }
    int axis;
    if (!axis_resolve(ctx, given, tensor_rank(parts.items[0]), &axis)) return FAILED;
    return value_of_tensor(tensor_concatenate(ctx, parts.count, parts.items, axis, dtype));
}

static bool check_same_shapes(Context *ctx, const TensorList *parts) {
    Shape first = tensor_shape(parts->items[0]);
    for (int64_t i = 1; i < parts->count; i++) {
        Shape other = tensor_shape(parts->items[i]);
        if (shape_equal(&first, &other)) continue;
        fail(ctx, "stack needs tensors of one shape, but item 0 is %s and item %" PRId64 " is %s",
             tensor_shape_text(parts->items[0]).text, i, tensor_shape_text(parts->items[i]).text);
        return hint(ctx, "seq(items) makes a batch of unequal lengths, and concatenate joins them");
    }
    return true;
}

static Value run_stack(const Call *call) {
    Context *ctx = call->ctx;
    int64_t given = 0;
    SCOPED_TENSOR_LIST parts = {0};
    if (!read_axis(ctx, call->args[1], &given)) return FAILED;
    if (!read_parts(ctx, call->args[0].list, false, &parts)) return FAILED;
    int rank = tensor_rank(parts.items[0]) + 1, axis;
    if (!check_same_shapes(ctx, &parts) || !check_axis_count(ctx, rank)) return FAILED;
    if (!axis_resolve(ctx, given, rank, &axis)) return FAILED;
    for (int64_t i = 0; i < parts.count; i++) {
        SCOPED_TENSOR part = parts.items[i];
        parts.items[i] = array_insert_axes(ctx, part, 1U << axis, rank);
        if (!parts.items[i]) return FAILED;
    }
    DType dtype = optional_dtype(call->args[2]);
    return value_of_tensor(tensor_concatenate(ctx, parts.count, parts.items, axis, dtype));
}

/* The first argument is a list. */
static Value longer_list(const Call *call, int64_t count, const Value *items) {
    SCOPED_VALUE copy = call->own_first ? NONE : value_retain(call->args[0]);
    Value *list = call->own_first ? call->own_first : &copy;
    bool added = container_open_end(call->ctx, list) &&
                 list_splice(call->ctx, list->list, list->list->count, 0, count, items);
    return added ? value_retain(*list) : FAILED;
}

/* Without an axis, NumPy would flatten both sides, which is seldom what was meant. */
static Tensor *appendable(Context *ctx, Value value, bool has_axis) {
    if (!has_axis && is_number(value)) return flat_array(ctx, value);
    SCOPED_TENSOR x = value_to_array(ctx, value);
    if (!x || has_axis || tensor_rank(x) == 1) return x ? tensor_retain(x) : NULL;
    fail(ctx, "append needs axis= for a tensor of shape %s", tensor_shape_text(x).text);
    hint(ctx, "append(m, row[None], axis=0) adds a row, and append(a.ravel(), b.ravel()) joins "
              "all elements");
    return NULL;
}

static Value run_append(const Call *call) {
    Context *ctx = call->ctx;
    Value arr = call->args[0], values = call->args[1];
    bool has_axis = !is_none(call->args[2]);
    if (arr.kind == VALUE_LIST && !has_axis) return longer_list(call, 1, &values);
    SCOPED_TENSOR x = appendable(ctx, arr, has_axis);
    SCOPED_TENSOR more = x ? appendable(ctx, values, has_axis) : NULL;
    int axis = 0;
    if (!more || (has_axis && !axis_resolve(ctx, call->args[2].integer, tensor_rank(x), &axis))) {
        return FAILED;
    }
    return value_of_tensor(tensor_append(ctx, x, more, axis));
}

static Value run_extend(const Call *call) {
    Value xs = call->args[0];
    if (xs.kind != VALUE_LIST && !has_axes(xs) && !is_tagged(xs))
        return fail_value(call->ctx, "extend takes a list or a tensor, not %s", describe(xs).text);
    int64_t count;
    if (!value_length(call->ctx, call->args[1], &count)) return FAILED;
    if (count == 0) return value_retain(xs);
    if (xs.kind != VALUE_LIST)
        return call_named(call->interp, "append", 3, (Value[]){xs, call->args[1], value_int(0)});
    SCOPED_VALUE more = value_to_list(call->ctx, call->args[1]);
    return failed(more) ? FAILED : longer_list(call, more.list->count, more.list->items);
}

static Value run_repeat(const Call *call) {
    Context *ctx = call->ctx;
    bool flat = is_none(call->args[2]) || call->args[0].tensor->ndim == 0;
    SCOPED_TENSOR x = (flat ? flat_array : value_to_array)(ctx, call->args[0]);
    int64_t given = is_none(call->args[2]) ? 0 : call->args[2].integer;
    int axis;
    if (!x || !axis_resolve(ctx, given, tensor_rank(x), &axis)) return FAILED;
    return value_of_tensor(tensor_repeat(ctx, x, call->args[1].tensor, axis));
}

const Builtin joining_builtins[] = {
    {"concatenate(arrays: list, axis=0, *, dtype: dtype=None)", run_concatenate,
     "Joins a list of tensors along an axis that they have. With axis=None they are flattened "
     "first. For batches, axis=0 gathers all their sequences and axis=1 lengthens each one. Lists "
     "of strings join into a list, and tables into one of all their rows.",
     "concatenate([[1, 2], [3]])", "[1, 2, 3]", .aliases = "concat"},
    {"stack(arrays: list, axis=0, *, dtype: dtype=None)", run_stack,
     "Joins a list of tensors of one shape along a new axis.", "stack([[1, 2], [3, 4]], axis=1)",
     .gives = "[[1, 3], [2, 4]]"},
    {"append(arr, values, axis: int=None)", run_append,
     "A list with one more item, or a tensor with more elements at its end. Tensors of two or more "
     "axes need axis=. The statement xs.append(v) updates xs. In a loop, a step takes constant "
     "time.",
     "append([1, 2], 3)", .gives = "[1, 2, 3]", .reuses_first = true},
    {"extend(xs, items)", run_extend,
     "A list or a tensor with more items at its end. The statement xs.extend(items) updates xs.",
     "extend([1, 2], (3, 4))", .gives = "[1, 2, 3, 4]", .reuses_first = true},
    {"repeat(a: array, repeats: array, axis: int=None)", run_repeat,
     "Each element, or each position along an axis, several times in a row. The count is one for "
     "all, or one for each. To repeat a tensor as a whole, see tile.",
     "repeat([4, 5, 6], [2, 0, 1])", .gives = "[4, 4, 6]"},
    {0},
};
