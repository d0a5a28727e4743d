/* The value of a string's text: Python's escapes, and an f-string's doubled braces. */
#include "lang/build.h"
#include "lang/characters.h"
#include "lang/lexer.h"

#include <string.h>

typedef struct Decoder {
    Parser *parser;
    const char *text;
    uint32_t at, end;
    char *out;
} Decoder;

static uint32_t read_digits(Decoder *decoder, uint32_t base, uint32_t most) {
    uint32_t code = 0;
    for (; most > 0 && decoder->at < decoder->end; most--, decoder->at++) {
        uint32_t digit = character_digit_value(decoder->text[decoder->at]);
        if (digit >= base) break;
        code = code * base + digit;
    }
    return code;
}

static void refuse_escape(Decoder *decoder, uint32_t start, const char *message) {
    parser_refuse(decoder->parser, (Span){start, decoder->at}, message,
                  "for a backslash itself, write \\\\ or put r before the string");
}

static void decode_hexadecimal(Decoder *decoder, uint32_t digit_count) {
    uint32_t start = decoder->at;
    decoder->at += 2;
    uint32_t code = read_digits(decoder, 16, digit_count);
    if (decoder->at != start + 2 + digit_count)
        refuse_escape(decoder, start,
                      "\\x takes 2 hexadecimal digits, \\u takes 4 and \\U takes 8");
    else if (!character_is_valid(code))
        refuse_escape(decoder, start, "this escape is not a Unicode character");
    else
        decoder->out = character_encode(decoder->out, code);
}

static void decode_escape(Decoder *decoder) {
    static const char letters[] = "\\'\"abfnrtv";
    static const char meanings[] = "\\'\"\a\b\f\n\r\t\v";
    char letter = decoder->text[decoder->at + 1];
    const char *known = strchr(letters, letter);
    if (known || letter == '\n') {
        if (known) *decoder->out++ = meanings[known - letters];
        decoder->at += 2;
    } else if (character_digit_value(letter) < 8) {
        decoder->at++;
        decoder->out = character_encode(decoder->out, read_digits(decoder, 8, 3));
    } else if (letter == 'x') {
        decode_hexadecimal(decoder, 2);
    } else if (character_is(letter, 'u')) {
        decode_hexadecimal(decoder, letter == 'u' ? 4 : 8);
    } else if (letter == 'N') {
        decoder->at += 2;
        refuse_escape(decoder, decoder->at - 2, "tsr knows characters by \\u number, not by name");
    } else {
        *decoder->out++ = decoder->text[decoder->at++];
    }
}

Ast *lexer_unescaped(Lexer *lexer, Span text, Quoting quoting) {
    Ast *node = build_leaf(lexer->parser, AST_STRING, text);
    /* No escape is shorter than what it stands for. */
    char *bytes = parser_allocate(lexer->parser, span_length(text) + 1);
    if (!bytes) return &lexer->parser->placeholder;
    Decoder decoder = {lexer->parser, lexer->text, text.start, text.end, bytes};
    while (decoder.at < decoder.end && !lexer->parser->failed) {
        char byte = lexer->text[decoder.at];
        if (byte == '\\' && !quoting.raw && decoder.at + 1 < decoder.end) {
            decode_escape(&decoder);
        } else {
            *decoder.out++ = byte;
            decoder.at += quoting.formatted && (byte == '{' || byte == '}') ? 2 : 1;
        }
        if (decoder.at > lexer->parser->transcript_from && lexer->text[decoder.at - 1] == '\n')
            decoder.at = lexer_skip_prompt(lexer, decoder.at, "...");
    }
    *decoder.out = '\0';
    node->text = (AstText){bytes, (size_t)(decoder.out - bytes)};
    return node;
}
