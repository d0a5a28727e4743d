#include "interp/grad/cotangent.h"

#include "interp/library/library.h"
#include "interp/nodes/node.h"
#include "interp/operators/operator.h"
#include "ops/fused/direct.h"

static bool add_to(Context *ctx, Value *total, Value more) {
    cell_set(total, apply_operation(ctx, OP_ADD, (Value[]){*total, more}));
    return !failed(*total);
}

static bool have_one_shape(Value a, Value b) {
    a = primal_of(a);
    if (a.kind == VALUE_TENSOR && b.kind == VALUE_TENSOR) {
        bool same = a.tensor->ndim == b.tensor->ndim;
        for (int i = 0; same && i < a.tensor->ndim; i++)
            same = a.tensor->shape[i] == b.tensor->shape[i];
        return same;
    }
    if (!has_axes(a) || !has_axes(b)) return has_axes(a) == has_axes(b);
    Shape first = value_shape(a), second = value_shape(b);
    return shape_equal(&first, &second);
}

static bool store(Context *ctx, Value *value) {
    if (value->kind == VALUE_FORMULA)
        cell_set(value, value_of_tensor(formula_settle(ctx, value->formula)));
    return !failed(stored_primal(ctx, *value));
}

/* Adding gaps changes nothing but the shape. */
bool cotangent_expand(Context *ctx, Cotangent *g, Value like, bool stores) {
    return (have_one_shape(g->value, like) || add_to(ctx, &g->value, like)) &&
           (!stores || store(ctx, &g->value));
}

bool cotangent_allow_gaps(Context *ctx, Cotangent *g) {
    if (g->has_gaps) return true;
    g->has_gaps = true;
    return add_to(ctx, &g->value, value_float(0));
}

/* Over the axes along which `like` was broadcast. */
static bool sum_to(Interp *interp, Cotangent *g, Value like) {
    Context *ctx = &interp->context;
    Shape own = value_shape(primal_of(g->value)), wanted = value_shape(like), axes = {0};
    int extra = own.ndim - wanted.ndim;
    for (int axis = 0; axis < own.ndim; axis++) {
        if (axis < extra || (own.sizes[axis] != 1 && wanted.sizes[axis - extra] == 1))
            axes.sizes[axes.ndim++] = axis;
    }
    if (axes.ndim == 0) return true;
    SCOPED_VALUE summed = wanted.ndim ? value_of_shape(ctx, &axes) : NONE;
    Value arguments[] = {g->value, summed, value_int(axes.ndim > extra ? max_int(extra, 0) : -1),
                         value_bool(g->has_gaps && !g->is_final)};
    cell_set(&g->value, failed(summed) ? FAILED : call_named(interp, "_summed", 4, arguments));
    return !failed(g->value);
}

static bool cast_to(Interp *interp, Value *g, DType dtype) {
    Value own = primal_of(*g);
    if (value_element_dtype(own) == dtype) return true;
    if (dtype_is_complex(value_element_dtype(own)) && !dtype_is_complex(dtype))
        cell_set(g, apply_operation(&interp->context, OP_REAL, g));
    if (!failed(*g))
        cell_set(g, invoke(interp, value_dtype(dtype), &(Arguments){.count = 1, .values = g}));
    return !failed(*g);
}

static bool fit(Interp *interp, Cotangent *g, Value like, Value spread) {
    Context *ctx = &interp->context;
    bool was_broadcast = !is_none(spread) && !have_one_shape(spread, like);
    if (was_broadcast && !cotangent_expand(ctx, g, spread, false)) return false;
    bool may_be_larger = has_axes(primal_of(g->value)) && (was_broadcast || is_none(spread));
    if (may_be_larger && !have_one_shape(g->value, like) && !sum_to(interp, g, like)) return false;
    if (!cast_to(interp, &g->value, value_element_dtype(like))) return false;
    g->value.plain = false;
    return true;
}

/* A weight that a loop uses gets one addend after another. */
static bool add_in_place(Context *ctx, Value *total, Value more) {
    Formula *sum =
        formula_binary(ctx, OP_ADD, value_to_formula(ctx, *total), value_to_formula(ctx, more));
    return formula_overwrite(ctx, &total->tensor, sum);
}

bool cotangent_add(Interp *interp, Cotangent *total, Value like, Cotangent more, Value spread) {
    Context *ctx = &interp->context;
    Value *sum = &total->value;
    bool is_float =
        more.value.kind == VALUE_FLOAT && like.kind == VALUE_FLOAT && spread.kind < VALUE_TENSOR;
    if (is_float && (sum->kind == VALUE_FLOAT || sum->kind == VALUE_UNBOUND)) {
        if (more.has_gaps && more.value.integer == GAP.integer) return true;
        *total = (Cotangent){{VALUE_FLOAT, .real = sum->real + more.value.real}};
        return true;
    }
    more.is_final = total->is_final;
    bool is_fit = !failed(more.value) && fit(interp, &more, like, spread);
    if (is_fit && sum->kind == VALUE_UNBOUND) {
        *total = more;
        return true;
    }
    SCOPED_VALUE addend = more.value;
    if (!is_fit) return false;
    total->has_gaps &= more.has_gaps;
    bool is_whole = sum->kind == VALUE_TENSOR && sum->tensor->size > DIRECT_LIMIT &&
                    tensor_is_writable(sum->tensor) && have_one_shape(*sum, like);
    return is_whole && !is_traced(addend) ? add_in_place(ctx, sum, addend)
                                          : add_to(ctx, sum, addend);
}

Value cotangent_finish(Context *ctx, Cotangent *g, Value like) {
    if (g->value.kind == VALUE_UNBOUND) *g = (Cotangent){value_retain(like), true};
    if (!cotangent_expand(ctx, g, like, false)) return FAILED;
    bool is_free = g->value.kind == VALUE_FORMULA || g->value.kind == VALUE_FLOAT;
    if ((g->has_gaps || is_free) && !add_to(ctx, &g->value, value_float(0))) return FAILED;
    Value gradient = value_force(ctx, g->value);
    g->value = UNBOUND;
    return gradient;
}
