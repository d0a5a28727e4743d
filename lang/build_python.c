/* The grammar's actions for the statements that come from Python. */
#include "lang/build.h"
#include "lang/characters.h"

Ast *build_module(Parser *parser, AstKind kind, Span path) {
    Ast *node = build_leaf(parser, kind, path);
    char *bytes = parser_allocate(parser, span_length(path) + 1);
    if (!bytes) return node;
    size_t length = 0;
    for (uint32_t at = path.start; at < path.end; at++) {
        char byte = parser->source->text[at];
        if (!character_is_blank(byte) && byte != '\\' && byte != '\n') bytes[length++] = byte;
    }
    bytes[length] = '\0';
    node->text = (AstText){bytes, length};
    return node;
}

Ast *build_imports(Ast *imports, Token keyword) {
    return build_through(imports->count == 1 ? imports->children[0] : imports, keyword);
}

static void append_flattened(Parser *parser, Ast *statement, Ast *target) {
    if (target->kind != AST_TUPLE && target->kind != AST_LIST) {
        build_append(parser, statement, target);
        return;
    }
    for (uint32_t i = 0; i < target->count; i++)
        append_flattened(parser, statement, target->children[i]);
}

Ast *build_delete(Parser *parser, Token keyword, Ast *targets) {
    Ast *statement = build_leaf(parser, AST_DELETE, keyword.span);
    append_flattened(parser, statement, targets);
    return build_through(statement, (Token){.span = targets->span});
}

Ast *build_with(Parser *parser, Token keyword, const Ast *managers, Ast *body) {
    if (managers->count == 1 && managers->children[0]->kind == AST_TUPLE &&
        managers->children[0]->count > 0)
        managers = managers->children[0];
    for (uint32_t i = managers->count; i-- > 0 && !parser->failed;) {
        Ast *manager = managers->children[i];
        Ast *target = build_leaf(parser, AST_OMITTED, (Span){0, 0});
        if (manager->kind == AST_WITH) {
            target = manager->children[1];
            manager = manager->children[0];
        }
        body = BUILD_NODE(parser, AST_WITH, keyword, manager, target, body);
        if (i > 0) body = BUILD_NODE(parser, AST_BLOCK, keyword, body);
    }
    return body;
}

Ast *build_annotated(Parser *parser, Ast *target, Token colon, const Ast *annotation) {
    if (target->kind != AST_NAME && target->kind != AST_INDEX && target->kind != AST_ATTRIBUTE)
        parser_refuse(
            parser, colon.span, "unexpected ':'",
            "a:b is only for an index; elsewhere write arange(a, b), which stops before b");
    return build_leaf(parser, AST_BLOCK, span_join(target->span, annotation->span));
}

Ast *build_parameter(Parser *parser, Ast *parameters, Ast *parameter) {
    if (parameter->kind != AST_OMITTED) return build_append(parser, parameters, parameter);
    bool is_placed = parameters->count > 0 && parameters->integer == 0;
    for (uint32_t i = 0; i < parameters->count; i++)
        is_placed &= parameters->children[i]->kind == AST_PARAMETER;
    if (!is_placed || parameter->op != OPERATOR_DIVIDE)
        parser_refuse(parser, parameter->span, "a parameter must be a name",
                      "one / may follow the parameters that go by position only, before any *");
    parameters->integer = parameters->count;
    return parameters;
}

static bool is_size(const Ast *entry) {
    return entry->kind == AST_STRING || entry->kind == AST_INTEGER;
}

/* ("n") and ["n", 3] count too, since no type is written so. */
Ast *build_shape(Parser *parser, Ast *owner, Ast *annotation) {
    bool is_lone_size = annotation->parenthesised && is_size(annotation);
    bool is_shape = is_lone_size || annotation->kind == AST_TUPLE;
    for (uint32_t i = 0; annotation->kind == AST_LIST && i < annotation->count; i++)
        is_shape |= is_size(annotation->children[i]);
    if (!is_shape) return owner;
    Ast *shape = build_leaf(parser, AST_SHAPE, annotation->span);
    if (is_lone_size) return build_append(parser, owner, build_append(parser, shape, annotation));
    return build_append(parser, owner, build_append_all(parser, shape, annotation));
}
