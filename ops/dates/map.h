/* The loop that rescaling and the calendar's fields share. Private to ops/dates/. */
#ifndef TSR_OPS_DATES_MAP_H
#define TSR_OPS_DATES_MAP_H

#include "ops/dates/dates.h"

/* Fills `count` int64 elements from as many codes, on any thread. */
typedef void (*CodeMap)(const void *job, int64_t *out, const int64_t *codes, int64_t count);

/* The int64 results, in the shape of the codes, which may be a batch. */
Tensor *codes_mapped(Context *ctx, Tensor *codes, CodeMap map, const void *job);

/* Division by one positive number as a multiplication, which is several times faster. */
typedef struct {
    uint64_t factor;
    int shift;
} Divisor;

static inline Divisor divisor_of(int64_t number) {
    int shift = number > 1 ? 64 - __builtin_clzll((uint64_t)number - 1) : 0;
    return (Divisor){(uint64_t)(((unsigned __int128)1 << (63 + shift)) / (uint64_t)number) + 1,
                     shift};
}

/* Rounded down. */
static inline int64_t divided(int64_t code, Divisor divisor) {
    int64_t sign = code >> 63;
    unsigned __int128 product = (unsigned __int128)((uint64_t)(code ^ sign) << 1) * divisor.factor;
    return (int64_t)((uint64_t)(product >> 64) >> divisor.shift) ^ sign;
}

typedef struct {
    char text[48];
} RowText;

/* " in row 3", for the element at a row-major position, or nothing for a single one. */
RowText row_text(const Tensor *codes, int64_t position);

#endif
