/* Recipes for arrays, and the loops that run them. */
#include "ops/kernels/elementwise.h"
#include "ops/native/recipe.h"

static int axes_of(const Term *term) {
    return term->type.kind == TYPE_ARRAY ? term->type.count : 0;
}

const char *array_size(Writer *w, const Term *x) {
    const char *size = "1";
    for (int axis = 0; axis < x->type.count; axis++)
        size = spell(w, "%s * %sn%d", size, x->name, axis);
    return size;
}

/* Each axis is checked too, since the product may wrap, or be 0. */
void require_short(Writer *w, const Term *x, int vector_limit, int matrix_limit) {
    const char *all = array_size(w, x);
    for (int axis = 0; x->type.count > 1 && axis < x->type.count; axis++)
        all = spell(w, "%s | %sn%d", all, x->name, axis);
    emit(w, "if (RARELY((uint64_t)(%s) >= %d)) %s", all,
         x->type.count > 1 ? matrix_limit : vector_limit, w->leave.at_length);
}

/* ---- Shapes. An axis is stretched only if it is known to have size 1. ---- */

bool require_shape_within(Writer *w, const Term *x, const Term *whole) {
    int skipped = axes_of(whole) - axes_of(x);
    for (int axis = 0; skipped >= 0 && axis < axes_of(x); axis++) {
        if (!(x->single_axes >> axis & 1))
            emit(w, "if (RARELY(%sn%d != %sn%d)) %s", x->name, axis, whole->name, axis + skipped,
                 w->leave.at_length);
    }
    return skipped >= 0;
}

const Term *array_of_recipe(Writer *w, DType dtype, const Recipe *recipe) {
    const Term *const *first = recipe->operands + (recipe->kind == RECIPE_GATHER),
                      *const *end = recipe->operands + recipe->count;
    int ndim = 0;
    for (const Term *const *x = first; x < end; x++) ndim = (int)max_int(ndim, axes_of(*x));
    Recipe *kept = writer_alloc(w, 1, sizeof *kept);
    Term *result = term_named(w, array_type(dtype, ndim, true), new_name(w));
    if (!result) return NULL;
    *kept = *recipe;
    result->recipe = kept;
    w->body->has_recipe = true;
    for (int axis = 0; axis < ndim; axis++) {
        const char *size = NULL;
        for (const Term *const *x = first; x < end && !size; x++) {
            int own = axis - ndim + axes_of(*x);
            if (own >= 0 && !((*x)->single_axes >> own & 1))
                size = spell(w, "%sn%d", (*x)->name, own);
        }
        if (!size) result->single_axes |= 1U << axis;
        emit(w, "int64_t %sn%d = %s;", result->name, axis, size ? size : "1");
    }
    for (const Term *const *x = first; x < end; x++) require_shape_within(w, *x, result);
    w->weight += 8;
    return result;
}

/* ---- Elements ---- */

static const char *stored_element(Writer *w, const Term *x, const char *const *indices) {
    int outer = x->type.count - (x->type.is_dense && x->type.count);
    const char *address = spell(w, "%sp", x->name);
    for (int axis = 0; axis < outer; axis++) {
        if (!(x->single_axes >> axis & 1))
            address = spell(w, "%s + %s * %sd%d", address, indices[axis], x->name, axis);
    }
    bool moves = outer < x->type.count && !(x->single_axes >> outer & 1);
    return spell(w, "((%s *)(%s))[%s]", element_type(x->type.dtype), address,
                 moves ? indices[outer] : "0");
}

static const char *element_as(Writer *w, const Term *x, DType dtype, int count,
                              const char *const *indices) {
    if (x->type.kind == TYPE_NUMBER) return number_as(w, x, dtype);
    return converted(w, array_element(w, x, count, indices), x->type.dtype, dtype);
}

const char *array_element(Writer *w, const Term *x, int count, const char *const *indices) {
    const Recipe *recipe = x->recipe;
    if (!recipe) return stored_element(w, x, count ? indices + count - x->type.count : NULL);
    const Term *const *operands = recipe->operands;
    if (recipe->kind == RECIPE_CAST) return element_as(w, *operands, x->type.dtype, count, indices);
    if (recipe->kind == RECIPE_GATHER) {
        const char *at = element_as(w, operands[1], DTYPE_INT64, count, indices);
        if (w->wraps)
            at = spell(w, "({ int64_t at = %s; at < 0 ? at + %sn0 : at; })", at, operands[0]->name);
        return stored_element(w, operands[0], &at);
    }
    const char *values[MAX_OPERANDS];
    for (int i = 0; i < recipe->count; i++)
        values[i] = element_as(w, operands[i], recipe->how.signature.operands[i], count, indices);
    return element_computed(w, &recipe->how, values);
}

void open_loops(Writer *w, const Term *x, const char **indices, bool vectorises) {
    for (int axis = 0; axis < x->type.count; axis++) {
        const char *i = indices[axis] = new_name(w);
        if (vectorises && axis + 1 == x->type.count) emit(w, "#pragma omp simd");
        emit(w, "for (int64_t %s = 0; %s < %sn%d; %s++) {", i, i, x->name, axis, i);
    }
}

void close_loops(Writer *w, const Term *x) {
    for (int axis = 0; axis < x->type.count; axis++) emit(w, "}");
}

void fill_array(Writer *w, const Term *target, const Term *value) {
    const char *indices[MOST_BOX_AXES];
    int ndim = target->type.count;
    open_loops(w, target, indices, target->type.is_dense);
    emit(w, "%s = %s;", stored_element(w, target, indices),
         element_as(w, value, target->type.dtype, ndim, indices));
    close_loops(w, target);
}

/* ---- Recipes ---- */

const Term *array_cast(Writer *w, const Term *x, DType dtype) {
    if (!is_term_of(x, TYPE_ARRAY) || is_half(dtype) || is_half(x->type.dtype)) return NULL;
    return array_of_recipe(w, dtype, &(Recipe){RECIPE_CAST, .count = 1, .operands = {x}});
}

const Term *array_gathered(Writer *w, const Term *vector, const Term *positions) {
    DType dtype = positions->type.dtype;
    if (vector->type.count != 1 || !dtype_is_integer(dtype) || dtype == DTYPE_UINT64) return NULL;
    const char *indices[MOST_BOX_AXES];
    require_short(w, positions, LONG_VECTOR, LONG_MATRIX);
    open_loops(w, positions, indices, false);
    const char *at = array_element(w, positions, positions->type.count, indices);
    position_checked(w, number_new(w, dtype, "0", at), spell(w, "%sn0", vector->name));
    close_loops(w, positions);
    return array_of_recipe(w, vector->type.dtype,
                           &(Recipe){RECIPE_GATHER, .count = 2, .operands = {vector, positions}});
}

/* The kernel runs over whole blocks, where it is vectorised. */
static const Term *computed_by_kernel(Writer *w, const Term *x) {
    const Recipe *recipe = x->recipe;
    const Signature *signature = &recipe->how.signature;
    const Term *result = array_like(w, x, x->type.dtype);
    const char *blocks = "", *block = "";
    for (int i = 0; result && i < MAX_OPERANDS; i++) {
        if (i < recipe->count) {
            const Term *input = array_like(w, x, signature->operands[i]);
            if (!input) return NULL;
            fill_array(w, input, recipe->operands[i]);
            block = spell(w, "%sp + at * %d", input->name, dtype_size(input->type.dtype));
        }
        blocks = spell(w, "%s%s, ", blocks, block);
    }
    if (!result) return NULL;
    emit(w, "for (int64_t at = 0, left = %s; left > 0; at += %d, left -= %d)", array_size(w, x),
         KERNEL_MAX_COUNT, KERNEL_MAX_COUNT);
    emit(w, "%s(%sp + at * %d, %sleft < %d ? left : %d);",
         ROUTINE(w, void, (void *, const void *, const void *, const void *, int64_t),
                 signature->kernel->forms[SINGLE_NONE]),
         result->name, dtype_size(x->type.dtype), blocks, KERNEL_MAX_COUNT, KERNEL_MAX_COUNT);
    return result;
}

const Term *array_computed(Writer *w, const Computation *how, const Term *const *operands) {
    DType result = how->signature.result;
    if (how->id == OP_POWER) {
        if (!operands[1]->is_constant || operands[0]->type.dtype == DTYPE_BOOL) return NULL;
        OperationId shortcut = power_shortcut(result, operands[1]->constant);
        if (shortcut != OP_POWER)
            return term_operate(w, shortcut, (const Term *[]){array_cast(w, *operands, result)},
                                false);
        if (!dtype_is_inexact(result) && operands[1]->constant.integer < 0) return NULL;
    }
    Recipe recipe = {RECIPE_OPERATION, *how, .count = operations[how->id].arity};
    for (int i = 0; i < recipe.count; i++) {
        const Term *x = operands[i];
        DType dtype = how->signature.operands[i];
        if (x->type.kind == TYPE_NUMBER) {
            if (dtype_is_integer(dtype)) require_fit(w, x, PLAIN_SPECIES, dtype, false);
            x = number_new(w, dtype, "0", number_as(w, x, dtype));
        }
        if (!(recipe.operands[i] = x) || is_half(dtype)) return NULL;
    }
    const Term *x = array_of_recipe(w, result, &recipe);
    return !x || inline_form(how) ? x : computed_by_kernel(w, x);
}
