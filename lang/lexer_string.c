/* Where strings, and the text and fields of f-strings, begin and end. */
#include "lang/characters.h"
#include "lang/lexer.h"

#include <string.h>
#include <strings.h>

static uint32_t quote_length(Quoting quoting) {
    return quoting.triple ? 3 : 1;
}

static bool at_closing_quote(const char *at, Quoting quoting) {
    return at[0] == quoting.quote && (!quoting.triple || (at[1] == at[0] && at[2] == at[0]));
}

static bool is_brace(char byte, Quoting quoting) {
    return quoting.formatted && (byte == '{' || byte == '}');
}

/* Text ends at the closing quote or a field's brace, or where the quote is found missing. */
static uint32_t text_end(const char *text, uint32_t at, Quoting quoting) {
    for (;; at++) {
        char byte = text[at];
        if (byte == '\0' || (byte == '\n' && !quoting.triple)) return at;
        if (at_closing_quote(text + at, quoting)) return at;
        if (is_brace(byte, quoting)) {
            if (quoting.in_spec || text[at + 1] != byte) return at;
            at++;
        } else if (byte == '\\' && text[at + 1] != '\0' && !is_brace(text[at + 1], quoting)) {
            at++;
        }
    }
}

static bool ends_in_continuation(const char *text, uint32_t end) {
    return text[end] == '\0' && (text[end - 1] == '\\' || text[end - 1] == '\n');
}

static void refuse_unclosed_string(Lexer *lexer, Span opener, Quoting quoting, uint32_t end) {
    Parser *parser = lexer->parser;
    if (lexer_innermost(lexer)->kind == TOKEN_OPEN_FIELD && !quoting.triple)
        lexer_unclosed(lexer, lexer_innermost(lexer), false);
    if (!parser_fail(parser, opener, "this string is never closed")) return;
    parser->error->incomplete = quoting.triple || ends_in_continuation(lexer->text, end);
    if (quoting.quote == '\'' && token_ends_operand(lexer->previous) &&
        lexer->previous.span.end == opener.start)
        parser_hint(parser, "the transpose of x is x.T");
    else if (quoting.triple)
        parser_hint(parser, "close it with %.3s", lexer->text + opener.end - 3);
    else
        parser_hint(parser, "close it with %c on the same line; three quotes allow several lines",
                    quoting.quote);
}

bool lexer_at_string(const Lexer *lexer, uint32_t prefix_length) {
    static const char *const prefixes[] = {"", "f", "r", "u", "b", "fr", "rf", "br", "rb"};
    const char *at = lexer->text + lexer->at;
    if (!character_is_quote(at[prefix_length])) return false;
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        if (strlen(prefixes[i]) == prefix_length && !strncasecmp(at, prefixes[i], prefix_length))
            return true;
    return false;
}

static Quoting read_quoting(Lexer *lexer, uint32_t prefix_length) {
    const char *prefix = lexer->text + lexer->at;
    const char *quote = prefix + prefix_length;
    Quoting quoting = {.quote = *quote, .triple = quote[1] == *quote && quote[2] == *quote};
    for (; prefix < quote; prefix++) {
        quoting.raw |= character_is(*prefix, 'r');
        quoting.formatted |= character_is(*prefix, 'f');
        if (character_is(*prefix, 'b'))
            parser_refuse(lexer->parser, (Span){lexer->at, lexer->at + prefix_length},
                          "tsr has no byte strings",
                          "leave out the b for text, or write uint8([104, 105]) for bytes");
    }
    return quoting;
}

Token lexer_string(Lexer *lexer, uint32_t prefix_length) {
    Quoting quoting = read_quoting(lexer, prefix_length);
    Span opener = {lexer->at, lexer->at + prefix_length + quote_length(quoting)};
    Token token = {.kind = quoting.formatted ? TOKEN_OPEN_FSTRING : TOKEN_STRING, .span = opener};
    if (quoting.formatted) {
        lexer_open(lexer, token, quoting);
        return token;
    }
    Span text = {opener.end, text_end(lexer->text, opener.end, quoting)};
    if (!at_closing_quote(lexer->text + text.end, quoting)) {
        refuse_unclosed_string(lexer, opener, quoting, text.end);
        return token;
    }
    token.span.end = text.end + quote_length(quoting);
    token.node = lexer_unescaped(lexer, text, quoting);
    token.node->span = token.span;
    return token;
}

/* What ends a stretch of an f-string's text. */
static Token read_delimiter(Lexer *lexer, const Bracket *bracket) {
    const char *at = lexer->text + lexer->at;
    Quoting quoting = bracket->quoting;
    Token token = {.kind = TOKEN_CLOSE_FIELD, .span = {lexer->at, lexer->at + 1}};
    if (*at == '{') {
        token.kind = TOKEN_OPEN_FIELD;
        lexer_open(lexer, token, quoting);
    } else if (quoting.in_spec) {
        if (*at != '}') lexer_unclosed(lexer, bracket, quoting.triple && *at == '\0');
        lexer->depth--;
    } else if (at_closing_quote(at, quoting)) {
        token.kind = TOKEN_CLOSE_FSTRING;
        token.span.end = lexer->at + quote_length(quoting);
        lexer->depth--;
    } else if (*at == '}') {
        parser_refuse(lexer->parser, token.span, "this '}' closes nothing",
                      "in an f-string, write }} for the brace itself");
    } else {
        refuse_unclosed_string(lexer, bracket->span, quoting, lexer->at);
    }
    return token;
}

Token lexer_fstring_piece(Lexer *lexer) {
    const Bracket *bracket = lexer_innermost(lexer);
    Span text = {lexer->at, text_end(lexer->text, lexer->at, bracket->quoting)};
    if (span_length(text) == 0) return read_delimiter(lexer, bracket);
    Ast *node = lexer_unescaped(lexer, text, bracket->quoting);
    return (Token){.kind = TOKEN_FSTRING_TEXT, .span = text, .node = node};
}

static Token read_conversion(Lexer *lexer, Span span) {
    const char *letter = lexer->text + span.end;
    span.end += characters_in_name(letter, lexer->end);
    if (span_length(span) != 2 || !strchr("rsa", *letter))
        parser_refuse(lexer->parser, span, "a conversion in an f-string is !r, !s or !a",
                      "f\"{x!r}\" gives repr(x), and f\"{x!s}\" gives str(x)");
    return (Token){.kind = TOKEN_FIELD_CONVERSION, .span = span};
}

Token lexer_field_symbol(Lexer *lexer, Token symbol) {
    if (symbol.kind == TOKEN_COLON || symbol.kind == TOKEN_WALRUS) {
        symbol.span.end = symbol.span.start + 1;
        symbol.kind = lexer_innermost(lexer)->kind = TOKEN_FIELD_COLON;
        lexer_innermost(lexer)->quoting.in_spec = true;
    } else if (symbol.kind == TOKEN_ASSIGN) {
        symbol.kind = TOKEN_FIELD_ECHO;
        while (character_is_blank(lexer->text[symbol.span.end])) symbol.span.end++;
    } else if (token_spells(lexer->text, symbol, "!") && lexer->previous.kind != TOKEN_OPEN_FIELD) {
        return read_conversion(lexer, symbol.span);
    }
    return symbol;
}
