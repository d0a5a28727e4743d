/* Text to tokens. The brackets that are open decide what a line end or a brace means. An f-string
 * and its fields count as brackets, so that a field's expression is read like any other. */
#ifndef TSR_LANG_LEXER_H
#define TSR_LANG_LEXER_H

#include "lang/parser.h"
#include "lang/token.h"

typedef struct Quoting {
    char quote;
    bool triple, raw, formatted;
    bool in_spec;
} Quoting;

typedef struct Bracket {
    int kind; /* of the opening token; FIELD_COLON once a field has reached its spec */
    Span span;
    bool follows_operand; /* so it opens a call or an index */
    Quoting quoting;      /* of the f-string that this is, or is a field of */
    uint32_t depth;       /* 1 for an outermost bracket */
} Bracket;

typedef struct Lexer {
    Parser *parser;
    const char *text; /* valid UTF-8, whose only NUL is at its end */
    const char *end;
    uint32_t at;
    Token current, previous;
    Token statement;   /* the first token of the current statement or branch */
    Bracket enclosing; /* the innermost bracket before the current token was read */
    uint32_t depth;
    Bracket brackets[AST_MAX_NESTING + 1]; /* the first stands for the whole program */
} Lexer;

void lexer_start(Lexer *lexer, Parser *parser);

/* Reads the next token into `current`. It is meaningless once the parse has failed. */
void lexer_advance(Lexer *lexer);

/* ---- For the lexer's own parts. Each reads from `at` and leaves it for the caller to move. ----
 */

static inline Bracket *lexer_innermost(Lexer *lexer) {
    return &lexer->brackets[lexer->depth];
}

void lexer_open(Lexer *lexer, Token opener, Quoting quoting);
void lexer_unclosed(Lexer *lexer, const Bracket *bracket, bool incomplete);

Token lexer_number(Lexer *lexer);

/* A STRING or OPEN_FSTRING, whose quote comes after `prefix_length` letters. */
Token lexer_string(Lexer *lexer, uint32_t prefix_length);
bool lexer_at_string(const Lexer *lexer, uint32_t prefix_length);

/* The next token of an f-string's text or of a spec. */
Token lexer_fstring_piece(Lexer *lexer);

/* Gives a symbol the meaning that it has directly inside a field. */
Token lexer_field_symbol(Lexer *lexer, Token symbol);

/* A STRING node with the value of a literal's text, which lies between its quotes or fields. */
Ast *lexer_unescaped(Lexer *lexer, Span text, Quoting quoting);

#endif
