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

const char *piece_find(Piece piece, Piece part, Side from) {
    int64_t length = piece_length(part);
    if (from == SIDE_LEFT) return memmem(piece.start, piece_length(piece), part.start, length);
    for (int64_t at = piece_length(piece) - length; at >= 0; at--)
        if (memcmp(piece.start + at, part.start, length) == 0) return piece.start + at;
    return NULL;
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
