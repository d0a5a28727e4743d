/* Mistakes in the statements that have a block. */
#include "lang/characters.h"
#include "lang/hints.h"

static bool has_condition(int kind) {
    return kind == TOKEN_IF || kind == TOKEN_ELIF || kind == TOKEN_WHILE;
}

static bool has_block(int kind) {
    return has_condition(kind) || kind == TOKEN_FOR || kind == TOKEN_FN || kind == TOKEN_BLOCK_ELSE;
}

static bool explain_else(const Lexer *lexer) {
    Token token = lexer->current;
    if (token.kind == TOKEN_IF && lexer->previous.kind == TOKEN_BLOCK_ELSE) {
        token.span.start = lexer->previous.span.start;
        hints_refuse(lexer, token, "tsr has no 'else if'", "write elif ");
        hints_braced(lexer, token.span.end);
        return true;
    }
    if (token.kind != TOKEN_ELSE && token.kind != TOKEN_BLOCK_ELSE && token.kind != TOKEN_ELIF)
        return false;
    parser_fail(lexer->parser, token.span, "this '%.*s' has no 'if' before it", QUOTED(token.span));
    parser_hint(lexer->parser,
                "it must follow the } of an if, and in the REPL on the same line: "
                "if c { ... } %s { ... }",
                token.kind == TOKEN_ELIF ? "elif d" : "else");
    return true;
}

static bool explain_function_header(const Lexer *lexer) {
    Token token = lexer->current;
    bool in_parameters = lexer->enclosing.kind == TOKEN_OPEN_PAREN;
    if (token.kind == TOKEN_DOUBLE_STAR)
        return hints_refuse(lexer, token, "a function cannot take **keywords",
                            "name each keyword, as in fn f(a, scale=1), or take a dict");
    if ((token.kind == TOKEN_COLON && in_parameters) ||
        (token.kind == TOKEN_MINUS && lexer->text[token.span.end] == '>'))
        return hints_refuse(lexer, token, "tsr has no type annotations",
                            "write the names alone: fn f(a, b=1) { ... }");
    bool before_parameters =
        lexer->previous.span.start <= hints_skip_blanks(lexer, lexer->statement.span.end);
    if (token.kind != TOKEN_ARROW && !before_parameters) return false;
    return hints_unexpected(lexer, "a function is fn name(a, b) { ... }, fn name(a) = expression, "
                                   "or without a name, (a, b) => expression");
}

static bool explain_for_header(const Lexer *lexer) {
    Token token = lexer->current;
    bool in_parentheses =
        lexer->enclosing.kind == TOKEN_OPEN_PAREN && !lexer->enclosing.follows_operand;
    if (token.kind == TOKEN_ASSIGN || (token.kind == TOKEN_IN && in_parentheses))
        return hints_unexpected(lexer,
                                "write for i in range(n) { ... } or for x in values { ... }");
    bool before_in =
        lexer->previous.kind == TOKEN_NAME &&
        (token.kind == TOKEN_NAME || token.kind == TOKEN_DOT || token.kind == TOKEN_OPEN_SQUARE);
    return before_in && hints_unexpected(lexer, "a loop is for name in values { ... }");
}

/* As in MATLAB's and R's `for i in 1:n`. */
static bool at_range_colon(const Lexer *lexer) {
    const char *after = lexer->text + lexer->current.span.end;
    bool runs_on = character_is_digit(*after) || characters_in_name(after, lexer->end) > 0;
    return lexer->statement.kind == TOKEN_FOR && lexer->previous.kind == TOKEN_NUMBER && runs_on;
}

static bool explain_missing_brace(const Lexer *lexer) {
    Token token = lexer->current;
    if (token.kind == TOKEN_COLON && !at_range_colon(lexer)) {
        hints_refuse(lexer, token, "a block goes in braces, not after a ':'", "write ");
    } else if (token.kind == TOKEN_SEPARATOR && !hints_at_second_token(lexer)) {
        hints_refuse(lexer, token, "a block must open on this line", "write ");
    } else if (lexer->previous.kind == TOKEN_BLOCK_ELSE ||
               (token_ends_operand(lexer->previous) && token.kind != TOKEN_NUMBER &&
                (token_ends_operand(token) || token_is_keyword(lexer->text, token)))) {
        return hints_unexpected(lexer, "if the block starts here, put it in braces: { ... }");
    } else {
        return false;
    }
    hints_braced(lexer, lexer->statement.span.start);
    return true;
}

/* Whether the header is over: a short function's expression has no block to open. */
static bool in_short_function(const Lexer *lexer) {
    Span header = hints_text_until(lexer, lexer->statement.span.start, "=");
    uint32_t after = hints_skip_blanks(lexer, header.end);
    return lexer->text[after] == '=' && after < lexer->current.span.start;
}

bool hints_block_syntax(const Lexer *lexer) {
    int kind = lexer->statement.kind;
    if (explain_else(lexer)) return true;
    if (!has_block(kind) || lexer->current.span.start == lexer->statement.span.start) return false;
    if (kind == TOKEN_FN && in_short_function(lexer)) return false;
    if (kind == TOKEN_FN && explain_function_header(lexer)) return true;
    if (kind == TOKEN_FOR && explain_for_header(lexer)) return true;
    if (!hints_outside_brackets(lexer)) return false;
    if (has_condition(kind) && lexer->current.kind == TOKEN_ASSIGN) {
        hints_refuse(lexer, lexer->current, "a condition cannot assign", "to compare, write ");
        hints_rewrite(lexer, lexer->current.span, "==");
        return true;
    }
    return explain_missing_brace(lexer);
}
