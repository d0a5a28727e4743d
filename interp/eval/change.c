/* Setting and updating a whole value, in place where nothing else holds it. */
#include "interp/eval/arithmetic.h"
#include "interp/eval/binary.h"
#include "interp/eval/place.h"
#include "interp/values/tagged.h"
#include "interp/values/traced.h"

static bool check_shape_stays(Context *ctx, const Tensor *target, Value result, AstOperator op) {
    Shape before = tensor_shape(target), after = value_shape(result);
    if (shape_equal(&before, &after)) return true;
    const char *spelling = ast_operator_spelling(op);
    fail(ctx, "%s= keeps the shape %s, but the result has shape %s", spelling,
         tensor_shape_text(target).text, shape_text(after.ndim, after.sizes).text);
    return hint(ctx, "x = x %s y makes a new tensor", spelling);
}

/* Consumes the result. */
static Formula *in_dtype(Context *ctx, Formula *result, DType dtype, AstOperator op) {
    if (!result || formula_dtype(result) == dtype) return result;
    bool only_rounds = dtype_is_complex(dtype) ||
                       (dtype_is_float(dtype) && !dtype_is_complex(formula_dtype(result)));
    if (only_rounds) return formula_cast(ctx, result, dtype);
    SCOPED_TENSOR wide = formula_store(ctx, result);
    SCOPED_TENSOR exact = wide ? tensor_cast_exact(ctx, wide, dtype) : NULL;
    if (wide && !exact) {
        const char *spelling = ast_operator_spelling(op);
        hint(ctx, "%s= keeps the dtype %s; x = x %s y makes a new tensor", spelling,
             dtype_name(dtype), spelling);
    }
    return formula_of(ctx, exact);
}

/* As in NumPy, `x += y` keeps a tensor's dtype and shape. */
static bool update_tensor(Context *ctx, Value *target, const Change *change) {
    Value result = apply_binary(ctx, change->op, *target, change->value);
    bool fits = !failed(result) && check_shape_stays(ctx, target->tensor, result, change->op);
    Formula *formula = fits ? value_to_formula(ctx, result) : NULL;
    value_release(result);
    return formula_overwrite(ctx, &target->tensor,
                             in_dtype(ctx, formula, target->tensor->dtype, change->op));
}

static bool update(Context *ctx, Value *target, const Change *change) {
    if (has_axes(primal_of(*target)) && (is_traced(*target) || holds_traced(change->value))) {
        Value result = traced_update(ctx, *target, ast_operator_spelling(change->op),
                                     apply_binary(ctx, change->op, *target, change->value));
        if (!failed(result = value_force(ctx, result))) cell_set(target, result);
        return !failed(result);
    }
    if (has_axes(*target) && !has_verdict(*target)) return update_tensor(ctx, target, change);
    if (change->op == OPERATOR_ADD && target->kind == VALUE_STRING &&
        change->value.kind == VALUE_STRING) {
        return string_extend(ctx, target, change->value.string);
    }
    Value result = quick_binary_of(change->op, *target, change->value);
    if (result.kind == VALUE_UNBOUND)
        result = value_force(ctx, apply_binary(ctx, change->op, *target, change->value));
    if (!failed(result)) cell_set(target, result);
    return !failed(result);
}

static bool replace_by_call(Context *ctx, Value *target, const Change *change) {
    Value *first = change->arguments->spare;
    *first = *target;
    Value result = value_force(ctx, invoke(change->interp, change->value, change->arguments));
    *target = *first;
    *first = NONE;
    if (!failed(result)) cell_set(target, result);
    return !failed(result);
}

bool change_value(Context *ctx, Value *target, const Change *change) {
    if (change->kind == CHANGE_UPDATE) return update(ctx, target, change);
    if (change->kind == CHANGE_CALL) return replace_by_call(ctx, target, change);
    cell_set(target, value_retain(change->value));
    return true;
}
