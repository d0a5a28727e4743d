/* Mistakes in the statements that have a block. */
#include "lang/hints.h"

static bool has_condition(int kind) {
    return kind == TOKEN_IF || kind == TOKEN_ELIF || kind == TOKEN_WHILE;
}

static bool explain_else(const Lexer *lexer) {
    Token token = lexer->current;
    if (token.kind == TOKEN_IF && lexer->previous.kind == TOKEN_BLOCK_ELSE) {
        token.span.start = lexer->previous.span.start;
        hints_refuse(lexer, token, "tsr has no 'else if'", "write elif ");
        hints_header(lexer, token.span.end);
        return true;
    }
    if (token.kind != TOKEN_ELSE && token.kind != TOKEN_BLOCK_ELSE && token.kind != TOKEN_ELIF)
        return false;
    parser_fail(lexer->parser, token.span, "this '%.*s' has no 'if' before it", QUOTED(token.span));
    if (lexer_in_python(lexer))
        parser_hint(lexer->parser, "it must follow the block of an if, and line up with that if");
    else
        parser_hint(lexer->parser,
                    "it must follow the } of an if, and in the REPL on the same line: "
                    "if c { ... } %s { ... }",
                    token.kind == TOKEN_ELIF ? "elif d" : "else");
    return true;
}

static bool explain_function_header(const Lexer *lexer) {
    Token token = lexer->current;
    bool before_parameters =
        lexer->previous.span.start <= lexer_skip_blanks(lexer, lexer->statement.span.end);
    if (token.kind != TOKEN_ARROW && !before_parameters) return false;
    return hints_unexpected(lexer, lexer->statement.kind == TOKEN_DEF ? "write def name(a, b):"
                                                                      : FUNCTION_FORMS);
}

static bool explain_for_header(const Lexer *lexer) {
    Token token = lexer->current;
    Span header = lexer_text_until(lexer, lexer->statement.span.end, "{");
    bool is_like_c = lexer->text[header.start] == '(' &&
                     lexer_text_until(lexer, header.start + 1, "").end + 1 == header.end;
    if (token.kind == TOKEN_ASSIGN || is_like_c)
        return hints_unexpected(lexer,
                                "write for i in range(n) { ... } or for x in values { ... }");
    bool before_in = lexer->previous.kind == TOKEN_NAME && token.kind == TOKEN_NAME;
    return before_in && hints_unexpected(lexer, "a loop is for name in values { ... }");
}

static bool explain_missing_brace(const Lexer *lexer) {
    Token token = lexer->current;
    if (token.kind == TOKEN_SEPARATOR && !hints_at_second_token(lexer)) {
        hints_refuse(lexer, token, "a block must open on this line", "write ");
    } else if (lexer->previous.kind == TOKEN_BLOCK_ELSE ||
               (token_ends_operand(lexer->previous) && token.kind != TOKEN_NUMBER &&
                (token_ends_operand(token) || token_is_keyword(lexer->text, token)))) {
        return hints_unexpected(
            lexer, "if the block starts here, put it in braces, { ... }, or after a ':'");
    } else {
        return false;
    }
    hints_header(lexer, lexer->statement.span.start);
    return true;
}

/* Whether the header is over: a short function's expression has no block to open. */
static bool in_short_function(const Lexer *lexer) {
    Span header = lexer_text_until(lexer, lexer->statement.span.start, "=");
    uint32_t after = lexer_skip_blanks(lexer, header.end);
    return lexer->text[after] == '=' && after < lexer->current.span.start;
}

bool hints_block_syntax(const Lexer *lexer) {
    int kind = lexer->statement.kind;
    if (explain_else(lexer)) return true;
    if (lexer->current.kind == TOKEN_FN && lexer->previous.kind == TOKEN_SEPARATOR)
        return hints_unexpected(lexer, "a decorator goes before a def; after a fn, write f = g(f)");
    if (!token_heads_block(lexer->statement) ||
        lexer->current.span.start == lexer->statement.span.start)
        return false;
    if (kind == TOKEN_FN && in_short_function(lexer)) return false;
    if ((kind == TOKEN_FN || kind == TOKEN_DEF) && explain_function_header(lexer)) return true;
    if (kind == TOKEN_FOR && explain_for_header(lexer)) return true;
    if (!hints_outside_brackets(lexer)) return false;
    if (has_condition(kind) && lexer->current.kind == TOKEN_ASSIGN) {
        hints_refuse(lexer, lexer->current, "a condition cannot assign", "to compare, write ");
        hints_rewrite(lexer, lexer->current.span, "==");
        return true;
    }
    return explain_missing_brace(lexer);
}
