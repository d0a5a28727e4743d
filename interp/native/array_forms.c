/* Forms for the library's functions of short arrays. */
#include "interp/native/library.h"

static const Term *write_len(Translation *t, const Calling *call) {
    const char *length = length_of(t, FIRST);
    return length ? plain_integer(t->w, length) : NULL;
}

/* The axes must be constants. */
static const Term *write_reduction(Translation *t, const Calling *call) {
    ReduceKind kind = (ReduceKind)call->variant;
    if (call->count == 1) return array_reduced(t->w, FIRST, kind);
    bool is_tuple = SECOND->type.kind == TYPE_TUPLE;
    if (FIRST->type.kind != TYPE_ARRAY ||
        (is_tuple && (kind == REDUCE_ARGMAX || kind == REDUCE_ARGMIN)))
        return NULL;
    AxisSet axes = 0;
    for (int i = 0, ndim = FIRST->type.count; i < (is_tuple ? SECOND->type.count : 1); i++) {
        const Term *given = is_tuple ? SECOND->items[i] : SECOND;
        if (!given->is_constant || given->constant.dtype != DTYPE_INT64) return NULL;
        int64_t axis = given->constant.integer + (given->constant.integer < 0 ? ndim : 0);
        if (axis < 0 || axis >= ndim || axes_contain(axes, (int)axis)) return NULL;
        axes |= (AxisSet)1 << axis;
    }
    return array_reduced_along(t->w, FIRST, kind, axes);
}

static const Term *write_product(Translation *t, const Calling *call) {
    return array_product(t->w, FIRST, SECOND);
}

static const Term *write_copy(Translation *t, const Calling *call) {
    return array_copied(t->w, FIRST);
}

static const Term *write_array(Translation *t, const Calling *call) {
    return array_of_items(t->w, FIRST);
}

static const Term *write_flip(Translation *t, const Calling *call) {
    Subscript entries[MOST_BOX_AXES];
    if (FIRST->type.kind != TYPE_ARRAY) return NULL;
    for (int axis = 0; axis < FIRST->type.count; axis++)
        entries[axis] = (Subscript){ENTRY_SLICE, .step = -1};
    return array_indexed(t->w, FIRST, FIRST->type.count, entries);
}

static const Term *write_norm(Translation *t, const Calling *call) {
    if (FIRST->type.kind != TYPE_ARRAY || !dtype_is_float(FIRST->type.dtype)) return NULL;
    const Term *total =
        array_reduced(t->w, term_operate(t->w, OP_SQUARE, call->arguments, false), REDUCE_SUM);
    return term_operate(t->w, OP_SQRT, &total, false);
}

static const Term *write_outer(Translation *t, const Calling *call) {
    for (int i = 0; i < 2; i++) {
        if (call->arguments[i]->type.kind != TYPE_ARRAY || call->arguments[i]->type.count != 1)
            return NULL;
    }
    const Term *column =
        array_indexed(t->w, FIRST, 2, (Subscript[]){{ENTRY_SLICE, .step = 1}, {ENTRY_NEW_AXIS}});
    return term_operate(t->w, OP_MULTIPLY, (const Term *[]){column, SECOND}, false);
}

/* The second argument, or DTYPE_NONE. */
static DType dtype_given(Translation *t, const Calling *call, DType otherwise) {
    if (call->count == 1) return otherwise;
    const Known *known = call->count == 2 ? known_of(t, SECOND) : NULL;
    DType dtype;
    return known && value_to_dtype(&(Context){0}, known->value, &dtype) ? dtype : DTYPE_NONE;
}

static const Term *write_filled(Translation *t, const Calling *call) {
    int value = call->variant;
    DType dtype = dtype_given(t, call, DTYPE_FLOAT64);
    if (dtype == DTYPE_NONE) return NULL;
    bool is_tuple = FIRST->type.kind == TYPE_TUPLE;
    int ndim = is_tuple ? FIRST->type.count : 1;
    const char *sizes[MOST_BOX_AXES];
    for (int axis = 0; axis < ndim; axis++) {
        if (axis == MOST_BOX_AXES ||
            !(sizes[axis] = number_as_index(t->w, is_tuple ? FIRST->items[axis] : FIRST)))
            return NULL;
    }
    const Term *x = ndim ? array_of_shape(t->w, dtype, ndim, sizes) : NULL;
    const Term *number = number_constant(t->w, scalar_int(value));
    if (x && number) array_assign(t->w, x, number);
    return x;
}

static const Term *write_filled_like(Translation *t, const Calling *call) {
    int value = call->variant;
    if (FIRST->type.kind != TYPE_ARRAY) return NULL;
    const Term *x = array_like(t->w, FIRST, FIRST->type.dtype),
               *number = number_constant(t->w, scalar_int(value));
    if (x && number) array_assign(t->w, x, number);
    return x;
}

static const Term *write_astype(Translation *t, const Calling *call) {
    DType dtype = dtype_given(t, call, DTYPE_NONE);
    return dtype == DTYPE_NONE ? NULL : array_cast(t->w, FIRST, dtype);
}

static const Term *write_pop(Translation *t, const Calling *call) {
    return list_pop(t, FIRST);
}

/* Python's sum goes from the first to the last, in the elements' own dtype. */
static const Term *write_pythons_sum(Translation *t, const Calling *call) {
    Writer *w = t->w;
    if (FIRST->type.kind != TYPE_ARRAY || FIRST->type.count != 1 ||
        FIRST->type.dtype != DTYPE_FLOAT64)
        return NULL;
    const char *index;
    const Term *total = number_new(w, DTYPE_FLOAT64, "0", "0");
    if (!total) return NULL;
    emit(w, "if (RARELY((uint64_t)%sn0 - 1 >= %d)) %s", FIRST->name, LONG_VECTOR,
         w->leave.as_usual);
    open_loops(w, FIRST, &index, false);
    emit(w, "%sf += %s;", total->name, array_element(w, FIRST, 1, &index));
    close_loops(w, FIRST);
    w->weight += 16;
    return total;
}

const char *second_parameter_of(const char *name) {
    const Form *form = find_form(array_forms, name);
    return !form                            ? ""
           : form->write == write_reduction ? "axis"
           : form->write == write_filled    ? "dtype"
                                            : "";
}

const Form array_forms[] = {
    {"list.pop", 1, 1, write_pop},
    {"py.builtins.sum", 1, 1, write_pythons_sum},
    {"len py.builtins.len", 1, 1, write_len},
    {"amax .max", 1, 2, write_reduction, REDUCE_MAX},
    {"amin .min", 1, 2, write_reduction, REDUCE_MIN},
    {"sum .sum", 1, 2, write_reduction, REDUCE_SUM},
    {"prod .prod", 1, 2, write_reduction, REDUCE_PROD},
    {"mean .mean", 1, 2, write_reduction, REDUCE_MEAN},
    {"argmax .argmax", 1, 2, write_reduction, REDUCE_ARGMAX},
    {"argmin .argmin", 1, 2, write_reduction, REDUCE_ARGMIN},
    {"any .any", 1, 2, write_reduction, REDUCE_ANY},
    {"all .all", 1, 2, write_reduction, REDUCE_ALL},
    {"dot matmul .dot", 2, 2, write_product},
    {"outer", 2, 2, write_outer},
    {"linalg.norm", 1, 1, write_norm},
    {"flip", 1, 1, write_flip},
    {"copy py.numpy.copy .copy", 1, 1, write_copy},
    {"astype .astype", 2, 2, write_astype},
    {"array", 1, 1, write_array},
    {"zeros empty", 1, 2, write_filled, 0},
    {"ones", 1, 2, write_filled, 1},
    {"zeros_like empty_like", 1, 1, write_filled_like, 0},
    {"ones_like", 1, 1, write_filled_like, 1},
    {0},
};
