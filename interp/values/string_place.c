#include "interp/values/string_place.h"

#include "ops/base/unicode.h"

enum { SKIPPED_BYTES = 128 }; /* Counted by one vectorised loop. */

int64_t string_skip(const String *string, int64_t byte, int64_t count) {
    if (string->length == string->characters) return byte + count;
    for (; count >= SKIPPED_BYTES; byte += SKIPPED_BYTES) {
        uint8_t starts = 0;
        for (int i = 0; i < SKIPPED_BYTES; i++)
            starts += !character_continues(string->bytes[byte + i]);
        count -= starts;
    }
    for (; count > 0 || character_continues(string->bytes[byte]); byte++) {
        count -= !character_continues(string->bytes[byte]);
    }
    return byte;
}

static int64_t skip_back(const String *string, int64_t byte, int64_t count) {
    while (count > 0) count -= !character_continues(string->bytes[--byte]);
    return byte;
}

int64_t string_byte_of(String *string, int64_t character) {
    int64_t ahead = character - string->last_character, after = string->characters - character;
    /* A place near an end is not remembered: it is often the fixed bound of a moving search. */
    if (string->length == string->characters || character < SKIPPED_BYTES)
        return string_skip(string, 0, character);
    if (after < SKIPPED_BYTES) return skip_back(string, string->length, after);
    string->last_byte = ahead >= 0           ? string_skip(string, string->last_byte, ahead)
                        : character < -ahead ? string_skip(string, 0, character)
                                             : skip_back(string, string->last_byte, -ahead);
    string->last_character = character;
    return string->last_byte;
}

static int64_t characters_between(const String *string, int64_t start, int64_t end) {
    int64_t count = 0;
    for (int64_t byte = start; byte < end; byte++)
        count += !character_continues(string->bytes[byte]);
    return count;
}

int64_t string_character_of(String *string, int64_t byte) {
    if (string->length == string->characters) return byte;
    if (byte < string->last_byte / 2) string->last_character = string->last_byte = 0;
    string->last_character += characters_between(string, string->last_byte, byte) -
                              characters_between(string, byte, string->last_byte);
    string->last_byte = byte;
    return string->last_character;
}
