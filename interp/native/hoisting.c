/* Which checks of a counted loop can be made before it (ops/native/guards.c): those that every
 * round makes, on variables that the loop leaves alone or that follow its counter. */
#include "interp/native/translation.h"

static bool may_end_early(const Ast *ast, bool is_nested) {
    if (ast->kind == AST_RETURN || (ast->kind == AST_BREAK && !is_nested)) return true;
    for (uint32_t i = 0; ast->kind >= AST_BLOCK && i < ast->count; i++) {
        bool is_round = (ast->kind == AST_FOR && i == 2) || (ast->kind == AST_WHILE && i == 1);
        if (may_end_early(ast->children[i], is_nested || is_round)) return true;
    }
    return false;
}

/* Once an index has been out of range, the checks stay where they are. */
bool may_hoist(const Translation *t, const Node *loop) {
    return !t->w->wraps && !may_end_early(loop->ast->children[2], false);
}

void resume_guards(Translation *t, Guards *guards) {
    t->w->guards = guards && !t->draft->loop->continues.is_reached ? guards : NULL;
}

bool is_steady(const Translation *t, int variable) {
    Address address =
        t->draft->callee ? (Address){FROM_SLOT, variable} : t->unit->inputs[variable].address;
    return t->w->guards && !assigns(t->draft->loop->node, &address);
}

void describe_course(const Translation *t, int variable, Term *value) {
    if (!t->w->guards) return;
    bool is_integer = is_number_within(value, both_species(DTYPE_INT64));
    if (!is_steady(t, variable)) {
        if (is_integer) memcpy(value->ends, t->draft->loop->ends[variable], sizeof value->ends);
    } else if (is_integer) {
        value->ends[0] = value->ends[1] = spell(t->w, "%si", value->name);
    } else if (value->type.kind == TYPE_ARRAY) {
        value->steady = value->name;
    }
}

void note_course(Translation *t, int variable, const Term *value) {
    for (Enclosing *loop = t->draft->loop; loop; loop = loop->outer) {
        bool is_known = loop == t->draft->loop && t->w->guards;
        for (int end = 0; end < 2; end++)
            loop->ends[variable][end] = is_known ? value->ends[end] : NULL;
    }
}
