/* UTF-8 and the classes of characters. Nothing here depends on the user's locale. */
#ifndef TSR_LANG_CHARACTERS_H
#define TSR_LANG_CHARACTERS_H

#include <locale.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Reads the character at `text`, before `end`. Gives its size, or 0 if it is not valid UTF-8. */
uint32_t character_decode(const char *text, const char *end, uint32_t *code);

/* Writes a valid character as UTF-8, and gives the place after it. */
char *character_encode(char *out, uint32_t code);

/* The size in bytes of the name or keyword at `text`, before `end`; 0 if none starts there. */
uint32_t characters_in_name(const char *text, const char *end);

static inline bool character_is_valid(uint32_t code) {
    return code < 0xD800 || (code > 0xDFFF && code <= 0x10FFFF);
}

/* The C library's Unicode tables, for functions such as towupper_l. They load on first use. */
locale_t unicode_locale(void);

/* Whether this byte is a later one of a character. */
static inline bool character_continues(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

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
