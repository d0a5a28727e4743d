/* How two arrays of one shape differ, in one streaming pass. */
#ifndef TSR_OPS_FORMATS_REPORTS_DIFFERENCE_H
#define TSR_OPS_FORMATS_REPORTS_DIFFERENCE_H

#include "ops/formats/items/chunks.h"
#include "ops/kernels/gaps.h"

/* Starts as {0}. A gap is |a - b|, or infinity where only one is NaN. */
typedef struct {
    int64_t count;      /* Of the elements that disagree. */
    double largest_gap; /* Among all elements. */
    Squares squares;
    /* The one with the largest gap, among those that disagree. */
    double gap;
    Scalar a, b;
    Shape index;
} Difference;

/* |a - b| / |b| in the L2 norm, which is infinite if any gap is. */
double relative_error(const Difference *difference);

/* Of the angle between the two, over the places where both are finite. NaN if either is zero. */
double cosine_between(const Difference *difference);

/* For items whose layouts have dtypes and one shape. Batches must have the same lengths. */
bool find_difference(Context *ctx, const Item *a, const Item *b, Tolerance tolerance,
                     Progress *progress, Difference *result);

/* The index that users would write for a row-major position of a tensor or batch. */
Shape index_of_element(const Tensor *x, int64_t position);

#endif
