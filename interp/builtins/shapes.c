/* Asking about shapes, and the views that change them. */
#include "interp/values/builtin.h"
#include "interp/values/ordering.h"
#include "ops/arrange/axes.h"

#include <string.h>

static bool shape_of_value(Context *ctx, Value value, Shape *shape) {
    if (is_string_list(value)) {
        *shape = shape_of(1, &value.list->count);
        return true;
    }
    SCOPED_TENSOR x = value_to_array(ctx, value);
    if (x) *shape = tensor_shape(x);
    return x != NULL;
}

static Value run_shape(const Call *call) {
    Shape shape;
    if (!shape_of_value(call->ctx, call->args[0], &shape)) return FAILED;
    return value_of_shape(call->ctx, &shape);
}

static Value run_ndim(const Call *call) {
    Shape shape;
    return shape_of_value(call->ctx, call->args[0], &shape) ? value_int(shape.ndim) : FAILED;
}

static Value run_size(const Call *call) {
    Value a = call->args[0], axis = call->args[1];
    if (a.kind == VALUE_BATCH && is_none(axis)) return value_int(a.tensor->size);
    Shape shape;
    AxisSet axes;
    if (!shape_of_value(call->ctx, a, &shape)) return FAILED;
    if (!value_to_axes(call->ctx, axis, shape.ndim, &axes)) return FAILED;
    int64_t size = 1;
    for (int i = 0; i < shape.ndim; i++) {
        if (!axes_contain(axes, i)) continue;
        if (shape.sizes[i] == RAGGED) {
            fail(call->ctx, "axis 1 of a batch has no single size");
            hint(call->ctx, "lengths(s) gives the length of each sequence");
            return FAILED;
        }
        if (__builtin_mul_overflow(size, shape.sizes[i], &size)) {
            return fail_value(call->ctx, "the size overflows int64");
        }
    }
    return value_int(size);
}

/* Arguments that are spread out, given as one list, or given by keyword. None if there are none. */
static Value spread_argument(Context *ctx, Value spread, Value named) {
    if (spread.list->count == 0) return named;
    if (!is_none(named)) return fail_value(ctx, "the sizes or axes are given twice");
    return spread.list->count == 1 ? spread.list->items[0] : spread;
}

/* As value_to_ints, but a batch's time axis may be given as None. */
static bool read_new_shape(Context *ctx, const Tensor *x, Value sizes, Shape *shape) {
    if (!tensor_is_batch(x) || sizes.kind != VALUE_LIST) return value_to_ints(ctx, sizes, shape);
    shape->ndim = 0;
    for (int64_t i = 0; i < sizes.list->count; i++) {
        int64_t size = RAGGED;
        Value item = sizes.list->items[i];
        if (!(i == 1 && is_none(item)) && !value_to_int(ctx, item, &size)) return false;
        if (!shape_append(ctx, shape, size)) return false;
    }
    return true;
}

/* Column-major order is row-major order with all axes reversed, before and after. */
static Value reshaped(Context *ctx, Tensor *x, const Shape *shape, const char *order) {
    if (strcmp(order, "C") == 0) return value_of_tensor(array_reshape(ctx, x, shape));
    if (strcmp(order, "F") != 0) return fail_value(ctx, "order must be \"C\" or \"F\"");
    if (tensor_is_batch(x)) return fail_value(ctx, "a batch has no column-major order");
    Shape reversed = {.ndim = shape->ndim};
    for (int i = 0; i < shape->ndim; i++) reversed.sizes[i] = shape->sizes[shape->ndim - 1 - i];
    SCOPED_TENSOR before = tensor_permute(ctx, x, NULL);
    SCOPED_TENSOR after = before ? array_reshape(ctx, before, &reversed) : NULL;
    return after ? value_of_tensor(tensor_permute(ctx, after, NULL)) : FAILED;
}

static Value run_reshape(const Call *call) {
    Tensor *x = call->args[0].tensor;
    Value sizes = spread_argument(call->ctx, call->args[1], call->args[2]);
    if (is_none(sizes)) return fail_value(call->ctx, "reshape needs the new shape");
    Shape shape;
    if (failed(sizes) || !read_new_shape(call->ctx, x, sizes, &shape)) return FAILED;
    return reshaped(call->ctx, x, &shape, call->args[3].string->bytes);
}

static Value run_ravel(const Call *call) {
    if (is_string_list(call->args[0])) return value_retain(call->args[0]);
    SCOPED_TENSOR x = value_to_array(call->ctx, call->args[0]);
    if (!x) return FAILED;
    Shape flat = shape_of(1, &x->size);
    return reshaped(call->ctx, x, &flat, call->args[1].string->bytes);
}

/* Distinct axes in the order given, each turned to count from 0. */
static bool read_axis_list(Context *ctx, Value value, int ndim, Shape *axes) {
    AxisSet set;
    if (!value_to_ints(ctx, value, axes) || !axes_resolve(ctx, axes, ndim, &set)) return false;
    for (int i = 0; i < axes->ndim; i++) axes->sizes[i] += axes->sizes[i] < 0 ? ndim : 0;
    return true;
}

static Value run_transpose(const Call *call) {
    Context *ctx = call->ctx;
    Tensor *x = call->args[0].tensor;
    Value given = spread_argument(ctx, call->args[1], call->args[2]);
    int rank = tensor_rank(x), order[MAX_AXES];
    Shape axes = {.ndim = rank};
    if (failed(given) || (!is_none(given) && !read_axis_list(ctx, given, rank, &axes))) {
        return FAILED;
    }
    if (axes.ndim != rank) {
        fail(ctx, "transpose needs an order for all %d axes of shape %s, not for %d", rank,
             tensor_shape_text(x).text, axes.ndim);
        if (axes.ndim == 2) hint(ctx, "swapaxes(x, i, j) exchanges two axes");
        return FAILED;
    }
    for (int i = 0; i < rank; i++) order[i] = is_none(given) ? rank - 1 - i : (int)axes.sizes[i];
    return value_of_tensor(array_permute(ctx, x, order));
}

static Value run_moveaxis(const Call *call) {
    Context *ctx = call->ctx;
    Tensor *x = call->args[0].tensor;
    int rank = tensor_rank(x), order[MAX_AXES];
    Shape from, to;
    if (!read_axis_list(ctx, call->args[1], rank, &from)) return FAILED;
    if (!read_axis_list(ctx, call->args[2], rank, &to)) return FAILED;
    if (from.ndim != to.ndim) {
        return fail_value(ctx, "cannot move %d axes to %d places", from.ndim, to.ndim);
    }
    AxisSet moved = 0, taken = 0;
    for (int i = 0; i < from.ndim; i++) {
        order[to.sizes[i]] = (int)from.sizes[i];
        moved |= 1U << from.sizes[i];
        taken |= 1U << to.sizes[i];
    }
    for (int axis = 0, place = 0; axis < rank; axis++) {
        if (axes_contain(moved, axis)) continue;
        while (axes_contain(taken, place)) place++;
        order[place++] = axis;
    }
    return value_of_tensor(array_permute(ctx, x, order));
}

static Value run_swapaxes(const Call *call) {
    Tensor *x = call->args[0].tensor;
    int rank = tensor_rank(x), order[MAX_AXES], a, b;
    if (!axis_resolve(call->ctx, call->args[1].integer, rank, &a)) return FAILED;
    if (!axis_resolve(call->ctx, call->args[2].integer, rank, &b)) return FAILED;
    for (int i = 0; i < rank; i++) order[i] = i == a ? b : i == b ? a : i;
    return value_of_tensor(array_permute(call->ctx, x, order));
}

static Value run_squeeze(const Call *call) {
    Tensor *x = call->args[0].tensor;
    AxisSet axes = 0;
    if (is_none(call->args[1])) {
        int skipped = tensor_is_batch(x);
        for (int i = skipped; i < x->ndim; i++)
            axes |= (AxisSet)(x->shape[i] == 1) << (i + skipped);
    } else if (!value_to_axes(call->ctx, call->args[1], tensor_rank(x), &axes)) {
        return FAILED;
    }
    return value_of_tensor(array_drop_axes(call->ctx, x, axes));
}

static Value run_expand_dims(const Call *call) {
    Context *ctx = call->ctx;
    Tensor *x = call->args[0].tensor;
    Shape given;
    AxisSet axes;
    if (!value_to_ints(ctx, call->args[1], &given)) return FAILED;
    int rank = tensor_rank(x) + given.ndim;
    if (!check_axis_count(ctx, rank) || !axes_resolve(ctx, &given, rank, &axes)) return FAILED;
    return value_of_tensor(array_insert_axes(ctx, x, axes, rank));
}

static Value run_broadcast_to(const Call *call) {
    Shape shape;
    int64_t count;
    if (!value_to_ints(call->ctx, call->args[1], &shape)) return FAILED;
    if (!shape_count(call->ctx, shape.ndim, shape.sizes, &count)) return FAILED;
    return value_of_tensor(
        tensor_broadcast(call->ctx, call->args[0].tensor, shape.ndim, shape.sizes));
}

static Value run_broadcast_shapes(const Call *call) {
    const List *shapes = call->args[0].list;
    Shape result = {0}, next;
    for (int64_t i = 0, count; i < shapes->count; i++) {
        if (!value_to_ints(call->ctx, shapes->items[i], &next) ||
            !shape_count(call->ctx, next.ndim, next.sizes, &count) ||
            !shape_broadcast(call->ctx, &result, &next, &result)) {
            return FAILED;
        }
    }
    return value_of_shape(call->ctx, &result);
}

static Value run_flip(const Call *call) {
    Tensor *x = call->args[0].tensor;
    AxisSet axes;
    if (!value_to_axes(call->ctx, call->args[1], tensor_rank(x), &axes)) return FAILED;
    return value_of_tensor(array_flip(call->ctx, x, axes));
}

static Value run_diagonal(const Call *call) {
    Context *ctx = call->ctx;
    Tensor *x = call->args[0].tensor;
    int rank = tensor_rank(x), row, column;
    if (rank < 2) {
        return fail_value(ctx, "a diagonal needs two axes, not shape %s",
                          tensor_shape_text(x).text);
    }
    if (!axis_resolve(ctx, call->args[2].integer, rank, &row)) return FAILED;
    if (!axis_resolve(ctx, call->args[3].integer, rank, &column)) return FAILED;
    if (row == column) return fail_value(ctx, "axis1 and axis2 are both axis %d", row);
    return value_of_tensor(array_diagonal(ctx, x, call->args[1].integer, row, column));
}

static Value run_windows(const Call *call) {
    Tensor *x = call->args[0].tensor;
    int axis;
    if (!axis_resolve(call->ctx, call->args[2].integer, tensor_rank(x), &axis)) return FAILED;
    return value_of_tensor(array_windows(call->ctx, x, axis, call->args[1].integer));
}

static Value run_axis(const Call *call) {
    int axis;
    bool valid = axis_resolve(call->ctx, call->args[0].integer, (int)call->args[1].integer, &axis);
    return valid ? value_int(axis) : FAILED;
}

static Value run_axes(const Call *call) {
    Shape axes = {.ndim = (int)call->args[1].integer};
    for (int i = 0; i < axes.ndim; i++) axes.sizes[i] = i;
    if (!is_none(call->args[0]) && !read_axis_list(call->ctx, call->args[0], axes.ndim, &axes)) {
        return FAILED;
    }
    return value_of_shape(call->ctx, &axes);
}

static Value run_ints(const Call *call) {
    Shape numbers;
    Value items[MAX_AXES];
    if (!value_to_ints(call->ctx, call->args[0], &numbers)) return FAILED;
    for (int i = 0; i < numbers.ndim; i++) items[i] = value_int(numbers.sizes[i]);
    return list_of(call->ctx, numbers.ndim, items);
}

const Builtin shapes_builtins[] = {
    {"shape(a)", run_shape, "The size of each axis, with None for the time axis of a batch.",
     "shape([[1, 2, 3]])", .gives = "(1, 3)"},
    {"ndim(a)", run_ndim, "The number of axes.", "ndim([[1, 2, 3]])", .gives = "2"},
    {"size(a, axis=None)", run_size, "The number of elements, in all or along the given axes.",
     "size(zeros((2, 3)))", .gives = "6"},
    {"reshape(a: array, *sizes, shape=None, order: str=\"C\", copy: bool=None)", run_reshape,
     "The same elements in another shape, whose sizes are spread out or in a list. One size may "
     "be -1, for whatever is left. With order=\"F\" the first axis changes fastest. A batch stays "
     "one if the shape starts with (-1, None). Since values never change, copy makes no "
     "difference.",
     "arange(6).reshape(2, -1)", .gives = "[[0, 1, 2], [3, 4, 5]]"},
    {"ravel(a, order: str=\"C\")", run_ravel,
     "All elements as one vector, row by row, or column by column with order=\"F\".",
     "[[1, 2], [3, 4]].flatten()", "[1, 2, 3, 4]", .aliases = "flatten"},
    {"transpose(a: array, *order, axes=None)", run_transpose,
     "The axes in another order, which is spread out or in a list. Without one they are reversed.",
     "zeros((2, 3, 4)).transpose(2, 0, 1).shape", "(4, 2, 3)", .aliases = "permute_dims"},
    {"moveaxis(a: array, source, destination)", run_moveaxis,
     "Moves one axis, or several, to new places. The others keep their order.",
     "moveaxis(zeros((2, 3, 4)), 0, -1).shape", .gives = "(3, 4, 2)"},
    {"swapaxes(a: array, axis1: int, axis2: int)", run_swapaxes, "Exchanges two axes.",
     "swapaxes([[1, 2]], 0, 1)", .gives = "[[1], [2]]"},
    {"squeeze(a: array, axis=None)", run_squeeze,
     "Drops axes of size 1: the given ones, or all of them.", "squeeze([[[1], [2]]])",
     .gives = "[1, 2]"},
    {"expand_dims(a: array, axis=0)", run_expand_dims,
     "Adds axes of size 1, at the given places of the result.", "expand_dims([1, 2], 1)",
     .gives = "[[1], [2]]"},
    {"broadcast_to(array: tensor, shape)", run_broadcast_to,
     "A tensor stretched to a shape by the rules of broadcasting, without taking more memory.",
     "broadcast_to([1, 2], (2, 2))", .gives = "[[1, 2], [1, 2]]"},
    {"broadcast_shapes(*shapes)", run_broadcast_shapes,
     "The shape that tensors of the given shapes would have together.",
     "broadcast_shapes((3, 1), (4,))", .gives = "(3, 4)"},
    {"flip(m: array, axis=None)", run_flip,
     "Reverses the given axes, or all of them. On a batch, axis=1 reverses each sequence.",
     "flip([[1, 2], [3, 4]], axis=1)", .gives = "[[2, 1], [4, 3]]"},
    {"diagonal(a: array, offset: int=0, axis1: int=0, axis2: int=1)", run_diagonal,
     "The elements at [i, i + offset] of two axes. They become the last axis of the result.",
     "diagonal([[1, 2], [3, 4]])", .gives = "[1, 4]"},
    {"_windows(x: array, length: int, axis: int)", run_windows,
     .help = "Each run of positions along an axis, as a new last axis."},
    {"_axis(axis: int, ndim: int)", run_axis, .help = "The axis, checked and counted from 0."},
    {"_axes(axes, ndim: int)", run_axes,
     .help = "One axis, several distinct ones, or None for all, as a list that counts from 0."},
    {"_ints(value)", run_ints, .help = "One integer or several, as a list of plain numbers."},
    {0},
};
