/* TensorFlow's two spellings of an index without tensors: text, and strided_slice's arguments. */
#ifndef TSR_OPS_INDEX_SPELLING_H
#define TSR_OPS_INDEX_SPELLING_H

#include "ops/index/index.h"

/* Adds the entries of text such as "1:3, ..., newaxis, -1". */
bool index_add_text(Context *ctx, Index *index, const char *text, size_t length);

typedef enum {
    MASK_BEGIN,
    MASK_END,
    MASK_ELLIPSIS,
    MASK_NEW_AXIS,
    MASK_SHRINK_AXIS,
    MASK_COUNT
} SliceMask;

/* Entry i is begin[i], end[i], strides[i] and bit i of each mask. */
typedef struct {
    Shape begin, end, strides;
    int64_t masks[MASK_COUNT];
} StridedSlice;

bool index_add_strided(Context *ctx, Index *index, const StridedSlice *slice);
bool index_to_strided(Context *ctx, const Index *index, StridedSlice *slice);

#endif
