/* From a leaf's elements, and the offsets of the lists around them, to its column. */
#ifndef TSR_OPS_FORMATS_PARQUET_ASSEMBLE_H
#define TSR_OPS_FORMATS_PARQUET_ASSEMBLE_H

#include "ops/formats/parquet/parquet.h"

/* Borrows all. */
typedef struct {
    const Leaf *leaf;
    Tensor *elements;
    Vocabulary *vocabulary; /* Of text, whose strings may be any bytes. */
    Tensor *offsets[MOST_LISTS];
} Decoded;

/* The first `rows` rows. */
Item *assemble_column(Context *ctx, const Decoded *decoded, int64_t rows);

#endif
