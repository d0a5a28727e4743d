/* Tokens, and how the fixed ones are spelt. Lemon numbers their kinds, from the grammar. */
#ifndef TSR_LANG_TOKEN_H
#define TSR_LANG_TOKEN_H

#include "lang/ast.h"
#include "lang/grammar.h"

enum { TOKEN_END_OF_TEXT = 0 };

typedef struct Token {
    int kind;
    AstOperator op;
    Span span;
    Ast *node; /* the value of a NUMBER, STRING or FSTRING_TEXT */
} Token;

/* The keyword that the span spells, or else a NAME. */
Token token_word(const char *text, Span span);

/* The longest operator or punctuation mark at `start`, or else a STRAY character. */
Token token_symbol(const char *text, uint32_t start);

bool token_ends_operand(Token token);

/* Whether a statement or branch that starts with this token has a block. */
bool token_heads_block(Token token);

/* Whether a statement goes on when a line ends in this token. */
bool token_continues_line(Token token);

bool token_is_keyword(const char *text, Token token);
bool token_spells(const char *text, Token token, const char *spelling);

#endif
