/* Writing into an element or a slice, in generated code. The value counts as computed before any
 * of it is written, so one that overlaps the target in another arrangement goes by way of the
 * scratch memory. */
#include "ops/native/recipe.h"

static bool may_cast(DType from, DType to, WriteRule rule) {
    if (dtype_is_inexact(to)) return !dtype_is_complex(from) || dtype_is_complex(to);
    if (dtype_is_inexact(from)) return false;
    if (rule == WRITE_AS_NUMPY || from == DTYPE_BOOL) return true;
    if (rule == WRITE_EXACTLY || to == DTYPE_BOOL) return dtype_promote(from, to) == to;
    return dtype_kind(from) == KIND_UNSIGNED || dtype_kind(to) == KIND_SIGNED;
}

void require_writable(Writer *w, const Term *x) {
    if (w->guards && x->steady)
        guard_against(w, spell(w, "!(%sw & IS_WRITABLE)", x->steady), false);
    else
        leave_if(w, "!(%sw & IS_WRITABLE)", x->name);
}

const Term *array_prepare_assign(Writer *w, const Term *target, const Term *value, WriteRule rule) {
    if (!is_term_of(target, TYPE_ARRAY) || target->recipe || target->is_temporary || !value)
        return NULL;
    DType dtype = target->type.dtype;

    if (target->type.count) require_short(w, target, LONG_VECTOR, LONG_VECTOR);
    if (value->type.kind == TYPE_NUMBER) {
        require_fit(w, value, ~0U, dtype, rule == WRITE_AS_NUMPY && dtype_is_integer(dtype));
        return number_new(w, dtype, "0", number_as(w, value, dtype));
    }
    bool fits = value->type.kind == TYPE_ARRAY && may_cast(value->type.dtype, dtype, rule) &&
                require_shape_within(w, value, target);
    return fits ? value : NULL;
}

/* Declares NAMElow and NAMEhigh, the ends of x's memory. */
static const char *extent_of(Writer *w, const Term *x) {
    const char *t = new_name(w);
    emit(w, "char *%slow = %sp, *%shigh = %sp + %d;", t, x->name, t, x->name,
         dtype_size(x->type.dtype));
    for (int axis = 0; axis < x->type.count; axis++)
        emit(w, "extend(&%slow, &%shigh, %sn%d, %sd%d);", t, t, x->name, axis, x->name, axis);
    return t;
}

/* Sets `flag` if writing the target in order could change an element of x before it is read. */
static void note_overlaps(Writer *w, const Term *x, const Term *target, const char *flag,
                          bool is_in_step) {
    if (x->type.kind != TYPE_ARRAY || x->is_temporary || (x == target && is_in_step)) return;
    for (int i = 0; x->recipe && i < x->recipe->count; i++) {
        note_overlaps(w, x->recipe->operands[i], target, flag,
                      is_in_step && (i > 0 || x->recipe->kind != RECIPE_GATHER));
    }
    if (x->recipe) return;
    const char *same = "0", *t = extent_of(w, x);
    if (is_in_step && x->type.count == target->type.count && x->type.dtype == target->type.dtype &&
        !x->single_axes) {
        same = spell(w, "%sp == %sp", x->name, target->name);
        for (int axis = 0; axis < x->type.count; axis++)
            same = spell(w, "%s && %sd%d == %sd%d", same, x->name, axis, target->name, axis);
    }
    /* Two columns of a matrix span the same memory, and yet never meet. */
    if (x->type.count == 1 && target->type.count == 1 && x->type.dtype == target->type.dtype &&
        !target->type.is_dense) {
        same = spell(w, "%s || interleave(%sp - %sp, %sd0, %sd0, %d)", same, x->name, target->name,
                     x->name, target->name, dtype_size(x->type.dtype));
    }
    emit(w, "%s |= %slow < %shigh && %slow < %shigh && !(%s);", flag, t, flag, flag, t, same);
}

void array_assign(Writer *w, const Term *target, const Term *value) {
    w->weight += target->type.count ? 8 : 1;
    if (value->type.kind == TYPE_NUMBER || value->is_temporary) {
        fill_array(w, target, value);
        return;
    }
    const char *flag = extent_of(w, target);
    emit(w, "int %s = 0;", flag);
    note_overlaps(w, value, target, flag, true);
    const Term *first = term_copy(w, target);
    if (!first) return;
    use_scratch(w);
    emit(w, "if (RARELY(%s)) {", flag);
    const Term *apart = array_like(w, target, target->type.dtype);
    if (apart) term_assign(w, first->name, apart);
    emit(w, "}");
    fill_array(w, first, value);
    const char *indices[MOST_BOX_AXES];
    emit(w, "if (RARELY(%s)) {", flag);
    open_loops(w, target, indices, target->type.is_dense);
    emit(w, "%s = %s;", array_element(w, target, target->type.count, indices),
         array_element(w, first, target->type.count, indices));
    close_loops(w, target);
    emit(w, "}");
}
