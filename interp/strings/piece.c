#include "interp/strings/piece.h"

#include "lang/characters.h"

#include <string.h>

int64_t piece_characters(Piece piece) {
    int64_t count = 0;
    for (const char *at = piece.start; at < piece.end; at++) count += !character_continues(*at);
    return count;
}

uint32_t piece_take_first(Piece *piece) {
    uint32_t code;
    piece->start += character_decode(piece->start, piece->end, &code);
    return code;
}

uint32_t piece_take_last(Piece *piece) {
    Piece last = {piece->end - 1, piece->end};
    while (character_continues(*last.start)) last.start--;
    piece->end = last.start;
    return piece_take_first(&last);
}

void text_add_code_point(Text *text, uint32_t code) {
    char bytes[4];
    text_add_bytes(text, bytes, character_encode(bytes, code) - bytes);
}

static const char *find_first(const char *start, const char *end, Piece part) {
    return memmem(start, end - start, part.start, piece_length(part));
}

/* The C library searches in linear time, but only forwards. So this widens a window from the end
 * until it holds a match, and bisects for the last one. */
static const char *find_last(Piece piece, Piece part) {
    int64_t length = piece_length(part), window = length + 16;
    const char *found, *highest = piece.end - length;
    while (
        !(found = find_first(piece.end - min_int(window, piece_length(piece)), piece.end, part))) {
        if (window >= piece_length(piece)) return NULL;
        window *= 2;
    }
    while (found < highest) {
        const char *middle = found + (highest - found + 1) / 2;
        const char *later = find_first(middle, highest + length, part);
        if (later) {
            found = later;
        } else {
            highest = middle - 1;
        }
    }
    return found;
}

const char *piece_find(Piece piece, Piece part, Side from) {
    if (piece_length(part) > piece_length(piece)) return NULL;
    return from == SIDE_LEFT ? find_first(piece.start, piece.end, part) : find_last(piece, part);
}

bool is_space(uint32_t code) {
    if (code < 0x80) return (code >= '\t' && code <= '\r') || (code >= 0x1c && code <= ' ');
    return code == 0x85 || code == 0xa0 || code == 0x1680 || (code >= 0x2000 && code <= 0x200a) ||
           code == 0x2028 || code == 0x2029 || code == 0x202f || code == 0x205f || code == 0x3000;
}

static bool is_unwanted(uint32_t code, const String *unwanted) {
    if (!unwanted) return is_space(code);
    char bytes[4];
    return piece_find(piece_of(unwanted), (Piece){bytes, character_encode(bytes, code)}, SIDE_LEFT);
}

Piece piece_strip(Piece piece, const String *unwanted, Side sides) {
    for (Piece rest = piece; (sides & SIDE_LEFT) && piece_length(rest) > 0; piece = rest)
        if (!is_unwanted(piece_take_first(&rest), unwanted)) break;
    for (Piece rest = piece; (sides & SIDE_RIGHT) && piece_length(rest) > 0; piece = rest)
        if (!is_unwanted(piece_take_last(&rest), unwanted)) break;
    return piece;
}
