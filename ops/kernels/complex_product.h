/* The school formula for a complex product. It vectorises, where C's own product calls a library
 * function to rescue infinities, and it has the same bits at every instruction set. */
#ifndef TSR_OPS_KERNELS_COMPLEX_PRODUCT_H
#define TSR_OPS_KERNELS_COMPLEX_PRODUCT_H

#include "ops/kernels/vector.h"

#include <stdint.h>

/* GCC 12 fuses a difference of products that stands beside a sum of them, even with contraction
 * off. It cannot see a difference in the sum with a number whose sign bit was flipped. */
#define DEFINE_COMPLEX_PRODUCT(Real, Bits)                                                         \
    SPECIALISED Real _Complex Real##_complex_product(Real _Complex a, Real _Complex b) {           \
        union {                                                                                    \
            Real real;                                                                             \
            Bits bits;                                                                             \
        } opposite = {__imag__ a};                                                                 \
        opposite.bits ^= (Bits)1 << (8 * sizeof(Bits) - 1);                                        \
        return __builtin_complex(__real__ a * __real__ b + opposite.real * __imag__ b,             \
                                 __real__ a * __imag__ b + __imag__ a * __real__ b);               \
    }

DEFINE_COMPLEX_PRODUCT(float, uint32_t)
DEFINE_COMPLEX_PRODUCT(double, uint64_t)

#define COMPLEX_PRODUCT(a, b)                                                                      \
    _Generic(a, float _Complex : float_complex_product, default : double_complex_product)(a, b)

#endif
