/* Giving a variable a value. One that is given an array, a list or a string must also hold on to
 * it. */
#include "interp/native/run.h"
#include "interp/native/translation.h"

static bool is_written(Translation *t, const Node *node) {
    while (node->ast->kind == AST_INDEX || node->ast->kind == AST_ATTRIBUTE) {
        if (is_constant(node)) return false;
        node = node->children[0];
    }
    int variable = variable_of(t, node);
    return variable != NO_INPUT && t->unit->inputs[variable].is_written;
}

/* In tsr code a second name must not see a write, and the code would not know to copy. In Python
 * code it must be the very same object. */
static bool may_share(Translation *t, int variable, const Term *value, const Node *source) {
    const char *x = value->name;
    if (t->unit->is_python) {
        if (source && source->ast->kind == AST_NAME &&
            t->unit->inputs[variable].address.origin != FROM_SOURCE)
            leave_if(t->w, "!(%sw & IS_WHOLE)", x);
        return true;
    }
    leave_if(t->w, "%so && %sw & IS_WRITABLE", x, x);
    return !t->unit->inputs[variable].is_written && !(source && is_written(t, source));
}

const Term *value_for_variable(Translation *t, int variable, const Term *value,
                               const Node *source) {
    if (variable == NO_INPUT || !(value = term_stored(t->w, value))) return NULL;
    if (t->draft->callee || value->type.kind != TYPE_ARRAY)
        return t->draft->callee || value->type.kind <= TYPE_LIST ? value : NULL;
    if (value->is_temporary) return value->is_view ? array_copied(t->w, value) : value;
    emit(t->w, "if (RARELY(!%so && !(%sw & IS_WHOLE))) %s", value->name, value->name,
         t->w->leave.at_length);
    return may_share(t, variable, value, source) ? value : NULL;
}

void note_second_name(Translation *t, const Term *value) {
    const Callee *callee = t->draft->callee;
    bool is_new = value->is_temporary && !value->is_view;
    if (!callee || t->unit->knowns[callee->known].value.function->prototype->is_python || is_new ||
        (value->type.kind != TYPE_ARRAY && value->type.kind != TYPE_TUPLE))
        return;
    for (int i = 0; i < MOST_INPUTS; i++) {
        if (t->draft->flow.types[i].kind == TYPE_ARRAY) emit(t->w, "v%dw &= ~IS_WRITABLE;", i);
    }
}

uint64_t set_variable(Translation *t, int variable, const Term *value) {
    Type *type = &t->draft->flow.types[variable];
    bool keeps_tag =
        type_includes(*type, value->type) && !type_has_tag(*type) && type->kind == TYPE_NUMBER;
    *type = value->type;
    note_course(t, variable, value);
    term_assign(t->w, variable_name(t, variable), value);
    note_second_name(t, value);
    if (t->draft->callee && t->draft->body.keeps_scratch && type->kind >= TYPE_ARRAY)
        emit(t->w, "scratch = link->scratch;");
    if (t->draft->callee) return 0;
    declare(t->w, "_Bool", "moves", "");
    if (type->kind == TYPE_ARRAY)
        emit(t->w, "moves |= !%so | %so != b[%d].o;", value->name, value->name, variable);
    if (type->kind > TYPE_ARRAY) emit(t->w, "moves = 1;");
    term_store(t->w, box_name(t, variable), value, !keeps_tag);
    return type->kind < TYPE_ARRAY ? 0 : (uint64_t)1 << variable;
}

/* If that fails, the evaluator finds the error in the outcome. */
void take_hold(Translation *t, uint64_t variables) {
    Writer *w = t->w;
    if (!variables) return;
    emit(w, "if (moves) { moves = 0;");
    leave_if(w, "!%s(link, %lluu)", ROUTINE(w, int, (Link *, uint64_t), run_take),
             (unsigned long long)variables);
    for (int i = 0; i < MOST_INPUTS; i++) {
        if (!(variables >> i & 1) || t->draft->flow.types[i].kind != TYPE_ARRAY) continue;
        emit(w, "v%dp = b[%d].p; v%do = b[%d].o; v%dw = b[%d].w;", i, i, i, i, i, i);
    }
    emit(w, "}");
}

bool assign_variable(Translation *t, int variable, const Term *value, const Node *source) {
    if (!(value = value_for_variable(t, variable, value, source))) return false;
    take_hold(t, set_variable(t, variable, value));
    return true;
}
