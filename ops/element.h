/* Single elements, inline, for the evaluator's scalar loops. */
#ifndef TSR_OPS_ELEMENT_H
#define TSR_OPS_ELEMENT_H

#include "ops/tensor.h"

#include <string.h>

/* Moves `element` to `position` along an axis, counting from the end if that is negative. Gives
 * NULL, with no error, out of range. Start from x->data. */
static inline char *element_along(const Tensor *x, char *element, int axis, int64_t position) {
    if (position < 0) position += x->shape[axis];
    if (UNLIKELY((uint64_t)position >= (uint64_t)x->shape[axis])) return NULL;
    return element + position * x->strides[axis];
}

/* The bits of an int64 or float64 element. */
static inline int64_t element_bits(const char *element) {
    int64_t bits;
    memcpy(&bits, element, sizeof bits);
    return bits;
}

static inline void element_set_bits(char *element, int64_t bits) {
    memcpy(element, &bits, sizeof bits);
}

#endif
