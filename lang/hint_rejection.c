/* Tries the explainers in turn, and holds those that belong to no family. */
#include "lang/hints.h"

#include <string.h>

static bool explain_end_of_text(const Lexer *lexer) {
    if (lexer->current.kind != TOKEN_END_OF_TEXT) return false;
    parser_fail(lexer->parser, lexer->previous.span, "something must follow this '%.*s'",
                QUOTED(lexer->previous.span));
    lexer->parser->error->incomplete = true;
    return true;
}

static bool explain_keyword_as_name(const Lexer *lexer) {
    bool after_keyword =
        lexer->current.kind == TOKEN_ASSIGN && token_is_keyword(lexer->text, lexer->previous);
    Token word = after_keyword ? lexer->previous : lexer->current;
    const char *next = lexer->text + lexer_skip_blanks(lexer, word.span.end);
    bool stands_as_name =
        (next[0] == '=' && next[1] != '=') || lexer->previous.kind == TOKEN_FN ||
        ((next[0] == ',' || next[0] == ')') && !token_ends_operand(lexer->previous));
    if (!stands_as_name || !token_is_keyword(lexer->text, word)) return false;
    parser_fail(lexer->parser, word.span, "'%.*s' is a keyword, so it cannot be a name",
                QUOTED(word.span));
    parser_hint(lexer->parser, "choose another, such as %.*s_", QUOTED(word.span));
    return true;
}

/* `fn` is read as a name unless it starts a definition. */
static bool explain_unnamed_fn(const Lexer *lexer) {
    Token word = {.span = lexer->parser->last_doubt};
    if (word.span.start < lexer->statement.span.start || !token_spells(lexer->text, word, "fn"))
        return false;
    return hints_refuse(lexer, word, "unexpected 'fn'", FUNCTION_FORMS);
}

static const char *hint_at_statement_start(const Lexer *lexer) {
    Token token = lexer->current;
    if (lexer->previous.kind == TOKEN_CLOSE_BLOCK) return "put a ; or a line end after the }";
    if (token.kind == TOKEN_DOT || token.op != OPERATOR_NONE)
        return "to carry on the line before, end that line with the operator, or put the whole "
               "expression in parentheses";
    return "";
}

static const char *hint_after_operand(const Lexer *lexer) {
    Token token = lexer->current;
    if (token.kind == TOKEN_WALRUS) return "only a name can stand before it";
    if (token.kind == TOKEN_RETURNS) return "a short function is x => x + 1";
    if (token.kind == TOKEN_COLON)
        return "a:b is only for an index; elsewhere write arange(a, b), which stops before b";
    if (token.kind == TOKEN_ARROW) return "a short function is x => x + 1; to compare, write >=";
    if (token.kind == TOKEN_OPEN_BLOCK)
        return "only if, elif, else, while, for, with, fn and def take a block";
    if (token.kind == TOKEN_FOR) return "a comprehension goes in brackets: [x for x in xs]";
    if (token.kind == TOKEN_SEPARATOR || token.kind == TOKEN_CLOSE_BLOCK ||
        token.kind == TOKEN_CLOSE_PAREN || token.kind == TOKEN_CLOSE_SQUARE ||
        token.kind == TOKEN_COMMA)
        return "a choice needs its else, a if c else b, and a 'for' needs its 'in'";
    if (token_ends_operand(token) || token.kind == TOKEN_OPEN_FSTRING)
        return "an operator, a comma or a ; is missing before it";
    return "";
}

static const char *general_hint(const Lexer *lexer) {
    Token token = lexer->current;
    if (lexer->enclosing.open_lambdas > 0) return "a lambda is written lambda a, b=1: expression";
    if (token.span.start == lexer->statement.span.start) return hint_at_statement_start(lexer);
    if (token_ends_operand(lexer->previous)) return hint_after_operand(lexer);
    if (lexer->previous.kind == TOKEN_DOT) return "a name must follow the dot";
    if (token.kind == TOKEN_IF) return "to choose a value, write a if c else b";
    if (token.kind == TOKEN_NOT) return "put it in parentheses: (not x)";
    if (token.kind == TOKEN_LAMBDA) return "put the lambda in parentheses";
    return "a value is missing before it";
}

static bool explain_in_general(const Lexer *lexer) {
    return hints_unexpected(lexer, general_hint(lexer));
}

static bool on_later_line(const Lexer *lexer) {
    Span since = {lexer->enclosing.span.end, lexer->current.span.start};
    return memchr(lexer->text + since.start, '\n', span_length(since));
}

/* A bracket that is left open swallows the lines after it, and one of those gets rejected. Reads
 * on to see whether that is so, and if it is, blames the bracket. */
static void prefer_unclosed_bracket(Lexer *lexer) {
    Parser *parser = lexer->parser;
    Bracket bracket = lexer->enclosing;
    SyntaxError explained = *parser->error;
    parser->failed = false;
    while (!parser->failed && lexer->depth >= bracket.depth) lexer_advance(lexer);
    if (!parser->failed || parser->error->span.start != bracket.span.start)
        *parser->error = explained;
    parser->failed = true;
    parser->error->incomplete = false;
}

void hints_explain_rejection(Lexer *lexer) {
    static bool (*const explainers[])(const Lexer *) = {
        explain_end_of_text,     hints_foreign_symbol,   hints_foreign_statement,
        explain_keyword_as_name, explain_unnamed_fn,     hints_python_statement,
        hints_block_syntax,      hints_bracket_contents, explain_in_general,
    };
    for (size_t i = 0; !explainers[i](lexer); i++) continue;
    if (!hints_outside_brackets(lexer) && on_later_line(lexer)) prefer_unclosed_bracket(lexer);
}
