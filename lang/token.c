#include "lang/token.h"

#include "lang/characters.h"
#include "lang/parse.h"

#include <string.h>

typedef struct Spelling {
    const char *text;
    int kind;
    AstOperator op;
} Spelling;

static const Spelling keywords[] = {
    {"False", TOKEN_FALSE, OPERATOR_NONE},
    {"None", TOKEN_NONE, OPERATOR_NONE},
    {"True", TOKEN_TRUE, OPERATOR_NONE},
    {"and", TOKEN_AND, OPERATOR_AND},
    {"assert", TOKEN_ASSERT, OPERATOR_NONE},
    {"break", TOKEN_BREAK, OPERATOR_NONE},
    {"continue", TOKEN_CONTINUE, OPERATOR_NONE},
    {"elif", TOKEN_ELIF, OPERATOR_NONE},
    {"else", TOKEN_ELSE, OPERATOR_NONE},
    {"fn", TOKEN_FN, OPERATOR_NONE},
    {"for", TOKEN_FOR, OPERATOR_NONE},
    {"if", TOKEN_IF, OPERATOR_NONE},
    {"in", TOKEN_IN, OPERATOR_IN},
    {"is", TOKEN_IS, OPERATOR_IS},
    {"not", TOKEN_NOT, OPERATOR_NOT},
    {"or", TOKEN_OR, OPERATOR_OR},
    {"pass", TOKEN_PASS, OPERATOR_NONE},
    {"return", TOKEN_RETURN, OPERATOR_NONE},
    {"while", TOKEN_WHILE, OPERATOR_NONE},
};

/* A symbol comes before those that it starts with. */
static const Spelling symbols[] = {
    {",", TOKEN_COMMA, OPERATOR_NONE},
    {"(", TOKEN_OPEN_PAREN, OPERATOR_NONE},
    {")", TOKEN_CLOSE_PAREN, OPERATOR_NONE},
    {"[", TOKEN_OPEN_SQUARE, OPERATOR_NONE},
    {"]", TOKEN_CLOSE_SQUARE, OPERATOR_NONE},
    {"{", TOKEN_OPEN_DICT, OPERATOR_NONE},
    {"}", TOKEN_CLOSE_DICT, OPERATOR_NONE},
    {":=", TOKEN_WALRUS, OPERATOR_NONE},
    {":", TOKEN_COLON, OPERATOR_NONE},
    {";", TOKEN_SEPARATOR, OPERATOR_NONE},
    {"...", TOKEN_ELLIPSIS, OPERATOR_NONE},
    {".", TOKEN_DOT, OPERATOR_NONE},
    {"==", TOKEN_COMPARE, OPERATOR_EQUAL},
    {"=>", TOKEN_ARROW, OPERATOR_NONE},
    {"=", TOKEN_ASSIGN, OPERATOR_NONE},
    {"+=", TOKEN_AUGMENT, OPERATOR_ADD},
    {"+", TOKEN_PLUS, OPERATOR_ADD},
    {"-=", TOKEN_AUGMENT, OPERATOR_SUBTRACT},
    {"->", TOKEN_RETURNS, OPERATOR_NONE},
    {"-", TOKEN_MINUS, OPERATOR_SUBTRACT},
    {"**=", TOKEN_AUGMENT, OPERATOR_POWER},
    {"**", TOKEN_DOUBLE_STAR, OPERATOR_POWER},
    {"*=", TOKEN_AUGMENT, OPERATOR_MULTIPLY},
    {"*", TOKEN_STAR, OPERATOR_MULTIPLY},
    {"//=", TOKEN_AUGMENT, OPERATOR_FLOOR_DIVIDE},
    {"//", TOKEN_DIVIDE, OPERATOR_FLOOR_DIVIDE},
    {"/=", TOKEN_AUGMENT, OPERATOR_DIVIDE},
    {"/", TOKEN_DIVIDE, OPERATOR_DIVIDE},
    {"%=", TOKEN_AUGMENT, OPERATOR_MODULO},
    {"%", TOKEN_DIVIDE, OPERATOR_MODULO},
    {"@=", TOKEN_AUGMENT, OPERATOR_MATMUL},
    {"@", TOKEN_AT, OPERATOR_MATMUL},
    {"&=", TOKEN_AUGMENT, OPERATOR_BIT_AND},
    {"&", TOKEN_AMPERSAND, OPERATOR_BIT_AND},
    {"|=", TOKEN_AUGMENT, OPERATOR_BIT_OR},
    {"|", TOKEN_BAR, OPERATOR_BIT_OR},
    {"^=", TOKEN_AUGMENT, OPERATOR_BIT_XOR},
    {"^", TOKEN_CARET, OPERATOR_BIT_XOR},
    {"<<=", TOKEN_AUGMENT, OPERATOR_SHIFT_LEFT},
    {"<<", TOKEN_SHIFT, OPERATOR_SHIFT_LEFT},
    {"<=", TOKEN_COMPARE, OPERATOR_LESS_EQUAL},
    {"<", TOKEN_COMPARE, OPERATOR_LESS},
    {">>=", TOKEN_AUGMENT, OPERATOR_SHIFT_RIGHT},
    {">>", TOKEN_SHIFT, OPERATOR_SHIFT_RIGHT},
    {">=", TOKEN_COMPARE, OPERATOR_GREATER_EQUAL},
    {">", TOKEN_COMPARE, OPERATOR_GREATER},
    {"!=", TOKEN_COMPARE, OPERATOR_NOT_EQUAL},
    {"~", TOKEN_TILDE, OPERATOR_INVERT},
};

enum {
    KEYWORD_COUNT = sizeof keywords / sizeof *keywords,
    SYMBOL_COUNT = sizeof symbols / sizeof *symbols,
};

const char *ast_operator_spelling(AstOperator op) {
    switch (op) {
    case OPERATOR_NONE: return "";
    case OPERATOR_NOT_IN: return "not in";
    case OPERATOR_IS_NOT: return "is not";
    case OPERATOR_NEGATE: return "-";
    case OPERATOR_PLUS: return "+";
    default: break;
    }
    for (size_t i = 0; i < SYMBOL_COUNT; i++)
        if (symbols[i].op == op && symbols[i].kind != TOKEN_AUGMENT) return symbols[i].text;
    for (size_t i = 0; i < KEYWORD_COUNT; i++)
        if (keywords[i].op == op) return keywords[i].text;
    return "";
}

const char *syntax_keyword(size_t index) {
    return index < KEYWORD_COUNT ? keywords[index].text : NULL;
}

bool syntax_is_name(const char *text, size_t length) {
    return length > 0 && characters_in_name(text, text + length) == length &&
           token_word(text, (Span){0, (uint32_t)length}).kind == TOKEN_NAME;
}

bool token_spells(const char *text, Token token, const char *spelling) {
    const char *start = text + token.span.start;
    uint32_t length = span_length(token.span);
    return *start == *spelling && strlen(spelling) == length && !memcmp(start, spelling, length);
}

Token token_word(const char *text, Span span) {
    Token name = {.kind = TOKEN_NAME, .span = span};
    for (size_t i = 0; i < KEYWORD_COUNT; i++)
        if (token_spells(text, name, keywords[i].text))
            return (Token){keywords[i].kind, keywords[i].op, span, NULL};
    return name;
}

bool token_is_keyword(const char *text, Token token) {
    return token_word(text, token.span).kind != TOKEN_NAME;
}

Token token_symbol(const char *text, uint32_t start) {
    for (const Spelling *symbol = symbols; symbol < symbols + SYMBOL_COUNT; symbol++) {
        if (symbol->text[0] != text[start]) continue;
        uint32_t length = (uint32_t)strlen(symbol->text);
        if (strncmp(text + start, symbol->text, length) == 0)
            return (Token){symbol->kind, symbol->op, {start, start + length}, NULL};
    }
    uint32_t end = start + 1;
    while (character_continues(text[end])) end++;
    return (Token){.kind = TOKEN_STRAY, .span = {start, end}};
}

bool token_ends_operand(Token token) {
    switch (token.kind) {
    case TOKEN_NAME:
    case TOKEN_NUMBER:
    case TOKEN_STRING:
    case TOKEN_CLOSE_FSTRING:
    case TOKEN_TRUE:
    case TOKEN_FALSE:
    case TOKEN_NONE:
    case TOKEN_ELLIPSIS:
    case TOKEN_CLOSE_PAREN:
    case TOKEN_CLOSE_SQUARE:
    case TOKEN_CLOSE_DICT: return true;
    default: return false;
    }
}

bool token_heads_block(Token token) {
    switch (token.kind) {
    case TOKEN_IF:
    case TOKEN_ELIF:
    case TOKEN_BLOCK_ELSE:
    case TOKEN_WHILE:
    case TOKEN_FOR:
    case TOKEN_WITH:
    case TOKEN_FN:
    case TOKEN_DEF: return true;
    default: return false;
    }
}

bool token_continues_line(Token token) {
    return token.op != OPERATOR_NONE || token.kind == TOKEN_ASSIGN || token.kind == TOKEN_ARROW ||
           token.kind == TOKEN_ELSE;
}
