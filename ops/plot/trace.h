/* Points and lines, drawn on a grid of pixels. */
#ifndef TSR_OPS_PLOT_TRACE_H
#define TSR_OPS_PLOT_TRACE_H

#include "ops/tensor.h"

/* The values at the grid's four edges. They are finite, and opposite ones differ. */
typedef struct {
    double left, right, bottom, top;
    int64_t columns, rows;
} PlotFrame;

/* x and y are batches of numbers with the same lengths. With `joined`, a line runs from each point
 * to the next of its sequence. What is not finite leaves a gap, and what is outside is cut off.
 *
 * Gives int64 of shape (rows, columns, 2), top row first. For each pixel it holds the position
 * among the packed steps of the last point that drew on it, or -1, and how often it was drawn on.
 */
Tensor *plot_trace(Context *ctx, Tensor *x, Tensor *y, const PlotFrame *frame, bool joined);

#endif
