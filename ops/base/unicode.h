/* UTF-8 and Unicode's facts about a character. The locale plays no part, and any thread may call
 * these. This header stands alone, so that lang/ can include it. */
#ifndef TSR_OPS_BASE_UNICODE_H
#define TSR_OPS_BASE_UNICODE_H

#include <stdbool.h>
#include <stdint.h>

/* Reads the character at `text`, before `end`. Gives its size, or 0 if it is not valid UTF-8. */
uint32_t character_decode(const char *text, const char *end, uint32_t *code);

/* Writes a valid character as UTF-8, and gives the place after it. */
char *character_encode(char *out, uint32_t code);

static inline bool character_is_valid(uint32_t code) {
    return code < 0xD800 || (code > 0xDFFF && code <= 0x10FFFF);
}

/* Whether this byte is a later one of a character. */
static inline bool character_continues(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* The first letter of the general category: L is a letter, M a mark, N a number, P punctuation,
 * S a symbol, Z a separator and C any other. */
char character_class(uint32_t code);

uint32_t character_to_upper(uint32_t code);
uint32_t character_to_lower(uint32_t code);
bool character_is_lower(uint32_t code);

/* Whether it may stand in a name, where a mark cannot be the first. Not for ASCII. */
bool character_is_in_words(uint32_t code);

/* Its columns on a terminal. */
int character_width(uint32_t code);

#endif
