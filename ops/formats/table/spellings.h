/* Numbers that only pass through a program are written as they were read: 007, 2 beside a gap, and
 * the gap itself. A record of spellings has, under each column's name, None if saving would spell
 * them so anyway. Else it has a list: the numbers, the cells as text, and whether an option said
 * how numbers are written there. */
#ifndef TSR_OPS_FORMATS_TABLE_SPELLINGS_H
#define TSR_OPS_FORMATS_TABLE_SPELLINGS_H

#include "ops/formats/items/item.h"

/* How one column was spelled. Starts as {0}. */
typedef struct {
    const Tensor *numbers;
    const Item *cells;
    bool keeps_rows;    /* The column to write is as long as the one that was read. */
    Vocabulary *values; /* The bytes of each distinct number, */
    int64_t *rows;      /* and a row that has it, negated less one if two spell it differently. */
    bool has_warned, is_notation_given;
    Bytes rewritten; /* A cell that lost a notation which tsr had guessed, or {NULL}. */
} Speller;

/* Leaves it as it is if no column of that name was read. */
bool speller_start(Context *ctx, Speller *speller, const Item *spellings, Bytes name,
                   int64_t length);

/* How the number was written, or {NULL} if it was not, or not as a plain number. */
Bytes speller_find(Context *ctx, Speller *speller, Scalar number, int64_t row);

/* Warns once of the cells that were rewritten, and frees the spellers. Takes NULL. */
void spellers_end(Context *ctx, Speller *spellers, int64_t count);

#endif
