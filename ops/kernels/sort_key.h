/* The key type of the sorting kernels, for a file that defines KEY_BITS. */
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

#endif
