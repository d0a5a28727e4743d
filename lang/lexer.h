/* Text to tokens. The brackets that are open decide what a line end or a brace means. An f-string
 * and its fields count as brackets, so that a field's expression is read like any other. So does a
 * block after a colon. */
#ifndef TSR_LANG_LEXER_H
#define TSR_LANG_LEXER_H

#include "lang/parser.h"
#include "lang/token.h"

typedef struct Quoting {
    char quote;
    bool triple, raw, formatted;
    bool in_spec;
} Quoting;

/* A line's indentation, measured in two ways. They disagree where tabs and spaces are mixed. */
typedef struct Indent {
    uint32_t columns, bytes;
} Indent;

/* What ends a bracket: its closer, the end of its line, or a line that is indented less. */
typedef enum Extent { EXTENT_BRACKETED, EXTENT_LINE, EXTENT_INDENTED } Extent;

/* The innermost function: none, a `def` or `lambda`, or a `fn` or `=>`. */
typedef enum Owner { OWNER_NONE, OWNER_PYTHON, OWNER_TSR } Owner;

typedef struct Bracket {
    int kind; /* of the opening token; FIELD_COLON once a field has reached its spec */
    Span span;
    bool follows_operand; /* so it opens a call or an index */
    Quoting quoting;      /* of the f-string that this is, or is a field of */
    uint32_t depth;       /* 1 for an outermost bracket */
    Owner owner;
    uint32_t open_lambdas; /* how many still wait for their colon */
    Extent extent;
    Indent header, body; /* of a block after a colon */
    bool is_branch;      /* so an `else` could follow that block */
} Bracket;

/* What lies before a token. */
typedef struct Gap {
    uint32_t end;
    uint32_t line_end;       /* the first, or NOWHERE. The end of the text is one too */
    Indent indent;           /* of the last line that starts in the gap */
    bool last_line_is_empty; /* and it is the last of the text */
} Gap;

typedef struct Lexer {
    Parser *parser;
    const char *text; /* valid UTF-8, whose only NUL is at its end */
    const char *end;
    uint32_t at;
    Token current, previous;
    Token statement;   /* the first token of the current statement or branch */
    Bracket enclosing; /* the innermost bracket before the current token was read */
    Indent indent;     /* of the line on which the current statement starts */
    Owner owner;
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

static inline bool lexer_in_block(const Lexer *lexer) {
    return lexer->brackets[lexer->depth].kind == TOKEN_OPEN_BLOCK;
}

static inline bool lexer_in_python(const Lexer *lexer) {
    return lexer->owner == OWNER_NONE ? lexer->at >= lexer->parser->python_from
                                      : lexer->owner == OWNER_PYTHON;
}

static inline bool lexer_at_statement_start(const Lexer *lexer) {
    int previous = lexer->previous.kind;
    return previous == TOKEN_SEPARATOR || previous == TOKEN_OPEN_BLOCK ||
           previous == TOKEN_CLOSE_BLOCK;
}

Gap lexer_gap(const Lexer *lexer, uint32_t start);

/* The first offset from `at` on that holds no blank. */
uint32_t lexer_skip_blanks(const Lexer *lexer, uint32_t at);

/* The offset after a line's ">>>" or "...", or `line` if it does not start with that prompt. */
uint32_t lexer_skip_prompt(const Lexer *lexer, uint32_t line, const char *prompt);

/* Looks ahead: the text from `start` up to one of `stops` outside brackets and strings, or else up
 * to the end of the enclosing bracket or of the line's code. It has no blanks at its ends, and a
 * very long one is cut short. */
Span lexer_text_until(const Lexer *lexer, uint32_t start, const char *stops);

/* Opens a block, if the colon ends a header. */
Token lexer_colon(Lexer *lexer, Token colon);

/* Whether the innermost bracket is a block after a colon, and ends at this gap. */
bool lexer_ends_block(Lexer *lexer, const Gap *gap);

/* Refuses a statement after this gap that is indented for no reason. */
void lexer_check_indent(Lexer *lexer, const Gap *gap);

void lexer_open(Lexer *lexer, Token opener, Quoting quoting);
void lexer_unclosed(Lexer *lexer, const Bracket *bracket, bool incomplete);

Token lexer_word(Lexer *lexer, uint32_t length);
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
