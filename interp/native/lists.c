/* Lists of bools, integers and floats, and lists of those. The code reads them where they lie, and
 * checks each item's kind. */
#include "interp/native/run.h"
#include "interp/native/translation.h"
#include "ops/native/undo.h"

static const DType UNBOXED[] = {[VALUE_BOOL] = DTYPE_BOOL, DTYPE_INT64, DTYPE_FLOAT64};

static SpeciesSet unboxed_species(void) {
    return both_species(DTYPE_BOOL) | both_species(DTYPE_INT64) | both_species(DTYPE_FLOAT64);
}

/* C for a field of the object at an address. */
static const char *field(Writer *w, const char *c_type, const char *object, size_t offset) {
    return spell(w, "(*(%s *)(%s + %zu))", c_type, object, offset);
}

#define LIST_FIELD(w, c_type, list, member)                                                        \
    field(w, c_type, spell(w, "%sp", (list)->name), offsetof(List, member))
#define ITEM_FIELD(w, c_type, place, name) field(w, c_type, place, offsetof(Value, name))

const char *list_length(Writer *w, const Term *list) {
    return LIST_FIELD(w, "int64_t", list, count);
}

const char *list_place(Writer *w, const Term *list, const Term *position) {
    const char *at = position_checked(w, position, list_length(w, list)), *place = new_name(w);
    if (!at) return NULL;
    emit(w, "char *%s = %s + %s * %zu;", place, LIST_FIELD(w, "char *", list, items), at,
         sizeof(Value));
    return place;
}

/* The first word of a value: its kind, and whether it is plain. */
static unsigned long long word_of(int species) {
    ValueKind kind = VALUE_BOOL;
    while (UNBOXED[kind] != species_dtype(species)) kind++;
    return kind | (species & 1 ? PLAIN_TAG : 0);
}

const Term *list_read(Writer *w, const Term *list, const char *place) {
    Type type = list->type;
    if (!place || (type.count == 1 && !type.species)) return NULL;
    const char *name = new_name(w), *tag = spell(w, "%d", CODE_OTHER);
    if (--type.count) {
        leave_if(w, "%s != %d", ITEM_FIELD(w, "uint32_t", place, kind), VALUE_LIST);
        emit(w, "char *%sp = %s;", name, ITEM_FIELD(w, "char *", place, list));
        return term_named(w, type, name);
    }
    FOR_SPECIES(species, type.species) {
        tag = spell(w, "%s == %lluu ? %d : %s", ITEM_FIELD(w, "uint64_t", place, kind),
                    word_of(species), species, tag);
    }
    emit(w, "int %sk = %s; int64_t %si = %s; double %sf = %s;", name, tag, name,
         ITEM_FIELD(w, "int64_t", place, integer), name, ITEM_FIELD(w, "double", place, real));
    leave_if(w, "%sk == %d", name, CODE_OTHER);
    return term_named(w, number_type(type.species), name);
}

static void require_shared(Writer *w, const Term *list) {
    leave_if(w, "!%s", LIST_FIELD(w, "uint8_t", list, shared));
}

const char *list_place_to_write(Writer *w, const Term *list, const Term *position,
                                const Term *number) {
    const char *place =
        is_number_within(number, unboxed_species()) ? list_place(w, list, position) : NULL;
    if (!place) return NULL;
    require_shared(w, list);
    leave_if(w, "%s >= %d", ITEM_FIELD(w, "uint32_t", place, kind), VALUE_TENSOR);
    return place;
}

void list_write(Writer *w, const char *place, const Term *number) {
    FOR_SPECIES(species, number->type.species) {
        DType dtype = species_dtype(species);
        emit(w, "if (%s == %d) { %s = %lluu; %s = %s%c; }", term_tag(w, number), species,
             ITEM_FIELD(w, "uint64_t", place, kind), word_of(species),
             ITEM_FIELD(w, dtype == DTYPE_FLOAT64 ? "double" : "int64_t", place, integer),
             number->name, number_suffix(dtype));
    }
    w->weight += 2;
}

const Term *list_of_tuple(Writer *w, const Term *tuple) {
    int count = tuple->type.count;
    Type type = {TYPE_LIST, .count = 1};
    const char *name = new_name(w);
    emit(w, "Box %s[%d];", name, count);
    for (int i = 0; i < count; i++) {
        if (count > MOST_ITEMS || !is_number_within(tuple->items[i], unboxed_species()))
            return NULL;
        type.species |= tuple->items[i]->type.species;
        term_store(w, spell(w, "%s[%d]", name, i), tuple->items[i], true);
    }
    emit(w, "char *%sp = %s(link, %d, %s);", name,
         ROUTINE(w, void *, (Link *, int, const Box *), run_make_tuple), count, name);
    leave_if(w, "!%sp", name);
    return term_named(w, type, name);
}

bool list_append(Writer *w, const Term *list, const Term *item) {
    if (is_term_of(item, TYPE_TUPLE)) item = list_of_tuple(w, item);
    if (!is_term_of(item, TYPE_NUMBER) && !is_term_of(item, TYPE_LIST)) return false;
    require_shared(w, list);
    emit(w, "Box item;");
    term_store(w, "item", item, true);
    leave_if(w, "!%s(link, %sp, &item)", ROUTINE(w, int, (Link *, void *, const Box *), run_append),
             list->name);
    w->weight += 6;
    return true;
}

const Term *list_pop(Translation *t, const Term *list) {
    Writer *w = t->w;
    const char *count = list_length(w, list);
    const Term *last = list_read(w, list, list_place(w, list, number_constant(w, scalar_int(-1))));
    if (!is_term_of(last, TYPE_NUMBER)) return NULL;
    require_shared(w, list);
    note_effects(t, false);
    if (t->draft->callee) t->draft->callee->writes = true;
    write_logging(w, spell(w, "(char *)&%s", count), sizeof(int64_t));
    emit(w, "%s--;", count);
    return last;
}
