/* Statistics in one streaming pass, in memory that does not grow with the array. */
#ifndef TSR_OPS_FORMATS_REPORTS_STATISTICS_H
#define TSR_OPS_FORMATS_REPORTS_STATISTICS_H

#include "ops/formats/items/chunks.h"

/* Starts as {0}. A complex number counts as its magnitude. */
typedef struct {
    int64_t nan, infinite, finite; /* Counts. The rest is of the finite numbers alone. */
    Scalar min, max;
    double mean, squares; /* `squares` is the sum of the squared deviations from the mean. */
} Statistics;

/* For an item whose layout has a dtype. Adds to what *result holds. */
bool item_statistics(Context *ctx, const Item *item, Progress *progress, Statistics *result);

#endif
