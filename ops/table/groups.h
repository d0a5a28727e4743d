/* Bringing together the rows of each group. */
#ifndef TSR_OPS_TABLE_GROUPS_H
#define TSR_OPS_TABLE_GROUPS_H

#include "ops/tensor.h"

/* The batch whose sequence i is the rows of a plain tensor that have rank i, in their order. The
 * ranks are contiguous int32 below `count`, one for each row. */
Tensor *batch_of_ranked_rows(Context *ctx, Tensor *rows, const Tensor *ranks, int64_t count);

#endif
