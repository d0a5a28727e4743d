/* NumPy's .npy format: a mark, a version, a header that is a Python dict, then the elements. */
#ifndef TSR_OPS_FORMATS_NPY_NPY_H
#define TSR_OPS_FORMATS_NPY_NPY_H

#include "ops/formats/format.h"
#include "ops/formats/items/chunks.h"

#define NPY_MARK BYTES("\x93NUMPY")

enum { NPY_PREFIX_SIZE = 12, NPY_MAX_HEADER = 1 << 20 };

/* Where the elements start, from the first NPY_PREFIX_SIZE bytes of a file of `file_size`. */
bool npy_data_offset(Context *ctx, Bytes prefix, int64_t file_size, int64_t *offset);

/* The layout, from all the bytes before the elements. Checks it against the file's size. */
bool npy_layout(Context *ctx, Bytes head, int64_t file_size, StoredLayout *layout);

/* A member, or for a record array a record of members. */
Item *npy_read(Context *ctx, Input *input, const FileOptions *options);

/* An item as the bytes of a file: those of `head`, then any numbers of `source`. Starts as {0}. */
typedef struct {
    Text head;
    const Item *source;
    ChunkOrder order;
    int64_t count, size; /* Of the numbers, and of the whole file in bytes. */
} NpyDraft;

/* Borrows the item. Free `head` afterwards, also on failure. */
bool npy_draft(Context *ctx, const Item *item, NpyDraft *draft);

bool npy_write(Context *ctx, Output *output, const Item *item, const FileOptions *options);

#endif
