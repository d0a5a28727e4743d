/* A value as its two machine words, for the evaluator's hottest code. Given a Value, compilers
 * split the first word into its fields and join them again at every call, return and store, which
 * doubles the cost of arithmetic. */
#ifndef TSR_INTERP_NODES_WORDS_H
#define TSR_INTERP_NODES_WORDS_H

#include "interp/values/value.h"

#include <string.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

typedef struct {
    uint64_t tag; /* The kind, with PLAIN_TAG added. */
    int64_t bits;
} Words;

#define PLAIN_TAG ((uint64_t)1 << 32)

_Static_assert(sizeof(Words) == sizeof(Value) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "a value's kind must be the low half of its first word");

ALWAYS_INLINE Words words_at(const Value *value) {
    Words words;
    memcpy(&words.tag, value, sizeof words.tag);
    words.bits = value->integer;
    return words;
}

ALWAYS_INLINE void words_put(Value *value, Words words) {
    memcpy(value, &words.tag, sizeof words.tag);
    value->integer = words.bits;
}

ALWAYS_INLINE Words words_of(Value value) {
    return words_at(&value);
}

ALWAYS_INLINE Value value_of(Words words) {
    Value value;
    words_put(&value, words);
    return value;
}

ALWAYS_INLINE ValueKind kind_of(Words words) {
    return (ValueKind)(uint32_t)words.tag;
}

ALWAYS_INLINE Words words_retain(Words words) {
    if (kind_of(words) >= VALUE_TENSOR) ++*(int64_t *)words.bits;
    return words;
}

#endif
