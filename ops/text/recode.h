/* The same text under other codes. All of it takes batches. */
#ifndef TSR_OPS_TEXT_RECODE_H
#define TSR_OPS_TEXT_RECODE_H

#include "ops/text/build.h"

/* table[code] for each int32 code, from a table of elements of that dtype: 1, 4 or 8 bytes each. */
Tensor *codes_look_up(Context *ctx, Tensor *codes, DType dtype, const void *table);

/* With a vocabulary of "" and the strings that occur, and no others. */
Tagged *text_compacted(Context *ctx, Tagged *x);

/* The same only where the vocabulary is much larger than x, as it is for a few rows of a long
 * column. Work on each string of the result then costs no more than work on each element. */
Tagged *text_trimmed(Context *ctx, Tagged *x);

/* x's codes in another vocabulary, which gains the strings that it lacks. */
Tensor *text_codes_in(Context *ctx, Tagged *x, Vocabulary *vocabulary);

/* Replaces the parts, which the caller owns, by equal ones that share a vocabulary. */
bool text_unify(Context *ctx, int64_t count, Tagged **parts);

#endif
