#include "lang/check.h"

#include <stdlib.h>
#include <string.h>

typedef struct Place {
    bool in_loop, in_function;
    bool sees_python; /* this code is Python's, or lies in some that is */
} Place;

static int by_name_then_place(const void *left, const void *right) {
    const Ast *a = *(const Ast *const *)left;
    const Ast *b = *(const Ast *const *)right;
    int order = strcmp(a->text.bytes, b->text.bytes);
    return order ? order : (a->span.start > b->span.start) - (a->span.start < b->span.start);
}

static bool names_argument(const Ast *node) {
    return node->kind == AST_KEYWORD || node->kind == AST_PARAMETER || node->kind == AST_REST ||
           node->kind == AST_OPTIONS;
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
        const Ast *next = i + 1 < parameters->count ? parameters->children[i + 1] : NULL;
        if (parameter->kind == AST_OPTIONS) {
            if (next)
                parser_fail(parser, parameter->span, "the parameter with ** must be the last");
        } else if (parameter->kind == AST_REST) {
            if (after_rest) parser_fail(parser, parameter->span, "only one parameter can have a *");
            if (parameter->text.length == 0 && (!next || next->kind == AST_OPTIONS))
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
    bool takes_star = in_call || parent->kind == AST_INDEX || parent->kind == AST_TUPLE ||
                      parent->kind == AST_LIST || parent->kind == AST_SET;
    if (child->kind == AST_STAR && (!takes_star || child->parenthesised))
        parser_refuse(parser, child->span, "* spreads items only into a call, a list or an index",
                      "a list of the items is (*xs,) or [*xs]");
    if (child->kind == AST_DOUBLE_STAR && !in_call && parent->kind != AST_DICT)
        parser_refuse(parser, child->span, "** spreads a dict only into a call or a dict",
                      "write f(**d) or {**d}");
    if (child->kind == AST_KEYWORD && !in_call) refuse_keyword(parser, child);
    if (child->kind == AST_WITH && child->count == 2)
        parser_refuse(parser, child->operator_span, "only 'with' and 'import' take an 'as'",
                      "to convert a tensor, write x.astype(float32)");
    if (child->kind == AST_WALRUS && parent->kind == AST_BLOCK && !child->parenthesised)
        parser_refuse(parser, child->operator_span, "':=' is only for use inside an expression",
                      "to assign, write =");
}

/* A list in parentheses is always true, so Python's assert (c, "why") checks nothing. */
static void check_assert(Parser *parser, const Ast *test) {
    if (test->kind != AST_TUPLE || test->count != 2) return;
    if (parser_fail(parser, test->span, "assert takes no parentheses around its test and message"))
        parser_hint(parser, "write assert %.*s, %.*s",
                    SPAN_TEXT(parser->source, test->children[0]->span),
                    SPAN_TEXT(parser->source, test->children[1]->span));
}

static void refuse_set(Parser *parser, const Ast *set) {
    Span items = {set->operator_span.end, set->span.end - 1};
    while (parser->source->text[items.end] != '}') items.end--;
    if (parser_fail(parser, set->operator_span,
                    "braces here make a dict: only Python code has sets"))
        parser_hint(parser, "write [%.*s] for the items, or unique([%.*s]) for the distinct ones",
                    SPAN_TEXT(parser->source, items), SPAN_TEXT(parser->source, items));
}

static void check_name(Parser *parser, const Ast *node) {
    bool is_named = node->kind == AST_NAME || node->kind == AST_FUNCTION ||
                    (names_argument(node) && node->kind != AST_KEYWORD);
    if (is_named && strcmp(node->text.bytes, "fn") == 0)
        parser_refuse(parser, node->operator_span, "'fn' is a keyword, so it cannot be a name",
                      "choose another, such as fn_; a function is fn name(a) = expression");
}

/* What Python takes, but would mislead in tsr code. */
static void check_tsr_rules(Parser *parser, const Ast *node) {
    if (node->kind == AST_ASSERT) check_assert(parser, node->children[0]);
    if (node->kind == AST_SET || node->kind == AST_SET_FOR) refuse_set(parser, node);
    if (node->kind == AST_CHAIN || (node->kind == AST_BINARY && ast_operator_compares(node->op)))
        syntax_check_comparison(parser, node);
}

static void check_rules(Parser *parser, const Ast *node, Place place) {
    switch (node->kind) {
    case AST_CALL: check_arguments(parser, node); break;
    case AST_PARAMETERS: check_parameters(parser, node); break;
    case AST_BREAK:
    case AST_CONTINUE:
        if (!place.in_loop)
            parser_fail(parser, node->span, "'%.*s' is outside a loop",
                        SPAN_TEXT(parser->source, node->span));
        break;
    case AST_RETURN:
    case AST_NONLOCAL:
        if (!place.in_function)
            parser_fail(parser, node->operator_span, "'%.*s' is outside a function",
                        SPAN_TEXT(parser->source, node->operator_span));
        break;
    default: break;
    }
}

static Place place_of_child(const Ast *node, uint32_t index, Place place) {
    if (node->kind == AST_FUNCTION) {
        place.in_function = true;
        place.in_loop = false;
    }
    place.in_loop |=
        (node->kind == AST_WHILE && index == 1) || (node->kind == AST_FOR && index == 2);
    return place;
}

static void check_tree(Parser *parser, const Ast *node, Place place) {
    place.sees_python |= node->is_python;
    if (!place.sees_python) check_name(parser, node);
    if (!node->is_python) check_tsr_rules(parser, node);
    syntax_check_targets(parser, node);
    check_rules(parser, node, place);
    for (uint32_t i = 0; i < node->count && !parser->failed; i++) {
        check_part(parser, node, node->children[i]);
        check_tree(parser, node->children[i], place_of_child(node, i, place));
    }
}

void syntax_check(Parser *parser) {
    check_tree(parser, parser->root, (Place){0});
}
