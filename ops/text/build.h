/* Making text: int32 codes into a vocabulary (see ops/tagged/). A gap is "", whose code is 0.
 *
 * On one thread, fill an int32 tensor with what vocabulary_add gives, and call text_new. On
 * several, give each stretch of rows a vocabulary of its own, which its thread makes and fills with
 * a NULL context, and call text_of_parts. All strings must be valid UTF-8.
 *
 * Each function consumes the codes, and passes a NULL on as a failure. */
#ifndef TSR_OPS_TEXT_BUILD_H
#define TSR_OPS_TEXT_BUILD_H

#include "ops/tagged/tagged.h"

extern const Tag text_tag;

static inline int32_t *codes_of(const Tensor *contiguous) {
    return (int32_t *)(void *)contiguous->data;
}

/* Borrows the vocabulary. */
Tagged *text_new(Context *ctx, Tensor *codes, Vocabulary *vocabulary);

/* Rows whose codes point into one vocabulary. Several parts may share it. */
typedef struct {
    Vocabulary *vocabulary;
    int64_t first, count;
} TextPart;

/* Rewrites the codes, which are contiguous and the caller's alone, for one vocabulary. The parts
 * cover all rows. Their vocabularies stay the caller's to release, and the first is added to. */
Tagged *text_of_parts(Context *ctx, Tensor *codes, int64_t count, const TextPart *parts);

/* The string at a row-major position, which lasts until the vocabulary is added to. */
static inline Bytes text_element(const Tagged *x, int64_t position) {
    return vocabulary_string(x->vocabulary, tagged_code(x, position));
}

#endif
