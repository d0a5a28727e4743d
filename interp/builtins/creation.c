/* Making tensors, and turning them back into numbers and lists. */
#include "interp/files/mapped.h"
#include "interp/values/builtin.h"
#include "interp/values/ordering.h"
#include "ops/arrange/axes.h"
#include "ops/arrange/create.h"

#include <inttypes.h>

typedef enum { FILL_ZERO, FILL_ONE, FILL_GIVEN } Fill;

static DType dtype_or(Value given, DType otherwise) {
    return is_none(given) ? otherwise : given.dtype;
}

static Value run_asarray(const Call *call) {
    Value object = call->args[0], dtype = call->args[1];
    if (is_none(dtype) && is_string_list(object) && !object.list->shared)
        return value_retain(object);
    return value_of_tensor(value_to_array_as(call->ctx, object, dtype_or(dtype, DTYPE_NONE)));
}

static Value array_with_axes(const Call *call) {
    int64_t least = call->args[3].integer;
    if (least <= 0) return run_asarray(call);
    DType dtype = dtype_or(call->args[1], DTYPE_NONE);
    SCOPED_TENSOR x = value_to_array_as(call->ctx, call->args[0], dtype);
    if (!x || !check_axis_count(call->ctx, least)) return FAILED;
    int added = (int)max_int(least - tensor_rank(x), 0);
    return value_of_tensor(
        array_insert_axes(call->ctx, x, axes_all(added), tensor_rank(x) + added));
}

static Value run_array(const Call *call) {
    Value array = array_with_axes(call);
    return call->args[2].integer ? value_free_of_files(call->ctx, array) : array;
}

static Tensor *filled(Context *ctx, const Shape *shape, Fill fill, Value given, DType dtype) {
    if (fill == FILL_ZERO) return tensor_zeros(ctx, dtype, shape->ndim, shape->sizes);
    SCOPED_TENSOR value = value_to_array_as(ctx, fill == FILL_ONE ? value_int(1) : given, dtype);
    if (value && tensor_is_batch(value)) return fail_null(ctx, "a fill value cannot be a batch");
    return value ? tensor_full(ctx, shape->ndim, shape->sizes, value) : NULL;
}

/* zeros(2, 3) is a common slip, which puts a size where the dtype goes. */
static bool read_fill_dtype(Context *ctx, Value shape, Value given, DType *dtype) {
    if (is_none(given) || value_to_dtype(ctx, given, dtype)) return true;
    if (shape.kind != VALUE_INT || given.kind != VALUE_INT) return false;
    return hint(ctx, "a shape is one argument, in its own parentheses: (%" PRId64 ", %" PRId64 ")",
                shape.integer, given.integer);
}

static Value run_filled(const Call *call) {
    Context *ctx = call->ctx;
    Fill fill = (Fill)call->variant;
    DType dtype = fill == FILL_GIVEN ? DTYPE_NONE : DTYPE_FLOAT64;
    Shape shape;
    if (!read_fill_dtype(ctx, call->args[0], call->args[1 + (fill == FILL_GIVEN)], &dtype) ||
        !value_to_ints(ctx, call->args[0], &shape)) {
        return FAILED;
    }
    return value_of_tensor(filled(ctx, &shape, fill, call->args[1], dtype));
}

/* A dtype that is merely inherited must hold the value, as in an assignment. */
static bool check_inherited(Context *ctx, Value given, DType dtype) {
    SCOPED_TENSOR value = value_to_tensor(ctx, given);
    if (!value) return false;
    SCOPED_TENSOR stored = tensor_cast_exact(ctx, value, dtype);
    return stored ||
           (ctx->error.kind == ERROR_INVALID &&
            hint(ctx, "full_like(x, value, dtype=%s) keeps the value", dtype_name(value->dtype)));
}

static Value run_filled_like(const Call *call) {
    Context *ctx = call->ctx;
    Fill fill = (Fill)call->variant;
    Tensor *model = call->args[0].tensor;
    Value dtype = call->args[1 + (fill == FILL_GIVEN)],
          sizes = call->args[2 + (fill == FILL_GIVEN)];
    if (fill == FILL_GIVEN && is_none(dtype) &&
        !check_inherited(ctx, call->args[1], model->dtype)) {
        return FAILED;
    }
    Shape shape = shape_of(model->ndim, model->shape);
    if (!is_none(sizes) && !value_to_ints(ctx, sizes, &shape)) return FAILED;
    SCOPED_TENSOR steps = filled(ctx, &shape, fill, call->args[1], dtype_or(dtype, model->dtype));
    if (!steps) return FAILED;
    return value_of_tensor(batch_from_offsets(ctx, steps, is_none(sizes) ? model->offsets : NULL));
}

static Value run_framed(const Call *call) {
    Shape shape, corner;
    if (!value_to_ints(call->ctx, call->args[1], &shape)) return FAILED;
    if (!value_to_ints(call->ctx, call->args[2], &corner)) return FAILED;
    return value_of_tensor(
        tensor_framed(call->ctx, call->args[0].tensor, shape.sizes, corner.sizes));
}

static Value run_arange(const Call *call) {
    Value start = call->args[0], stop = call->args[1], step = call->args[2];
    if (is_none(stop)) {
        stop = start;
        start = NONE;
    }
    if (is_none(stop)) return fail_value(call->ctx, "arange needs a number to stop at");
    Scalar from = is_none(start) ? scalar_int(0) : value_scalar(start);
    Scalar by = is_none(step) ? scalar_int(1) : value_scalar(step);
    DType dtype = dtype_or(call->args[3], DTYPE_NONE);
    return value_of_tensor(tensor_arange(call->ctx, from, value_scalar(stop), by, dtype));
}

static Value run_copy(const Call *call) {
    Value a = call->args[0];
    if (a.kind != VALUE_TENSOR && a.kind != VALUE_BATCH)
        return value_free_of_files(call->ctx, value_retain(a));
    return value_of_tensor(tensor_copy(call->ctx, a.tensor));
}

static Value run_view(const Call *call) {
    Tensor *x = call->args[0].tensor;
    if (call->args[1].kind == VALUE_INT || call->args[1].kind == VALUE_LIST) {
        fail(call->ctx, "view takes a dtype, not a shape");
        hint(call->ctx, "x.reshape(...) changes the shape");
        return FAILED;
    }
    DType dtype = x->dtype;
    if (!is_none(call->args[1]) && !value_to_dtype(call->ctx, call->args[1], &dtype)) return FAILED;
    return value_of_tensor(array_reinterpret(call->ctx, x, dtype));
}

/* The element as a plain number, unless only uint64 can hold it. */
static Value plain_element(Context *ctx, const Tensor *x, int64_t position) {
    Scalar element = tensor_get(x, position);
    if (dtype_is_float(x->dtype)) return value_float(element.real);
    if (x->dtype == DTYPE_BOOL) return value_bool(element.integer);
    if (dtype_is_complex(x->dtype)) {
        element.dtype = DTYPE_COMPLEX128;
        element.plain = true;
    } else if (scalar_fits(element, DTYPE_INT64)) {
        return value_int(element.integer);
    }
    return value_of_scalar(ctx, element);
}

/* The row-major position for one flat index, or one index for each axis. */
static bool item_position(Context *ctx, const Tensor *x, const Shape *index, int64_t *position) {
    if (index->ndim != 1 && index->ndim != x->ndim) {
        return fail(ctx, "item takes one flat index, or one for each axis of shape %s",
                    tensor_shape_text(x).text);
    }
    for (int i = 0; i < index->ndim; i++) {
        int64_t size = index->ndim == 1 ? x->size : x->shape[i], at = index->sizes[i];
        if (at < -size || at >= size) {
            return fail(ctx, "index %" PRId64 " is out of range for size %" PRId64, at, size);
        }
        *position = *position * size + (at < 0 ? at + size : at);
    }
    return true;
}

static Value run_item(const Call *call) {
    Context *ctx = call->ctx;
    const Tensor *x = call->args[0].tensor;
    const List *given = call->args[1].list;
    int64_t position = 0;
    if (given->count == 0 && x->size != 1) {
        fail(ctx, "item needs a single element, not shape %s", tensor_shape_text(x).text);
        hint(ctx, "x.item(0) gives the first, and x.tolist() all of them");
        return FAILED;
    }
    Shape index;
    if (given->count > 0 &&
        !(value_to_ints(ctx, given->count == 1 ? given->items[0] : call->args[1], &index) &&
          item_position(ctx, x, &index, &position))) {
        return FAILED;
    }
    return plain_element(ctx, x, position);
}

/* The list of `count` items along `axis`, which reads on from *position. */
static Value nested_list(Context *ctx, const Tensor *x, int axis, int64_t count,
                         int64_t *position) {
    SCOPED_VALUE list = list_new(ctx, count);
    if (failed(list)) return FAILED;
    for (int64_t i = 0; i < count; i++) {
        Value item = axis + 1 == x->ndim
                         ? plain_element(ctx, x, (*position)++)
                         : nested_list(ctx, x, axis + 1, x->shape[axis + 1], position);
        if (!list_push(ctx, list, item) || !keep_going(ctx)) return FAILED;
    }
    return value_retain(list);
}

static Value run_tolist(const Call *call) {
    Context *ctx = call->ctx;
    if (is_string_list(call->args[0])) return value_retain(call->args[0]);
    SCOPED_TENSOR x = value_to_array(ctx, call->args[0]);
    if (!x) return FAILED;
    int64_t position = 0;
    if (x->ndim == 0) return plain_element(ctx, x, 0);
    if (!tensor_is_batch(x)) return nested_list(ctx, x, 0, x->shape[0], &position);
    SCOPED_VALUE sequences = list_new(ctx, batch_count(x));
    for (int64_t i = 0; !failed(sequences) && i < batch_count(x); i++) {
        int64_t length = batch_offsets(x)[i + 1] - batch_offsets(x)[i];
        if (!list_push(ctx, sequences, nested_list(ctx, x, 0, length, &position))) return FAILED;
    }
    return value_retain(sequences);
}

const Builtin creation_builtins[] = {
    {"array(object, dtype: dtype=None, *, copy: bool=True, ndmin: int=0)", run_array,
     "A tensor made of numbers, ranges, tensors or nested lists of them, with at least ndmin axes. "
     "A list of strings stays a list. Writing to the result never changes the original, whatever "
     "copy says.",
     "array((1, 2), dtype=float32, ndmin=2)", .gives = "float32([[1, 2]])"},
    {"asarray(a, dtype: dtype=None, *, copy: bool=None)", run_asarray,
     "The value as a tensor, as array gives it.", "asarray(range(3))", "[0, 1, 2]",
     .aliases = "asanyarray"},
    {"zeros(shape, dtype=None)", run_filled, "A tensor of zeros, float64 unless told otherwise.",
     "zeros((2, 2), int64)", "[[0, 0], [0, 0]]", .variant = FILL_ZERO},
    {"ones(shape, dtype=None)", run_filled, "A tensor of ones, float64 unless told otherwise.",
     "ones(2)", "[1.0, 1.0]", .variant = FILL_ONE},
    {"empty(shape, dtype=None)", run_filled,
     "A tensor to be filled later. Until then it holds zeros.", "empty((2, 3)).shape", "(2, 3)",
     .variant = FILL_ZERO},
    {"full(shape, fill_value, dtype=None)", run_filled,
     "A tensor that holds fill_value everywhere. A tensor as the value is broadcast.",
     "full((2, 2), [7, 8])", "[[7, 8], [7, 8]]", .variant = FILL_GIVEN},
    {"zeros_like(a: array, dtype: dtype=None, *, shape=None)", run_filled_like,
     "Zeros with the shape and dtype of a tensor or batch.", "zeros_like([[1, 2]])", "[[0, 0]]",
     .variant = FILL_ZERO},
    {"ones_like(a: array, dtype: dtype=None, *, shape=None)", run_filled_like,
     "Ones with the shape and dtype of a tensor or batch.", "ones_like([0.5, 2.0])", "[1.0, 1.0]",
     .variant = FILL_ONE},
    {"empty_like(prototype: array, dtype: dtype=None, *, shape=None)", run_filled_like,
     "A tensor or batch to be filled later, with the shape and dtype of another. Until then it "
     "holds zeros.",
     "empty_like(int8([1, 2])).dtype", "int8", .variant = FILL_ZERO},
    {"full_like(a: array, fill_value, dtype: dtype=None, *, shape=None)", run_filled_like,
     "fill_value everywhere, with the shape and dtype of a tensor or batch. A value that this "
     "dtype cannot hold is an error, unless dtype is given.",
     "full_like([0.5, 2.0], 7)", "[7.0, 7.0]", .variant = FILL_GIVEN},
    {"arange(start: number=None, stop: number=None, step: number=None, dtype: dtype=None)",
     run_arange,
     "The numbers from start up to, but not including, stop. A single argument is the stop, and "
     "the count begins at 0. With a fractional step, linspace gives a surer length.",
     "arange(2, 10, 3)", .gives = "[2, 5, 8]"},
    {"copy(a)", run_copy,
     "An equal value with memory of its own. It is never needed for safety, but a copy of a small "
     "slice lets the large tensor behind it go.",
     "arange(1000)[:2].copy()", .gives = "[0, 1]"},
    {"view(a: array, dtype=None)", run_view,
     "The same bytes, read as another dtype. The last axis grows or shrinks if the dtypes' sizes "
     "differ.",
     "float32([1]).view(uint32)", .gives = "uint32([0x3f800000])"},
    {"item(a: tensor, *index)", run_item,
     "One element as a plain number: the only one, or the one at a flat index or at an index for "
     "each axis.",
     "int8([[4, 5]]).item(1)", .gives = "5"},
    {"tolist(a)", run_tolist, "A tensor or batch as nested lists of plain numbers.",
     "[[1, 2], [3, 4]].tolist()", .gives = "((1, 2), (3, 4))"},
    {"_framed(x: tensor, shape, corner)", run_framed,
     .help = "Zeros of a shape, with x at a corner from which it fits."},
    {0},
};
