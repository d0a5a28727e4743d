#include "ops/base/unicode.h"

#include <utf8proc.h>

uint32_t character_decode(const char *text, const char *end, uint32_t *code) {
    *code = (unsigned char)*text;
    if (*code < 0x80) return 1;
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text, end - text, (int32_t *)code);
    return size < 0 ? 0 : (uint32_t)size;
}

char *character_encode(char *out, uint32_t code) {
    return out + utf8proc_encode_char((int32_t)code, (uint8_t *)out);
}

char character_class(uint32_t code) {
    return utf8proc_category_string((int32_t)code)[0];
}

/* utf8proc gives ß the rare capital ẞ, which Unicode's own mapping does not. */
uint32_t character_to_upper(uint32_t code) {
    return code == 0xDF ? code : (uint32_t)utf8proc_toupper((int32_t)code);
}

uint32_t character_to_lower(uint32_t code) {
    return (uint32_t)utf8proc_tolower((int32_t)code);
}

bool character_is_lower(uint32_t code) {
    return character_to_upper(code) != code ||
           utf8proc_category((int32_t)code) == UTF8PROC_CATEGORY_LL;
}

/* The categories from LU to NL are the letters, the marks, the digits and numerals such as Ⅷ.
 * Letters in circles and squares are symbols. */
bool character_is_in_words(uint32_t code) {
    utf8proc_category_t category = utf8proc_category((int32_t)code);
    return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NL) ||
           (code >= 0x24B6 && code <= 0x24E9) || (code >= 0x1F130 && code <= 0x1F189);
}

/* Terminals give a spacing mark a column, and utf8proc gives it none. */
int character_width(uint32_t code) {
    if (utf8proc_category((int32_t)code) == UTF8PROC_CATEGORY_MC) return 1;
    return utf8proc_charwidth((int32_t)code);
}
