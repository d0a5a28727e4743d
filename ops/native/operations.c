/* Elementwise operations in generated code. The species of the operands are taken in every
 * combination, and those that typing.h says compute alike share one branch. Nearly always there is
 * just one. */
#include "ops/native/computation.h"

#include <math.h>
#include <string.h>

enum { MOST_BRANCHES = 6 };

typedef struct {
    Computation how;
    SpeciesSet species[MAX_OPERANDS];
    const char *condition;
} Branch;

typedef struct {
    OperationId id;
    const Term *const *operands;
    int arity, count;
    bool is_partial; /* Some combination has no branch. */
    bool is_pythons;
    Branch branches[MOST_BRANCHES];
} Choice;

static bool find_computation(const Choice *choice, const int *species, Computation *how) {
    OperationId id = choice->id;
    OperandType types[MAX_OPERANDS];
    bool plain = true, whole = true, has_huge = false;
    for (int i = 0; i < choice->arity; i++) {
        types[i] = (OperandType){species_dtype(species[i]), species[i] & 1};
        plain &= types[i].plain;
        whole &= !dtype_is_inexact(types[i].dtype);
        has_huge |= types[i].plain && types[i].dtype == DTYPE_UINT64;
    }
    *how = (Computation){id};
    Signature *signature = &how->signature;
    if ((how->by_value = operations[id].typing == TYPING_COMPARE && whole)) {
        for (int i = 0; i < 2; i++)
            signature->operands[i] = types[i].dtype == DTYPE_UINT64 ? DTYPE_UINT64 : DTYPE_INT64;
        return true;
    }
    bool keeps_bools = id >= OP_BITWISE_AND && id <= OP_BITWISE_XOR;
    for (int i = 0; choice->is_pythons && plain && !keeps_bools && i < choice->arity; i++) {
        if (types[i].dtype == DTYPE_BOOL && (id == OP_POWER || !whole || id == OP_INVERT))
            return false;
        if (types[i].dtype == DTYPE_BOOL) types[i].dtype = DTYPE_INT64;
    }
    if (!signature_find(id, types, signature)) return false;
    bool orders = operations[id].typing == TYPING_COMPARE && id > OP_NOT_EQUAL;
    if (orders && dtype_is_complex(signature->operands[0])) return false;
    return !plain || (!has_huge &&
                      (!dtype_is_integer(signature->result) || signature->result == DTYPE_INT64));
}

static bool are_alike(const Signature *a, const Signature *b) {
    return a->kernel == b->kernel && a->result == b->result &&
           memcmp(a->operands, b->operands, sizeof a->operands) == 0;
}

static void add_combination(Writer *w, Choice *choice, const int *species) {
    Computation how;
    Branch *branch = choice->branches, *end = branch + choice->count;
    bool is_defined = find_computation(choice, species, &how);
    while (branch < end && !are_alike(&branch->how.signature, &how.signature)) branch++;
    if (!is_defined || branch == choice->branches + MOST_BRANCHES) {
        choice->is_partial = true;
        return;
    }
    if (branch == end) {
        *branch = (Branch){how, .condition = "0"};
        choice->count++;
    }
    const char *all = "1";
    for (int i = 0; i < choice->arity; i++) {
        const Term *operand = choice->operands[i];
        branch->species[i] |= 1U << species[i];
        if (type_has_tag(operand->type))
            all = both_hold(w, all, spell(w, "(%sk == %d)", operand->name, species[i]));
    }
    branch->condition = spell(w, "%s | %s", branch->condition, all);
}

static void combine_from(Writer *w, Choice *choice, int *species, int at) {
    if (at == choice->arity) {
        add_combination(w, choice, species);
        return;
    }
    Type type = choice->operands[at]->type;
    SpeciesSet set = type.kind == TYPE_ARRAY ? only_species(type.dtype, false) : type.species;
    FOR_SPECIES(each, set) {
        species[at] = each;
        combine_from(w, choice, species, at + 1);
    }
}

/* ---- Powers, whose exponent chooses how they are computed ---- */

static const char *shortcut_computed(Writer *w, OperationId id, DType dtype, const char *base) {
    Computation how = {.id = id};
    if (!signature_find(id, &(OperandType){dtype, false}, &how.signature)) return NULL;
    return number_computed(w, &how, &base);
}

static const char *numpys_power(Writer *w, const Computation *how, const Term *exponent,
                                const char *const *values) {
    static const double exponents[] = {2, 1, 0.5, -1};
    DType dtype = how->signature.result;
    OperationId shortcut =
        exponent->is_constant ? power_shortcut(dtype, exponent->constant) : OP_POWER;
    if (shortcut != OP_POWER) return shortcut_computed(w, shortcut, dtype, values[0]);
    const char *power = number_computed(w, how, values);
    for (size_t i = 0; !exponent->is_constant && i < COUNT_OF(exponents); i++) {
        shortcut = power_shortcut(dtype, scalar_float(exponents[i]));
        power = spell(w, "(%s == %g ? %s : %s)", number_as(w, exponent, DTYPE_COMPLEX128),
                      exponents[i], shortcut_computed(w, shortcut, dtype, values[0]), power);
    }
    return power;
}

/* Python's own floats use the C library's, and have errors where it gives no finite result. */
static const char *power_of_floats(Writer *w, const Computation *how, const Term *exponent,
                                   const char *const *values, const char *is_pythons) {
    const char *numpys = numpys_power(w, how, exponent, values);
    if (how->signature.result != DTYPE_FLOAT64 || strcmp(is_pythons, "0") == 0) return numpys;
    return spell(w,
                 "(%s ? ({ double a = %s, b = %s, r = b == 2 ? a * a : %s(a, b); "
                 "if (RARELY(!(__builtin_fabs(r) < 1e308))) %s r; }) : %s)",
                 is_pythons, values[0], values[1], ROUTINE(w, double, (double, double), pow),
                 w->leave.as_usual, numpys);
}

/* ---- Branches ---- */

static const Term *write_branch(Writer *w, const Choice *choice, const Branch *branch) {
    const Computation *how = &branch->how;
    const Term *operands[MAX_OPERANDS] = {0};
    const char *values[MAX_OPERANDS] = {0}, *plain = "1";
    for (int i = 0; i < choice->arity; i++) {
        DType dtype = how->signature.operands[i];
        if (!(operands[i] = term_as(w, choice->operands[i], number_type(branch->species[i]))))
            return NULL;
        if (dtype_is_integer(dtype)) require_fit(w, operands[i], PLAIN_SPECIES, dtype, false);
        values[i] = number_as(w, operands[i], dtype);
        plain = both_hold(w, plain, plainness_of(w, operands[i]));
    }
    const char *is_pythons = choice->is_pythons ? plain : "0";
    OperationId id = how->id;
    const Term *guarded =
        choice->arity == 2 ? guarded_operation(w, id, operands[0], operands[1], plain) : NULL;
    if (guarded) return guarded;
    if (id == OP_DIVIDE || id == OP_FLOOR_DIVIDE || id == OP_REMAINDER)
        leave_if(w, "%s", both_hold(w, is_pythons, spell(w, "(%s == 0)", values[1])));
    const char *result = id == OP_POWER && dtype_is_inexact(how->signature.result)
                             ? power_of_floats(w, how, operands[1], values, is_pythons)
                             : number_computed(w, how, values);
    return result ? number_new(w, how->signature.result, plain, result) : NULL;
}

static const Term *write_branches(Writer *w, const Choice *choice) {
    const char *name = new_name(w);
    SpeciesSet species = 0;
    for (int i = 0; i < choice->count; i++) {
        bool is_rest = i + 1 == choice->count && !choice->is_partial;
        emit(w, "if (%s) {", is_rest ? "1" : choice->branches[i].condition);
        const Term *result = write_branch(w, choice, &choice->branches[i]);
        if (!result) return NULL;
        term_assign(w, name, result);
        species |= result->type.species;
        emit(w, "} else");
    }
    emit(w, "%s", w->leave.as_usual);
    return term_named(w, number_type(species), name);
}

/* A number of no species is the result of a recursive call that is still being worked out. */
const Term *term_operate(Writer *w, OperationId id, const Term *const *operands, bool is_pythons) {
    Choice choice = {id, operands, operations[id].arity, .is_pythons = is_pythons};
    bool has_array = false;
    for (int i = 0; i < choice.arity; i++) {
        has_array |= is_term_of(operands[i], TYPE_ARRAY);
        if (!is_term_of(operands[i], TYPE_ARRAY) && !is_term_of(operands[i], TYPE_NUMBER))
            return NULL;
    }
    combine_from(w, &choice, (int[MAX_OPERANDS]){0}, 0);
    bool is_single = choice.count == 1 && !choice.is_partial;
    if (has_array) return is_single ? array_computed(w, &choice.branches->how, operands) : NULL;
    if (is_single) return write_branch(w, &choice, choice.branches);
    return choice.count || !choice.is_partial ? write_branches(w, &choice) : NULL;
}
