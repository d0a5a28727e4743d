/* Other languages' keywords. In tsr they are plain names, so the token after them is rejected. */
#include "lang/hints.h"

#include <string.h>

static void hint_function(const Lexer *lexer) {
    parser_hint(lexer->parser, "write fn ");
    hints_braced(lexer, lexer->current.span.start);
}

static void hint_elif(const Lexer *lexer) {
    parser_hint(lexer->parser, "write elif ");
    hints_braced(lexer, lexer->current.span.start);
}

static void hint_declaration(const Lexer *lexer) {
    Span rest = hints_text_until(lexer, lexer->current.span.start, ";");
    parser_hint(lexer->parser, "variables need no declaration: write %.*s", QUOTED(rest));
}

static void hint_import(const Lexer *lexer) {
    Token module = lexer->current;
    if (token_spells(lexer->text, module, "numpy") || token_spells(lexer->text, module, "math"))
        parser_hint(lexer->parser, "delete this line: NumPy's functions are built in, as in "
                                   "sqrt(x) and linalg.solve(a, b), with no np.");
    else if (module.kind == TOKEN_NAME)
        parser_hint(lexer->parser,
                    "tsr has no Python modules, and its library needs no import; for a file of "
                    "yours, write %.*s = import(\"%.*s.tsr\")",
                    QUOTED(module.span), QUOTED(module.span));
    else
        parser_hint(lexer->parser, "import is a function: write util = import(\"util.tsr\")");
}

static void hint_raise(const Lexer *lexer) {
    Span rest = hints_text_until(lexer, lexer->current.span.end, ";");
    if (lexer->current.kind == TOKEN_NAME && lexer->text[rest.start] == '(')
        parser_hint(lexer->parser, "write error%.*s", QUOTED(rest));
    else
        parser_hint(lexer->parser, "write error(\"what went wrong\")");
}

static void hint_del(const Lexer *lexer) {
    if (lexer->current.kind == TOKEN_NAME)
        parser_hint(lexer->parser, "%.*s = None lets go of a value; ", QUOTED(lexer->current.span));
    parser_hint(lexer->parser, "x = delete(x, i) drops an item, and "
                               "d = {k: v for k, v in items(d) if k != key} drops a key");
}

typedef struct ForeignWord {
    const char *words; /* each between spaces */
    void (*add_hint)(const Lexer *lexer);
    const char *fixed_hint;
} ForeignWord;

static const ForeignWord foreign_words[] = {
    {" def function func fun ", hint_function, NULL},
    {" elseif elsif ", hint_elif, NULL},
    {" let var const local auto int long float double ", hint_declaration, NULL},
    {" import from ", hint_import, NULL},
    {" raise throw ", hint_raise, NULL},
    {" del ", hint_del, NULL},
    {" class struct ", NULL,
     "keep the fields in a dict: p = {\"x\": 1}; then p.x reads one, and "
     "p.f(a) calls f(p, a)"},
    {" with ", NULL, "files need no opening: write x = load(path) or save(path, x)"},
    {" try except catch finally ", NULL, "write value, message = try(() => expression)"},
    {" global nonlocal ", NULL,
     "a function can read outer names; to change one, return the new "
     "value and assign it: total = f(total)"},
    {" yield ", NULL, "collect the values with xs = append(xs, v), and return xs"},
    {" match switch case ", NULL, "write if a { ... } elif b { ... } else { ... }"},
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
    Span arguments = hints_text_until(lexer, lexer->current.span.start, ";");
    parser_fail(lexer->parser, name.span, "a call needs parentheses around its arguments");
    parser_hint(lexer->parser, "write %.*s(%.*s)", QUOTED(name.span), QUOTED(arguments));
    return true;
}

bool hints_foreign_statement(const Lexer *lexer) {
    Token word = lexer->statement;
    bool after_block = lexer->previous.kind == TOKEN_CLOSE_BLOCK;
    if (word.kind != TOKEN_NAME || lexer->current.kind == TOKEN_STRAY) return false;
    if (!hints_at_second_token(lexer) && !after_block) return false;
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

bool hints_lambda(const Lexer *lexer) {
    if (!token_spells(lexer->text, lexer->previous, "lambda")) return false;
    Span parameters = hints_text_until(lexer, lexer->previous.span.end, ":");
    uint32_t colon = hints_skip_blanks(lexer, parameters.end);
    if (lexer->text[colon] != ':') return false;
    Span body = hints_text_until(lexer, colon + 1, ",;");
    bool is_one_name = syntax_is_name(lexer->text + parameters.start, span_length(parameters));
    hints_refuse(lexer, lexer->previous, "tsr has no 'lambda'", "write ");
    parser_hint(lexer->parser, is_one_name ? "%.*s => %.*s" : "(%.*s) => %.*s", QUOTED(parameters),
                QUOTED(body));
    return true;
}
