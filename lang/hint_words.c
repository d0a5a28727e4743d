/* Other languages' keywords. Most are plain names in tsr, so the token after them is rejected. */
#include "lang/hints.h"

#include <string.h>

static void hint_function(const Lexer *lexer) {
    Span rest = lexer_text_until(lexer, lexer->current.span.start, "(");
    if (memchr(lexer->text + rest.start, '=', span_length(rest))) {
        parser_hint(lexer->parser, "a function ends by returning its result: fn f(x) { return y }");
        return;
    }
    parser_hint(lexer->parser, lexer_in_python(lexer) ? "write def " : "write fn ");
    hints_header(lexer, lexer->current.span.start);
}

static void hint_elif(const Lexer *lexer) {
    parser_hint(lexer->parser, "write elif ");
    hints_header(lexer, lexer->current.span.start);
}

static void hint_declaration(const Lexer *lexer) {
    Span rest = lexer_text_until(lexer, lexer->current.span.start, ";");
    parser_hint(lexer->parser, "variables need no declaration: write %.*s", QUOTED(rest));
}

typedef struct ForeignWord {
    const char *words; /* each between spaces */
    void (*add_hint)(const Lexer *lexer);
    const char *fixed_hint;
} ForeignWord;

static const ForeignWord foreign_words[] = {
    {" function func fun ", hint_function, NULL},
    {" elseif elsif ", hint_elif, NULL},
    {" let var const local auto int long float double ", hint_declaration, NULL},
    {" throw ", NULL, "write error(\"what went wrong\")"},
    {" class struct ", NULL,
     "keep the fields in a dict, p = {\"x\": 1}, and write functions that take it"},
    {" try except catch finally ", NULL, "write value, message = try(() => expression)"},
    {" yield ", NULL, "collect the values in a list, and return that"},
    {" async await ", NULL, "leave it out: each call runs to its end"},
    {" match switch case ", NULL, "choose with if, elif and else"},
    {" do repeat ", NULL, "write while True { ... }, and leave it with break"},
};

static bool lists_word(const char *words, const char *word, size_t length) {
    for (const char *at = words + 1; *at; at = strchr(at, ' ') + 1)
        if (strncmp(at, word, length) == 0 && at[length] == ' ') return true;
    return false;
}

static const ForeignWord *find_foreign_word(const Lexer *lexer, Token word) {
    for (size_t i = 0; i < sizeof foreign_words / sizeof *foreign_words; i++)
        if (lists_word(foreign_words[i].words, lexer->text + word.span.start,
                       span_length(word.span)))
            return &foreign_words[i];
    return NULL;
}

/* Python 2's `print x`, and commands such as `help sum`. */
static bool explain_bare_call(const Lexer *lexer) {
    Token name = lexer->statement;
    bool has_argument =
        token_ends_operand(lexer->current) || lexer->current.kind == TOKEN_OPEN_FSTRING;
    if (!has_argument || !lists_word(" print help load save plot explain ",
                                     lexer->text + name.span.start, span_length(name.span)))
        return false;
    Span arguments = lexer_text_until(lexer, lexer->current.span.start, ";");
    parser_fail(lexer->parser, name.span, "a call needs parentheses around its arguments");
    parser_hint(lexer->parser, "write %.*s(%.*s)", QUOTED(name.span), QUOTED(arguments));
    return true;
}

/* Python's `match (a, b):` reads as a call with an annotation, until its line ends. */
static bool ends_match_header(const Lexer *lexer) {
    return lexer->previous.kind == TOKEN_COLON && lexer->current.kind == TOKEN_SEPARATOR;
}

bool hints_foreign_statement(const Lexer *lexer) {
    bool is_known = lexer->current.kind == TOKEN_UNSUPPORTED;
    Token word = is_known ? lexer->current : lexer->statement;
    bool after_block = !is_known && lexer->previous.kind == TOKEN_CLOSE_BLOCK;
    if (!is_known && (word.kind != TOKEN_NAME || lexer->current.kind == TOKEN_STRAY)) return false;
    if (!is_known && !hints_at_second_token(lexer) && !after_block && !ends_match_header(lexer))
        return false;
    const ForeignWord *foreign = find_foreign_word(lexer, word);
    if (!foreign) return !after_block && explain_bare_call(lexer);
    if (after_block && foreign->add_hint != hint_elif) return false;
    parser_fail(lexer->parser, word.span, "tsr has no '%.*s' statement", QUOTED(word.span));
    if (after_block)
        parser_hint(lexer->parser, "write elif");
    else if (foreign->add_hint)
        foreign->add_hint(lexer);
    else
        parser_hint(lexer->parser, "%s", foreign->fixed_hint);
    return true;
}

bool hints_python_statement(const Lexer *lexer) {
    switch (lexer->statement.kind) {
    case TOKEN_IMPORT:
    case TOKEN_FROM:
        return hints_unexpected(lexer,
                                "write import numpy as np or from math import pi; for a file "
                                "of tsr code, util = import(\"util.tsr\")");
    case TOKEN_GLOBAL:
    case TOKEN_NONLOCAL:
        return hints_unexpected(lexer, "it takes only names; assign to them on another line");
    default: return false;
    }
}
