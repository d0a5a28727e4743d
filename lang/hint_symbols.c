/* Other languages' operators and comments, and the characters that come with pasted text. */
#include "lang/characters.h"
#include "lang/hints.h"

#include <string.h>

typedef struct Translation {
    const char *foreign, *own;
} Translation;

/* A symbol comes before those that it starts with. `!=` is here to keep its `!`. */
static const Translation translations[] = {
    {"&&", "and"},     {"||", "or"},        {"===", "=="},       {"!==", "!="},    {"!=", "!="},
    {"! =", "!="},     {"!", "not"},        {"~=", "!="},        {"<>", "!="},     {"=<", "<="},
    {"<- ", "= "},     {"%*%", "@"},        {"%/%", "//"},       {"%%", "%"},      {".*", "*"},
    {"./", "/"},       {".^", "**"},        {"\u201C", "\""},    {"\u201D", "\""}, {"\u2018", "'"},
    {"\u2019", "'"},   {"`", "\""},         {"\u2212", "-"},     {"\u2013", "-"},  {"\u00D7", "*"},
    {"\u00B7", "*"},   {"\u00F7", "/"},     {"\u2264", "<="},    {"\u2265", ">="}, {"\u2260", "!="},
    {"\u2026", "..."}, {"\u00B2", " ** 2"}, {"\u00B3", " ** 3"}, {"= =", "=="},    {"< =", "<="},
    {"> =", ">="},     {"+ =", "+="},       {"- =", "-="},       {"* =", "*="},    {"/ =", "/="},
    {"* *", "**"},     {"/ /", "//"},       {"= >", "=>"},
};

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static const Translation *translation_at(const char *text) {
    for (size_t i = 0; i < sizeof translations / sizeof *translations; i++)
        if (starts_with(text, translations[i].foreign)) return &translations[i];
    return NULL;
}

static void hint_own_spelling(const Lexer *lexer, uint32_t at, const Translation *translation) {
    bool is_word = translation->own[0] >= 'a' && translation->own[0] <= 'z';
    bool space_before = is_word && at > 0 && !strchr(" \n([{&|!", lexer->text[at - 1]);
    bool space_after = is_word && lexer->text[at + strlen(translation->foreign)] != ' ';
    parser_hint(lexer->parser, "%s%s%s", space_before ? " " : "", translation->own,
                space_after ? " " : "");
}

/* Quotes the line with each foreign symbol from `at` on translated, outside strings. */
static void hint_translated(const Lexer *lexer, uint32_t at) {
    const char *text = lexer->text;
    Span pending = {hints_quote_start(lexer, at), at};
    char quote = '\0';
    while (text[at] != '\0' && text[at] != '\n' && (quote || text[at] != '#')) {
        const Translation *translation = quote ? NULL : translation_at(text + at);
        if (translation) {
            parser_hint(lexer->parser, "%.*s", QUOTED(((Span){pending.start, at})));
            hint_own_spelling(lexer, at, translation);
            at += (uint32_t)strlen(translation->foreign);
            pending = (Span){at, at};
            continue;
        }
        if (character_is_quote(text[at]) && (!quote || quote == text[at])) quote ^= text[at];
        if (!character_is_blank(text[at++])) pending.end = at;
    }
    parser_hint(lexer->parser, "%.*s", QUOTED(pending));
}

/* Whether a foreign symbol starts at `start` and takes in the rejected token. */
static bool explain_translation(const Lexer *lexer, uint32_t start) {
    const Translation *translation = translation_at(lexer->text + start);
    if (!translation || strcmp(translation->foreign, translation->own) == 0) return false;
    Span span = {start, start + (uint32_t)strlen(translation->foreign)};
    if (lexer->text[span.end - 1] == ' ') span.end--;
    if (span.end <= lexer->current.span.start) return false;
    if (character_is_quote(translation->own[0]))
        parser_fail(lexer->parser, span, "a string needs straight quotes, not %.*s", QUOTED(span));
    else
        parser_fail(lexer->parser, span, "tsr has no '%.*s'", QUOTED(span));
    parser_hint(lexer->parser, "write ");
    hint_translated(lexer, start);
    return true;
}

static bool explain_line_start(const Lexer *lexer) {
    Token first = lexer->statement;
    const char *text = lexer->text + first.span.start;
    if (starts_with(text, "... ") && hints_at_second_token(lexer))
        return hints_refuse(lexer, first, "this is Python's prompt",
                            "leave it out, or paste the >>> line before it too");
    if (starts_with(text, "%time") || starts_with(text, "%%time"))
        return hints_refuse(lexer, first, "tsr has no % commands", "write time(expression)");
    if (starts_with(text, "!ls") || starts_with(text, "!pip"))
        return hints_refuse(lexer, first, "tsr has no shell commands",
                            "use a shell; at a terminal, Ctrl-Z goes there and fg comes back");
    if (starts_with(text, "//") || starts_with(text, "/*") || text[0] == '%')
        return hints_unexpected(lexer, "a comment starts with #");
    return false;
}

static bool explain_increment(const Lexer *lexer) {
    Token token = lexer->current;
    char sign = lexer->text[token.span.start];
    if (sign != '+' && sign != '-') return false;
    parser_fail(lexer->parser, token.span, "tsr has no '%c%c'", sign, sign);
    parser_hint(lexer->parser, "write ");
    Span target = {hints_quote_start(lexer, token.span.start), token.span.start};
    parser_hint(lexer->parser, "%.*s %c= 1", QUOTED(target), sign);
    return true;
}

static bool explain_stray(const Lexer *lexer) {
    uint32_t code;
    character_decode(lexer->text + lexer->current.span.start, lexer->end, &code);
    switch (code) {
    case '?': return hints_unexpected(lexer, "choose with a if c else b; for help, write help(f)");
    case '$': return hints_unexpected(lexer, "a dict's key or a table's column is d.name");
    case '\\':
        return hints_unexpected(lexer, "a \\ joins two lines, and must end the first; "
                                       "to solve a @ x == b, write linalg.solve(a, b)");
    default: break;
    }
    /* By its number, since it may be invisible or a control code. */
    parser_fail(lexer->parser, lexer->current.span, "unexpected character U+%04X", code);
    parser_hint(lexer->parser, "it may have come with pasted text: delete it, or type it again");
    return true;
}

bool hints_foreign_symbol(const Lexer *lexer) {
    if (explain_line_start(lexer) || explain_translation(lexer, lexer->previous.span.start) ||
        explain_translation(lexer, lexer->current.span.start))
        return true;
    return lexer->current.kind == TOKEN_STRAY && (explain_increment(lexer) || explain_stray(lexer));
}
