/* Assignment. The value is taken apart, and every target is checked, before any is written. */
#include "interp/native/translation.h"

enum { MOST_TARGETS = 16 };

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
