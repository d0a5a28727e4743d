/* Statements, and leaving one to the evaluator. */
#include "interp/native/run.h"
#include "interp/native/translation.h"

/* In nodes of the evaluator: going to it and back, besides a part for each input. */
enum { COST_OF_CROSSING = 6 };

static bool write_block(Translation *t, const Ast *ast, const Node *node) {
    if (ast->count == 1) return write_statement(t, ast->children[0], node);
    for (uint32_t i = 0; i < ast->count && t->draft->flow.is_reached; i++) {
        if (!write_statement(t, ast->children[i], node->children[i])) return false;
    }
    return true;
}

/* The tests are one attempt, so a later one can leave for the start of the statement. */
static bool write_if(Translation *t, const Node *node, uint32_t at, Attempt attempt) {
    if (at + 1 >= node->count)
        return at == node->count || write_block(t, node->ast->children[at], node->children[at]);
    set_exit(t, (Exit){EXIT_BEFORE, node});
    t->draft->attempt = attempt;
    const char *test = write_test(t, node->children[at]);
    if (!test) return false;
    attempt = t->draft->attempt;
    if (strcmp(test, "0") == 0) return write_if(t, node, at + 2, attempt);
    if (strcmp(test, "1") == 0)
        return write_block(t, node->ast->children[at + 1], node->children[at + 1]);

    Flow *flow = &t->draft->flow, skipping = *flow;
    Guards *guards = t->w->guards;
    t->w->guards = NULL;
    double rate = t->rate;
    t->rate /= 4;
    t->draft->branches++;
    emit(t->w, "if (%s) {", test);
    bool written = write_block(t, node->ast->children[at + 1], node->children[at + 1]);
    Flow taken = *flow;
    *flow = skipping;
    emit(t->w, "} else {");
    written = written && write_if(t, node, at + 2, attempt);
    emit(t->w, "}");
    t->rate = rate;
    t->draft->branches--;
    resume_guards(t, guards);
    flow_join(t, flow, &taken);
    return written;
}

static bool end_flow(Translation *t, const char *statement) {
    emit(t->w, "%s", statement);
    t->draft->flow.is_reached = false;
    return true;
}

static bool write_jump(Translation *t, bool breaks) {
    Enclosing *loop = t->draft->loop;
    flow_join(t, breaks ? &loop->breaks : &loop->continues, &t->draft->flow);
    return end_flow(t, spell(t->w, "goto %s%s;", loop->name, breaks ? "end" : "next"));
}

static bool holds_known(Type type) {
    for (int i = 0; type.kind == TYPE_TUPLE && i < type.count; i++) {
        if (holds_known(type.items[i])) return true;
    }
    return type.kind == TYPE_KNOWN;
}

bool return_from_callee(Translation *t, const Term *value) {
    Callee *callee = t->draft->callee;
    if (!(value = term_stored(t->w, value))) return false;
    /* All Nones are one. */
    if (is_known_none(t, value))
        value = term_of_value(t, NONE);
    else if (holds_known(value->type))
        return false;
    if (!value) return false;
    bool is_first =
        !callee->has_result || (callee->result.kind == TYPE_NUMBER && !callee->result.species);
    callee->result = is_first ? value->type : type_join(t->w, callee->result, value->type);
    callee->has_result = true;
    term_assign(t->w, "result", value);
    return !callee->result.is_doubtful && callee->result.kind != TYPE_UNKNOWN &&
           end_flow(t, "goto done;");
}

bool write_return(Translation *t, const Node *node) {
    const Term *value = write_expression(t, node);
    if (!value || t->draft->callee) return return_from_callee(t, value);
    int items = value->type.kind == TYPE_TUPLE ? value->type.count : 0;
    for (int i = 0; i < max_int(items, 1); i++) {
        const Term *item = items ? value->items[i] : value;
        int at = input_at(t, (Address){FROM_RESULT, i});
        if (item->type.kind != TYPE_NUMBER || at == NO_INPUT) return false;
        term_store(t->w, box_name(t, at), item, true);
    }
    int exit = add_exit(t, (Exit){EXIT_RETURN, node, items});
    return end_flow(t, spell(t->w, "return %d;", exit * CAUSE_COUNT));
}

/* Outside Python code, dropping a value may be an error. */
static bool write_expression_statement(Translation *t, const Ast *ast, const Node *node) {
    if (ast->kind == AST_STRING || ast->kind == AST_ELLIPSIS) return node->count == 0;
    if (ast->kind != AST_CALL || !ast->is_python) return false;
    const Node *call = node->children[0];
    bool appends = ast->children[0]->kind == AST_ATTRIBUTE && ast->count == 2 &&
                   strcmp(call->constant.string->bytes, "append") == 0;
    if (!appends) return write_call(t, call) != NULL;
    const Term *list = t->draft->callee ? NULL : write_expression(t, call->children[0]);
    return is_term_of(list, TYPE_LIST) &&
           list_append(t->w, list, write_expression(t, call->children[1]));
}

static bool write_assert(Translation *t, const Node *node) {
    const char *test = write_test(t, node->children[0]);
    if (test) leave_if(t->w, "!%s", test);
    return test != NULL;
}

static bool write_natively(Translation *t, const Ast *ast, const Node *node) {
    if (!t->draft->callee && is_given_up(t->lessons, node)) return false;
    set_exit(t, (Exit){EXIT_BEFORE, node});
    switch (ast->kind) {
    case AST_ASSIGN: return write_assignment(t, node);
    case AST_AUGMENTED: return write_update(t, node);
    case AST_IF: return write_if(t, node, 0, t->draft->attempt);
    case AST_WHILE:
    case AST_FOR: return write_loop(t, node);
    case AST_BREAK:
    case AST_CONTINUE: return write_jump(t, ast->kind == AST_BREAK);
    case AST_RETURN: return write_return(t, node);
    case AST_ASSERT: return write_assert(t, node);
    case AST_RAISE: return end_flow(t, t->w->leave.as_usual);
    case AST_GLOBAL:
    case AST_NONLOCAL: return true;
    default: return ast->kind < AST_BLOCK && write_expression_statement(t, ast, node);
    }
}

static void leave_to_evaluator(Translation *t, const Ast *ast, const Node *node) {
    int exit = set_exit(t, (Exit){EXIT_AFTER, node});
    leave_if(t->w, "!%s(link, %d)", ROUTINE(t->w, int, (Link *, int), run_evaluate), exit);
    if (ast->kind == AST_RETURN) {
        end_flow(t, t->w->leave.as_usual);
        return;
    }
    load_inputs(t, node);
    double loss = t->rate * (COST_OF_CROSSING + t->unit->input_count);
    t->loss += loss;
    if (loss <= t->worst_loss) return;
    t->worst_loss = loss;
    t->unit->obstacle = ast;
}

bool write_statement(Translation *t, const Ast *ast, const Node *node) {
    if (ast->kind == AST_BLOCK) return write_block(t, ast, node);
    if (t->w->spent || stack_is_low(&t->occasion->frame->interp->stack))
        return !(t->w->spent = true);
    Mark mark = mark_here(t);
    int64_t weight = t->w->weight;
    emit(t->w, "{");
    bool is_native = write_natively(t, ast, node);
    emit(t->w, "}");
    t->gain += t->rate * (double)(t->w->weight - weight + 1);
    t->w->weight = weight;
    if (is_native) return true;
    take_back(t, &mark);
    if (t->draft->callee) return t->draft->branches > 0 && end_flow(t, t->w->leave.at_length);
    leave_to_evaluator(t, ast, node);
    return true;
}
