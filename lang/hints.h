/* Says why the grammar rejected a token. Each explainer knows one family of mistakes, most of them
 * habits from Python, C, MATLAB or R. It sees the lexer as it stood at that token, and gives
 * whether it has failed the parse with an explanation. */
#ifndef TSR_LANG_HINTS_H
#define TSR_LANG_HINTS_H

#include "lang/lexer.h"

/* Fails the parse, with the first explanation that fits. May move the lexer on. */
void hints_explain_rejection(Lexer *lexer);

bool hints_foreign_statement(const Lexer *lexer);
bool hints_python_statement(const Lexer *lexer);
bool hints_foreign_symbol(const Lexer *lexer);
bool hints_block_syntax(const Lexer *lexer);
bool hints_bracket_contents(const Lexer *lexer);

/* ---- For the explainers ---- */

/* Fail the parse at a token, and give true. */
bool hints_refuse(const Lexer *lexer, Token token, const char *message, const char *hint);
bool hints_unexpected(const Lexer *lexer, const char *hint);

/* Where to start quoting so as to lead up to `offset`: the statement's start, if that is near. */
uint32_t hints_quote_start(const Lexer *lexer, uint32_t offset);

/* Adds the current statement to the hint, with `replacement` in the place of `old`. */
void hints_rewrite(const Lexer *lexer, Span old, const char *replacement);

/* Adds a block's header from `start` on to the hint, and then its colon or its braces. */
void hints_header(const Lexer *lexer, uint32_t start);

/* Whether the current token is the statement's second. */
static inline bool hints_at_second_token(const Lexer *lexer) {
    return lexer->previous.span.start == lexer->statement.span.start &&
           lexer->current.span.start != lexer->statement.span.start;
}

static inline bool hints_outside_brackets(const Lexer *lexer) {
    return lexer->enclosing.kind == TOKEN_OPEN_BLOCK;
}

#define FUNCTION_FORMS                                                                             \
    "a function is fn name(a, b) { ... }, fn name(a) = expression, or without a name, (a, b) => "  \
    "expression"

/* The arguments that print a span of the lexer's text with "%.*s". */
#define QUOTED(span) SPAN_TEXT(lexer, span)

#endif
