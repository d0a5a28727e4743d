/* Subscripts of every kind of value. `items` are what stands between the commas: x[1:3, None] has a
 * slice and None. None of them is a formula. */
#ifndef TSR_INTERP_VALUES_INDEX_VALUE_H
#define TSR_INTERP_VALUES_INDEX_VALUE_H

#include "interp/values/value.h"
#include "ops/index/index.h"

/* Fills an index for a tensor or batch. On failure it is left clear. */
bool index_from_values(Context *ctx, int count, const Value *items, Index *index);

/* start:stop:step as a value. A bound is None, an integer, or a tensor that holds just one. */
Value slice_of_bounds(Context *ctx, Value start, Value stop, Value step);

/* The error for a value that is no kind of index. */
bool fail_index_kind(Context *ctx, Value item);

/* container[items], for tensors, batches, lists, ranges, strings, dicts, and dicts of columns. */
Value value_subscript(Context *ctx, Value container, int count, const Value *items);

/* (*list)[items] = value, for a slice, mask or index tensor, where the caller owns *list. The
 * length stays. On failure *list keeps its value. */
bool list_write_items(Context *ctx, Value *list, int count, const Value *items, Value value);

#endif
