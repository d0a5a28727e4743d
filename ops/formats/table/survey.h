/* What the strings of a column of codes stand for. Each distinct string is looked at once. */
#ifndef TSR_OPS_FORMATS_TABLE_SURVEY_H
#define TSR_OPS_FORMATS_TABLE_SURVEY_H

#include "ops/formats/table/cell.h"

typedef struct {
    const Vocabulary *vocabulary;
    const int64_t *uses; /* How many cells have each code. */
    int64_t rows;
} Words;

/* The counts are of cells. Each example is the first code of its kind, or 0 if there is none. */
typedef struct {
    Notation notation;
    int64_t counts[CELL_KINDS], numbers, others;
    bool has_negative, has_amount;
    bool is_varied; /* The others are not all one word. */
    int32_t first_other, first_text, first_rounded, first_like_code;
} Survey;

/* Gives up after more than `patience` cells that are no numbers, unless they may be bools or all
 * stand for a missing number. */
Survey survey_words(const Context *ctx, Words words, Notation notation, int64_t patience);

/* Whether it starts with so many strings that are no numbers that the rest need no look. */
bool is_plainly_text(const Vocabulary *vocabulary, const Notation *notation);

/* The value of each code, as that dtype. */
Tensor *values_of_words(Context *ctx, const Vocabulary *vocabulary, const Survey *survey);

#endif
