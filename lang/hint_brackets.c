/* Mistakes between brackets: MATLAB's matrices, and missing or misplaced marks. */
#include "lang/hints.h"

#include <string.h>

static bool starts_operand(Token token) {
    bool closes = token.kind == TOKEN_CLOSE_PAREN || token.kind == TOKEN_CLOSE_SQUARE ||
                  token.kind == TOKEN_CLOSE_DICT;
    return (token_ends_operand(token) && !closes) || token.kind == TOKEN_OPEN_FSTRING;
}

static Span contents(const Lexer *lexer) {
    return lexer_text_until(lexer, lexer->enclosing.span.end, "");
}

/* Whether the enclosing bracket has this text before the rejected token. */
static bool holds_word(const Lexer *lexer, const char *word) {
    Span before = {lexer->enclosing.span.end, lexer->current.span.start};
    return memmem(lexer->text + before.start, span_length(before), word, strlen(word));
}

static bool follows_open_choice(const Lexer *lexer) {
    return holds_word(lexer, " if ") && !holds_word(lexer, " else ");
}

static bool holds_only_numbers(const Lexer *lexer, Span span) {
    return span.end > lexer->current.span.start &&
           strspn(lexer->text + span.start, "0123456789.e+-,; \t") >= span_length(span);
}

/* Writes out numbers that have blanks or commas between them, and semicolons between rows. */
static void hint_numbers(const Lexer *lexer, Span span) {
    bool has_rows = memchr(lexer->text + span.start, ';', span_length(span));
    const char *gap = has_rows ? "[[" : "[";
    for (uint32_t at = span.start; at < span.end;) {
        Span number = {at, at + (uint32_t)strspn(lexer->text + at, "0123456789.e+-")};
        if (span_length(number) > 0) {
            parser_hint(lexer->parser, "%s%.*s", gap, QUOTED(number));
            gap = ", ";
            at = number.end;
        } else if (lexer->text[at++] == ';' && gap[0] == ',') {
            gap = "], [";
        }
    }
    parser_hint(lexer->parser, has_rows ? "]]" : "]");
}

static bool explain_missing_comma(const Lexer *lexer) {
    bool is_row = lexer->current.kind == TOKEN_SEPARATOR;
    hints_refuse(lexer, lexer->current,
                 is_row ? "rows go in brackets of their own, not between semicolons"
                        : "a comma or an operator is missing before this",
                 "write ");
    Span items = contents(lexer);
    if (lexer->enclosing.kind == TOKEN_OPEN_SQUARE && holds_only_numbers(lexer, items))
        hint_numbers(lexer, items);
    else if (is_row)
        parser_hint(lexer->parser, "[[a, b], [c, d]]");
    else
        hints_rewrite(lexer, (Span){lexer->previous.span.end, lexer->previous.span.end}, ",");
    return true;
}

static bool explain_in_dict(const Lexer *lexer) {
    Token token = lexer->current;
    if (token.kind == TOKEN_ASSIGN || token.kind == TOKEN_SEPARATOR || token.kind == TOKEN_RETURN)
        return hints_unexpected(lexer, "these braces make a dict, as in {\"a\": 1}; a function "
                                       "with statements is fn name(a) { ... }");
    bool ends_item =
        token.kind == TOKEN_COMMA || token.kind == TOKEN_CLOSE_DICT || token.kind == TOKEN_FOR;
    if (!ends_item || !token_ends_operand(lexer->previous)) return false;
    return hints_unexpected(lexer, "each item of a dict is key: value");
}

static bool explain_in_square(const Lexer *lexer) {
    Token token = lexer->current;
    bool is_index = lexer->enclosing.follows_operand;
    if (token.kind == TOKEN_SEPARATOR && !is_index) return explain_missing_comma(lexer);
    if (token.kind == TOKEN_ASSIGN) {
        hints_refuse(lexer, token, "cannot assign inside square brackets", "to compare, write ");
        hints_rewrite(lexer, token.span, "==");
        return true;
    }
    if (is_index && lexer->previous.kind == TOKEN_OPEN_SQUARE &&
        (token.kind == TOKEN_COMMA || token.kind == TOKEN_CLOSE_SQUARE)) {
        hints_refuse(lexer, token, "an index is missing", "for a whole axis, write ");
        hints_rewrite(lexer, (Span){token.span.start, token.span.start}, ":");
        return true;
    }
    return is_index && token.kind == TOKEN_COLON &&
           hints_unexpected(lexer, "a slice is start:stop:step, and commas go between the axes");
}

static bool explain_in_call(const Lexer *lexer) {
    Token token = lexer->current;
    if (token.kind == TOKEN_COLON)
        return hints_unexpected(lexer, "an index goes in square brackets, x[1:3]; a range is "
                                       "arange(1, 3); a keyword argument is name=value");
    return token.kind == TOKEN_ASSIGN && token_ends_operand(lexer->previous) &&
           hints_unexpected(lexer, "to compare, write ==; a keyword argument is name=value");
}

bool hints_bracket_contents(const Lexer *lexer) {
    Token token = lexer->current;
    int inside = lexer->enclosing.kind;
    if (inside == TOKEN_OPEN_BLOCK) return false;
    if (inside == TOKEN_OPEN_FIELD)
        return hints_unexpected(lexer, "a field is {expression} or {expression:spec}; write {{ and "
                                       "}} for the braces themselves");
    if (inside == TOKEN_OPEN_DICT && explain_in_dict(lexer)) return true;
    if (inside == TOKEN_OPEN_SQUARE && explain_in_square(lexer)) return true;
    if (inside == TOKEN_OPEN_PAREN && explain_in_call(lexer)) return true;
    if (!token_ends_operand(lexer->previous)) return false;
    if (token.kind == TOKEN_FOR && follows_open_choice(lexer))
        return hints_unexpected(lexer, "a filter goes last, as in [x for x in xs if x > 0]; an if "
                                       "before the for needs an else");
    if (token.kind == TOKEN_FOR || (token.kind == TOKEN_COMMA && holds_word(lexer, " for ")))
        return hints_unexpected(lexer, "a comprehension needs brackets of its own, as in "
                                       "f([x for x in xs], 2) or [(a, b) for a, b in xs]");
    return starts_operand(token) && explain_missing_comma(lexer);
}
