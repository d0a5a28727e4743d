#include "lang/meaning.h"

#include <string.h>

static bool is_function(const Ast *node) {
    return node->kind == AST_FUNCTION || node->kind == AST_LAMBDA;
}

static bool spells_np(const Ast *node) {
    return strcmp(node->text.bytes, "np") == 0;
}

static bool uses_np(const Ast *node) {
    if (is_function(node)) return false;
    if (node->kind == AST_ATTRIBUTE && node->children[0]->kind == AST_NAME)
        return spells_np(node->children[0]);
    for (uint32_t i = 0; i < node->count; i++)
        if (uses_np(node->children[i])) return true;
    return false;
}

static bool is_target(const Ast *parent, uint32_t index) {
    switch (parent->kind) {
    case AST_ASSIGN: return index + 1 < parent->count;
    case AST_WITH: return index == 1;
    case AST_AUGMENTED:
    case AST_FOR:
    case AST_FOR_CLAUSE:
    case AST_WALRUS:
    case AST_IMPORT:
    case AST_IMPORTED: return index == 0;
    default: return false;
    }
}

static bool binds_np(const Ast *node, bool is_assigned) {
    bool declares = node->kind == AST_FUNCTION || node->kind == AST_PARAMETER ||
                    node->kind == AST_REST || node->kind == AST_OPTIONS;
    if ((declares || (is_assigned && node->kind == AST_NAME)) && spells_np(node)) return true;
    bool unpacks = is_assigned &&
                   (node->kind == AST_TUPLE || node->kind == AST_LIST || node->kind == AST_STAR);
    for (uint32_t i = 0; i < node->count; i++)
        if (binds_np(node->children[i], unpacks || is_target(node, i))) return true;
    return false;
}

void syntax_find_python(Parser *parser, bool np_is_bound) {
    const Ast *root = parser->root;
    for (uint32_t i = 0; i < root->count; i++) {
        const Ast *statement = root->children[i];
        bool is_python = statement->span.end > parser->python_from;
        if (!is_python && !np_is_bound && uses_np(statement)) {
            np_is_bound = binds_np(root, false);
            is_python = !np_is_bound;
        }
        if (!is_python) continue;
        if (statement->span.start < parser->python_from)
            parser->python_from = statement->span.start;
        return;
    }
}

/* Python evaluates f(a=1, *xs) as f(*xs, a=1). */
static void move_stars_before_keywords(Parser *parser, Ast *call) {
    uint32_t kept = 1, moved = 0;
    while (kept < call->count && call->children[kept]->kind != AST_KEYWORD) kept++;
    if (kept + 1 >= call->count) return;
    Ast **keywords = parser_allocate(parser, (call->count - kept) * sizeof(Ast *));
    if (!keywords) return;
    for (uint32_t i = kept; i < call->count; i++) {
        Ast *argument = call->children[i];
        *(argument->kind == AST_STAR ? &call->children[kept++] : &keywords[moved++]) = argument;
    }
    memcpy(call->children + kept, keywords, moved * sizeof(Ast *));
}

static void mark_tree(Parser *parser, Ast *node, bool is_python) {
    if (!is_function(node)) node->is_python = is_python;
    if (node->kind == AST_GENERATOR && !is_python) node->kind = AST_LIST_FOR;
    if (node->kind == AST_CALL && is_python) move_stars_before_keywords(parser, node);
    for (uint32_t i = 0; i < node->count; i++)
        mark_tree(parser, node->children[i], node->is_python);
}

static void mark_echoed(Ast *statement) {
    statement->is_echoed = true;
    if (statement->kind == AST_FUNCTION) return;
    for (uint32_t i = 0; i < statement->count; i++)
        if (statement->kind == AST_BLOCK || statement->children[i]->kind == AST_BLOCK)
            mark_echoed(statement->children[i]);
}

void syntax_mark_python(Parser *parser) {
    Ast *root = parser->root;
    for (uint32_t i = 0; i < root->count; i++) {
        Ast *statement = root->children[i];
        mark_tree(parser, statement, statement->span.start >= parser->python_from);
        if (statement->span.start >= parser->transcript_from) mark_echoed(statement);
    }
    root->is_python = parser->python_from <= (root->count ? root->children[0]->span.start : 0);
}
