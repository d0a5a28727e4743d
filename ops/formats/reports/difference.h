/* How two arrays of one shape differ, in one streaming pass. */
#ifndef TSR_OPS_FORMATS_REPORTS_DIFFERENCE_H
#define TSR_OPS_FORMATS_REPORTS_DIFFERENCE_H

#include "ops/formats/items/chunks.h"

/* As in isclose: a and b agree if |a - b| <= absolute + relative * |b|. NaN agrees with NaN. */
typedef struct {
    double relative, absolute;
} Tolerance;

/* Starts as {0}. A gap is |a - b|, or infinity where only one is NaN. */
typedef struct {
    int64_t count;      /* Of the elements that disagree. */
    double largest_gap; /* Among all elements. */
    /* The one with the largest gap, among those that disagree. */
    double gap;
    Scalar a, b;
    Shape index;
} Difference;

/* For items whose layouts have dtypes and one shape. Batches must have the same lengths. */
bool find_difference(Context *ctx, const Item *a, const Item *b, Tolerance tolerance,
                     Progress *progress, Difference *result);

#endif
