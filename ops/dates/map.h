/* The loop that rescaling and the calendar's fields share. Private to ops/dates/. */
#ifndef TSR_OPS_DATES_MAP_H
#define TSR_OPS_DATES_MAP_H

#include "ops/dates/dates.h"

/* Fills `count` int64 elements from as many codes, on any thread. */
typedef void (*CodeMap)(const void *job, int64_t *out, const int64_t *codes, int64_t count);

/* The int64 results, in the shape of the codes, which may be a batch. */
Tensor *codes_mapped(Context *ctx, Tensor *codes, CodeMap map, const void *job);

typedef struct {
    char text[48];
} RowText;

/* " in row 3", for the element at a row-major position, or nothing for a single one. */
RowText row_text(const Tensor *codes, int64_t position);

#endif
