/* Numbering the distinct keys of a column, which turns grouping and joining into counting. */
#ifndef TSR_OPS_TABLE_RANKS_H
#define TSR_OPS_TABLE_RANKS_H

#include "ops/tensor.h"

/* For a vector of real numbers. *ranks gets each one's int32 place among the distinct keys in
 * order, where all NaN are one key, the last. *firsts gets the int64 row at which each first
 * occurs. */
bool rank_keys(Context *ctx, Tensor *keys, Tensor **ranks, Tensor **firsts);

#endif
