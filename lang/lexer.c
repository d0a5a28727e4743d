#include "lang/lexer.h"

#include "lang/characters.h"

#include <string.h>

#define NO_LINE_END UINT32_MAX

void lexer_start(Lexer *lexer, Parser *parser) {
    lexer->parser = parser;
    lexer->text = parser->source->text;
    lexer->end = lexer->text + parser->source->length;
    lexer->at = lexer->depth = 0;
    lexer->current = lexer->previous = lexer->statement = (Token){.kind = TOKEN_SEPARATOR};
    lexer->brackets[0] = (Bracket){.kind = TOKEN_OPEN_BLOCK};
}

void lexer_open(Lexer *lexer, Token opener, Quoting quoting) {
    if (lexer->depth == AST_MAX_NESTING) {
        parser_too_deep(lexer->parser, opener.span);
        return;
    }
    lexer->depth++;
    *lexer_innermost(lexer) = (Bracket){opener.kind, opener.span,
                                        token_ends_operand(lexer->previous), quoting, lexer->depth};
}

static char closer_of(const Bracket *bracket) {
    if (bracket->kind == TOKEN_OPEN_PAREN) return ')';
    return bracket->kind == TOKEN_OPEN_SQUARE ? ']' : '}';
}

void lexer_unclosed(Lexer *lexer, const Bracket *bracket, bool incomplete) {
    Parser *parser = lexer->parser;
    if (!parser_fail(parser, bracket->span, "this '%c' is never closed",
                     lexer->text[bracket->span.start]))
        return;
    parser_hint(parser, "close it with '%c'", closer_of(bracket));
    if (bracket->quoting.formatted) parser_hint(parser, ", or write {{ for the brace itself");
    parser->error->incomplete = incomplete;
}

static void refuse_closer(Lexer *lexer, Span span) {
    Parser *parser = lexer->parser;
    const Bracket *bracket = lexer_innermost(lexer);
    char closer = lexer->text[span.start];
    Position place = source_position(parser->source, span.start);
    if (lexer->depth == 0 || bracket->kind == TOKEN_OPEN_BLOCK)
        parser_fail(parser, span, "this '%c' closes nothing", closer);
    else if (parser_fail(parser, bracket->span, "this '%c' meets a '%c' at line %u, column %u",
                         lexer->text[bracket->span.start], closer, place.line, place.column))
        parser_hint(parser, "close it with '%c'", closer_of(bracket));
}

static Token close_bracket(Lexer *lexer, Token closer) {
    const Bracket *bracket = lexer_innermost(lexer);
    if (lexer->depth == 0 || closer_of(bracket) != lexer->text[closer.span.start]) {
        refuse_closer(lexer, closer.span);
        return closer;
    }
    if (bracket->kind == TOKEN_OPEN_BLOCK) closer.kind = TOKEN_CLOSE_BLOCK;
    if (bracket->kind == TOKEN_OPEN_FIELD) closer.kind = TOKEN_CLOSE_FIELD;
    lexer->depth--;
    return closer;
}

static Token open_bracket(Lexer *lexer, Token opener) {
    bool after_header =
        token_ends_operand(lexer->previous) || lexer->previous.kind == TOKEN_BLOCK_ELSE;
    if (opener.kind == TOKEN_OPEN_DICT && after_header) opener.kind = TOKEN_OPEN_BLOCK;
    lexer_open(lexer, opener, (Quoting){0});
    return opener;
}

/* C's `i++` at a line's end and R's `x <- 1` would parse, as something that nobody means. */
static bool at_misleading_symbol(const Lexer *lexer) {
    const char *at = lexer->text + lexer->at;
    if ((at[0] == '+' || at[0] == '-') && at[1] == at[0])
        return token_ends_operand(lexer->previous) &&
               strchr("\n#;,)]}", at[2 + strspn(at + 2, " \t")]);
    return strncmp(at, "<- ", 3) == 0 && lexer->previous.kind == TOKEN_NAME &&
           lexer->previous.span.start == lexer->statement.span.start;
}

static Token read_symbol(Lexer *lexer) {
    if (at_misleading_symbol(lexer))
        return (Token){.kind = TOKEN_STRAY, .span = {lexer->at, lexer->at + 2}};
    Token symbol = token_symbol(lexer->text, lexer->at);
    switch (symbol.kind) {
    case TOKEN_OPEN_PAREN:
    case TOKEN_OPEN_SQUARE:
    case TOKEN_OPEN_DICT: return open_bracket(lexer, symbol);
    case TOKEN_CLOSE_PAREN:
    case TOKEN_CLOSE_SQUARE:
    case TOKEN_CLOSE_DICT: return close_bracket(lexer, symbol);
    default: break;
    }
    bool in_field = lexer_innermost(lexer)->kind == TOKEN_OPEN_FIELD;
    return in_field ? lexer_field_symbol(lexer, symbol) : symbol;
}

static Token read_word(const Lexer *lexer, uint32_t length) {
    Span span = {lexer->at, lexer->at + length};
    if (lexer->previous.kind == TOKEN_DOT) return (Token){.kind = TOKEN_NAME, .span = span};
    Token word = token_word(lexer->text, span);
    if (word.kind == TOKEN_ELSE && lexer->previous.kind == TOKEN_CLOSE_BLOCK)
        word.kind = TOKEN_BLOCK_ELSE;
    return word;
}

/* Moves to the next token. Gives the offset of the first line end on the way. */
static uint32_t skip_layout(Lexer *lexer) {
    uint32_t line_end = NO_LINE_END;
    for (;;) {
        const char *at = lexer->text + lexer->at;
        if (*at == '\n' && line_end == NO_LINE_END) line_end = lexer->at;
        if (*at == '\n' || character_is_blank(*at))
            lexer->at++;
        else if (*at == '#')
            lexer->at += (uint32_t)strcspn(at, "\n");
        else if (at[0] == '\\' && at[1] == '\n' && at[2] != '\0')
            lexer->at += 2;
        else
            return *at == '\0' && line_end == NO_LINE_END ? lexer->at : line_end;
    }
}

static bool line_end_separates(Lexer *lexer, uint32_t word_length) {
    if (lexer_innermost(lexer)->kind != TOKEN_OPEN_BLOCK) return false;
    if (lexer->previous.kind == TOKEN_SEPARATOR || token_continues_line(lexer->previous))
        return false;
    int next = token_word(lexer->text, (Span){lexer->at, lexer->at + word_length}).kind;
    return next != TOKEN_ELSE && next != TOKEN_ELIF;
}

static Token read_end(Lexer *lexer) {
    if (lexer->depth > 0) lexer_unclosed(lexer, lexer_innermost(lexer), true);
    return (Token){.kind = TOKEN_END_OF_TEXT, .span = {lexer->at, lexer->at}};
}

static void refuse_last_backslash(Lexer *lexer) {
    if (parser_fail(lexer->parser, (Span){lexer->at, lexer->at + 1}, "no line follows this '\\'"))
        lexer->parser->error->incomplete = true;
}

static Token read_code(Lexer *lexer) {
    uint32_t line_end = skip_layout(lexer);
    const char *at = lexer->text + lexer->at;
    uint32_t word_length = characters_in_name(at, lexer->end);
    const Bracket *bracket = lexer_innermost(lexer);
    if (line_end != NO_LINE_END) {
        if (line_end_separates(lexer, word_length))
            return (Token){.kind = TOKEN_SEPARATOR, .span = {line_end, line_end}};
        if (bracket->quoting.formatted && !bracket->quoting.triple)
            lexer_unclosed(lexer, bracket, false);
    }
    if (*at == '\0') return read_end(lexer);
    if (lexer_at_string(lexer, word_length)) return lexer_string(lexer, word_length);
    if (word_length > 0) return read_word(lexer, word_length);
    if (character_is_digit(at[*at == '.'])) return lexer_number(lexer);
    if (strcmp(at, "\\") == 0 || strcmp(at, "\\\n") == 0) refuse_last_backslash(lexer);
    return read_symbol(lexer);
}

static bool starts_statement(Token previous) {
    return previous.kind == TOKEN_SEPARATOR || previous.kind == TOKEN_OPEN_BLOCK ||
           previous.kind == TOKEN_CLOSE_BLOCK;
}

void lexer_advance(Lexer *lexer) {
    lexer->previous = lexer->current;
    lexer->enclosing = *lexer_innermost(lexer);
    int inside = lexer->enclosing.kind;
    bool in_text = inside == TOKEN_OPEN_FSTRING || inside == TOKEN_FIELD_COLON;
    lexer->current = in_text ? lexer_fstring_piece(lexer) : read_code(lexer);
    if (lexer->current.span.end > lexer->at) lexer->at = lexer->current.span.end;
    if (starts_statement(lexer->previous)) lexer->statement = lexer->current;
}
