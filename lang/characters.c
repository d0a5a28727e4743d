#include "lang/characters.h"

#include <locale.h>
#include <pthread.h>
#include <wctype.h>

static uint32_t encoded_size(uint32_t code) {
    return 1U + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
}

uint32_t character_decode(const char *text, const char *end, uint32_t *code) {
    uint32_t lead = (unsigned char)text[0];
    *code = lead;
    if (lead < 0x80) return 1;
    uint32_t size = 2U + (lead >= 0xE0) + (lead >= 0xF0);
    if (lead < 0xC0 || lead > 0xF4 || (size_t)(end - text) < size) return 0;
    *code = lead & (0x7FU >> size);
    for (uint32_t i = 1; i < size; i++) {
        if (!character_continues(text[i])) return 0;
        *code = *code << 6 | ((unsigned char)text[i] & 0x3FU);
    }
    return character_is_valid(*code) && encoded_size(*code) == size ? size : 0;
}

char *character_encode(char *out, uint32_t code) {
    static const uint32_t leads[] = {0, 0, 0xC0, 0xE0, 0xF0};
    uint32_t size = encoded_size(code);
    for (uint32_t i = size - 1; i > 0; i--, code >>= 6) out[i] = (char)(0x80 | (code & 0x3F));
    out[0] = (char)(leads[size] | code);
    return out + size;
}

static locale_t loaded_locale;

static void load_locale(void) {
    loaded_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!loaded_locale) loaded_locale = newlocale(LC_CTYPE_MASK, "C", (locale_t)0);
}

locale_t unicode_locale(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_locale);
    return loaded_locale;
}

static bool is_unicode_letter(uint32_t code, bool is_first) {
    locale_t locale = unicode_locale();
    return iswalpha_l(code, locale) ||
           (!is_first && iswctype_l(code, wctype_l("combining", locale), locale));
}

static bool belongs_in_name(uint32_t code, bool is_first) {
    if (code >= 0x80) return is_unicode_letter(code, is_first);
    if (character_is_digit((char)code)) return !is_first;
    return code == '_' || ((code | 0x20) >= 'a' && (code | 0x20) <= 'z');
}

uint32_t characters_in_name(const char *text, const char *end) {
    const char *at = text;
    while (at < end) {
        uint32_t code;
        uint32_t size = character_decode(at, end, &code);
        if (size == 0 || !belongs_in_name(code, at == text)) break;
        at += size;
    }
    return (uint32_t)(at - text);
}
