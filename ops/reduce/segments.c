#include "ops/reduce/segments.h"

int64_t segment_from_row(const Segments *segments, int64_t row) {
    if (row == 0) return 0;
    if (row > segments_rows(segments)) return segments->count;
    int64_t step = divide_up(row, segments->length);
    if (!segments->offsets) return step;
    int64_t low = 0, high = segments->count;
    while (low < high) {
        int64_t middle = low + (high - low) / 2;
        if (segments->offsets[middle] < step) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Wraps only where another axis is empty, and the product is then not used. */
static int64_t product(const Shape *shape, int first, int end) {
    uint64_t count = 1;
    for (int axis = first; axis < end; axis++) count *= (uint64_t)shape->sizes[axis];
    return (int64_t)count;
}

Segments segments_along(const Shape *shape, int first, int end, const Tensor *offsets) {
    return (Segments){.count = offsets ? offsets->size - 1 : product(shape, 0, first),
                      .width = product(shape, end, shape->ndim),
                      .length = product(shape, offsets ? 1 : first, end),
                      .offsets = offsets ? (const void *)offsets->data : NULL};
}

bool segments_of_axis(Context *ctx, const Formula *formula, int axis, Segments *segments) {
    const Tensor *offsets = formula_offsets(formula);
    if (offsets && axis == 0) return fail_across_sequences(ctx);
    Shape shape = packed_shape(formula);
    int packed_axis = offsets ? axis - 1 : axis;
    *segments = segments_along(&shape, packed_axis, packed_axis + 1, axis == 1 ? offsets : NULL);
    return true;
}

Shape packed_shape(const Formula *formula) {
    Shape shape = formula_shape(formula);
    const Tensor *offsets = formula_offsets(formula);
    if (!offsets) return shape;
    Shape packed = shape_of(shape.ndim - 1, shape.sizes + 1);
    packed.sizes[0] = ((const int64_t *)(const void *)offsets->data)[offsets->size - 1];
    return packed;
}

bool fail_across_sequences(Context *ctx) {
    fail(ctx, "axis 0 of a batch runs across its sequences, whose steps do not line up");
    return hint(ctx, "axis=1 is each sequence's own steps, and pad(s) lines them up");
}
