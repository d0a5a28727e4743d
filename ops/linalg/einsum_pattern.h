/* Reading an einsum pattern against its operands' shapes. */
#ifndef TSR_OPS_LINALG_EINSUM_PATTERN_H
#define TSR_OPS_LINALG_EINSUM_PATTERN_H

#include "ops/linalg/einsum.h"

/* A letter's label is its code. The axes under `...` count from the last, which has label 0. */
typedef unsigned char Label;
typedef unsigned __int128 LabelSet;

enum { LABEL_COUNT = 128 };

/* One for each axis. */
typedef struct {
    int count;
    Label items[MAX_AXES];
} Labels;

typedef struct {
    Labels inputs[MAX_EINSUM_OPERANDS], output;
    int64_t sizes[LABEL_COUNT]; /* After broadcasting. */
} EinsumPattern;

static inline LabelSet label_bit(int label) {
    return (LabelSet)1 << label;
}

static inline LabelSet label_set(const Labels *labels) {
    LabelSet set = 0;
    for (int i = 0; i < labels->count; i++) set |= label_bit(labels->items[i]);
    return set;
}

bool einsum_pattern_read(Context *ctx, const char *text, int count, Tensor *const *operands,
                         EinsumPattern *pattern);

#endif
