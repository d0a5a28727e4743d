/* The grammar's actions for strings and f-strings. */
#include "lang/build.h"

#include <string.h>

/* f"{x = }" shows its own source, and then the value. */
static Ast *echoed_source(Parser *parser, const FieldParts *parts) {
    Span span = {parts->open.span.end, parts->echo.end};
    Ast *text = build_leaf(parser, AST_STRING, span);
    text->text = build_text(parser, span);
    return text;
}

void build_field(Parser *parser, Ast *pieces, FieldParts parts) {
    Ast *field = BUILD_NODE(parser, AST_FIELD, parts.open, parts.value, parts.spec);
    bool echoes = span_length(parts.echo) > 0;
    if (span_length(parts.conversion) > 0)
        field->integer = (unsigned char)parser->source->text[parts.conversion.end - 1];
    else if (echoes && parts.spec->kind == AST_OMITTED)
        field->integer = 'r';
    if (echoes) build_append(parser, pieces, echoed_source(parser, &parts));
    build_append(parser, pieces, build_through(field, parts.close));
}

static AstText concatenated(Parser *parser, Ast *const *strings, uint32_t count) {
    if (count == 1) return strings[0]->text;
    size_t length = 0;
    for (uint32_t i = 0; i < count; i++) length += strings[i]->text.length;
    char *bytes = parser_allocate(parser, length + 1);
    if (!bytes) return (AstText){"", 0};
    char *end = bytes;
    for (uint32_t i = 0; i < count; i++)
        end = mempcpy(end, strings[i]->text.bytes, strings[i]->text.length);
    *end = '\0';
    return (AstText){bytes, length};
}

/* Joins the STRINGs from `start` on into the first of them. Gives the index of the next piece. */
static uint32_t join_run(Parser *parser, const Ast *pieces, uint32_t start) {
    Ast *first = pieces->children[start];
    uint32_t end = start + 1;
    if (first->kind != AST_STRING) return end;
    while (end < pieces->count && pieces->children[end]->kind == AST_STRING) end++;
    first->text = concatenated(parser, pieces->children + start, end - start);
    first->span.end = pieces->children[end - 1]->span.end;
    return end;
}

Ast *build_joined(Parser *parser, Ast *pieces) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < pieces->count;) {
        Ast *piece = pieces->children[i];
        i = join_run(parser, pieces, i);
        pieces->children[kept++] = piece;
    }
    pieces->count = kept;
    if (kept > 1 || (kept == 1 && pieces->children[0]->kind != AST_STRING)) return pieces;
    AstText text = kept ? pieces->children[0]->text : (AstText){"", 0};
    Span span = pieces->span;
    *pieces = (Ast){AST_STRING, .span = span, .operator_span = span, .depth = 1, .text = text};
    return pieces;
}
