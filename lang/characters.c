#include "lang/characters.h"

static bool belongs_in_name(uint32_t code, bool is_first) {
    if (code >= 0x80)
        return character_is_in_words(code) && !(is_first && character_class(code) == 'M');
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
