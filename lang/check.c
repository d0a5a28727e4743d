#include "lang/check.h"

#include <stdlib.h>
#include <string.h>

typedef struct Place {
    bool in_loop, in_function;
} Place;

static bool is_sequence(const Ast *node) {
    return node->kind == AST_TUPLE || node->kind == AST_LIST;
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
    while (root->kind == AST_INDEX || root->kind == AST_ATTRIBUTE) root = root->children[0];
    if (root->kind != AST_NAME) refuse_target(parser, target, root);
}

static void check_target(Parser *parser, const Ast *target) {
    if (target->kind == AST_STAR) target = target->children[0];
    if (!is_sequence(target)) {
        check_single_target(parser, target);
        return;
    }
    uint32_t stars = 0;
    for (uint32_t i = 0; i < target->count; i++) {
        const Ast *item = target->children[i];
        if (item->kind == AST_STAR && ++stars > 1)
            parser_fail(parser, item->span, "only one target can have a * and take the rest");
        check_target(parser, item);
    }
}

static void check_augmented(Parser *parser, const Ast *statement) {
    const Ast *target = statement->children[0];
    if (is_sequence(target) && parser_fail(parser, target->span, "'%s=' takes a single target",
                                           ast_operator_spelling(statement->op)))
        parser_hint(parser, "write one statement for each");
    check_single_target(parser, target);
}

static int by_name_then_place(const void *left, const void *right) {
    const Ast *a = *(const Ast *const *)left;
    const Ast *b = *(const Ast *const *)right;
    int order = strcmp(a->text.bytes, b->text.bytes);
    return order ? order : (a->span.start > b->span.start) - (a->span.start < b->span.start);
}

static bool names_argument(const Ast *node) {
    return node->kind == AST_KEYWORD || node->kind == AST_PARAMETER || node->kind == AST_REST;
}

static void check_distinct_names(Parser *parser, const Ast *list, const char *what) {
    size_t count = 0;
    for (uint32_t i = 0; i < list->count; i++) count += names_argument(list->children[i]);
    const Ast **named = count > 1 ? parser_allocate(parser, count * sizeof(Ast *)) : NULL;
    if (!named) return;
    for (uint32_t i = 0, used = 0; i < list->count; i++)
        if (names_argument(list->children[i])) named[used++] = list->children[i];
    qsort(named, count, sizeof(Ast *), by_name_then_place);
    for (size_t i = 1; i < count; i++)
        if (strcmp(named[i - 1]->text.bytes, named[i]->text.bytes) == 0)
            parser_fail(parser, named[i]->operator_span, "the %s '%s' is given twice", what,
                        named[i]->text.bytes);
}

static void check_arguments(Parser *parser, const Ast *call) {
    bool after_keyword = false;
    for (uint32_t i = 1; i < call->count; i++) {
        const Ast *argument = call->children[i];
        bool is_keyword = argument->kind == AST_KEYWORD || argument->kind == AST_DOUBLE_STAR;
        if (after_keyword && !is_keyword)
            parser_refuse(parser, argument->span,
                          "a positional argument follows a keyword argument",
                          "move it before the keyword arguments, or give its name too");
        after_keyword |= is_keyword;
    }
    check_distinct_names(parser, call, "keyword argument");
}

static void check_parameters(Parser *parser, const Ast *parameters) {
    bool after_default = false;
    bool after_rest = false;
    for (uint32_t i = 0; i < parameters->count; i++) {
        const Ast *parameter = parameters->children[i];
        if (parameter->kind == AST_REST) {
            if (after_rest) parser_fail(parser, parameter->span, "only one parameter can have a *");
            if (parameter->text.length == 0 && i + 1 == parameters->count)
                parser_fail(parser, parameter->span, "a name or more parameters must follow *");
            after_rest = true;
        } else if (parameter->children[0]->kind != AST_OMITTED) {
            after_default = true;
        } else if (after_default && !after_rest) {
            parser_refuse(parser, parameter->span,
                          "a parameter without a default follows one with a default",
                          "move it before them, or give it a default too");
        }
    }
    check_distinct_names(parser, parameters, "parameter");
}

static void refuse_keyword(Parser *parser, const Ast *keyword) {
    if (parser_fail(parser, keyword->span, "'=' gives no value, and only a call takes name=value"))
        parser_hint(parser, "to compare, write %s == %.*s", keyword->text.bytes,
                    SPAN_TEXT(parser->source, keyword->children[0]->span));
}

/* `*x`, `**x` and `name=x` are parts of certain brackets, and no values. */
static void check_part(Parser *parser, const Ast *parent, const Ast *child) {
    bool in_call = parent->kind == AST_CALL;
    bool takes_star = in_call || parent->kind == AST_INDEX || is_sequence(parent);
    if (child->kind == AST_STAR && (!takes_star || child->parenthesised))
        parser_refuse(parser, child->span, "* spreads items only into a call, a list or an index",
                      "a list of the items is (*xs,) or [*xs]");
    if (child->kind == AST_DOUBLE_STAR && !in_call && parent->kind != AST_DICT)
        parser_refuse(parser, child->span, "** spreads a dict only into a call or a dict",
                      "write f(**d) or {**d}");
    if (child->kind == AST_KEYWORD && !in_call) refuse_keyword(parser, child);
}

/* A list in parentheses is always true, so Python's assert (c, "why") checks nothing. */
static void check_assert(Parser *parser, const Ast *test) {
    if (test->kind != AST_TUPLE || test->count != 2) return;
    if (parser_fail(parser, test->span, "assert takes no parentheses around its test and message"))
        parser_hint(parser, "write assert %.*s, %.*s",
                    SPAN_TEXT(parser->source, test->children[0]->span),
                    SPAN_TEXT(parser->source, test->children[1]->span));
}

static void check_rules(Parser *parser, const Ast *node, Place place) {
    switch (node->kind) {
    case AST_ASSIGN:
        for (uint32_t i = 0; i + 1 < node->count; i++) check_target(parser, node->children[i]);
        break;
    case AST_FOR:
    case AST_FOR_CLAUSE: check_target(parser, node->children[0]); break;
    case AST_AUGMENTED: check_augmented(parser, node); break;
    case AST_CALL: check_arguments(parser, node); break;
    case AST_PARAMETERS: check_parameters(parser, node); break;
    case AST_ASSERT: check_assert(parser, node->children[0]); break;
    case AST_CHAIN: syntax_check_comparison(parser, node); break;
    case AST_BINARY:
        if (ast_operator_compares(node->op)) syntax_check_comparison(parser, node);
        break;
    case AST_BREAK:
    case AST_CONTINUE:
        if (!place.in_loop)
            parser_fail(parser, node->span, "'%.*s' is outside a loop",
                        SPAN_TEXT(parser->source, node->span));
        break;
    case AST_RETURN:
        if (!place.in_function)
            parser_fail(parser, node->operator_span, "'return' is outside a function");
        break;
    default: break;
    }
}

static void check_tree(Parser *parser, const Ast *node, Place place) {
    check_rules(parser, node, place);
    if (node->kind == AST_FUNCTION) place = (Place){.in_function = true};
    if (node->kind == AST_WHILE || node->kind == AST_FOR) place.in_loop = true;
    for (uint32_t i = 0; i < node->count && !parser->failed; i++) {
        check_part(parser, node, node->children[i]);
        check_tree(parser, node->children[i], place);
    }
}

void syntax_check(Parser *parser) {
    check_tree(parser, parser->root, (Place){0});
}
