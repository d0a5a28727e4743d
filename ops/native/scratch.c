/* Arrays in the scratch memory. */
#include "ops/native/recipe.h"

void use_scratch(Writer *w) {
    if (!w->body->keeps_scratch) emit(w, "link->scratch = scratch;");
    w->body->keeps_scratch = w->body->uses_scratch = true;
}

const Term *array_of_shape(Writer *w, DType dtype, int ndim, const char *const *sizes) {
    Term *x = term_named(w, array_type(dtype, ndim, true), new_name(w));
    if (!x) return NULL;
    const char *t = x->name, *bytes = spell(w, "%d", dtype_size(dtype));
    for (int axis = 0; axis < ndim; axis++) emit(w, "int64_t %sn%d = %s;", t, axis, sizes[axis]);
    require_short(w, x, LONG_VECTOR, LONG_MATRIX);
    for (int axis = ndim; axis--; bytes = spell(w, "%sd%d * %sn%d", t, axis, t, axis))
        emit(w, "int64_t %sd%d = %s;", t, axis, bytes);
    use_scratch(w);
    emit(w, "char *%sp = link->scratch; void *%so = 0; int64_t %sw = IS_WRITABLE | IS_WHOLE;", t, t,
         t);
    leave_if(w, "(link->scratch += (%s + 63) & -64) > link->scratch_end", bytes);
    x->is_temporary = true;
    return x;
}

const Term *array_like(Writer *w, const Term *x, DType dtype) {
    const char *sizes[MOST_BOX_AXES];
    for (int axis = 0; axis < x->type.count; axis++) sizes[axis] = spell(w, "%sn%d", x->name, axis);
    return array_of_shape(w, dtype, x->type.count, sizes);
}

const Term *array_of_items(Writer *w, const Term *tuple) {
    if (!is_term_of(tuple, TYPE_TUPLE)) return NULL;
    bool has_float = false;
    SpeciesSet all = 0;
    for (int i = 0; i < tuple->type.count; i++) {
        if (!is_term_of(tuple->items[i], TYPE_NUMBER)) return NULL;
        has_float |= is_number_within(tuple->items[i], both_species(DTYPE_FLOAT64));
        all |= tuple->items[i]->type.species;
    }
    if (!all || all & ~(both_species(DTYPE_INT64) | (has_float ? both_species(DTYPE_FLOAT64) : 0)))
        return NULL;
    DType dtype = has_float ? DTYPE_FLOAT64 : DTYPE_INT64;
    const Term *x =
        array_of_shape(w, dtype, 1, (const char *[]){spell(w, "%d", tuple->type.count)});
    for (int i = 0; x && i < tuple->type.count; i++) {
        emit(w, "%s = %s;", array_element(w, x, 1, (const char *[]){spell(w, "%d", i)}),
             number_as(w, tuple->items[i], dtype));
    }
    w->weight += 16;
    return x;
}

const Term *array_copied(Writer *w, const Term *x) {
    const Term *copy = is_term_of(x, TYPE_ARRAY) ? array_like(w, x, x->type.dtype) : NULL;
    if (copy) fill_array(w, copy, x);
    return copy;
}

const Term *term_stored(Writer *w, const Term *term) {
    if (!is_term_of(term, TYPE_TUPLE)) return term && term->recipe ? array_copied(w, term) : term;
    const Term *items[term->type.count + 1];
    for (int i = 0; i < term->type.count; i++) items[i] = term_stored(w, term->items[i]);
    return term_of_items(w, term->type.count, items);
}
