/* Making and converting numbers in generated code. A 16-bit float is held as its bits. */
#include "ops/base/half.h"
#include "ops/fused/typing.h"
#include "ops/native/writer.h"

#include <inttypes.h>

const Term *number_new(Writer *w, DType dtype, const char *plainness, const char *expression) {
    const char *name = new_name(w);
    emit(w, "%s %s%c = %s;", element_type(dtype), name, number_suffix(dtype), expression);
    w->weight++;
    if (!plainness[0] || !plainness[1])
        return term_named(w, number_type(only_species(dtype, *plainness == '1')), name);
    emit(w, "int %sk = %d | %s;", name, species_of(dtype, false), plainness);
    return term_named(w, number_type(both_species(dtype)), name);
}

const Term *plain_integer(Writer *w, const char *expression) {
    return number_new(w, DTYPE_INT64, "1", expression);
}

static const char *real_literal(Writer *w, double real) {
    uint64_t bits;
    memcpy(&bits, &real, sizeof bits);
    return spell(w, "real_of(0x%" PRIx64 "u)", bits);
}

const Term *number_constant(Writer *w, Scalar value) {
    const char *literal = spell(w, "0x%" PRIx64 "u", value.natural);
    if (dtype_is_inexact(value.dtype)) literal = real_literal(w, value.real);
    if (dtype_is_complex(value.dtype))
        literal = spell(w, "__builtin_complex(%s, %s)", literal, real_literal(w, value.imaginary));
    if (is_half(value.dtype)) literal = converted(w, literal, DTYPE_FLOAT64, value.dtype);
    Term *term = (Term *)number_new(w, value.dtype, value.plain ? "1" : "0", literal);
    if (!term) return NULL;
    term->is_constant = true;
    term->constant = value;
    if (value.dtype == DTYPE_INT64)
        term->ends[0] = term->ends[1] = spell(w, "(int64_t)%s", literal);
    return term;
}

const char *plainness_of(Writer *w, const Term *number) {
    SpeciesSet set = number->type.species;
    if (number->type.kind != TYPE_NUMBER || !(set & PLAIN_SPECIES)) return "0";
    return set & ~PLAIN_SPECIES ? spell(w, "(%sk & 1)", number->name) : "1";
}

const char *both_hold(Writer *w, const char *a, const char *b) {
    if (strcmp(a, "0") == 0 || strcmp(b, "1") == 0) return a;
    if (strcmp(b, "0") == 0 || strcmp(a, "1") == 0) return b;
    return spell(w, "(%s & %s)", a, b);
}

static float half_widened(int dtype, uint16_t bits) {
    return (float)scalar_load((DType)dtype, &bits).real;
}

static uint16_t half_narrowed(int dtype, double real) {
    uint16_t bits;
    scalar_store(scalar_float(real), (DType)dtype, &bits);
    return bits;
}

const char *converted(Writer *w, const char *expression, DType from, DType to) {
    if (from == to) return expression;
    if (is_half(from)) {
        const char *widen = ROUTINE(w, float, (int, uint16_t), half_widened);
        return converted(w, spell(w, "%s(%d, %s)", widen, from, expression), DTYPE_FLOAT32, to);
    }
    if (is_half(to)) {
        const char *narrow = ROUTINE(w, uint16_t, (int, double), half_narrowed);
        return spell(w, "%s(%d, (double)%s)", narrow, to, expression);
    }
    if (to == DTYPE_BOOL) return spell(w, "(%s != 0)", expression);
    if (dtype_is_inexact(from) && to == DTYPE_UINT64) {
        return spell(w,
                     "({ double x = %s; x >= 0x1p63 && x < 0x1p64 ? (uint64_t)x : "
                     "(uint64_t)truncated(x); })",
                     expression);
    }
    bool truncates = dtype_is_inexact(from) && dtype_is_integer(to);
    return spell(w, "(%s)%s(%s)", element_type(to), truncates ? "truncated" : "", expression);
}

static const char *held_as(Writer *w, const Term *number, DType dtype) {
    return spell(w, "(%s)%s%c", element_type(dtype), number->name, number_suffix(dtype));
}

const char *number_as(Writer *w, const Term *number, DType dtype) {
    const char *result = NULL;
    for (DType from = 0; from < DTYPE_COUNT; from++) {
        if (!(number->type.species & both_species(from))) continue;
        const char *value = converted(w, held_as(w, number, from), from, dtype);
        result = result ? spell(w, "(%sk >> 1 == %d ? %s : %s)", number->name, from, value, result)
                        : value;
    }
    return result ? result : "0";
}

const char *number_truth(Writer *w, const Term *number) {
    if (!is_term_of(number, TYPE_NUMBER)) return NULL;
    if (number->is_constant) return scalar_is_true(number->constant) ? "1" : "0";
    return number_as(w, number, DTYPE_BOOL);
}

/* A variable that is sometimes a float can still be an index where it is not. */
const char *number_as_index(Writer *w, const Term *number) {
    if (!is_term_of(number, TYPE_NUMBER)) return NULL;
    Type whole = number_type(number->type.species & INTEGER_SPECIES);
    if (whole.species != number->type.species) {
        if (!whole.species) return NULL;
        leave_if(w, "!%s", tag_fits(w, term_tag(w, number), whole));
        if (!(number = term_as(w, number, whole))) return NULL;
    }
    require_fit(w, number, whole.species, DTYPE_INT64, false);
    return number_as(w, number, DTYPE_INT64);
}

static const char *misfit(Writer *w, const char *value, DType from, DType to, bool truncates) {
    const DTypeInfo *own = &dtype_info[from], *range = &dtype_info[to];
    if (dtype_is_complex(from)) return dtype_is_complex(to) ? "0" : "1";
    if (dtype_is_inexact(to)) return "0";
    if (dtype_is_inexact(from)) {
        return spell(
            w, "({ double x = %s, whole = __builtin_trunc(x); !(%s whole >= %s && whole < %s); })",
            converted(w, value, from, DTYPE_FLOAT64), truncates ? "" : "x == whole &&",
            real_literal(w, (double)range->min), real_literal(w, (double)range->max + 1));
    }
    const char *below =
        own->min < range->min ? spell(w, "%s < %" PRId64 "ll", value, range->min) : "0";
    if (own->max <= range->max) return below;
    return spell(w, "%s || %s > %" PRIu64 "ll", below, value, range->max);
}

void require_fit(Writer *w, const Term *number, SpeciesSet species, DType dtype, bool truncates) {
    for (DType from = 0; from < DTYPE_COUNT; from++) {
        SpeciesSet some = number->type.species & species & both_species(from);
        const char *fails =
            some ? misfit(w, held_as(w, number, from), from, dtype, truncates) : "0";
        if (some == number->type.species || strcmp(fails, "0") == 0) {
            leave_if(w, "%s", fails);
        } else {
            leave_if(w, "%s && (%s)", tag_fits(w, term_tag(w, number), number_type(some)), fails);
        }
    }
}

const Term *number_typed(Writer *w, const Term *term) {
    if (!is_term_of(term, TYPE_NUMBER) || !(term->type.species & PLAIN_SPECIES)) return term;
    SpeciesSet set = term->type.species;
    const char *name = new_name(w);
    term_assign(w, name, term);
    emit(w, "%sk &= ~1;", name);
    return term_named(w, number_type((set | (set & PLAIN_SPECIES) >> 1) & ~PLAIN_SPECIES), name);
}

const Term *number_chosen(Writer *w, const char *condition, const Term *a, const Term *b) {
    if (!condition || !is_term_of(a, TYPE_NUMBER) || !is_term_of(b, TYPE_NUMBER)) return NULL;
    const char *name = new_name(w);
    Type type = number_type(a->type.species | b->type.species);
    Field fields[MOST_FIELDS];
    if (type_fields(type, fields) == 1 && a->type.species && b->type.species) {
        /* In this form it is seen to need no branch. */
        const char *suffix = fields->suffix;
        emit(w, "%s %s%s = %s ? %s%s : %s%s;", fields->c_type, name, suffix, condition, a->name,
             suffix, b->name, suffix);
        emit(w, "int %sk = %s ? %s : %s;", name, condition, term_tag(w, a), term_tag(w, b));
    } else {
        emit(w, "if (%s) {", condition);
        term_assign(w, name, a);
        emit(w, "} else {");
        term_assign(w, name, b);
        emit(w, "}");
    }
    return term_named(w, type, name);
}
