/* Converting formulas and tensors to another dtype. */
#include "ops/fused/node.h"
#include "ops/fused/typing.h"

static Formula *cast_constant(Context *ctx, Formula *constant, DType dtype) {
    Scalar value = scalar_load(constant->dtype, constant->constant);
    if (constant->refs > 1) {
        formula_release(constant);
        return formula_of_scalar(ctx, scalar_cast(value, dtype));
    }
    scalar_store(value, dtype, constant->constant);
    constant->dtype = dtype;
    constant->plain = false;
    return constant;
}

/* The next stop between two dtypes that have no kernel. It adds no rounding that scalar_cast lacks.
 */
static DType waypoint(DType from, DType to) {
    if (is_half(from)) return DTYPE_FLOAT32;
    if (dtype_is_complex(from)) return dtype_real_part(from);
    return dtype_is_complex(to) ? dtype_real_part(to) : DTYPE_FLOAT64;
}

Formula *formula_cast(Context *ctx, Formula *x, DType dtype) {
    if (x && x->kind == NODE_CONSTANT) return cast_constant(ctx, x, dtype);
    if (!x || x->dtype == dtype) return x;
    if (x->kind == NODE_SELECTION) {
        Formula *values = formula_retain(selection_values(x)),
                *mask = formula_retain(selection_mask(x));
        formula_release(x);
        return formula_select(ctx, formula_cast(ctx, values, dtype), mask);
    }
    const KernelEntry *kernel = kernel_find_cast(x->dtype, dtype);
    if (kernel) return node_of_kernel(ctx, kernel, (Formula *[MAX_OPERANDS]){x}, 1);
    return formula_cast(ctx, formula_cast(ctx, x, waypoint(x->dtype, dtype)), dtype);
}

Tensor *tensor_cast(Context *ctx, Tensor *x, DType dtype) {
    if (x->dtype == dtype) return tensor_retain(x);
    return formula_store(ctx, formula_cast(ctx, formula_of(ctx, x), dtype));
}

static bool always_fits(DType from, DType to) {
    if (dtype_is_complex(from)) return dtype_is_complex(to);
    return dtype_is_inexact(to) || dtype_promote(from, to) == to;
}

static Formula *misfits(Context *ctx, Tensor *x, DType dtype) {
    if (dtype_is_inexact(dtype)) return formula_unary(ctx, OP_IMAG, formula_of(ctx, x));
    return formula_binary(ctx, OP_NOT_EQUAL, formula_cast(ctx, formula_of(ctx, x), dtype),
                          formula_of(ctx, x));
}

Tensor *tensor_cast_exact(Context *ctx, Tensor *x, DType dtype) {
    int64_t position = -1;
    if (!always_fits(x->dtype, dtype) && !formula_find(ctx, misfits(ctx, x, dtype), &position))
        return NULL;
    if (position >= 0 && !scalar_check_fits(ctx, tensor_get(x, position), dtype)) return NULL;
    return tensor_cast(ctx, x, dtype);
}
