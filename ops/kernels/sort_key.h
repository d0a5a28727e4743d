/* The key type of the sorting kernels and its simplest sort, for a file that defines KEY_BITS. */
#ifndef TSR_OPS_KERNELS_SORT_KEY_H
#define TSR_OPS_KERNELS_SORT_KEY_H

#include "ops/kernels/sort.h"

/* Keys lie in the bytes of tensors of any dtype. */
#if defined(KEY_BITS) && KEY_BITS == 32
typedef int32_t __attribute__((may_alias)) Key;
#define KEY_MAX INT32_MAX
#define KEY_INFINITY 0x7f800000
#else
#define KEY_BITS 64
typedef int64_t __attribute__((may_alias)) Key;
#define KEY_MAX INT64_MAX
#define KEY_INFINITY 0x7ff0000000000000
#endif

#define KEY_MIN (-KEY_MAX - 1)

/* With no branch on the keys. */
static inline void sort_by_insertion(Key *keys, int64_t count) {
    for (int64_t i = 1; i < count; i++) {
        Key sinking = keys[i];
        for (int64_t j = i; j > 0; j--) {
            Key other = keys[j - 1];
            keys[j] = other > sinking ? other : sinking;
            sinking = other > sinking ? sinking : other;
        }
        keys[0] = sinking;
    }
}

#endif
