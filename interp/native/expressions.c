/* Expressions. None has an effect, so each may leave at any point. */
#include "interp/eval/binary.h"
#include "interp/native/translation.h"

/* C for `item in items`, of whole numbers or strings. */
static const char *is_among(Writer *w, const Term *item, const Term *items) {
    if (is_term_of(items, TYPE_STRING)) return string_has(w, items, item);
    const char *any = is_term_of(items, TYPE_TUPLE) ? "0" : NULL;
    for (int i = 0; any && i < items->type.count; i++) {
        const Term *pair[] = {item, items->items[i]};
        bool are_whole =
            is_number_within(item, WHOLE_SPECIES) && is_number_within(pair[1], WHOLE_SPECIES);
        const char *same = are_whole ? number_truth(w, term_operate(w, OP_EQUAL, pair, false))
                                     : strings_equal(w, item, pair[1]);
        any = same ? spell(w, "(%s || %s)", any, same) : NULL;
    }
    return any;
}

static const Term *plain_bool(Writer *w, const char *condition, bool negates) {
    return condition
               ? number_new(w, DTYPE_BOOL, "1", spell(w, "%s%s", negates ? "!" : "", condition))
               : NULL;
}

const Term *write_operator(Translation *t, const Ast *ast, const Term *a, const Term *b) {
    AstOperator op = ast->op;
    if (op == OPERATOR_IN || op == OPERATOR_NOT_IN)
        return plain_bool(t->w, is_among(t->w, a, b), op == OPERATOR_NOT_IN);
    if (is_term_of(a, TYPE_STRING) && (op == OPERATOR_EQUAL || op == OPERATOR_NOT_EQUAL))
        return plain_bool(t->w, strings_equal(t->w, a, b), op == OPERATOR_NOT_EQUAL);
    if (ast->count == 2 && one_item_refusal(ast)) return NULL;
    if (ast->op == OPERATOR_MATMUL) return array_product(t->w, a, b);
    if (is_term_of(a, TYPE_CHARACTER) && ast_operator_compares(ast->op)) {
        a = character_code(t->w, a);
        b = character_code(t->w, b);
    }
    OperationId id = operation_of(ast->op);
    return id == OP_COUNT ? NULL : term_operate(t->w, id, (const Term *[]){a, b}, ast->is_python);
}

static Guards *begin_uncertain(Translation *t) {
    Guards *guards = t->w->guards;
    t->w->guards = NULL;
    t->draft->uncertain++;
    return guards;
}

static void end_uncertain(Translation *t, Guards *guards) {
    t->w->guards = guards;
    t->draft->uncertain--;
}

/* One side of a choice: it is computed only if chosen, and then becomes the value of `name`. */
static const Term *write_side(Translation *t, const char *name, const Node *node) {
    Guards *guards = begin_uncertain(t);
    const Term *side = term_stored(t->w, write_expression(t, node));
    end_uncertain(t, guards);
    if (side) term_assign(t->w, name, side);
    return side;
}

static const Term *either(Translation *t, const char *name, const Term *a, const Term *b) {
    if (!a || !b || a->type.kind == TYPE_KNOWN) return NULL;
    Type type = type_join(t->w, a->type, b->type);
    return type.is_doubtful || type.kind == TYPE_UNKNOWN ? NULL : term_named(t->w, type, name);
}

static const Term *write_conditional(Translation *t, const Node *node) {
    const char *test = write_test(t, node->children[0]), *name = new_name(t->w);
    if (!test) return NULL;
    emit(t->w, "if (%s) {", test);
    const Term *a = write_side(t, name, node->children[1]);
    emit(t->w, "} else {");
    const Term *b = write_side(t, name, node->children[2]);
    emit(t->w, "}");
    return either(t, name, a, b);
}

static const Term *write_and_or(Translation *t, const Node *node) {
    SpeciesSet allowed = node->ast->is_python ? ~0U : both_species(DTYPE_BOOL);
    const Term *a = write_expression(t, node->children[0]);
    if (!is_number_within(a, allowed)) return NULL;
    const char *name = new_name(t->w);
    term_assign(t->w, name, a);
    emit(t->w, "if (%s%s) {", node->ast->op == OPERATOR_OR ? "!" : "", number_truth(t->w, a));
    const Term *b = write_side(t, name, node->children[1]);
    emit(t->w, "}");
    return is_number_within(b, allowed) ? either(t, name, a, b) : NULL;
}

static const Term *write_not(Translation *t, const Node *node) {
    const Term *x = write_expression(t, node->children[0]);
    const char *truth = number_truth(t->w, x), *plain = "1";
    if (!truth) return NULL;
    if (!node->ast->is_python && x->type.species & only_species(DTYPE_BOOL, false)) {
        plain = type_has_tag(x->type)
                    ? spell(t->w, "(%sk != %d)", x->name, species_of(DTYPE_BOOL, false))
                    : "0";
    }
    return number_new(t->w, DTYPE_BOOL, plain, spell(t->w, "!%s", truth));
}

/* Its value is that of the last comparison made. */
static const Term *write_chain(Translation *t, const Node *node) {
    const Term *left = write_expression(t, node->children[0]);
    const char *name = new_name(t->w);
    SpeciesSet species = 0;
    uint32_t at = 1;
    Guards *guards = begin_uncertain(t);
    for (; at < node->count; at++) {
        const Term *right = write_expression(t, node->children[at]->children[0]);
        const Term *verdict = write_operator(t, node->children[at]->ast, left, right);
        if (!is_term_of(verdict, TYPE_NUMBER)) break;
        term_assign(t->w, name, verdict);
        species |= verdict->type.species;
        emit(t->w, "if (%s) {", number_truth(t->w, verdict));
        left = right;
    }
    end_uncertain(t, guards);
    for (uint32_t i = 1; i < at; i++) emit(t->w, "}");
    return at == node->count ? term_named(t->w, number_type(species), name) : NULL;
}

bool is_known_none(const Translation *t, const Term *term) {
    return is_term_of(term, TYPE_KNOWN) && known_of(t, term)->kind == VALUE_NONE;
}

static const Term *write_binary(Translation *t, const Node *node) {
    AstOperator op = node->ast->op;
    if (op == OPERATOR_AND || op == OPERATOR_OR) return write_and_or(t, node);
    const Term *a = write_expression(t, node->children[0]);
    const Term *b = a ? write_expression(t, node->children[1]) : NULL;
    if ((op == OPERATOR_IS || op == OPERATOR_IS_NOT) && is_known_none(t, b))
        return number_constant(t->w, scalar_bool(is_known_none(t, a) == (op == OPERATOR_IS)));
    return write_operator(t, node->ast, a, b);
}

const Term *write_items(Translation *t, const Node *node) {
    const Term *items[MOST_ITEMS];
    if (node->count == 0 || node->count > MOST_ITEMS) return NULL;
    for (uint32_t i = 0; i < node->count; i++) items[i] = write_expression(t, node->children[i]);
    return term_of_items(t->w, (int)node->count, items);
}

const Term *write_expression(Translation *t, const Node *node) {
    if (is_constant(node)) return term_of_value(t, node->constant);
    switch (node->ast->kind) {
    case AST_NAME: return read_name(t, node);
    case AST_UNARY:
        if (node->ast->op == OPERATOR_NOT) return write_not(t, node);
        return write_operator(t, node->ast, write_expression(t, node->children[0]), NULL);
    case AST_BINARY: return write_binary(t, node);
    case AST_CHAIN: return write_chain(t, node);
    case AST_CONDITIONAL: return write_conditional(t, node);
    case AST_TUPLE: return write_items(t, node);
    case AST_LIST: return node->ast->is_python ? NULL : array_of_items(t->w, write_items(t, node));
    case AST_INDEX: return write_subscript(t, node);
    case AST_ATTRIBUTE: return write_attribute(t, node);
    case AST_CALL: return write_call(t, node);
    default: return NULL;
    }
}

const char *write_test(Translation *t, const Node *node) {
    const Term *x = write_expression(t, node);
    if (is_term_of(x, TYPE_LIST)) return spell(t->w, "(%s != 0)", list_length(t->w, x));
    return number_truth(t->w, x);
}
