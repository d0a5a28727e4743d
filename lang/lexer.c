#include "lang/lexer.h"

#include "lang/characters.h"

#include <string.h>

void lexer_start(Lexer *lexer, Parser *parser) {
    lexer->parser = parser;
    lexer->text = parser->source->text;
    lexer->end = lexer->text + parser->source->length;
    lexer->at = lexer->depth = 0;
    lexer->indent = (Indent){0};
    lexer->owner = OWNER_NONE;
    lexer->current = lexer->previous = lexer->statement = (Token){.kind = TOKEN_SEPARATOR};
    lexer->brackets[0] = (Bracket){.kind = TOKEN_OPEN_BLOCK};
}

void lexer_open(Lexer *lexer, Token opener, Quoting quoting) {
    if (lexer->depth == AST_MAX_NESTING) {
        parser_too_deep(lexer->parser, opener.span);
        return;
    }
    lexer->depth++;
    *lexer_innermost(lexer) = (Bracket){.kind = opener.kind,
                                        .span = opener.span,
                                        .follows_operand = token_ends_operand(lexer->previous),
                                        .quoting = quoting,
                                        .depth = lexer->depth,
                                        .owner = lexer->owner};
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
    lexer->owner = bracket->owner;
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
    if (lexer_in_python(lexer) && (at[0] == '<' || !lexer_in_block(lexer))) return false;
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
    if (lexer_innermost(lexer)->kind == TOKEN_OPEN_FIELD) return lexer_field_symbol(lexer, symbol);
    /* The star of `import *` is no operator, so it does not carry the line on. */
    if (lexer->previous.kind == TOKEN_IMPORT) symbol.op = OPERATOR_NONE;
    return symbol.kind == TOKEN_COLON ? lexer_colon(lexer, symbol) : symbol;
}

/* Takes in the line that starts after the gap. Gives whether it starts a statement. */
static bool starts_line(Lexer *lexer, const Gap *gap, uint32_t word_length) {
    if (!lexer_in_block(lexer) || token_continues_line(lexer->previous)) return false;
    int next = token_word(lexer->text, (Span){gap->end, gap->end + word_length}).kind;
    bool goes_on = next == TOKEN_ELSE || next == TOKEN_ELIF;
    if (!goes_on) lexer_check_indent(lexer, gap);
    if (!goes_on || lexer->previous.kind == TOKEN_CLOSE_BLOCK) lexer->indent = gap->indent;
    return !goes_on;
}

static Token read_end(Lexer *lexer) {
    const Bracket *bracket = lexer_innermost(lexer);
    while (bracket->extent != EXTENT_BRACKETED) bracket--;
    if (bracket->depth > 0) lexer_unclosed(lexer, bracket, true);
    return (Token){.kind = TOKEN_END_OF_TEXT, .span = {lexer->at, lexer->at}};
}

static void refuse_last_backslash(Lexer *lexer) {
    if (parser_fail(lexer->parser, (Span){lexer->at, lexer->at + 1}, "no line follows this '\\'"))
        lexer->parser->error->incomplete = true;
}

/* It has no text, and leaves the gap to be read again: several blocks can end there. */
static Token close_colon_block(Lexer *lexer) {
    lexer->depth--;
    return (Token){.kind = TOKEN_CLOSE_BLOCK, .span = {lexer->at, lexer->at}};
}

static Token read_code(Lexer *lexer) {
    Gap gap = lexer_gap(lexer, lexer->at);
    if (lexer_ends_block(lexer, &gap)) return close_colon_block(lexer);
    if (lexer->at == 0) lexer->indent = gap.indent;
    lexer->at = gap.end;
    const char *at = lexer->text + lexer->at;
    uint32_t word_length = characters_in_name(at, lexer->end);
    const Bracket *bracket = lexer_innermost(lexer);
    if (gap.line_end != NOWHERE) {
        if (starts_line(lexer, &gap, word_length) && lexer->previous.kind != TOKEN_SEPARATOR)
            return (Token){.kind = TOKEN_SEPARATOR, .span = {gap.line_end, gap.line_end}};
        if (bracket->quoting.formatted && !bracket->quoting.triple)
            lexer_unclosed(lexer, bracket, false);
    }
    if (*at == '\0') return read_end(lexer);
    if (lexer_at_string(lexer, word_length)) return lexer_string(lexer, word_length);
    if (word_length > 0) return lexer_word(lexer, word_length);
    if (character_is_digit(at[*at == '.'])) return lexer_number(lexer);
    if (strcmp(at, "\\") == 0 || strcmp(at, "\\\n") == 0) refuse_last_backslash(lexer);
    return read_symbol(lexer);
}

/* Follows which language the text is in. A function ends with its statement, or, in brackets, with
 * its item. */
static void follow_language(Lexer *lexer) {
    Bracket *bracket = lexer_innermost(lexer);
    switch (lexer->current.kind) {
    case TOKEN_LAMBDA: bracket->open_lambdas++; __attribute__((fallthrough));
    case TOKEN_DEF: lexer->owner = OWNER_PYTHON; break;
    case TOKEN_FN:
    case TOKEN_ARROW: lexer->owner = OWNER_TSR; break;
    case TOKEN_SEPARATOR:
    case TOKEN_CLOSE_BLOCK: lexer->owner = bracket->owner; break;
    case TOKEN_COMMA:
        if (!lexer_in_block(lexer) && bracket->open_lambdas == 0) lexer->owner = bracket->owner;
        break;
    case TOKEN_IMPORT:
        if (lexer->owner == OWNER_NONE && !lexer_in_python(lexer))
            lexer->parser->python_from = lexer->statement.span.start;
        break;
    default: break;
    }
}

void lexer_advance(Lexer *lexer) {
    lexer->previous = lexer->current;
    lexer->enclosing = *lexer_innermost(lexer);
    int inside = lexer->enclosing.kind;
    bool in_text = inside == TOKEN_OPEN_FSTRING || inside == TOKEN_FIELD_COLON;
    lexer->current = in_text ? lexer_fstring_piece(lexer) : read_code(lexer);
    if (lexer->current.span.end > lexer->at) lexer->at = lexer->current.span.end;
    if (lexer_at_statement_start(lexer)) lexer->statement = lexer->current;
    follow_language(lexer);
}
