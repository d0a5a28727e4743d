/* How an array lies in memory, which only Python code can tell, since only there do views share. */
#include "interp/library/library.h"
#include "interp/python/python.h"
#include "interp/values/convert.h"
#include "interp/values/tagged.h"
#include "ops/sharing.h"

static const Tensor *elements_in(const Call *call) {
    Value x = is_tagged(call->args[0]) ? codes_value(call->args[0].tagged) : call->args[0];
    if (x.kind == VALUE_TENSOR) return x.tensor;
    fail(call->ctx, "expected an array, not %s", describe(x).text);
    return NULL;
}

static Value run_is_contiguous(const Call *call) {
    if (is_number(call->args[0])) return value_bool(true);
    const Tensor *x = elements_in(call);
    return x ? value_bool(tensor_is_contiguous(x)) : FAILED;
}

static Value run_strides(const Call *call) {
    if (is_number(call->args[0])) return list_new(call->ctx, 0);
    const Tensor *x = elements_in(call);
    SCOPED_VALUE strides = x ? list_new(call->ctx, x->ndim) : FAILED;
    for (int axis = 0; x && axis < x->ndim; axis++) {
        if (!list_push(call->ctx, strides, value_int(x->strides[axis]))) return FAILED;
    }
    return value_retain(strides);
}

static Value run_address(const Call *call) {
    const Tensor *x = elements_in(call);
    return x ? value_int((int64_t)(intptr_t)x->data) : FAILED;
}

static Value run_base(const Call *call) {
    if (is_number(call->args[0])) return NONE;
    if (call->args[0].kind != VALUE_TENSOR)
        return fail_value(call->ctx, "tsr keeps a base only for an array of numbers");
    Tensor *x = call->args[0].tensor;
    SCOPED_TENSOR base = shared_base(call->ctx, x);
    return base == x ? NONE : base ? value_of_tensor(tensor_retain(base)) : FAILED;
}

static Value run_set_shape(const Call *call) {
    Tensor *x = call->args[0].tensor;
    Shape shape;
    return value_to_ints(call->ctx, call->args[1], &shape) &&
                   shared_reshape(call->ctx, &x, 0, &shape)
               ? NONE
               : FAILED;
}

static bool stays_within_buffer(const Tensor *x, const Shape *shape, const int64_t *strides) {
    int64_t before = x->data - x->buffer->bytes, size = dtype_size(x->dtype), span;
    int64_t after = (int64_t)x->buffer->size - before - size;
    for (int axis = 0; axis < shape->ndim; axis++) {
        if (strides[axis] % size ||
            __builtin_mul_overflow(max_int(shape->sizes[axis] - 1, 0), strides[axis], &span) ||
            span < -before || span > after)
            return false;
        if (span < 0) before += span;
        if (span > 0) after -= span;
    }
    return after >= 0;
}

static Value run_strided(const Call *call) {
    Context *ctx = call->ctx;
    Tensor *x = call->args[0].tensor;
    const List *sizes = call->args[1].list, *steps = call->args[2].list;
    Shape shape = {0}, strides = {0};
    if (!x->shared || sizes->count != steps->count)
        return fail_value(ctx, "as_strided takes an array of Python's, and a stride for each axis");
    for (int64_t i = 0, size; i < sizes->count; i++) {
        if (!value_to_int(ctx, sizes->items[i], &size) || !shape_append(ctx, &shape, size) ||
            !value_to_int(ctx, steps->items[i], &strides.sizes[i]))
            return FAILED;
        if (size < 0) return fail_value(ctx, "a size cannot be negative");
    }
    int64_t count;
    if (!shape_count(ctx, shape.ndim, shape.sizes, &count)) return FAILED;
    if (!stays_within_buffer(x, &shape, strides.sizes))
        return fail_value(ctx, "these strides lead outside the array, or between its elements");
    return value_of_tensor(tensor_view(ctx, x, 0, shape.ndim, shape.sizes, strides.sizes));
}

/* Built in, so that it joins a fused expression. */
static Value run_astype(const Call *call) {
    Value x = call->args[0], convert = library_find(call->interp, "astype");
    DType wanted;
    if (!call->args[2].integer && x.kind == VALUE_TENSOR &&
        value_to_dtype(&(Context){0}, call->args[1], &wanted) && wanted == x.tensor->dtype)
        return value_retain(x);
    if (failed(convert)) return FAILED;
    Value result = invoke(call->interp, convert, &(Arguments){.count = 2, .values = call->args});
    return python_result(call->ctx, convert, result);
}

const Builtin python_layout_builtins[] = {
    {"_is_contiguous(a)", run_is_contiguous,
     "Whether the elements lie in C's order, with no gaps."},
    {"_address(a)", run_address, "Where the first element lies."},
    {"_strided(a: tensor, shape: list, strides: list)", run_strided,
     "Any view of an array's memory that starts at its first element."},
    {"py.methods.ndarray.get_strides(a)", run_strides, "The bytes to step along each axis."},
    {"py.methods.ndarray.get_base(a)", run_base, "The array whose memory this views, or None."},
    {"py.methods.ndarray.set_shape(a: tensor, shape)", run_set_shape,
     "Changes the sizes of the axes in place."},
    {"py.methods.ndarray.astype(a: formula, dtype, *, copy: bool=True)", run_astype,
     "The array in another dtype. With copy=False, one that has it already is given as it is."},
    {0},
};
