/* Words. Python's keywords are legal names in tsr code, so there each is a keyword only where a
 * name could not stand. Python code reads the doubtful cases as Python does, and has `fn` as a
 * name. */
#include "lang/characters.h"
#include "lang/lexer.h"

#include <string.h>

/* Tells whether the word is the keyword, from the offset of what follows it in its statement. */
typedef bool KeywordTest(const Lexer *lexer, uint32_t next);

/* Whether what starts here could begin an operand, and could not carry one on. */
static bool at_operand(const Lexer *lexer, uint32_t next) {
    const char *at = lexer->text + next;
    Span word = {next, next + characters_in_name(at, lexer->end)};
    if (span_length(word) == 0)
        return character_is_digit(at[*at == '.']) || character_is_quote(*at) || *at == '~';
    Token token = token_word(lexer->text, word);
    return token_ends_operand(token) || token.kind == TOKEN_FN;
}

static bool colon_follows(const Lexer *lexer, uint32_t next) {
    Span before = lexer_text_until(lexer, next, ":;");
    return lexer->text[lexer_skip_blanks(lexer, before.end)] == ':';
}

static bool starts_before_operand(const Lexer *lexer, uint32_t next) {
    return lexer_at_statement_start(lexer) && at_operand(lexer, next);
}

static bool starts_statement(const Lexer *lexer, uint32_t next) {
    return lexer_at_statement_start(lexer) &&
           (lexer_in_python(lexer) ? lexer->text[next] != '=' : at_operand(lexer, next));
}

static bool starts_before_colon(const Lexer *lexer, uint32_t next) {
    return lexer_at_statement_start(lexer) && lexer->text[next] == ':';
}

static bool follows_operand(const Lexer *lexer, uint32_t next) {
    (void)next;
    return token_ends_operand(lexer->previous);
}

static bool is_fn(const Lexer *lexer, uint32_t next) {
    if (lexer_in_python(lexer)) return starts_before_operand(lexer, next);
    return lexer_at_statement_start(lexer) && characters_in_name(lexer->text + next, lexer->end);
}

static bool is_from(const Lexer *lexer, uint32_t next) {
    return starts_statement(lexer, next) || follows_operand(lexer, next);
}

static bool is_import(const Lexer *lexer, uint32_t next) {
    return lexer_at_statement_start(lexer) ? at_operand(lexer, next)
                                           : lexer->statement.kind == TOKEN_FROM;
}

static bool is_with(const Lexer *lexer, uint32_t next) {
    return starts_statement(lexer, next) ||
           (lexer_at_statement_start(lexer) && lexer->text[next] == '(' &&
            colon_follows(lexer, next));
}

/* Whether a colon would have another use here: in a slice, a field, a dict or a block's header. */
static bool colon_is_expected(const Lexer *lexer) {
    const Bracket *bracket = &lexer->brackets[lexer->depth];
    switch (bracket->kind) {
    case TOKEN_OPEN_SQUARE: return bracket->follows_operand;
    case TOKEN_OPEN_FIELD: return true;
    case TOKEN_OPEN_DICT: return lexer->previous.kind != TOKEN_COLON;
    case TOKEN_OPEN_BLOCK:
        return !lexer_at_statement_start(lexer) && token_heads_block(lexer->statement) &&
               lexer->statement.kind != TOKEN_FN;
    default: return false;
    }
}

static bool is_lambda(const Lexer *lexer, uint32_t next) {
    if (at_operand(lexer, next)) return true;
    if (lexer->text[next] != ':' && lexer->text[next] != '*') return false;
    return lexer_in_python(lexer) || (!colon_is_expected(lexer) && colon_follows(lexer, next));
}

static bool is_operator(const Lexer *lexer, uint32_t next) {
    return lexer_in_python(lexer) || at_operand(lexer, next);
}

static const struct {
    const char *spelling;
    int kind;
    KeywordTest *test;
} soft_keywords[] = {
    {"as", TOKEN_AS, follows_operand},
    {"async", TOKEN_UNSUPPORTED, starts_before_operand},
    {"await", TOKEN_UNSUPPORTED, is_operator},
    {"class", TOKEN_UNSUPPORTED, starts_before_operand},
    {"def", TOKEN_DEF, starts_before_operand},
    {"del", TOKEN_DEL, starts_statement},
    {"except", TOKEN_UNSUPPORTED, starts_before_colon},
    {"finally", TOKEN_UNSUPPORTED, starts_before_colon},
    {"fn", TOKEN_FN, is_fn},
    {"from", TOKEN_FROM, is_from},
    {"global", TOKEN_GLOBAL, starts_before_operand},
    {"import", TOKEN_IMPORT, is_import},
    {"lambda", TOKEN_LAMBDA, is_lambda},
    {"nonlocal", TOKEN_NONLOCAL, starts_before_operand},
    {"raise", TOKEN_RAISE, starts_statement},
    {"try", TOKEN_UNSUPPORTED, starts_before_colon},
    {"with", TOKEN_WITH, is_with},
    {"yield", TOKEN_UNSUPPORTED, is_operator},
};

static Token settle_soft_keyword(Lexer *lexer, Token word) {
    for (size_t i = 0; i < sizeof soft_keywords / sizeof *soft_keywords; i++) {
        if (!token_spells(lexer->text, word, soft_keywords[i].spelling)) continue;
        Gap gap = lexer_gap(lexer, word.span.end);
        uint32_t next = gap.line_end != NOWHERE && lexer_in_block(lexer) ? gap.line_end : gap.end;
        word.kind = soft_keywords[i].test(lexer, next) ? soft_keywords[i].kind : TOKEN_NAME;
        if (word.kind == TOKEN_NAME && !lexer_in_python(lexer))
            lexer->parser->last_doubt = word.span;
        break;
    }
    return word;
}

Token lexer_word(Lexer *lexer, uint32_t length) {
    Token word = token_word(lexer->text, (Span){lexer->at, lexer->at + length});
    bool ends_dots =
        lexer->statement.kind == TOKEN_FROM && token_spells(lexer->text, word, "import");
    if (lexer->previous.kind == TOKEN_DOT && !ends_dots)
        return (Token){.kind = TOKEN_NAME, .span = word.span};
    if (word.kind == TOKEN_ELSE && lexer->previous.kind == TOKEN_CLOSE_BLOCK)
        word.kind = TOKEN_BLOCK_ELSE;
    return settle_soft_keyword(lexer, word);
}
