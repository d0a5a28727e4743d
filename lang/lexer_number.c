/* Number literals, as Python writes them. */
#include "lang/build.h"
#include "lang/characters.h"
#include "lang/lexer.h"
#include "ops/base/read_real.h"

typedef struct Numeral {
    AstKind kind;
    uint32_t base;
    Span span;
    Span digits; /* without a base's prefix or a j */
} Numeral;

/* A single underscore may stand between two digits. */
static uint32_t skip_digits(const char *text, uint32_t at, uint32_t base) {
    if (character_digit_value(text[at]) >= base) return at;
    while (character_digit_value(text[at + (text[at] == '_')]) < base) at++;
    return at;
}

static uint32_t skip_exponent(const char *text, uint32_t at) {
    if (!character_is(text[at], 'e')) return at;
    uint32_t digits = at + 1 + (text[at + 1] == '+' || text[at + 1] == '-');
    return character_is_digit(text[digits]) ? skip_digits(text, digits, 10) : at;
}

static Numeral scan_decimal(const char *text, uint32_t start) {
    uint32_t whole_end = skip_digits(text, start, 10);
    uint32_t end = text[whole_end] == '.' ? skip_digits(text, whole_end + 1, 10) : whole_end;
    end = skip_exponent(text, end);
    if (character_is(text[end], 'j'))
        return (Numeral){AST_IMAGINARY, 10, {start, end + 1}, {start, end}};
    return (Numeral){end == whole_end ? AST_INTEGER : AST_FLOAT, 10, {start, end}, {start, end}};
}

static uint32_t base_of(const char *text) {
    if (text[0] != '0') return 10;
    if (character_is(text[1], 'x')) return 16;
    if (character_is(text[1], 'o')) return 8;
    return character_is(text[1], 'b') ? 2 : 10;
}

static Numeral scan_numeral(const char *text, uint32_t start) {
    uint32_t base = base_of(text + start);
    if (base == 10) return scan_decimal(text, start);
    uint32_t digits = start + 2 + (text[start + 2] == '_');
    uint32_t end = skip_digits(text, digits, base);
    return (Numeral){AST_INTEGER, base, {start, end}, {digits, end}};
}

static void refuse_large_integer(Parser *parser, Numeral numeral) {
    if (!parser_fail(parser, numeral.span, "this integer is too large: it does not fit in 64 bits"))
        return;
    parser_hint(parser, "the largest is 18446744073709551615");
    if (numeral.base == 10)
        parser_hint(parser, "; for a float, write %.*s.0", SPAN_TEXT(parser->source, numeral.span));
}

static uint64_t integer_value(Lexer *lexer, Numeral numeral) {
    uint64_t value = 0;
    for (uint32_t at = numeral.digits.start; at < numeral.digits.end; at++) {
        if (lexer->text[at] == '_') continue;
        if (__builtin_mul_overflow(value, numeral.base, &value) ||
            __builtin_add_overflow(value, character_digit_value(lexer->text[at]), &value)) {
            refuse_large_integer(lexer->parser, numeral);
            return 0;
        }
    }
    if (numeral.base == 10 && value != 0 && lexer->text[numeral.span.start] == '0')
        parser_refuse(lexer->parser, numeral.span, "an integer cannot start with 0",
                      "leave out the zeros, or start an octal number with 0o");
    return value;
}

static double real_value(Lexer *lexer, Span digits) {
    char *plain = parser_allocate(lexer->parser, span_length(digits) + 1), *end = plain;
    if (!plain) return 0;
    for (uint32_t at = digits.start; at < digits.end; at++)
        if (lexer->text[at] != '_') *end++ = lexer->text[at];
    double value;
    read_real(plain, end, &value);
    return value;
}

static void hint_at_suffix(Parser *parser, Span number, Token suffix) {
    const Source *source = parser->source;
    const char *text = source->text;
    if (text[suffix.span.start] == '_')
        parser_hint(parser, "an underscore goes between two digits, as in 1_000");
    else if (suffix.kind != TOKEN_NAME)
        parser_hint(parser, "put a space before '%.*s'", SPAN_TEXT(source, suffix.span));
    else if (text[number.end - 1] == '.' && span_length(suffix.span) > 1)
        parser_hint(parser, "write (%.*s).%.*s", (int)span_length(number) - 1, text + number.start,
                    SPAN_TEXT(source, suffix.span));
    else
        parser_hint(parser, "to multiply, write %.*s * %.*s", SPAN_TEXT(source, number),
                    SPAN_TEXT(source, suffix.span));
    if (token_spells(text, suffix, "i"))
        parser_hint(parser, "; the imaginary number is %.*sj", SPAN_TEXT(source, number));
    if (token_spells(text, suffix, "f"))
        parser_hint(parser, "; for single precision, float32(%.*s)", SPAN_TEXT(source, number));
}

/* A number must not run into a word, or into a digit that its base lacks. */
static void check_ending(Lexer *lexer, Numeral numeral) {
    uint32_t end = numeral.span.end;
    Span suffix = {end, end + characters_in_name(lexer->text + end, lexer->end)};
    Span whole = span_join(numeral.span, suffix);
    bool runs_on = span_length(suffix) > 0;
    if (numeral.base == 10) {
        if (runs_on && parser_fail(lexer->parser, whole, "'%.*s' is neither a number nor a name",
                                   SPAN_TEXT(lexer->parser->source, whole)))
            hint_at_suffix(lexer->parser, numeral.span, token_word(lexer->text, suffix));
    } else if (runs_on || character_is_digit(lexer->text[end]) || !span_length(numeral.digits)) {
        parser_fail(lexer->parser, whole, "'%.2s' must be followed by digits of base %u only",
                    lexer->text + whole.start, numeral.base);
    }
}

Token lexer_number(Lexer *lexer) {
    Numeral numeral = scan_numeral(lexer->text, lexer->at);
    check_ending(lexer, numeral);
    Ast *node = build_leaf(lexer->parser, numeral.kind, numeral.span);
    if (numeral.kind == AST_INTEGER)
        node->integer = integer_value(lexer, numeral);
    else
        node->real = real_value(lexer, numeral.digits);
    return (Token){.kind = TOKEN_NUMBER, .span = numeral.span, .node = node};
}
