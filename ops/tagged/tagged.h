/* Tensors and batches of integers that stand for something else: strings, or moments in time.
 *
 * The integers are an ordinary tensor, so all that moves data works on them as it is. The tag stays
 * outside that tensor, so nothing that takes a Tensor can compute on them by mistake. */
#ifndef TSR_OPS_TAGGED_TAGGED_H
#define TSR_OPS_TAGGED_TAGGED_H

#include "ops/tagged/vocabulary.h"
#include "ops/tensor.h"

/* What users know as the dtype. Each is a static record, so two are equal if their addresses are.
 */
typedef struct Tag {
    const char *name; /* "text", "datetime64[D]". */
    char kind;        /* NumPy's letter: 'U', 'M' or 'm'. */
    int unit;         /* For its family to interpret. */
    DType storage;    /* Of the codes. */
    int64_t missing;  /* The code of a gap. */
} Tag;

typedef struct Tagged {
    int64_t refs;
    const Tag *tag;
    Tensor *codes;          /* A tensor of any shape, or a batch. */
    Vocabulary *vocabulary; /* Text only: the string of each code. */
} Tagged;

/* These consume the codes, which have the tag's storage dtype, and pass a NULL on as a failure. */
Tagged *tagged_new(Context *ctx, const Tag *tag, Tensor *codes, Vocabulary *vocabulary);
Tagged *tagged_like(Context *ctx, const Tagged *model, Tensor *codes);

static inline Tagged *tagged_retain(Tagged *x) {
    x->refs++;
    return x;
}

void tagged_release(Tagged *x); /* Takes NULL. */

static inline void tagged_release_at(Tagged **x) {
    tagged_release(*x);
}

/* Declares one that is released when it leaves scope. Return it with tagged_retain. */
#define SCOPED_TAGGED __attribute__((cleanup(tagged_release_at))) Tagged *

/* The code at a row-major position. */
static inline int64_t tagged_code(const Tagged *x, int64_t position) {
    return tensor_get(x->codes, position).integer;
}

#endif
