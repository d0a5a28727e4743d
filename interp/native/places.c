/* Writing into an array or a list. */
#include "interp/native/translation.h"
#include "ops/native/undo.h"

static void log_write(Translation *t, const char *address, int size) {
    if (!t->draft->callee) return;
    note_effects(t, false);
    t->draft->callee->writes = true;
    write_logging(t->w, address, size);
}

/* The array is a variable, or the entry of a dict that is one. */
static bool note_written(Translation *t, const Node *node) {
    const Node *step = NULL;
    while (node->ast->kind == AST_INDEX || node->ast->kind == AST_ATTRIBUTE) {
        if (step && step->ast->kind == AST_ATTRIBUTE) return false;
        node = (step = node)->children[0];
    }
    int variable = variable_of(t, node), array = variable;
    if (variable == NO_INPUT) return false;
    bool is_attribute = step && step->ast->kind == AST_ATTRIBUTE;
    if (step && t->draft->flow.types[variable].kind == TYPE_KNOWN) {
        Value key = is_attribute ? step->constant : step->children[1]->constant;
        array = input_find(t->unit, &(Address){FROM_DICT, .parent = variable, .key = key.string});
    } else if (is_attribute) {
        return false;
    }
    if (array == NO_INPUT || t->draft->flow.types[array].kind != TYPE_ARRAY) return false;
    t->has_learnt |= !t->unit->inputs[array].is_written;
    return t->unit->inputs[array].is_written = t->unit->inputs[variable].is_written = true;
}

/* tsr code writes a variable's own array, which in a callee must be one that it has made. In a
 * Python callee an element is logged, and a slice must be of what this statement has made. */
static bool may_write(Translation *t, const Node *node, const Term *part) {
    if (!is_term_of(part, TYPE_ARRAY) || part->recipe) return false;
    if (t->draft->callee && !node->ast->is_python) {
        while (node->ast->kind == AST_INDEX) node = node->children[0];
        emit(t->w, "if (RARELY(!(%sw & IS_WRITABLE))) %s", part->name, t->w->leave.at_length);
        int variable = variable_of(t, node);
        return variable >= t->draft->callee->parameters.count &&
               t->draft->flow.types[variable].kind == TYPE_ARRAY;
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
    return note_written(t, node);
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

bool prepare_place(Translation *t, Target *target, const Node *index, const Term *value) {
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
