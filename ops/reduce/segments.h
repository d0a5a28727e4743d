/* One description for work along an axis, of tensors and batches alike. The elements, in row-major
 * order, are rows of `width`. The rows are cut into segments, and each column of each segment is
 * reduced, scanned or sorted on its own. */
#ifndef TSR_OPS_REDUCE_SEGMENTS_H
#define TSR_OPS_REDUCE_SEGMENTS_H

#include "ops/fused/formula.h"

typedef struct {
    int64_t count, width;
    int64_t length;         /* Rows in each segment or, with offsets, in each step of a sequence. */
    const int64_t *offsets; /* A batch's, or NULL. */
} Segments;

/* The first row of a segment. Segment `count` starts where the rows end. */
static inline int64_t segment_start(const Segments *segments, int64_t segment) {
    return (segments->offsets ? segments->offsets[segment] : segment) * segments->length;
}

static inline int64_t segment_length(const Segments *segments, int64_t segment) {
    return segment_start(segments, segment + 1) - segment_start(segments, segment);
}

static inline int64_t segments_rows(const Segments *segments) {
    return segment_start(segments, segments->count);
}

/* The first segment that starts at or after a row, or `count` if none does. */
int64_t segment_from_row(const Segments *segments, int64_t row);

/* For work along axes first to end - 1 of a shape. With offsets, the first is a batch's time. */
Segments segments_along(const Shape *shape, int first, int end, const Tensor *offsets);

/* For work along one axis of a formula, counted as users do. Refuses a batch's axis 0. */
bool segments_of_axis(Context *ctx, const Formula *formula, int axis, Segments *segments);

/* The shape of a formula's elements: that of a batch's packed steps, or else its own. */
Shape packed_shape(const Formula *formula);

bool fail_across_sequences(Context *ctx);

static inline int64_t divide_up(int64_t a, int64_t b) {
    return (a + b - 1) / b;
}

#endif
