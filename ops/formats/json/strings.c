/* Strings and their escapes. Control characters need none, as in most parsers' lenient modes. */
#include "ops/base/decimal.h"
#include "ops/formats/json/parser.h"

static const uint64_t EACH_BYTE = 0x0101010101010101U, HIGH_BITS = 0x8080808080808080U;

/* Exact up to the first match, which is all that is used. */
static inline uint64_t matches(uint64_t word, char character) {
    word ^= EACH_BYTE * (unsigned char)character;
    return (word - EACH_BYTE) & ~word & HIGH_BITS;
}

/* The next quote or backslash, or the end. Gathers in *bits those of the bytes on the way. */
static inline const char *find_stop(const char *at, const char *end, char quote, uint64_t *bits) {
    for (uint64_t word; end - at >= 8; at += 8) {
        memcpy(&word, at, sizeof word);
        uint64_t stops = matches(word, quote) | matches(word, '\\');
        *bits |= word & (stops - 1);
        if (stops) return at + __builtin_ctzll(stops) / 8;
    }
    for (; at < end && *at != quote && *at != '\\'; at++) *bits |= (unsigned char)*at;
    return at;
}

static bool check_utf8(JsonParser *parser, Bytes rest) {
    while (rest.length > 0) {
        const char *at = rest.start;
        if (take_character(&rest) < 0) return json_refuse(parser, FAULT_ENCODING, at);
    }
    return true;
}

/* The number in \uXXXX, or -1. */
static int32_t code_unit(const char *at, const char *end) {
    if (end - at < 6 || at[0] != '\\' || at[1] != 'u') return -1;
    int32_t unit = 0;
    for (int i = 2; i < 6; i++) {
        int letter = at[i] | 0x20;
        if (!is_digit(at[i]) && (letter < 'a' || letter > 'f')) return -1;
        unit = 16 * unit + (is_digit(at[i]) ? at[i] - '0' : letter - 'a' + 10);
    }
    return unit;
}

/* Gives the place after the escape, or NULL if it is none. */
static const char *add_escaped(JsonParser *parser, const char *at) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = parser->end - at >= 2 && at[1] ? strchr(letters, at[1]) : NULL;
    if (letter) {
        text_add_bytes(&parser->unescaped, meanings + (letter - letters), 1);
        return at + 2;
    }
    int32_t unit = code_unit(at, parser->end);
    if (unit < 0) return NULL;
    int32_t low = unit >> 10 == 0xd800 >> 10 ? code_unit(at + 6, parser->end) : -1;
    bool is_pair = low >= 0xdc00 && low <= 0xdfff;
    if (is_pair) unit = 0x10000 + (unit - 0xd800) * 0x400 + (low - 0xdc00);
    if (!text_add_character(&parser->unescaped, (uint32_t)unit)) {
        text_add_character(&parser->unescaped, 0xfffd);
        if (!parser->lone_surrogate) parser->lone_surrogate = at;
    }
    return at + (is_pair ? 12 : 6);
}

bool json_parse_string(JsonParser *parser, Bytes *string) {
    const char *start = parser->at + 1, *at = start, *end = parser->end;
    char quote = *parser->at;
    for (parser->unescaped.length = 0;;) {
        uint64_t bits = 0;
        const char *stop = find_stop(at, end, quote, &bits);
        if (stop == end) return json_refuse(parser, FAULT_SYNTAX, end);
        *string = bytes_between(at, stop);
        if (bits & HIGH_BITS && !check_utf8(parser, *string)) return false;
        parser->at = stop + 1;
        if (LIKELY(*stop == quote && at == start)) return true;
        text_append(&parser->unescaped, *string);
        if (*stop == quote) break;
        at = add_escaped(parser, stop);
        if (at) continue;
        bool is_cut = !memchr(stop, quote, (size_t)(end - stop));
        return json_refuse(parser, FAULT_SYNTAX, is_cut ? end : stop);
    }
    *string = bytes_of_text(&parser->unescaped);
    return !parser->unescaped.failed || json_refuse(parser, FAULT_MEMORY, start);
}
