#include "interp/values/reduce_value.h"

#include "interp/values/convert.h"
#include "ops/reduce/where.h"

static bool holds_other_than_numbers(const List *list, int depth) {
    for (int64_t i = 0; i < list->count; i++) {
        Value item = list->items[i];
        if (item.kind == VALUE_LIST) {
            if (depth < MAX_AXES && holds_other_than_numbers(item.list, depth + 1)) return true;
        } else if (!is_number(item) && item.kind != VALUE_TENSOR && item.kind != VALUE_BATCH &&
                   item.kind != VALUE_RANGE) {
            return true;
        }
    }
    return false;
}

bool is_beyond_tensors(Value value) {
    if (value.kind == VALUE_LIST) return holds_other_than_numbers(value.list, 0);
    return value.kind == VALUE_STRING || value.kind == VALUE_DICT;
}

static bool is_plain(Value value) {
    return is_number(value) && value.plain;
}

static bool holds_only_plain_numbers(Value value) {
    if (value.kind != VALUE_LIST) return value.kind == VALUE_RANGE || is_plain(value);
    for (int64_t i = 0; i < value.list->count; i++)
        if (!is_plain(value.list->items[i])) return false;
    return true;
}

static bool read_arguments(Context *ctx, const Formula *x, const ReduceArguments *arguments,
                           Reduction *reduction) {
    *reduction =
        (Reduction){arguments->kind, axes_all(formula_rank(x)), arguments->keepdims,
                    is_given(arguments->dtype) ? arguments->dtype.dtype : DTYPE_NONE, NULL};
    return !is_given(arguments->axis) ||
           value_to_axes(ctx, arguments->axis, formula_rank(x), &reduction->axes);
}

/* Consumes. For a batch, an initial value promotes as the default of `first` does. */
static Formula *promoted_with(Context *ctx, Formula *x, Scalar initial) {
    DType dtype = initial.plain ? dtype_promote_plain(formula_dtype(x), initial.dtype)
                                : dtype_promote(formula_dtype(x), initial.dtype);
    return dtype == formula_dtype(x) ? x : formula_cast(ctx, x, dtype);
}

/* Consumes. */
static Value reduce_formula(Context *ctx, Formula *x, const ReduceArguments *arguments,
                            Reduction reduction) {
    Scalar scalar;
    if (is_given(arguments->initial)) {
        scalar = value_scalar(arguments->initial);
        reduction.initial = &scalar;
        if (formula_offsets(x) && reduction.dtype == DTYPE_NONE) x = promoted_with(ctx, x, scalar);
    } else if (is_everywhere(arguments->where) && !is_given(arguments->axis) &&
               !reduction.keepdims && reduction.dtype == DTYPE_NONE) {
        return formula_reduce_all(ctx, x, reduction.kind, &scalar) ? value_of_scalar(ctx, scalar)
                                                                   : FAILED;
    }
    if (is_everywhere(arguments->where)) return value_of_tensor(formula_reduce(ctx, x, &reduction));
    Formula *mask = value_to_formula(ctx, arguments->where);
    return value_of_tensor(formula_reduce_where(ctx, x, mask, &reduction));
}

Value value_reduce(Context *ctx, Value x, const ReduceArguments *arguments) {
    Formula *formula =
        (is_everywhere(arguments->where) ? value_to_unsized_formula : value_to_formula)(ctx, x);
    Reduction reduction;
    if (!formula || !read_arguments(ctx, formula, arguments, &reduction)) {
        formula_release(formula);
        return FAILED;
    }
    Value result = reduce_formula(ctx, formula, arguments, reduction);
    bool may_be_plain =
        result.kind >= VALUE_BOOL && result.kind <= VALUE_FLOAT && !is_given(arguments->dtype);
    if (may_be_plain) result.plain = holds_only_plain_numbers(x);
    return result;
}

Value value_reduced_count(Context *ctx, Value x, const ReduceArguments *arguments) {
    Formula *formula = value_to_formula(ctx, x);
    Reduction reduction;
    if (!formula || !read_arguments(ctx, formula, arguments, &reduction)) {
        formula_release(formula);
        return FAILED;
    }
    if (formula_offsets(formula) || !is_everywhere(arguments->where)) {
        Formula *mask = value_to_formula(ctx, arguments->where);
        return value_of_tensor(formula_count_where(ctx, formula, mask, &reduction));
    }
    Shape shape = formula_shape(formula);
    formula_release(formula);
    uint64_t count = 1;
    for (int axis = 0; axis < shape.ndim; axis++)
        if (axes_contain(reduction.axes, axis)) count *= shape.sizes[axis];
    return value_int((int64_t)count);
}
