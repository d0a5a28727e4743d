/* What a statement can assign to, or delete. */
#include "lang/check.h"

static bool is_sequence(const Ast *node) {
    return node->kind == AST_TUPLE || node->kind == AST_LIST;
}

static bool is_part(const Ast *node) {
    return node->kind == AST_INDEX || node->kind == AST_ATTRIBUTE;
}

static void refuse_target(Parser *parser, const Ast *target, const Ast *root) {
    const Source *source = parser->source;
    if (root != target) {
        parser_refuse(parser, root->span, "cannot assign to a part of a value that has no name",
                      "put the value in a variable first, and assign to a part of that");
    } else if (target->kind == AST_CALL) {
        if (parser_fail(parser, target->span, "cannot assign to a call"))
            parser_hint(parser,
                        "an index goes in square brackets, x[i] = ...; a function is "
                        "defined with fn %.*s = ...",
                        SPAN_TEXT(source, target->span));
    } else {
        parser_refuse(parser, target->span, "can only assign to a name, an index or a dict's key",
                      "to compare, write ==");
    }
}

static void check_single_target(Parser *parser, const Ast *target) {
    const Ast *root = target;
    if (target->is_python && is_part(target)) return;
    while (is_part(root)) root = root->children[0];
    if (root->kind != AST_NAME) refuse_target(parser, target, root);
}

static void check_target(Parser *parser, const Ast *target, bool only_names) {
    if (target->kind == AST_STAR) target = target->children[0];
    if (!is_sequence(target)) {
        if (only_names && target->kind != AST_NAME)
            parser_refuse(parser, target->span, "a loop can only assign to names",
                          "a loop is for name in values { ... }");
        check_single_target(parser, target);
        return;
    }
    uint32_t stars = 0;
    for (uint32_t i = 0; i < target->count; i++) {
        const Ast *item = target->children[i];
        if (item->kind == AST_STAR && ++stars > 1)
            parser_fail(parser, item->span, "only one target can have a * and take the rest");
        check_target(parser, item, only_names);
    }
}

static void check_augmented(Parser *parser, const Ast *statement) {
    const Ast *target = statement->children[0];
    if (is_sequence(target) && parser_fail(parser, target->span, "'%s=' takes a single target",
                                           ast_operator_spelling(statement->op)))
        parser_hint(parser, "write one statement for each");
    check_single_target(parser, target);
}

static void check_deleted(Parser *parser, const Ast *target) {
    if (target->kind != AST_NAME && !is_part(target))
        parser_fail(parser, target->span, "can only delete a name, an index or a dict's key");
    check_single_target(parser, target);
}

void syntax_check_targets(Parser *parser, const Ast *node) {
    switch (node->kind) {
    case AST_ASSIGN:
        for (uint32_t i = 0; i + 1 < node->count; i++)
            check_target(parser, node->children[i], false);
        break;
    case AST_FOR:
    case AST_FOR_CLAUSE: check_target(parser, node->children[0], !node->is_python); break;
    case AST_WITH:
        if (node->children[1]->kind != AST_OMITTED) check_target(parser, node->children[1], false);
        break;
    case AST_AUGMENTED: check_augmented(parser, node); break;
    case AST_DELETE:
        for (uint32_t i = 0; i < node->count; i++) check_deleted(parser, node->children[i]);
        break;
    default: break;
    }
}
