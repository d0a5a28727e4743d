/* x[...] and x.name. */
#include "interp/eval/subscript.h"
#include "interp/native/translation.h"
#include "interp/values/dict.h"

const char *length_of(Translation *t, const Term *x) {
    if (is_term_of(x, TYPE_LIST)) return list_length(t->w, x);
    if (is_term_of(x, TYPE_STRING)) return string_length(t->w, x);
    if (is_term_of(x, TYPE_TUPLE)) return spell(t->w, "%d", x->type.count);
    return is_term_of(x, TYPE_ARRAY) ? spell(t->w, "%sn0", x->name) : NULL;
}

/* Of two numbers, or of two tuples of one length. */
static const Term *chosen(Writer *w, const char *condition, const Term *a, const Term *b) {
    if (a->type.kind != TYPE_TUPLE) return number_chosen(w, condition, a, b);
    const Term *items[MOST_ARGUMENTS];
    if (b->type.kind != TYPE_TUPLE || a->type.count != b->type.count) return NULL;
    for (int i = 0; i < a->type.count; i++)
        items[i] = chosen(w, condition, a->items[i], b->items[i]);
    return term_of_items(w, a->type.count, items);
}

static const Term *item_of_tuple(Translation *t, const Term *tuple, const Term *position) {
    int count = tuple->type.count;
    if (position->is_constant) {
        int64_t at = position->constant.integer;
        return at >= -count && at < count ? tuple->items[at < 0 ? at + count : at] : NULL;
    }
    const char *at = position_checked(t->w, position, length_of(t, tuple));
    const Term *item = at && count ? tuple->items[0] : NULL;
    for (int i = 1; item && i < count; i++)
        item = chosen(t->w, spell(t->w, "%s == %d", at, i), tuple->items[i], item);
    return item;
}

const Term *item_of(Translation *t, const Term *x, const Term *position) {
    Writer *w = t->w;
    if (!is_term_of(position, TYPE_NUMBER)) return NULL;
    if (is_term_of(x, TYPE_STRING)) return string_read(w, x, position);
    if (is_term_of(x, TYPE_LIST)) return list_read(w, x, list_place(w, x, position));
    if (is_term_of(x, TYPE_TUPLE))
        return is_number_within(position, both_species(DTYPE_INT64)) ? item_of_tuple(t, x, position)
                                                                     : NULL;
    return array_opened(w, array_indexed(w, x, 1, &(Subscript){ENTRY_POSITION, position}));
}

static bool is_omitted(const Node *node) {
    return is_constant(node) && is_none(node->constant);
}

static bool read_slice(Translation *t, const Node *node, Subscript *slice) {
    *slice = (Subscript){ENTRY_SLICE, .step = 1};
    if (is_constant(node)) {
        Range bounds = node->constant.range->bounds;
        if (bounds.has_start) slice->start = number_constant(t->w, scalar_int(bounds.start));
        if (bounds.has_stop) slice->stop = number_constant(t->w, scalar_int(bounds.stop));
        slice->step = bounds.step;
        return true;
    }
    const Node *start = node->children[0], *stop = node->children[1], *step = node->children[2];
    if (!is_omitted(step)) {
        if (!is_constant(step) || step->constant.kind != VALUE_INT) return false;
        slice->step = step->constant.integer;
    }
    return (is_omitted(start) || (slice->start = write_expression(t, start))) &&
           (is_omitted(stop) || (slice->stop = write_expression(t, stop)));
}

const Term *write_part(Translation *t, const Node *node, const Term *array) {
    Subscript entries[MOST_ITEMS];
    int count = (int)node->count - 1;
    if (!is_term_of(array, TYPE_ARRAY) || count > MOST_ITEMS) return NULL;
    for (int i = 0; i < count; i++) {
        const Node *entry = node->children[i + 1];
        if (entry->ast->kind == AST_SLICE) {
            if (!read_slice(t, entry, &entries[i])) return NULL;
            continue;
        }
        const Term *position = write_expression(t, entry);
        const Known *known = known_of(t, position);
        if (!position) return NULL;
        entries[i] = known && known->kind == VALUE_NONE ? (Subscript){ENTRY_NEW_AXIS}
                                                        : (Subscript){ENTRY_POSITION, position};
    }
    return array_indexed(t->w, array, count, entries);
}

/* In Python code, a dict's methods come before its keys. */
bool has_members(const Known *known, bool in_python) {
    if (known->kind == VALUE_OBJECT) return in_python;
    return known->kind == VALUE_DICT && (!in_python || known->value.dict->module);
}

const Term *write_member(Translation *t, const Term *x, Value name) {
    const Known *known = known_of(t, x);
    if (!known || name.kind != VALUE_STRING) return NULL;
    Dict *dict = known->value.dict;
    if (known->kind == VALUE_DICT && dict->module) {
        int64_t position = dict_find(dict, name);
        if (position < 0) return NULL;
        return term_of_value(t, dict_value(context_of(t->occasion->frame), dict, position));
    }
    if (known->input == NO_INPUT) return NULL;
    return read_input(
        t, input_at(t, (Address){FROM_DICT, .parent = known->input, .key = name.string}));
}

const Term *write_subscript(Translation *t, const Node *node) {
    const Term *x = write_expression(t, node->children[0]);
    if (is_term_of(x, TYPE_ARRAY)) return array_opened(t->w, write_part(t, node, x));
    if (!x || !is_lone_entry(node->ast) || node->count != 2) return NULL;
    const Node *entry = node->children[1];
    if (x->type.kind == TYPE_KNOWN)
        return is_constant(entry) && known_of(t, x)->kind == VALUE_DICT
                   ? write_member(t, x, entry->constant)
                   : NULL;
    return item_of(t, x, write_expression(t, entry));
}

static const Term *sizes_of(Translation *t, const Term *x) {
    const Term *sizes[MOST_BOX_AXES];
    for (int axis = 0; axis < x->type.count; axis++)
        sizes[axis] = plain_integer(t->w, spell(t->w, "%sn%d", x->name, axis));
    return term_of_items(t->w, x->type.count, sizes);
}

const Term *write_attribute(Translation *t, const Node *node) {
    Writer *w = t->w;
    const Term *x = write_expression(t, node->children[0]);
    Attribute attribute = attribute_named(node->constant.string->bytes);
    const Known *known = known_of(t, x);
    if (known && has_members(known, node->ast->is_python))
        return write_member(t, x, node->constant);
    if (is_term_of(x, TYPE_NUMBER) && (attribute == ATTRIBUTE_REAL || attribute == ATTRIBUTE_IMAG))
        return term_operate(w, attribute == ATTRIBUTE_REAL ? OP_REAL : OP_IMAG, &x, false);
    if (!is_term_of(x, TYPE_ARRAY)) return NULL;
    switch (attribute) {
    case ATTRIBUTE_SHAPE: return sizes_of(t, x);
    case ATTRIBUTE_NDIM: return number_constant(w, scalar_int(x->type.count));
    case ATTRIBUTE_SIZE: return plain_integer(w, array_size(w, x));
    case ATTRIBUTE_DTYPE: return term_of_value(t, value_dtype(x->type.dtype));
    case ATTRIBUTE_T: return array_transposed(w, x);
    default: return NULL;
    }
}
