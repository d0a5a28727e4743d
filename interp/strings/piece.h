/* Parts of strings, and stepping through their characters. */
#ifndef TSR_INTERP_STRINGS_PIECE_H
#define TSR_INTERP_STRINGS_PIECE_H

#include "interp/values/value.h"

/* Whole characters of a string, borrowed. */
typedef struct {
    const char *start, *end;
} Piece;

static inline Piece piece_of(const String *string) {
    return (Piece){string->bytes, string->bytes + string->length};
}

static inline int64_t piece_length(Piece piece) {
    return piece.end - piece.start;
}

static inline Value value_of_piece(Context *ctx, Piece piece) {
    return value_string_bytes(ctx, piece.start, piece_length(piece));
}

static inline void text_add_piece(Text *text, Piece piece) {
    text_add_bytes(text, piece.start, piece_length(piece));
}

int64_t piece_characters(Piece piece);

/* These shorten a piece, which is not empty, by one character and give it. */
uint32_t piece_take_first(Piece *piece);
uint32_t piece_take_last(Piece *piece);

void text_add_code_point(Text *text, uint32_t code);

typedef enum { SIDE_LEFT = 1, SIDE_RIGHT = 2, SIDE_BOTH = 3 } Side;

/* Where `part` first occurs, looking from that side, or NULL. */
const char *piece_find(Piece piece, Piece part, Side from);

/* Without the characters of `unwanted`, or white space if it is NULL, at its ends. */
Piece piece_strip(Piece piece, const String *unwanted, Side sides);

/* Python's white space. */
bool is_space(uint32_t code);

#endif
