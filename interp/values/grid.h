/* A grid is a list of dicts, or a list of such lists. It stands in for NumPy's array of objects,
 * such as the axes that matplotlib's subplots gives. */
#ifndef TSR_INTERP_VALUES_GRID_H
#define TSR_INTERP_VALUES_GRID_H

#include "interp/values/list.h"

/* 1 or 2, or 0 if it is no grid. Rows must all have one length. */
int grid_rank(Value value);

/* These take a grid. */
int64_t grid_size(Value grid);
Value grid_shape(Context *ctx, Value grid);
Value grid_flat(Context *ctx, Value grid);

/* grid[row, column], for a grid of rank 2. Each is an integer or a slice. */
Value grid_subscript(Context *ctx, Value grid, Value row, Value column);

#endif
