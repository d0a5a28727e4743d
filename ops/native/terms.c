/* Moving values between C variables and boxes, whatever their type. */
#include "ops/native/writer.h"

static const char *item_name(Writer *w, const char *name, int position) {
    return spell(w, "%s_%d_", name, position);
}

Term *term_named(Writer *w, Type type, const char *name) {
    Term *term = writer_alloc(w, 1, sizeof *term);
    int count = type.kind == TYPE_TUPLE ? type.count : 0;
    const Term **items = writer_alloc(w, (size_t)count, sizeof *items);
    for (int i = 0; items && i < count; i++)
        items[i] = term_named(w, type.items[i], item_name(w, name, i));
    if (w->spent) return NULL;
    *term = (Term){type, name, .items = items};
    return term;
}

const Term *term_of_items(Writer *w, int count, const Term *const *items) {
    Type *types = writer_alloc(w, (size_t)count, sizeof *types);
    const Term **kept = writer_alloc(w, (size_t)count, sizeof *kept);
    Term *tuple = writer_alloc(w, 1, sizeof *tuple);
    for (int i = 0; tuple && i < count; i++) {
        if (!(kept[i] = items[i])) return NULL;
        types[i] = items[i]->type;
    }
    if (tuple) *tuple = (Term){{TYPE_TUPLE, .count = count, .items = types}, "", .items = kept};
    return tuple;
}

const Term *term_as(Writer *w, const Term *term, Type type) {
    Term *seen = term ? writer_alloc(w, 1, sizeof *seen) : NULL;
    if (!seen) return NULL;
    *seen = *term;
    seen->type = type;
    return seen;
}

const char *term_tag(Writer *w, const Term *term) {
    return type_has_tag(term->type) ? spell(w, "%sk", term->name)
                                    : spell(w, "%d", type_code(term->type));
}

const char *tag_fits(Writer *w, const char *tag, Type type) {
    if (type.kind == TYPE_UNKNOWN) return "0";
    if (type.kind == TYPE_ARRAY && !type.is_dense)
        return spell(w, "((%s & ~1) == %d)", tag, type_code(type));
    if (type.kind != TYPE_NUMBER) return spell(w, "(%s == %d)", tag, type_code(type));
    const char *any = "0";
    FOR_SPECIES(species, type.species) any = spell(w, "%s || %s == %d", any, tag, species);
    return spell(w, "(%s)", any);
}

static bool join_items(Writer *w, Type *a, Type b) {
    Type *items = writer_alloc(w, (size_t)b.count, sizeof *items);
    for (int i = 0; i < b.count; i++) {
        if (!items || (items[i] = type_join(w, a->items[i], b.items[i])).is_doubtful) return false;
    }
    a->items = items;
    return true;
}

Type type_join(Writer *w, Type a, Type b) {
    if (a.kind == TYPE_UNKNOWN) {
        b.is_doubtful = b.kind != TYPE_UNKNOWN;
        return b;
    }
    bool is_alike = a.kind == b.kind && a.count == b.count && a.dtype == b.dtype;
    if (is_alike && a.kind == TYPE_TUPLE && !join_items(w, &a, b)) return (Type){0};
    /* Their tags would not tell two such values apart. */
    if (!is_alike && a.kind == b.kind && a.kind >= TYPE_LIST) w->spent = true;
    a.is_doubtful |= b.is_doubtful || !is_alike;
    if (!is_alike) return a;
    a.species |= b.species;
    a.is_dense &= b.is_dense;
    return a;
}

void term_assign(Writer *w, const char *name, const Term *value) {
    Field fields[MOST_FIELDS];
    for (int i = type_fields(value->type, fields); i--;) {
        declare(w, fields[i].c_type, name, fields[i].suffix);
        emit(w, "%s%s = %s%s;", name, fields[i].suffix, value->name, fields[i].suffix);
    }
    for (int i = 0; value->type.kind == TYPE_TUPLE && i < value->type.count; i++)
        term_assign(w, item_name(w, name, i), value->items[i]);
    declare(w, "int", name, "k");
    emit(w, "%sk = %s;", name, term_tag(w, value));
}

const Term *term_copy(Writer *w, const Term *term) {
    if (!term || term->is_constant || term->type.kind == TYPE_KNOWN) return term;
    const char *name = new_name(w);
    term_assign(w, name, term);
    Term *copy = term_named(w, term->type, name);
    if (!copy) return NULL;
    copy->is_temporary = term->is_temporary;
    copy->is_view = term->is_view;
    return copy;
}

void term_load(Writer *w, const char *name, Type type, const char *box) {
    const char *fits = tag_fits(w, spell(w, "%s.k", box), type);
    declare(w, "int", name, "k");
    if (type.is_doubtful || type.kind == TYPE_UNKNOWN) {
        emit(w, "%sk = %s ? %s.k : %d;", name, fits, box, CODE_OTHER);
    } else {
        leave_if(w, "!%s", fits);
        emit(w, "%sk = %s.k;", name, box);
    }
    Field fields[MOST_FIELDS];
    for (int i = type_fields(type, fields); i--;) {
        declare(w, fields[i].c_type, name, fields[i].suffix);
        emit(w, "%s%s = %s.%s;", name, fields[i].suffix, box, fields[i].member);
    }
}

/* A box's numbers share their memory, so only the one that counts is written. */
void term_store(Writer *w, const char *box, const Term *value, bool with_tag) {
    if (with_tag) emit(w, "%s.k = %s;", box, term_tag(w, value));
    Field fields[MOST_FIELDS];
    int count = type_fields(value->type, fields);
    for (const Field *field = fields; field < fields + count; field++) {
        SpeciesSet held = 0;
        FOR_SPECIES(species, value->type.species) {
            if (number_suffix(species_dtype(species)) == *field->suffix) held |= 1U << species;
        }
        if (count > 1 && held) emit(w, "if %s", tag_fits(w, term_tag(w, value), number_type(held)));
        emit(w, "%s.%s = %s%s;", box, field->member, value->name, field->suffix);
    }
}

void visit_fields(Writer *w, Type type, const char *name, FieldVisitor visit, void *job) {
    Field fields[MOST_FIELDS];
    for (int i = type_fields(type, fields); i--;)
        visit(job, fields[i].c_type, spell(w, "%s%s", name, fields[i].suffix));
    for (int i = 0; type.kind == TYPE_TUPLE && i < type.count; i++)
        visit_fields(w, type.items[i], item_name(w, name, i), visit, job);
    if (type_has_tag(type)) visit(job, "int", spell(w, "%sk", name));
}

static void declare_field(void *w, const char *c_type, const char *variable) {
    declare(w, c_type, variable, "");
}

void declare_fields(Writer *w, Type type, const char *name) {
    visit_fields(w, type, name, declare_field, w);
}
