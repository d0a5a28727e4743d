/* An element that is left out is replaced by one that has no effect. */
#include "ops/reduce/where.h"

static bool check_mask(Context *ctx, const Formula *x, const Formula *mask) {
    if (formula_dtype(mask) != DTYPE_BOOL)
        return fail(ctx, "where= takes bools, not %s", dtype_name(formula_dtype(mask)));
    Shape shape = formula_shape(x), masked = formula_shape(mask), both;
    if (!shape_broadcast(ctx, &shape, &masked, &both)) return false;
    return shape_equal(&both, &shape) ||
           fail(ctx, "where= has shape %s, which is larger than the %s that it chooses from",
                shape_text(masked.ndim, masked.sizes).text,
                shape_text(shape.ndim, shape.sizes).text);
}

static Formula *checked_mask(Context *ctx, const Formula *x, Formula *mask) {
    if (x && mask && check_mask(ctx, x, mask)) return mask;
    formula_release(mask);
    return NULL;
}

Tensor *formula_count_where(Context *ctx, Formula *x, Formula *mask, const Reduction *reduction) {
    mask = checked_mask(ctx, x, mask);
    /* True everywhere, in the shape of x. */
    Formula *everywhere =
        formula_binary(ctx, OP_LOGICAL_OR, x, formula_of_scalar(ctx, scalar_bool(true)));
    Reduction counting = {REDUCE_COUNT_NONZERO, reduction->axes, reduction->keepdims, DTYPE_NONE,
                          NULL};
    return formula_reduce(ctx, formula_binary(ctx, OP_LOGICAL_AND, everywhere, mask), &counting);
}

static Scalar neutral_element(const Reduction *reduction, DType dtype) {
    ReduceKind kind = reduction->kind;
    Scalar neutral = kind == REDUCE_MIN || kind == REDUCE_MAX
                         ? *reduction->initial
                         : scalar_bool(kind == REDUCE_PROD || kind == REDUCE_ALL);
    neutral = scalar_cast(neutral, dtype);
    neutral.plain = false;
    return neutral;
}

static Tensor *mean_where(Context *ctx, Formula *x, Formula *mask, const Reduction *reduction) {
    DType dtype = reduction->dtype;
    if (dtype == DTYPE_NONE)
        dtype = dtype_is_inexact(formula_dtype(x)) ? formula_dtype(x) : DTYPE_FLOAT64;
    Reduction summing = {REDUCE_SUM, reduction->axes, reduction->keepdims,
                         dtype_promote(dtype, DTYPE_FLOAT64), NULL};
    SCOPED_TENSOR counts =
        formula_count_where(ctx, formula_retain(x), formula_retain(mask), reduction);
    SCOPED_TENSOR totals = formula_reduce_where(ctx, formula_cast(ctx, x, dtype), mask, &summing);
    Formula *means =
        formula_binary(ctx, OP_DIVIDE, formula_of(ctx, totals), formula_of(ctx, counts));
    return formula_store(ctx, formula_cast(ctx, means, dtype));
}

Tensor *formula_reduce_where(Context *ctx, Formula *x, Formula *mask, const Reduction *reduction) {
    mask = checked_mask(ctx, x, mask);
    if (!mask) {
        formula_release(x);
        return NULL;
    }
    if (reduction->kind == REDUCE_MEAN) return mean_where(ctx, x, mask, reduction);
    Formula *neutral = formula_of_scalar(ctx, neutral_element(reduction, formula_dtype(x)));
    return formula_reduce(ctx, formula_cond(ctx, mask, x, neutral), reduction);
}
