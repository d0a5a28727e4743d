#include "ops/index/mask.h"

#include "ops/fused/direct.h"

static Formula *as_formula(Context *ctx, Elements x) {
    return x.tensor ? formula_of(ctx, x.tensor) : formula_retain(x.formula);
}

static Shape shape_seen(Elements x) {
    return x.tensor ? tensor_shape(x.tensor) : formula_shape(x.formula);
}

bool is_element_mask(Elements x, Elements mask) {
    if ((mask.tensor ? mask.tensor->dtype : formula_dtype(mask.formula)) != DTYPE_BOOL)
        return false;
    Shape shape = shape_seen(x), mask_shape = shape_seen(mask);
    return shape_equal(&shape, &mask_shape) && !(shape.ndim > 2 && shape.sizes[1] == RAGGED);
}

bool mask_read(Context *ctx, Elements x, Elements mask, Elements *chosen) {
    *chosen = (Elements){0};
    if (x.tensor && mask.tensor && direct_select(ctx, x.tensor, mask.tensor, &chosen->tensor))
        return true;
    if (!is_element_mask(x, mask)) return false;
    chosen->formula = formula_select(ctx, as_formula(ctx, x), as_formula(ctx, mask));
    return true;
}

bool mask_write(Context *ctx, Tensor **x, Formula *mask, Formula *values) {
    values = formula_cast(ctx, values, (*x)->dtype);
    return formula_overwrite(ctx, x, formula_cond(ctx, mask, values, formula_of(ctx, *x)));
}
