/* The library's functions that have a form in generated code. Each takes only the arguments for
 * which that form is exact, and declines the rest. */
#include "interp/library/words.h"
#include "interp/native/translation.h"

#include <math.h>

typedef const Term *Form(Translation *t, const Calling *call, int variant);

#define FIRST (call->arguments[0])
#define SECOND (call->arguments[1])

static const Term *write_len(Translation *t, const Calling *call, int unused) {
    (void)unused;
    const char *length = call->count == 1 ? length_of(t, FIRST) : NULL;
    return length ? plain_integer(t->w, length) : NULL;
}

/* int, float and bool, which give plain numbers. */
static const Term *write_plain(Translation *t, const Calling *call, int dtype) {
    if (call->count != 1 || !is_number_within(FIRST, REAL_SPECIES)) return NULL;
    if (dtype == DTYPE_INT64) require_fit(t->w, FIRST, ~0U, DTYPE_INT64, true);
    return number_new(t->w, dtype, "1", number_as(t->w, FIRST, dtype));
}

static const Term *write_complex(Translation *t, const Calling *call, int unused) {
    (void)unused;
    if (call->count != 2 || !is_number_within(FIRST, REAL_SPECIES) ||
        !is_number_within(SECOND, REAL_SPECIES))
        return NULL;
    return number_new(t->w, DTYPE_COMPLEX128, "1",
                      spell(t->w, "__builtin_complex((double)%s, (double)%s)",
                            number_as(t->w, FIRST, DTYPE_FLOAT64),
                            number_as(t->w, SECOND, DTYPE_FLOAT64)));
}

static const Term *cast_to(Translation *t, const Term *x, DType dtype) {
    if (is_term_of(x, TYPE_ARRAY))
        return x->type.dtype == dtype ? NULL : array_cast(t->w, x, dtype);
    if (!is_number_within(x, dtype_is_complex(dtype) ? ~0U : REAL_SPECIES)) return NULL;
    if (dtype_is_integer(dtype)) require_fit(t->w, x, PLAIN_SPECIES, dtype, true);
    return number_new(t->w, dtype, dtype == DTYPE_BOOL ? "1" : "0", number_as(t->w, x, dtype));
}

static const Term *write_operation(Translation *t, const Calling *call, int id) {
    return call->count == operations[id].arity ? term_operate(t->w, id, call->arguments, false)
                                               : NULL;
}

static const Term *write_pythons_abs(Translation *t, const Calling *call, int id) {
    return call->count == 1 && !(FIRST->type.species & only_species(DTYPE_BOOL, true))
               ? write_operation(t, call, id)
               : NULL;
}

static const Term *write_reduction(Translation *t, const Calling *call, int kind) {
    return call->count == 1 ? array_reduced(t->w, FIRST, kind) : NULL;
}

static const Term *compared(Translation *t, OperationId id, const Term *a, const Term *b) {
    return term_operate(t->w, id, (const Term *[]){a, b}, true);
}

/* The earlier of equals wins. */
static const Term *write_pythons_extreme(Translation *t, const Calling *call, int beats) {
    const Term *best = call->count > 1 ? FIRST : NULL;
    for (int i = 1; i < call->count; i++) {
        const Term *next = call->arguments[i];
        best = number_chosen(t->w, number_truth(t->w, compared(t, beats, next, best)), next, best);
    }
    return best;
}

/* Of plain numbers one is chosen, and NaN wins. Others promote. */
static const Term *better_number(Translation *t, const Term *a, const Term *b, bool is_max) {
    Writer *w = t->w;
    const SpeciesSet usual =
        REAL_SPECIES & ~only_species(DTYPE_UINT64, true) & ~both_species(DTYPE_BOOL);
    if (!is_number_within(a, usual) || !is_number_within(b, usual)) return NULL;
    const Term *promoted =
        term_operate(w, is_max ? OP_MAXIMUM : OP_MINIMUM, (const Term *[]){a, b}, false);
    const char *are_plain = both_hold(w, plainness_of(w, a), plainness_of(w, b));
    if (strcmp(are_plain, "0") == 0 || !((a->type.species | b->type.species) & ~WHOLE_SPECIES))
        return promoted;
    const char *x = number_as(w, a, DTYPE_FLOAT64), *y = number_as(w, b, DTYPE_FLOAT64);
    if ((a->type.species | b->type.species) & WHOLE_SPECIES)
        leave_if(w, "%s == %s && __builtin_fabs(%s) >= 0x1p53", x, y, x);
    const char *wins = spell(w, "(%s == %s && !(%s %s %s))", x, x, y, is_max ? "<=" : ">=", x);
    const Term *chosen = number_chosen(w, wins, b, a);
    return strcmp(are_plain, "1") == 0 ? chosen : number_chosen(w, are_plain, chosen, promoted);
}

static const Term *write_extreme(Translation *t, const Calling *call, int kind) {
    if (call->count < 2) return write_reduction(t, call, kind);
    const Term *best = call->node->ast->children[0]->kind == AST_NAME ? FIRST : NULL;
    for (int i = 1; i < call->count; i++)
        best = better_number(t, best, call->arguments[i], kind == REDUCE_MAX);
    return best;
}

static const Term *write_product(Translation *t, const Calling *call, int unused) {
    (void)unused;
    return call->count == 2 ? array_product(t->w, FIRST, SECOND) : NULL;
}

static const Term *write_copy(Translation *t, const Calling *call, int unused) {
    (void)unused;
    return call->count == 1 ? array_copied(t->w, FIRST) : NULL;
}

static const Term *write_flip(Translation *t, const Calling *call, int unused) {
    (void)unused;
    Subscript entries[MOST_BOX_AXES];
    if (call->count != 1 || FIRST->type.kind != TYPE_ARRAY) return NULL;
    for (int axis = 0; axis < FIRST->type.count; axis++)
        entries[axis] = (Subscript){ENTRY_SLICE, .step = -1};
    return array_indexed(t->w, FIRST, FIRST->type.count, entries);
}

static const Term *write_norm(Translation *t, const Calling *call, int unused) {
    (void)unused;
    if (call->count != 1 || FIRST->type.kind != TYPE_ARRAY || !dtype_is_float(FIRST->type.dtype))
        return NULL;
    const Term *total =
        array_reduced(t->w, term_operate(t->w, OP_SQUARE, call->arguments, false), REDUCE_SUM);
    return term_operate(t->w, OP_SQRT, &total, false);
}

static const Term *write_outer(Translation *t, const Calling *call, int unused) {
    (void)unused;
    for (int i = 0; i < 2; i++) {
        if (call->count != 2 || call->arguments[i]->type.kind != TYPE_ARRAY ||
            call->arguments[i]->type.count != 1)
            return NULL;
    }
    const Term *column =
        array_indexed(t->w, FIRST, 2, (Subscript[]){{ENTRY_SLICE, .step = 1}, {ENTRY_NEW_AXIS}});
    return term_operate(t->w, OP_MULTIPLY, (const Term *[]){column, SECOND}, false);
}

static const Term *write_ord(Translation *t, const Calling *call, int unused) {
    (void)unused;
    return call->count == 1 ? character_code(t->w, FIRST) : NULL;
}

/* Where no limit is a plain integer, which might not fit the other operand. */
static const Term *write_clip(Translation *t, const Calling *call, int unused) {
    (void)unused;
    if (call->count != 3) return NULL;
    const Term *x = FIRST;
    bool is_float = x->type.kind == TYPE_ARRAY ? dtype_is_float(x->type.dtype)
                                               : is_number_within(x, REAL_SPECIES & ~WHOLE_SPECIES);
    x = is_float ? term_operate(t->w, OP_MAXIMUM, call->arguments, false) : NULL;
    return term_operate(t->w, OP_MINIMUM, (const Term *[]){x, call->arguments[2]}, false);
}

/* ---- Making arrays ---- */

bool makes_array(const char *name) {
    return has_word("zeros ones empty array", name);
}

/* The second argument, or DTYPE_NONE. */
static DType dtype_given(Translation *t, const Calling *call, DType otherwise) {
    if (call->count == 1) return otherwise;
    const Known *known = call->count == 2 ? known_of(t, SECOND) : NULL;
    DType dtype;
    return known && value_to_dtype(&(Context){0}, known->value, &dtype) ? dtype : DTYPE_NONE;
}

static const Term *write_filled(Translation *t, const Calling *call, int value) {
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

static const Term *write_array(Translation *t, const Calling *call, int unused) {
    (void)unused;
    return call->count == 1 ? array_of_items(t->w, FIRST) : NULL;
}

static const Term *write_astype(Translation *t, const Calling *call, int unused) {
    (void)unused;
    DType dtype = dtype_given(t, call, DTYPE_NONE);
    return dtype == DTYPE_NONE ? NULL : array_cast(t->w, FIRST, dtype);
}

/* ---- Python's math module ---- */

static const Term *write_rounded(Translation *t, const Calling *call, int id) {
    if (call->count != 1) return NULL;
    const Term *x = is_number_within(FIRST, both_species(DTYPE_INT64) | both_species(DTYPE_FLOAT64))
                        ? FIRST
                        : NULL;
    if (x && x->type.species & WHOLE_SPECIES && id == OP_RINT) return NULL;
    Calling whole = {.arguments = {term_operate(t->w, id, &x, false)}, .count = 1};
    return write_plain(t, &whole, DTYPE_INT64);
}

#define MATH(name) {"py.math." #name, (Routine)(name), 1},
#define MATH_OF_TWO(name) {"py.math." #name, (Routine)(name), 2},

static const struct {
    const char *name;
    Routine function;
    int arity;
} math_functions[] = {
    // clang-format off
    MATH(sqrt) MATH(fabs) MATH(cbrt) MATH(exp) MATH(exp2) MATH(expm1) MATH(log) MATH(log2)
    MATH(log10) MATH(log1p) MATH(sin) MATH(cos) MATH(tan) MATH(asin) MATH(acos) MATH(atan) MATH(sinh)
    MATH(cosh) MATH(tanh) MATH(asinh) MATH(acosh) MATH(atanh) MATH(erf) MATH(erfc) MATH(lgamma)
    MATH_OF_TWO(atan2) MATH_OF_TWO(pow) MATH_OF_TWO(fmod) MATH_OF_TWO(copysign)
    // clang-format on
};

/* The first two are instructions. A result that is not finite may be an error. */
static const Term *write_math(Translation *t, const Calling *call, int at) {
    Writer *w = t->w;
    const char *given = "";
    if (call->count != math_functions[at].arity) return NULL;
    for (int i = 0; i < call->count; i++) {
        if (!is_number_within(call->arguments[i], REAL_SPECIES)) return NULL;
        given = spell(w, "%s%s%s", given, i ? ", " : "",
                      number_as(w, call->arguments[i], DTYPE_FLOAT64));
    }
    const char *function =
        at < 2
            ? spell(w, "__builtin_%s", math_functions[at].name + strlen("py.math."))
            : routine_as(w, call->count == 1 ? "double (*)(double)" : "double (*)(double, double)",
                         math_functions[at].function);
    const Term *result = number_new(w, DTYPE_FLOAT64, "1", spell(w, "%s(%s)", function, given));
    if (result) leave_if(w, "!(__builtin_fabs(%sf) < __builtin_inf())", result->name);
    return result;
}

/* A name that starts with a dot is a method of NumPy's arrays. */
static const struct {
    const char *names;
    Form *write;
    int variant;
} forms[] = {
    {"len py.builtins.len", write_len, 0},
    {"int", write_plain, DTYPE_INT64},
    {"float", write_plain, DTYPE_FLOAT64},
    {"py.builtins.bool", write_plain, DTYPE_BOOL},
    {"complex", write_complex, 0},
    {"cond where py.numpy.where", write_operation, OP_COND},
    {"py.builtins.abs", write_pythons_abs, OP_ABSOLUTE},
    {"py.builtins.max", write_pythons_extreme, OP_GREATER},
    {"py.builtins.min", write_pythons_extreme, OP_LESS},
    {"max", write_extreme, REDUCE_MAX},
    {"min", write_extreme, REDUCE_MIN},
    {"amax .max", write_reduction, REDUCE_MAX},
    {"amin .min", write_reduction, REDUCE_MIN},
    {"sum .sum", write_reduction, REDUCE_SUM},
    {"prod .prod", write_reduction, REDUCE_PROD},
    {"mean .mean", write_reduction, REDUCE_MEAN},
    {"argmax .argmax", write_reduction, REDUCE_ARGMAX},
    {"argmin .argmin", write_reduction, REDUCE_ARGMIN},
    {"any .any", write_reduction, REDUCE_ANY},
    {"all .all", write_reduction, REDUCE_ALL},
    {"dot matmul .dot", write_product, 0},
    {"copy py.numpy.copy .copy", write_copy, 0},
    {"astype .astype", write_astype, 0},
    {"flip", write_flip, 0},
    {"linalg.norm", write_norm, 0},
    {"outer", write_outer, 0},
    {"ord", write_ord, 0},
    {"clip", write_clip, 0},
    {"zeros empty", write_filled, 0},
    {"ones", write_filled, 1},
    {"array", write_array, 0},
    {"py.math.floor", write_rounded, OP_FLOOR},
    {"py.math.ceil", write_rounded, OP_CEIL},
    {"py.math.trunc", write_rounded, OP_TRUNC},
    {"py.builtins.round", write_rounded, OP_RINT},
};

const Term *call_library(Translation *t, const Calling *call, bool *is_listed) {
    Value callee = call->callee ? known_of(t, call->callee)->value : NONE;
    *is_listed = true;
    if (callee.kind == VALUE_DTYPE)
        return call->count == 1 ? cast_to(t, FIRST, callee.dtype) : NULL;
    if (callee.kind == VALUE_BUILTIN) {
        const Builtin *record = &callee.builtin->record;
        if (record->variant >= 0 && record->variant < OP_COUNT &&
            record->signature == operations[record->variant].signature)
            return write_operation(t, call, record->variant);
    }
    for (size_t i = 0; *call->name && i < COUNT_OF(forms); i++) {
        if (has_word(forms[i].names, call->name)) return forms[i].write(t, call, forms[i].variant);
    }
    for (int i = 0; i < (int)COUNT_OF(math_functions); i++) {
        if (strcmp(math_functions[i].name, call->name) == 0) return write_math(t, call, i);
    }
    *is_listed = false;
    return NULL;
}
