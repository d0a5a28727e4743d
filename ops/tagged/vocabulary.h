/* A table of distinct strings, each known by its position: its code. Code 0 is always "".
 *
 * A vocabulary only grows, so it may be added to while tensors share it. Adding moves its bytes.
 * `ctx` may be NULL throughout, which records no error, so that each thread can fill its own. */
#ifndef TSR_OPS_TAGGED_VOCABULARY_H
#define TSR_OPS_TAGGED_VOCABULARY_H

#include "ops/base/bytes.h"

typedef struct Vocabulary {
    int64_t refs;
    int64_t count, capacity;
    int64_t *starts; /* Where each string starts in `bytes`, and where the last ends. */
    char *bytes;     /* Valid UTF-8. */
    int64_t byte_capacity;
    uint64_t *slots; /* A hash above a code, or 0. Made when a string is first added or sought. */
    int64_t slot_count;
    int32_t *ranks; /* Each string's place in their order, or NULL; see ops/text/order.h. */
} Vocabulary;

enum { NO_CODE = -1 };

Vocabulary *vocabulary_new(Context *ctx);
Vocabulary *vocabulary_copy(Context *ctx, const Vocabulary *vocabulary);

static inline Vocabulary *vocabulary_retain(Vocabulary *vocabulary) {
    vocabulary->refs++;
    return vocabulary;
}

void vocabulary_release(Vocabulary *vocabulary); /* Takes NULL. */

static inline void vocabulary_release_at(Vocabulary **vocabulary) {
    vocabulary_release(*vocabulary);
}

#define SCOPED_VOCABULARY __attribute__((cleanup(vocabulary_release_at))) Vocabulary *

static inline Bytes vocabulary_string(const Vocabulary *vocabulary, int64_t code) {
    const int64_t *bounds = vocabulary->starts + code;
    return (Bytes){vocabulary->bytes + bounds[0], bounds[1] - bounds[0]};
}

/* The string's code, which is new if the string is. NO_CODE if memory ran out. The string must not
 * lie in this vocabulary. */
int32_t vocabulary_add(Context *ctx, Vocabulary *vocabulary, Bytes string);

/* The same for many, and several times faster once the vocabulary has outgrown the cache. */
bool vocabulary_add_many(Context *ctx, Vocabulary *vocabulary, int64_t count, const Bytes *strings,
                         int32_t *codes);

/* The same for all strings of another vocabulary. */
bool vocabulary_add_all(Context *ctx, Vocabulary *vocabulary, const Vocabulary *other,
                        int32_t *codes);

/* Adds a string that is known to be new, with no search. */
bool vocabulary_push(Context *ctx, Vocabulary *vocabulary, Bytes string);

/* The string's code, or NO_CODE. */
int32_t vocabulary_find(const Vocabulary *vocabulary, Bytes string);

/* The same for many, for a vocabulary that has its index. Several times faster once it has outgrown
 * the cache. */
void vocabulary_find_many(const Vocabulary *vocabulary, int64_t count, const Bytes *strings,
                          int32_t *codes);

/* Frees the memory that only adding needs. */
void vocabulary_shrink(Vocabulary *vocabulary);

#endif
