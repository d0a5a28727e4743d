/* The decimal with the fewest digits that rounds to a given binary float. */
#ifndef TSR_OPS_BASE_SHORTEST_DECIMAL_H
#define TSR_OPS_BASE_SHORTEST_DECIMAL_H

#include "ops/base/dtype.h"

/* digits * 10 ** exponent. The digits may end in zeros. */
typedef struct {
    uint64_t digits;
    int exponent;
} Decimal;

/* For a finite, positive value that the float dtype holds exactly. Among several, the nearest. */
Decimal shortest_decimal(double value, DType dtype);

#endif
