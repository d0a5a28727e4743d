/* Names, and the inputs that they become. */
#include "interp/native/translation.h"

static Address address_of(const Node *name) {
    const Variable *variable = &name->variable;
    if (variable->slot == NO_SLOT)
        return (Address){FROM_GLOBAL, .global = variable->global,
                         .is_python = name->ast->is_python};
    return (Address){variable->is_reference ? FROM_REFERENCE : FROM_SLOT, variable->slot};
}

static bool is_bound_by(const Node *target, const Address *address) {
    if (target->ast->kind == AST_NAME || target->ast->kind == AST_FUNCTION) {
        Address own = address_of(target);
        if (address->origin == FROM_CALLEE)
            return own.global ? own.global == address->global : own.index == address->index;
        return own.origin == address->origin && own.index == address->index &&
               own.global == address->global;
    }
    for (uint32_t i = 0; is_pattern(target->ast) && i < target->count; i++) {
        if (is_bound_by(target->children[i], address)) return true;
    }
    return false;
}

/* Only assignments and loops count. After any other, the check of each variable finds out. */
bool assigns(const Node *statement, const Address *address) {
    AstKind kind = statement->ast->kind;
    uint32_t targets = kind == AST_ASSIGN                         ? statement->count - 1
                       : kind == AST_AUGMENTED || kind == AST_FOR ? 1
                                                                  : 0;
    bool is_compound = kind == AST_BLOCK || kind == AST_IF || kind == AST_WHILE || kind == AST_FOR;
    for (uint32_t i = 0; i < statement->count && (i < targets || is_compound); i++) {
        const Node *child = statement->children[i];
        if (i < targets ? is_bound_by(child, address) : assigns(child, address)) return true;
    }
    return false;
}

static Type known_type(Translation *t, Value value, int input) {
    Unit *unit = t->unit;
    uintptr_t identity = identity_of(value);
    int at = 0;
    while (at < unit->known_count &&
           (unit->knowns[at].identity != identity || unit->knowns[at].input != input))
        at++;
    if (!identity || at == MOST_KNOWNS) return (Type){0};
    if (at == unit->known_count)
        unit->knowns[unit->known_count++] = (Known){value.kind, identity, value, input};
    return (Type){TYPE_KNOWN, .count = at};
}

const Known *known_of(const Translation *t, const Term *term) {
    return is_term_of(term, TYPE_KNOWN) ? &t->unit->knowns[term->type.count] : NULL;
}

static Type observe(Translation *t, int at) {
    Type type = type_of_value(t->values[at]);
    /* Such as a stack, which mostly holds positions. */
    if (type.kind == TYPE_LIST && t->values[at].list->count == 0)
        type.species = both_species(DTYPE_INT64);
    if (type.kind == TYPE_UNKNOWN) type = known_type(t, t->values[at], at);
    int before = t->former ? input_find(t->former, &t->unit->inputs[at].address) : NO_INPUT;
    if (before == NO_INPUT) return type;
    Type old = t->former->inputs[before].seen;
    if (type.kind == TYPE_UNKNOWN && old.kind != TYPE_KNOWN) return old;
    bool is_alike = old.kind == type.kind && old.count == type.count && old.dtype == type.dtype;
    return is_alike ? type_join(t->w, type, old) : type;
}

/* Two functions that reach one variable must do so through one input, or it could not be assigned.
 */
static bool is_second_way(const Translation *t, const Address *address) {
    if (address->origin == FROM_CALLEE) return assigns(t->occasion->root, address);
    if (address->origin != FROM_GLOBAL) return false;
    Address other = *address;
    other.is_python = !other.is_python;
    return assigns(t->occasion->root, address) && input_find(t->unit, &other) != NO_INPUT;
}

static bool may_change(const Translation *t, const Address *address) {
    const Occasion *occasion = t->occasion;
    if (address->origin != FROM_SOURCE)
        return address->origin <= FROM_GLOBAL && assigns(occasion->root, address);
    const Steps *steps = occasion->steps;
    int end = occasion->source_count - (steps ? steps->input_count + steps->result_count : 0);
    return steps ? address->index > 0 && address->index < end : address->index >= end;
}

int input_at(Translation *t, Address address) {
    Unit *unit = t->unit;
    int at = input_find(unit, &address);
    if (at != NO_INPUT || unit->input_count == MOST_INPUTS || is_second_way(t, &address)) return at;
    Input *input = &unit->inputs[at = unit->input_count++];
    *input = (Input){address, .is_assigned = may_change(t, &address)};
    if (address.key) address.key->refs++;
    const Occasion *occasion = t->occasion;
    bool is_given = address.origin == FROM_SOURCE && address.index < occasion->source_count;
    t->values[at] = is_given ? occasion->sources[address.index]
                             : input_value(unit, input, occasion->frame, t->values);
    input->seen = observe(t, at);
    t->has_learnt = true;
    if (!t->draft->callee) t->draft->flow.types[at] = input->seen;
    return at;
}

const char *box_name(Translation *t, int input) {
    return spell(t->w, "b[%d]", input);
}

const char *variable_name(Translation *t, int variable) {
    return spell(t->w, "v%d", variable);
}

int variable_of(Translation *t, const Node *name) {
    if (name->ast->kind != AST_NAME) return NO_INPUT;
    if (!t->draft->callee) return input_at(t, address_of(name));
    return name->variable.is_captured ? NO_INPUT : name->variable.slot;
}

const Term *read_variable(Translation *t, int variable) {
    if (variable == NO_INPUT) return NULL;
    Draft *draft = t->draft;
    Type type = draft->flow.types[variable];
    /* An input that is new in this pass has no type yet in flows that were saved before. */
    if (type.kind == TYPE_UNKNOWN && !draft->callee && t->has_learnt)
        type = t->unit->inputs[variable].seen;
    if (type.kind == TYPE_UNKNOWN) return NULL;
    const char *name = variable_name(t, variable);
    const char *misfit = type.is_doubtful
                             ? spell(t->w, "!%s", tag_fits(t->w, spell(t->w, "%sk", name), type))
                             : NULL;
    if (misfit && is_steady(t, variable))
        guard_against(t->w, misfit, false);
    else if (misfit)
        leave_if(t->w, "%s", misfit);
    type.is_doubtful = false;
    if (!draft->uncertain) draft->flow.types[variable] = type;
    Term *value = term_named(t->w, type, name);
    if (value) describe_course(t, variable, value);
    return value;
}

const Term *read_input(Translation *t, int input) {
    if (input == NO_INPUT || t->unit->inputs[input].seen.kind == TYPE_UNKNOWN) return NULL;
    if (!t->draft->callee) return read_variable(t, input);
    const Input *own = &t->unit->inputs[input];
    /* The unit itself has checked what it never assigns. */
    if (own->seen.kind == TYPE_KNOWN && !own->is_assigned) return term_named(t->w, own->seen, "");
    const char *name = new_name(t->w);
    term_load(t->w, name, own->seen, box_name(t, input));
    return term_named(t->w, own->seen, name);
}

static const Term *read_capture(Translation *t, int slot) {
    const Known *function = &t->unit->knowns[t->draft->callee->known];
    const Prototype *prototype = function->value.function->prototype;
    for (int i = 0; function->input != NO_INPUT && i < prototype->capture_count; i++) {
        if (prototype->captures[i].slot != slot) continue;
        Address address = {FROM_FUNCTION, prototype->signature.count + i, function->input};
        return read_input(t, input_at(t, address));
    }
    return NULL;
}

const Term *read_name(Translation *t, const Node *name) {
    const Variable *variable = &name->variable;
    if (t->draft->callee && variable->slot == NO_SLOT)
        return read_input(t, input_at(t, address_of(name)));
    if (t->draft->callee && variable->is_captured) return read_capture(t, variable->slot);
    return read_variable(t, variable_of(t, name));
}

const Term *items_of_value(Translation *t, Value value) {
    bool is_vector = value.kind == VALUE_TENSOR && value.tensor->ndim == 1 && !value.tensor->shared;
    int64_t count = value.kind == VALUE_LIST ? value.list->count
                    : is_vector              ? value.tensor->size
                                             : 0;
    const Term *items[MOST_ITEMS];
    if (count == 0 || count > MOST_ITEMS) return NULL;
    for (int i = 0; i < count; i++) {
        items[i] = is_vector ? number_constant(t->w, tensor_get(value.tensor, i))
                             : term_of_value(t, value.list->items[i]);
    }
    return term_of_items(t->w, (int)count, items);
}

const Term *term_of_value(Translation *t, Value value) {
    if (is_number(value)) return number_constant(t->w, value_scalar(value));
    if (type_of_value(value).kind == TYPE_CHARACTER)
        return character_of(t->w, spell(t->w, "%d", *value.string->bytes));
    if (value.kind == VALUE_STRING)
        return read_input(t, input_at(t, (Address){FROM_KEY, .key = value.string}));
    if (value.kind == VALUE_LIST) return value.list->shared ? NULL : items_of_value(t, value);
    if (value.kind == VALUE_TENSOR) return array_of_items(t->w, items_of_value(t, value));
    Type type = known_type(t, value, NO_INPUT);
    return type.kind == TYPE_KNOWN ? term_named(t->w, type, "") : NULL;
}

void load_inputs(Translation *t, const Node *statement) {
    for (int i = 0; i < t->unit->input_count; i++) {
        const Input *input = &t->unit->inputs[i];
        Type *type = &t->draft->flow.types[i];
        if (input->address.origin > FROM_SOURCE) continue;
        if (!statement) {
            *type = input->seen;
            type->is_doubtful = input->is_assigned && type->kind != TYPE_UNKNOWN;
        } else if (input->is_assigned && assigns(statement, &input->address)) {
            bool is_certain = statement->ast->kind == AST_ASSIGN;
            *type = is_certain ? input->seen : type_join(t->w, input->seen, *type);
        }
        term_load(t->w, variable_name(t, i), *type, box_name(t, i));
    }
}
