/* Hints are made from the user's own text. It did not parse, so it is cut by brackets and quotes.
 */
#include "lang/characters.h"
#include "lang/hints.h"

#include <string.h>

enum { MOST_BYTES_BEFORE = 80 };

uint32_t hints_quote_start(const Lexer *lexer, uint32_t offset) {
    uint32_t line = source_position(lexer->parser->source, offset).line_span.start;
    uint32_t start = lexer_skip_blanks(lexer, line);
    if (lexer->statement.span.start > start) start = lexer->statement.span.start;
    if (start > offset) return offset;
    if (offset - start <= MOST_BYTES_BEFORE) return start;
    parser_hint(lexer->parser, "...");
    start = offset - MOST_BYTES_BEFORE / 2;
    while (character_continues(lexer->text[start])) start++;
    return start;
}

void hints_rewrite(const Lexer *lexer, Span old, const char *replacement) {
    Span before = {hints_quote_start(lexer, old.start), old.start};
    Span after = {old.end, old.end + (uint32_t)strcspn(lexer->text + old.end, "\n#")};
    while (after.end > after.start && character_is_blank(lexer->text[after.end - 1])) after.end--;
    parser_hint(lexer->parser, "%.*s%s%.*s", QUOTED(before), replacement, QUOTED(after));
}

void hints_header(const Lexer *lexer, uint32_t start) {
    Span header = lexer_text_until(lexer, start, ":{");
    bool has_colon = lexer->text[lexer_skip_blanks(lexer, header.end)] == ':';
    bool is_python = lexer_in_python(lexer) || lexer->statement.kind == TOKEN_DEF;
    parser_hint(lexer->parser, "%.*s%s", QUOTED(header), has_colon || is_python ? ":" : " { ... }");
}

bool hints_refuse(const Lexer *lexer, Token token, const char *message, const char *hint) {
    parser_refuse(lexer->parser, token.span, message, hint);
    return true;
}

bool hints_unexpected(const Lexer *lexer, const char *hint) {
    enum { LONGEST_SHOWN = 40 };
    Token token = lexer->current;
    Parser *parser = lexer->parser;
    if (span_length(token.span) == 0)
        parser_fail(parser, token.span, "the line ends too soon");
    else if (token.kind == TOKEN_STRING || token.kind == TOKEN_OPEN_FSTRING)
        parser_fail(parser, token.span, "unexpected string");
    else if (span_length(token.span) > LONGEST_SHOWN)
        parser_fail(parser, token.span, "unexpected %s", token.node ? "number" : "name");
    else
        parser_fail(parser, token.span, "unexpected '%.*s'", QUOTED(token.span));
    parser_hint(parser, "%s", hint);
    return true;
}
