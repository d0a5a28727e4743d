/* The classes of characters in source text. */
#ifndef TSR_LANG_CHARACTERS_H
#define TSR_LANG_CHARACTERS_H

#include "ops/base/unicode.h"

#include <stddef.h>

/* The size in bytes of the name or keyword at `text`, before `end`; 0 if none starts there. */
uint32_t characters_in_name(const char *text, const char *end);

static inline bool character_is_blank(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\f';
}

static inline bool character_is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static inline bool character_is_quote(char byte) {
    return byte == '"' || byte == '\'';
}

/* Whether the byte is this lower-case ASCII letter, in either case. */
static inline bool character_is(char byte, char letter) {
    return (byte | 0x20) == letter;
}

/* The value of a digit in any base up to 16, and 16 for other bytes. */
static inline uint32_t character_digit_value(char byte) {
    if (character_is_digit(byte)) return (uint32_t)(byte - '0');
    int lower = byte | 0x20;
    return lower >= 'a' && lower <= 'f' ? (uint32_t)(lower - 'a' + 10) : 16;
}

#endif
