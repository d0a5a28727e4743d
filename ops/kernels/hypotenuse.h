/* hypot as plain C without branches, so that it vectorises. It is within 1.2 ULP. */
#ifndef TSR_OPS_KERNELS_HYPOTENUSE_H
#define TSR_OPS_KERNELS_HYPOTENUSE_H

#include "ops/kernels/vector.h"

#include <tgmath.h>

/* An infinite side wins over a NaN. Scaling by a power of two keeps the squares in range. */
SPECIALISED double hypotenuse(double a, double b) {
    double longer = fabs(a) > fabs(b) ? fabs(a) : fabs(b);
    double scale = longer > 0x1p500 ? 0x1p-600 : longer < 0x1p-450 ? 0x1p600 : 1;
    double unscale = longer > 0x1p500 ? 0x1p600 : longer < 0x1p-450 ? 0x1p-600 : 1;
    double x = a * scale, y = b * scale, length = sqrt(x * x + y * y) * unscale;
    return fabs(a) == INFINITY || fabs(b) == INFINITY ? INFINITY : length;
}

#endif
