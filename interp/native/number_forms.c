/* Forms for the library's functions of numbers. */
#include "interp/native/library.h"

#include <math.h>

static const Term *made_plain(Writer *w, const Term *x, DType dtype) {
    if (!is_number_within(x, REAL_SPECIES)) return NULL;
    if (dtype == DTYPE_INT64) require_fit(w, x, ~0U, DTYPE_INT64, true);
    return number_new(w, dtype, "1", number_as(w, x, dtype));
}

static const Term *write_plain(Translation *t, const Calling *call) {
    return made_plain(t->w, FIRST, (DType)call->variant);
}

static const Term *write_ord(Translation *t, const Calling *call) {
    return character_code(t->w, FIRST);
}

static const Term *write_pythons_abs(Translation *t, const Calling *call) {
    return FIRST->type.species & only_species(DTYPE_BOOL, true) ? NULL : write_operation(t, call);
}

static const Term *write_complex(Translation *t, const Calling *call) {
    if (!is_number_within(FIRST, REAL_SPECIES) || !is_number_within(SECOND, REAL_SPECIES))
        return NULL;
    return number_new(t->w, DTYPE_COMPLEX128, "1",
                      spell(t->w, "__builtin_complex((double)%s, (double)%s)",
                            number_as(t->w, FIRST, DTYPE_FLOAT64),
                            number_as(t->w, SECOND, DTYPE_FLOAT64)));
}

static const Term *compared(Translation *t, OperationId id, const Term *a, const Term *b) {
    return term_operate(t->w, id, (const Term *[]){a, b}, true);
}

/* The earlier of equals wins. */
static const Term *write_pythons_extreme(Translation *t, const Calling *call) {
    int beats = call->variant;
    if (call->count == 1 && FIRST->type.kind != TYPE_TUPLE) return NULL;
    const Term *const *items = call->count == 1 ? FIRST->items : call->arguments, *best = *items;
    for (int i = 1; i < (call->count == 1 ? FIRST->type.count : call->count); i++) {
        const Term *next = items[i];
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

static const Term *write_extreme(Translation *t, const Calling *call) {
    int kind = call->variant;
    if (call->count < 2) return array_reduced(t->w, FIRST, kind);
    const Term *best = call->node->ast->children[0]->kind == AST_NAME ? FIRST : NULL;
    for (int i = 1; i < call->count; i++)
        best = better_number(t, best, call->arguments[i], kind == REDUCE_MAX);
    return best;
}

/* Where no limit is a plain integer, which might not fit the other operand. */
static const Term *write_clip(Translation *t, const Calling *call) {
    const Term *x = FIRST;
    bool is_float = x->type.kind == TYPE_ARRAY ? dtype_is_float(x->type.dtype)
                                               : is_number_within(x, REAL_SPECIES & ~WHOLE_SPECIES);
    x = is_float ? term_operate(t->w, OP_MAXIMUM, call->arguments, false) : NULL;
    return term_operate(t->w, OP_MINIMUM, (const Term *[]){x, call->arguments[2]}, false);
}

static const Term *write_rounded(Translation *t, const Calling *call) {
    int id = call->variant;
    const Term *x = is_number_within(FIRST, both_species(DTYPE_INT64) | both_species(DTYPE_FLOAT64))
                        ? FIRST
                        : NULL;
    if (x && x->type.species & WHOLE_SPECIES && id == OP_RINT) return NULL;
    return made_plain(t->w, term_operate(t->w, id, &x, false), DTYPE_INT64);
}

static const Term *write_hypot(Translation *t, const Calling *call) {
    const Term *length = number_constant(t->w, scalar_float(0));
    for (int i = 0; i < call->count; i++) {
        const Term *side = made_plain(t->w, call->arguments[i], DTYPE_FLOAT64);
        length = term_operate(t->w, OP_HYPOT, (const Term *[]){length, side}, false);
    }
    return length;
}

static const Term *write_around(Translation *t, const Calling *call) {
    bool is_float = FIRST->type.kind == TYPE_ARRAY
                        ? FIRST->type.dtype == DTYPE_FLOAT64
                        : is_number_within(FIRST, both_species(DTYPE_FLOAT64));
    return is_float ? write_operation(t, call) : NULL;
}

const Form number_forms[] = {
    {"around", 1, 1, write_around, OP_RINT},
    {"int", 1, 1, write_plain, DTYPE_INT64},
    {"float", 1, 1, write_plain, DTYPE_FLOAT64},
    {"complex", 2, 2, write_complex},
    {"ord", 1, 1, write_ord},
    {"cond where py.numpy.where", 3, 3, write_operation, OP_COND},
    {"py.builtins.abs", 1, 1, write_pythons_abs, OP_ABSOLUTE},
    {"py.builtins.max", 1, MOST_ARGUMENTS, write_pythons_extreme, OP_GREATER},
    {"py.builtins.min", 1, MOST_ARGUMENTS, write_pythons_extreme, OP_LESS},
    {"max", 1, MOST_ARGUMENTS, write_extreme, REDUCE_MAX},
    {"min", 1, MOST_ARGUMENTS, write_extreme, REDUCE_MIN},
    {"clip", 3, 3, write_clip},
    {"py.math.floor", 1, 1, write_rounded, OP_FLOOR},
    {"py.math.ceil", 1, 1, write_rounded, OP_CEIL},
    {"py.math.trunc", 1, 1, write_rounded, OP_TRUNC},
    {"py.builtins.round", 1, 1, write_rounded, OP_RINT},
    {"py.math.hypot", 0, MOST_ARGUMENTS, write_hypot},
    {0},
};

/* ---- What Python's math module takes from the C library ---- */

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

const Term *call_math(Translation *t, const Calling *call, bool *is_listed) {
    for (int i = 0; i < (int)COUNT_OF(math_functions); i++) {
        if (strcmp(math_functions[i].name, call->name) == 0) return write_math(t, call, i);
    }
    *is_listed = false;
    return NULL;
}
