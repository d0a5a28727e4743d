/* How an array lies in a file, and how its elements become tsr's. */
#ifndef TSR_OPS_FORMATS_ITEMS_LAYOUT_H
#define TSR_OPS_FORMATS_ITEMS_LAYOUT_H

#include "ops/formats/items/item.h"

typedef enum {
    CODING_PLAIN,
    CODING_FLOAT8_E4M3, /* These widen to float32. */
    CODING_FLOAT8_E4M3_FNUZ,
    CODING_FLOAT8_E5M2,
    CODING_FLOAT8_E5M2_FNUZ,
    CODING_FLOAT8_E8M0,
    CODING_BYTES, /* Text of a fixed width, padded with NULs. */
    CODING_UTF32,
    CODING_TIME, /* The int64 counts of dates or durations. */
    CODING_RECORD,
    CODING_UNKNOWN /* It can be listed, but not read. */
} Coding;

typedef struct {
    Coding coding;
    DType dtype;       /* What it loads as, or DTYPE_NONE for all but numbers. */
    int64_t item_size; /* In the file. */
    bool is_swapped;   /* Of the other byte order. */
    Shape shape;       /* A batch's has RAGGED, and `count` is that of its packed steps. */
    int reversed_axes; /* This many leading axes are stored in Fortran's order. */
    int64_t count;
    /* Set where the file holds another form than the member's stream gives, such as "Q4_K". */
    char stored_type[32];
    int64_t stored_size;
    const Tag *tag; /* With CODING_TIME, and else NULL. */
} StoredLayout;

/* What this machine would write for a tensor or batch. */
StoredLayout layout_of_tensor(const Tensor *x);

/* The layout of the counts under dates or durations, and any other as it is. */
StoredLayout layout_of_numbers(const StoredLayout *layout);

/* Sets `count` from the shape, and checks that the size in bytes fits int64. */
bool layout_count(Context *ctx, StoredLayout *layout);

static inline int64_t layout_bytes(const StoredLayout *layout) {
    return layout->count * layout->item_size;
}

static inline int64_t layout_bytes_in_file(const StoredLayout *layout) {
    return layout->stored_type[0] ? layout->stored_size : layout_bytes(layout);
}

static inline bool layout_is_batch(const StoredLayout *layout) {
    return layout->shape.ndim > 1 && layout->shape.sizes[1] == RAGGED;
}

/* The name of the stored type: a dtype's, "float8_e4m3", "text" or "record". */
const char *layout_type_name(const StoredLayout *layout);

/* Whether the stored bytes can serve as a tensor's as they are. Reads them only if they are bools.
 */
bool layout_is_native(const StoredLayout *layout, const char *data);

/* Turns `count` stored numbers into the layout's dtype, in place. There must be room. */
void decode_numbers(const StoredLayout *layout, char *data, int64_t count);

/* Gives a vector of all the numbers, in stored order, its shape. */
Tensor *arrange_numbers(Context *ctx, const StoredLayout *layout, Tensor *numbers);

/* Consumes. A tensor, or with a tag the dates or durations that its numbers count. */
Item *item_of_numbers(Context *ctx, const Tag *tag, Tensor *numbers);

/* A text, strings, or nested lists of strings. */
Item *decode_texts(Context *ctx, const StoredLayout *layout, const char *data);

#endif
