/* GGUF: metadata as typed keys and values, a name, shape, type and offset for each tensor, then the
 * tensors' bytes. Most types store each row as blocks of small integers with their scales. */
#ifndef TSR_OPS_FORMATS_GGUF_GGUF_H
#define TSR_OPS_FORMATS_GGUF_GGUF_H

#include "ops/formats/io/cursor.h"
#include "ops/formats/items/member.h"

/* Of tensors, and of keys and arrays in the metadata. */
enum { GGUF_MOST_ENTRIES = 1 << 20 };

typedef struct {
    const char *name;
    int block_length, block_size; /* In elements, and in bytes. */
    DType dtype;                  /* DTYPE_NONE if it is only listed. */
    void (*widen)(const uint8_t *restrict block, float *restrict out); /* NULL for plain numbers. */
} GgufType;

/* NULL if the number is not known. */
const GgufType *gguf_type(uint64_t number);

/* For a type that widens. The caller has checked that whole blocks lie inside the input. */
Item *gguf_block_member(Context *ctx, Input *input, Bytes name, const StoredLayout *layout,
                        const GgufType *type, int64_t offset);

/* A record, in which arrays are members. */
Item *gguf_metadata(Context *ctx, Input *input, Cursor *cursor, uint64_t count);

/* Records that the header ends too soon, and gives NULL. */
void *gguf_fail_cut(Context *ctx);

#endif
