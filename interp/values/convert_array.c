/* Values to tensors. Nested lists take two passes: one finds the shape and dtype, the other fills.
 */
#include "interp/values/convert.h"

#include "interp/values/list.h"
#include "interp/values/object.h"
#include "interp/values/tagged.h"
#include "interp/values/traced.h"

const char PADDED_AND_MASK[] = "padded mask";

typedef struct {
    Context *ctx;
    Shape shape;
    DType dtype;     /* Of all but the integers in `has_counts`. */
    bool has_counts; /* int64 numbers that are plain and not negative, which uint64 can hold. */
    Tensor *result;
    int64_t filled;
} Nesting;

static bool is_sequence(Value value) {
    return value.kind == VALUE_LIST || value.kind == VALUE_RANGE;
}

static bool fail_not_numeric(Context *ctx, Value value, bool inside_list) {
    fail(ctx, "expected %s, not %s%s", is_tagged(value) ? "numbers" : "a tensor or a number",
         inside_list ? "a list that holds " : "", describe(value).text);
    switch (value.kind) {
    case VALUE_STRING:
        return hint(ctx, "float(s) reads a number from a string, and numbers(xs) from each");
    case VALUE_TAGGED: return hint(ctx, "%s", family_of(value.tagged->tag)->advice);
    case VALUE_TRACED:
        fail(ctx, "this would drop the gradient of %s", describe(value).text);
        return hint(ctx, "stop_gradient(x) makes x a constant");
    case VALUE_DICT:
        if (value.dict->is_set) return hint(ctx, "sorted(members) makes a list of a set");
        return !value.dict->module &&
               hint(ctx, "choose one of its entries, as in d.name or d[\"name\"]");
    case VALUE_BUILTIN:
    case VALUE_FUNCTION: return hint(ctx, "to call a function, put parentheses after it");
    case VALUE_NONE: return inside_list && hint(ctx, "nan stands for a missing number");
    default: return false;
    }
}

/* The shape that the first items suggest. The others are checked against it. */
static bool guess_shape(Context *ctx, Value value, Shape *shape) {
    shape->ndim = 0;
    for (; is_sequence(value); value = value.list->items[0]) {
        int64_t length;
        if (!value_length(ctx, value, &length) || !shape_append(ctx, shape, length)) return false;
        if (length == 0 || value.kind == VALUE_RANGE) return true;
    }
    for (int axis = 0; value.kind == VALUE_TENSOR && axis < value.tensor->ndim; axis++) {
        if (!shape_append(ctx, shape, value.tensor->shape[axis])) return false;
    }
    return true;
}

static bool fail_uneven(const Nesting *nesting, Value item, int axis) {
    const Shape *shape = &nesting->shape;
    fail(nesting->ctx, "the items differ in shape: the first has %s, and another is %s",
         shape_text(shape->ndim - axis, shape->sizes + axis).text, describe(item).text);
    return hint(nesting->ctx, "seq(items) makes a batch of sequences of unequal length");
}

static void include_dtype(Nesting *nesting, DType dtype) {
    nesting->dtype = nesting->dtype == DTYPE_NONE ? dtype : dtype_promote(nesting->dtype, dtype);
}

static bool survey_leaf(Nesting *nesting, Value item, int axis) {
    if (!is_number(item) && item.kind != VALUE_TENSOR) {
        return fail_not_numeric(nesting->ctx, item, true);
    }
    int ndim = item.kind == VALUE_TENSOR ? item.tensor->ndim : 0;
    bool fits = axis + ndim == nesting->shape.ndim;
    for (int i = 0; fits && i < ndim; i++) {
        fits = item.tensor->shape[i] == nesting->shape.sizes[axis + i];
    }
    if (!fits) return fail_uneven(nesting, item, axis);
    if (item.kind == VALUE_INT && item.plain && item.integer >= 0) {
        nesting->has_counts = true;
    } else {
        include_dtype(nesting, value_element_dtype(item));
    }
    return true;
}

static bool survey(Nesting *nesting, Value value, int axis) {
    if (!is_sequence(value)) return survey_leaf(nesting, value, axis);
    int64_t length;
    if (!keep_going(nesting->ctx) || !value_length(nesting->ctx, value, &length)) return false;
    bool is_flat = value.kind == VALUE_RANGE || length == 0;
    if (axis == nesting->shape.ndim || length != nesting->shape.sizes[axis] ||
        (is_flat && axis + 1 != nesting->shape.ndim)) {
        return fail_uneven(nesting, value, axis);
    }
    if (value.kind == VALUE_RANGE) include_dtype(nesting, DTYPE_INT64);
    for (int64_t i = 0; !is_flat && i < length; i++) {
        if (!survey(nesting, value.list->items[i], axis + 1)) return false;
    }
    return true;
}

static DType surveyed_dtype(const Nesting *nesting) {
    if (nesting->dtype == DTYPE_NONE) return nesting->has_counts ? DTYPE_INT64 : DTYPE_FLOAT64;
    if (!nesting->has_counts || nesting->dtype == DTYPE_UINT64) return nesting->dtype;
    return dtype_promote(nesting->dtype, DTYPE_INT64);
}

static bool plain_integer_fits(Context *ctx, Scalar scalar, DType dtype) {
    return !scalar.plain || !dtype_is_integer(scalar.dtype) || !dtype_is_integer(dtype) ||
           scalar_check_fits(ctx, scalar, dtype);
}

static bool fill(Nesting *nesting, Value value) {
    Context *ctx = nesting->ctx;
    Tensor *result = nesting->result;
    if (is_number(value)) {
        Scalar scalar = value_scalar(value);
        tensor_set(result, nesting->filled++, scalar);
        return plain_integer_fits(ctx, scalar, result->dtype);
    }
    if (value.kind == VALUE_TENSOR) {
        SCOPED_TENSOR part = tensor_cast(ctx, value.tensor, result->dtype);
        if (!part) return false;
        tensor_fill_from(ctx, result, nesting->filled, part);
        nesting->filled += part->size;
        return true;
    }
    Walk walk;
    for (walk_start(ctx, &walk, value); walk.position < walk.count;) {
        SCOPED_VALUE item = walk_next(ctx, &walk);
        if (!keep_going(ctx) || !fill(nesting, item)) return false;
    }
    return true;
}

static Tensor *tensor_from_nested(Context *ctx, Value value, DType dtype) {
    Nesting nesting = {.ctx = ctx, .dtype = DTYPE_NONE};
    int64_t count;
    if (!guess_shape(ctx, value, &nesting.shape) ||
        !shape_count(ctx, nesting.shape.ndim, nesting.shape.sizes, &count) ||
        !survey(&nesting, value, 0)) {
        return NULL;
    }
    if (dtype == DTYPE_NONE) dtype = surveyed_dtype(&nesting);
    SCOPED_TENSOR result = tensor_new(ctx, dtype, nesting.shape.ndim, nesting.shape.sizes);
    nesting.result = result;
    return result && fill(&nesting, value) ? tensor_retain(result) : NULL;
}

static Tensor *tensor_from_number(Context *ctx, Scalar scalar, DType dtype) {
    if (dtype == DTYPE_NONE) return tensor_of_scalar(ctx, scalar);
    if (!plain_integer_fits(ctx, scalar, dtype)) return NULL;
    return tensor_of_scalar(ctx, scalar_cast(scalar, dtype));
}

Tensor *value_to_array_as(Context *ctx, Value value, DType dtype) {
    if (is_number(value)) return tensor_from_number(ctx, value_scalar(value), dtype);
    if (value.kind == VALUE_LIST && value.list->names == PADDED_AND_MASK) {
        warn_user(ctx, "pad(batch) gives the pair (padded, mask), so the mask counts as data here; "
                       "write padded, mask = pad(batch)");
    }
    if (is_sequence(value)) return tensor_from_nested(ctx, value, dtype);
    if (value.kind == VALUE_FORMULA) {
        Formula *formula = formula_retain(value.formula);
        return formula_store(ctx,
                             dtype == DTYPE_NONE ? formula : formula_cast(ctx, formula, dtype));
    }
    if (has_axes(value)) {
        return dtype == DTYPE_NONE ? tensor_retain(value.tensor)
                                   : tensor_cast(ctx, value.tensor, dtype);
    }
    SCOPED_VALUE items = object_member(value, "__items__");
    if (items.kind == VALUE_LIST || has_axes(items)) return value_to_array_as(ctx, items, dtype);
    if (!failed(value) && !failed(items)) fail_not_numeric(ctx, value, false);
    return NULL;
}

Tensor *value_to_array(Context *ctx, Value value) {
    return value_to_array_as(ctx, value, DTYPE_NONE);
}

Tensor *value_to_tensor(Context *ctx, Value value) {
    Tensor *tensor = value_to_array(ctx, value);
    if (!tensor || !tensor_is_batch(tensor)) return tensor;
    tensor_release(tensor);
    fail(ctx, "expected a plain tensor, not %s", describe(value).text);
    hint(ctx,
         "packed(s) gives all steps as one tensor, pad(s) a padded one, and s[i] one sequence");
    return NULL;
}

Formula *value_to_formula(Context *ctx, Value value) {
    if (value.kind == VALUE_FORMULA) return formula_sized(ctx, formula_retain(value.formula));
    if (has_axes(value)) return formula_of(ctx, value.tensor);
    if (is_number(value)) return formula_of_scalar(ctx, value_scalar(value));
    SCOPED_TENSOR tensor = value_to_array(ctx, value);
    return formula_of(ctx, tensor);
}
