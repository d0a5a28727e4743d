/* `=` and `+=`. The value is taken apart, and every target is checked, before any is written. */
#include "interp/native/translation.h"
#include "ops/native/undo.h"

enum { MOST_TARGETS = 16 };

/* A variable, a part of an array, or the place of a list's item. */
typedef struct {
    int variable;
    const Term *part, *value;
    const char *place;
} Target;

typedef struct {
    Target each[MOST_TARGETS];
    int count;
    bool has_places;
} Targets;

static void write_targets(Translation *t, const Targets *targets) {
    uint64_t held = 0;

    for (const Target *target = targets->each; target < targets->each + targets->count; target++) {
        if (target->place) {
            list_write(t->w, target->place, target->value);
        } else if (target->part) {
            array_assign(t->w, target->part, target->value);
        } else {
            held |= set_variable(t, target->variable, target->value);
        }
    }
    take_hold(t, held);
}

static void log_write(Translation *t, const char *address, int size) {
    if (!t->draft->callee) return;
    note_effects(t, false);
    t->draft->callee->writes = true;
    write_logging(t->w, address, size);
}

/* tsr code writes a variable's own array, which in a callee must be one that it has made. In a
 * Python callee an element is logged, and a slice must be of what this statement has made. */
static bool may_write(Translation *t, const Node *node, const Term *part) {
    if (!is_term_of(part, TYPE_ARRAY) || part->recipe) return false;
    if (t->draft->callee && !node->ast->is_python) {
        while (node->ast->kind == AST_INDEX) node = node->children[0];
        emit(t->w, "if (RARELY(!(%sw & IS_WRITABLE))) %s", part->name, t->w->leave.at_length);
        int variable = variable_of(t, node);
        return variable != NO_INPUT && t->draft->flow.types[variable].kind == TYPE_ARRAY;
    }
    if (t->draft->callee) {
        if (part->type.count)
            emit(t->w, "if (RARELY(%so)) %s", part->name, t->w->leave.at_length);
        else
            log_write(t, spell(t->w, "%sp", part->name), dtype_size(part->type.dtype));
        return t->draft->callee->writes = true;
    }
    if (node->ast->is_python != t->unit->is_python) return false;
    if (node->ast->is_python) return true;
    while (node->ast->kind == AST_INDEX) node = node->children[0];
    int variable = variable_of(t, node);
    if (variable == NO_INPUT || t->draft->flow.types[variable].kind != TYPE_ARRAY) return false;
    t->has_learnt |= !t->unit->inputs[variable].is_written;
    return t->unit->inputs[variable].is_written = true;
}

static bool prepare_part(Translation *t, Target *target, const Node *node, const Term *value,
                         bool updates) {
    const Term *part = target->part;
    if (is_term_of(part, TYPE_ARRAY) && !part->recipe) require_writable(t->w, part);
    if (!may_write(t, node, part)) return false;
    WriteRule rule = !node->ast->is_python         ? WRITE_EXACTLY
                     : updates && part->type.count ? WRITE_SAME_KIND
                                                   : WRITE_AS_NUMPY;
    return (target->value = array_prepare_assign(t->w, part, value, rule)) != NULL;
}

static bool may_write_list(const Node *index) {
    return index->ast->is_python && index->count == 2 && !index->ast->trailing_comma;
}

static bool prepare_place(Translation *t, Target *target, const Node *index, const Term *value) {
    const Term *x = write_expression(t, index->children[0]);
    if (!is_term_of(x, TYPE_LIST)) {
        target->part = write_part(t, index, x);
        return prepare_part(t, target, index, value, false);
    }
    if (!may_write_list(index)) return false;
    target->value = value;
    target->place = list_place_to_write(t->w, x, write_expression(t, index->children[1]), value);
    if (target->place) log_write(t, target->place, sizeof(Value));
    return target->place != NULL;
}

/* Whether an earlier target could change where this one is. */
static bool depends_on(Translation *t, const Node *node, const Targets *earlier, bool is_entry) {
    AstKind kind = node->ast->kind;
    if (is_constant(node)) return false;
    if (earlier->has_places && (kind == AST_CALL || (is_entry && kind == AST_INDEX))) return true;
    for (int i = 0; kind == AST_NAME && i < earlier->count; i++) {
        if (earlier->each[i].variable != NO_INPUT &&
            earlier->each[i].variable == variable_of(t, node))
            return true;
    }
    for (uint32_t i = 0; i < node->count; i++) {
        if (!node->children[i] || depends_on(t, node->children[i], earlier, is_entry || i > 0))
            return true;
    }
    return kind == AST_CALL && earlier->count;
}

static bool take_apart(Translation *t, Targets *targets, const Node *node, const Term *value,
                       const Node *source, bool is_alone) {
    Writer *w = t->w;
    if (!value) return false;
    if (node->ast->kind == AST_TUPLE || node->ast->kind == AST_LIST) {
        const char *length = length_of(t, value = term_stored(w, value));
        if (!length || !node->count) return false;
        leave_if(w, "%s != %u", length, node->count);
        bool pairs_up = source && source->ast->kind == AST_TUPLE && source->count == node->count;
        for (uint32_t i = 0; i < node->count; i++) {
            const Term *item = item_of(t, value, number_constant(w, scalar_int(i)));
            if (!take_apart(t, targets, node->children[i], item,
                            pairs_up ? source->children[i] : source, false))
                return false;
        }
        return true;
    }
    if (targets->count == MOST_TARGETS ||
        !(is_alone || (value = term_copy(w, term_stored(w, value)))))
        return false;
    Target target = {variable_of(t, node)};
    if (node->ast->kind == AST_INDEX) {
        if (depends_on(t, node, targets, false) || !prepare_place(t, &target, node, value) ||
            (!is_alone && value->type.kind != TYPE_NUMBER))
            return false;
        targets->has_places = true;
    } else if (!(target.value = value_for_variable(t, target.variable, value, source))) {
        return false;
    }
    targets->each[targets->count++] = target;
    return true;
}

bool assign_to(Translation *t, const Node *target, const Term *value, const Node *source) {
    Targets targets = {0};
    if (is_term_of(value, TYPE_TUPLE) && target->ast->kind == AST_NAME && !t->draft->callee)
        value = list_of_tuple(t->w, value);
    bool is_ready = take_apart(t, &targets, target, value, source,
                               !is_term_of(value, TYPE_TUPLE) || !t->draft->callee);
    if (is_ready) write_targets(t, &targets);
    return is_ready;
}

bool write_assignment(Translation *t, const Node *node) {
    const Node *source = node->children[node->count - 1];
    const Term *value = write_expression(t, source);
    if (node->count == 2) return assign_to(t, node->children[0], value, source);
    Targets targets = {0};
    for (uint32_t i = 0; i + 1 < node->count; i++) {
        if (!is_term_of(value, TYPE_NUMBER) ||
            !take_apart(t, &targets, node->children[i], value, source, false))
            return false;
    }
    write_targets(t, &targets);
    return true;
}

static bool update_item(Translation *t, const Node *node, const Term *list) {
    const Node *index = node->children[0];
    if (!may_write_list(index)) return false;
    const Term *position = write_expression(t, index->children[1]),
               *old = item_of(t, list, position);
    const Term *value = write_operator(t, node->ast, old, write_expression(t, node->children[1]));
    const char *place = list_place_to_write(t->w, list, position, value);
    if (!place) return false;
    log_write(t, place, sizeof(Value));
    list_write(t->w, place, value);
    return true;
}

bool write_update(Translation *t, const Node *node) {
    const Node *place = node->children[0];
    bool is_index = place->ast->kind == AST_INDEX;
    if (node->ast->op == OPERATOR_MATMUL || (!is_index && place->ast->kind != AST_NAME))
        return false;
    const Term *x = write_expression(t, is_index ? place->children[0] : place);
    if (is_index && is_term_of(x, TYPE_LIST)) return update_item(t, node, x);
    Target target = {.part = is_index ? write_part(t, place, x) : x};
    const Term *old = array_opened(t->w, target.part);
    const Term *value = write_operator(t, node->ast, old, write_expression(t, node->children[1]));
    if (!is_index && is_term_of(x, TYPE_NUMBER)) return assign_to(t, place, value, NULL);
    if (!prepare_part(t, &target, place, value, true)) return false;
    array_assign(t->w, target.part, target.value);
    return true;
}
