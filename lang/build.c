#include "lang/build.h"

#include <string.h>

enum { FIRST_CAPACITY = 2 };

Ast *build_leaf(Parser *parser, AstKind kind, Span span) {
    Ast *node = parser_allocate(parser, sizeof *node);
    if (!node) return &parser->placeholder;
    *node = (Ast){.kind = kind, .span = span, .operator_span = span, .depth = 1};
    return node;
}

/* An empty span has no place: it belongs to something left out. */
static void cover(Ast *node, Span span) {
    if (span_length(span) == 0) return;
    if (span_length(node->span) == 0) node->span = span;
    if (span.start < node->span.start) node->span.start = span.start;
    if (span.end > node->span.end) node->span.end = span.end;
}

/* The array of children doubles, so it is full whenever the count is a power of two. */
static bool make_room(Parser *parser, Ast *parent) {
    size_t count = parent->count;
    if (count > 0 && (count < FIRST_CAPACITY || (count & (count - 1)) != 0)) return true;
    Ast **children = parser_allocate(parser, (count ? 2 * count : FIRST_CAPACITY) * sizeof(Ast *));
    if (!children) return false;
    for (size_t i = 0; i < count; i++) children[i] = parent->children[i];
    parent->children = children;
    return true;
}

static void refuse_depth(Parser *parser, Span span) {
    if (parser_fail(parser, span, "operations are nested more than %d deep", AST_MAX_DEPTH))
        parser_hint(parser, "compute it in steps, or put the terms in a list, as in sum([a, b])");
}

Ast *build_append(Parser *parser, Ast *parent, Ast *child) {
    if (child->depth >= AST_MAX_DEPTH) refuse_depth(parser, child->operator_span);
    if (parser->failed || !make_room(parser, parent)) return parent;
    parent->children[parent->count++] = child;
    if (child->depth >= parent->depth) parent->depth = (uint16_t)(child->depth + 1);
    cover(parent, child->span);
    return parent;
}

Ast *build_append_all(Parser *parser, Ast *parent, const Ast *list) {
    for (uint32_t i = 0; i < list->count; i++) build_append(parser, parent, list->children[i]);
    cover(parent, list->span);
    return parent;
}

Ast *build_node(Parser *parser, AstKind kind, Token mark, Ast *const *children) {
    Ast *node = build_leaf(parser, kind, mark.span);
    if (kind != AST_STAR && kind != AST_DOUBLE_STAR) node->op = mark.op;
    for (; *children; children++) build_append(parser, node, *children);
    return node;
}

Ast *build_through(Ast *node, Token last) {
    cover(node, last.span);
    return node;
}

Ast *build_enclosed(Ast *list, AstKind kind, Token open, Token close) {
    list->kind = kind;
    list->span = span_join(open.span, close.span);
    list->operator_span = open.span;
    return list;
}

AstText build_text(Parser *parser, Span span) {
    size_t length = span_length(span);
    char *bytes = parser_allocate(parser, length + 1);
    if (!bytes) return (AstText){"", 0};
    memcpy(bytes, parser->source->text + span.start, length);
    bytes[length] = '\0';
    return (AstText){bytes, length};
}

Ast *build_name(Parser *parser, Token name) {
    Ast *node = build_leaf(parser, AST_NAME, name.span);
    node->text = build_text(parser, name.span);
    return node;
}

Ast *build_named(Parser *parser, AstKind kind, Token name, Ast *child) {
    Ast *node = build_name(parser, name);
    node->kind = kind;
    return build_append(parser, node, child);
}

Ast *build_rest(Ast *name, Token star) {
    if (name->kind != AST_NAME) {
        name->text = (AstText){"", 0};
        name->operator_span = star.span;
    }
    name->kind = star.kind == TOKEN_DOUBLE_STAR ? AST_OPTIONS : AST_REST;
    return build_through(name, star);
}

Ast *build_bool(Parser *parser, Token keyword) {
    Ast *node = build_leaf(parser, AST_BOOL, keyword.span);
    node->integer = keyword.kind == TOKEN_TRUE;
    return node;
}

Token build_operator(AstOperator op, Token first, Token second) {
    return (Token){.op = op, .span = span_join(first.span, second.span)};
}

Ast *build_unary(Parser *parser, Token mark, Ast *operand) {
    if (mark.op == OPERATOR_SUBTRACT) mark.op = OPERATOR_NEGATE;
    if (mark.op == OPERATOR_ADD) mark.op = OPERATOR_PLUS;
    return BUILD_NODE(parser, AST_UNARY, mark, operand);
}

static Ast *chain_from(Parser *parser, const Ast *comparison) {
    Token mark = {.op = comparison->op, .span = comparison->operator_span};
    Ast *link = BUILD_NODE(parser, AST_LINK, mark, comparison->children[1]);
    return BUILD_NODE(parser, AST_CHAIN, (Token){.span = mark.span}, comparison->children[0], link);
}

Ast *build_comparison(Parser *parser, Ast *left, Token mark, Ast *right) {
    bool chains = left->kind == AST_CHAIN || ast_operator_compares(left->op);
    if (!chains || left->parenthesised || parser->failed)
        return BUILD_NODE(parser, AST_BINARY, mark, left, right);
    Ast *chain = left->kind == AST_CHAIN ? left : chain_from(parser, left);
    return build_append(parser, chain, BUILD_NODE(parser, AST_LINK, mark, right));
}

static Ast *take_help(Parser *parser, Ast *body) {
    if (body->kind != AST_BLOCK || body->count == 0 || body->children[0]->kind != AST_STRING)
        return build_leaf(parser, AST_OMITTED, (Span){0, 0});
    body->count--;
    return *body->children++;
}

Ast *build_function(Parser *parser, Token keyword, Token name, Ast *parameters, Ast *body) {
    Ast *function = build_named(parser, AST_FUNCTION, name, parameters);
    function->is_python = keyword.kind == TOKEN_DEF;
    build_append(parser, function, body);
    build_append(parser, function, take_help(parser, body));
    return build_through(function, keyword);
}

Ast *build_group_value(Ast *group) {
    bool is_tuple = group->count != 1 || group->trailing_comma;
    Ast *value = is_tuple ? group : group->children[0];
    /* What is no value stays apart from any brackets further out, where it would pass for one. */
    if (value->kind == AST_KEYWORD || value->kind == AST_DOUBLE_STAR) value = group;
    value->span = group->span;
    value->parenthesised = true;
    return value;
}

Ast *build_applied(Parser *parser, AstKind kind, Ast *object, const Ast *group) {
    Ast *node = BUILD_NODE(parser, kind, (Token){.span = group->operator_span}, object);
    node->trailing_comma = kind == AST_INDEX && group->count == 1 && group->trailing_comma;
    return build_append_all(parser, node, group);
}

static bool is_bare_name(const Ast *node) {
    return node->kind == AST_NAME && !node->parenthesised;
}

static Ast *as_parameter(Parser *parser, Ast *item) {
    Token star = {.kind = item->kind == AST_STAR ? TOKEN_STAR : TOKEN_DOUBLE_STAR,
                  .span = item->operator_span};
    if ((item->kind == AST_STAR || item->kind == AST_DOUBLE_STAR) &&
        is_bare_name(item->children[0]))
        return build_rest(item->children[0], star);
    if (is_bare_name(item))
        build_append(parser, item, build_leaf(parser, AST_OMITTED, (Span){0, 0}));
    else if (item->kind != AST_KEYWORD)
        parser_refuse(parser, item->span, "a parameter must be a name",
                      "a short function is x => x + 1 or (a, b=1) => a + b; to compare, write >=");
    item->kind = AST_PARAMETER;
    return item;
}

Ast *build_lambda(Parser *parser, Ast *group, Token arrow, Ast *body) {
    Ast *parameters = build_leaf(parser, AST_PARAMETERS, group->span);
    for (uint32_t i = 0; i < group->count && !parser->failed; i++)
        build_append(parser, parameters, as_parameter(parser, group->children[i]));
    return BUILD_NODE(parser, AST_LAMBDA, arrow, parameters, body);
}
