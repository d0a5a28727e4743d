/* The order of text, which is that of its code points. */
#ifndef TSR_OPS_TEXT_ORDER_H
#define TSR_OPS_TEXT_ORDER_H

#include "ops/text/build.h"

/* Negative, zero or positive. */
static inline int bytes_order(Bytes a, Bytes b) {
    int order = memcmp(a.start, b.start, (size_t)min_int(a.length, b.length));
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

/* Each string's place in the order, from 0 for "". The vocabulary keeps them until it grows. */
const int32_t *vocabulary_ranks(Context *ctx, Vocabulary *vocabulary);

/* int32 numbers, not negative, that sort and tie as the elements of a tensor or batch do. */
Tensor *text_sort_keys(Context *ctx, Tagged *x);

#endif
