#include "ops/formats/io/utf8.h"

#include "ops/base/unicode.h"

#include <stdio.h>
#include <strings.h>

uint64_t bytes_hash(Bytes bytes) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (int64_t i = 0; i < bytes.length; i++) {
        hash = (hash ^ (unsigned char)bytes.start[i]) * 0x100000001b3U;
    }
    return hash ^ (hash >> 32);
}

bool bytes_have_suffix(Bytes bytes, const char *suffix) {
    size_t length = strlen(suffix);
    return (size_t)bytes.length >= length &&
           strncasecmp(bytes_end(bytes) - length, suffix, length) == 0;
}

int32_t take_character(Bytes *bytes) {
    uint32_t character;
    uint32_t size = character_decode(bytes->start, bytes_end(*bytes), &character);
    *bytes = bytes_after(*bytes, size ? size : 1);
    return size ? (int32_t)character : -1;
}

bool bytes_are_utf8(Bytes bytes) {
    while (bytes.length > 0 && (unsigned char)*bytes.start < 0x80) bytes = bytes_after(bytes, 1);
    while (bytes.length > 0) {
        if (take_character(&bytes) < 0) return false;
    }
    return true;
}

bool text_add_character(Text *text, uint32_t character) {
    if (!character_is_valid(character)) return false;
    char encoded[4];
    text_append(text, bytes_between(encoded, character_encode(encoded, character)));
    return true;
}

static bool changes_direction(int32_t character) {
    return (character >= 0x202a && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

enum { LONGEST_ESCAPE = 6 };

static int take_visibly(Bytes *bytes, char out[LONGEST_ESCAPE + 1]) {
    const char *start = bytes->start;
    int32_t character = take_character(bytes);
    if (character < 0x20 || character == 0x7f) {
        return snprintf(out, LONGEST_ESCAPE + 1, "\\x%02x", (unsigned char)*start);
    }
    if ((character >= 0x80 && character < 0xa0) || changes_direction(character)) {
        return snprintf(out, LONGEST_ESCAPE + 1, "\\u%04x", (unsigned)character);
    }
    memcpy(out, start, (size_t)(bytes->start - start));
    return (int)(bytes->start - start);
}

void copy_visibly(char *out, size_t size, Bytes bytes) {
    const char *last_start = out + size - LONGEST_ESCAPE - sizeof "...";
    while (bytes.length > 0 && out <= last_start) out += take_visibly(&bytes, out);
    snprintf(out, sizeof "...", "%s", bytes.length > 0 ? "..." : "");
}

void text_append_visibly(Text *text, Bytes bytes) {
    char visible[LONGEST_ESCAPE + 1];
    while (bytes.length > 0) text_add_bytes(text, visible, (size_t)take_visibly(&bytes, visible));
}

Quoted in_quotes(Bytes bytes) {
    char visible[80];
    copy_visibly(visible, sizeof visible, bytes);
    Quoted quoted;
    snprintf(quoted.text, sizeof quoted.text, "\"%s\"", visible);
    return quoted;
}
