#include "ops/formats/reports/difference.h"

#include "ops/reduce/reduce.h"

#include <math.h>

static Formula *widened(Context *ctx, Tensor *x, DType dtype) {
    return formula_cast(ctx, formula_of(ctx, x), dtype);
}

static Formula *constant(Context *ctx, double value) {
    return formula_of_scalar(ctx, scalar_float(value));
}

static Formula *combined(Context *ctx, OperationId id, Tensor *a, Tensor *b, DType dtype) {
    return formula_binary(ctx, id, widened(ctx, a, dtype), widened(ctx, b, dtype));
}

/* Subtracts before converting, so that neighbours beyond 2 ** 53 still differ. */
static Formula *integer_gaps(Context *ctx, Tensor *a, Tensor *b, DType dtype) {
    Formula *gaps = formula_binary(ctx, OP_SUBTRACT, combined(ctx, OP_MAXIMUM, a, b, dtype),
                                   combined(ctx, OP_MINIMUM, a, b, dtype));
    return formula_cast(ctx, formula_cast(ctx, gaps, DTYPE_UINT64), DTYPE_FLOAT64);
}

static Formula *float_gaps(Context *ctx, Tensor *a, Tensor *b, DType dtype) {
    Formula *both_nan =
        formula_binary(ctx, OP_LOGICAL_AND, formula_unary(ctx, OP_ISNAN, formula_of(ctx, a)),
                       formula_unary(ctx, OP_ISNAN, formula_of(ctx, b)));
    Formula *same =
        formula_binary(ctx, OP_LOGICAL_OR, combined(ctx, OP_EQUAL, a, b, dtype), both_nan);
    Formula *gaps = formula_unary(ctx, OP_ABSOLUTE, combined(ctx, OP_SUBTRACT, a, b, dtype));
    return formula_cond(ctx, same, constant(ctx, 0),
                        formula_binary(ctx, OP_FMIN, gaps, constant(ctx, INFINITY)));
}

static Formula *gaps_between(Context *ctx, Tensor *a, Tensor *b) {
    DType common = dtype_promote(a->dtype, b->dtype);
    if (dtype_is_inexact(common))
        return float_gaps(ctx, a, b, dtype_promote(common, DTYPE_FLOAT64));
    return integer_gaps(ctx, a, b, sum_dtype(common));
}

/* The gaps, with 0 where the elements agree. An infinite gap never does. */
static Formula *excessive(Context *ctx, Tensor *gaps, Tensor *b, Tolerance tolerance) {
    Formula *size =
        formula_unary(ctx, OP_ABSOLUTE, widened(ctx, b, dtype_promote(b->dtype, DTYPE_FLOAT64)));
    Formula *allowed =
        formula_binary(ctx, OP_ADD, constant(ctx, tolerance.absolute),
                       formula_binary(ctx, OP_MULTIPLY, constant(ctx, tolerance.relative), size));
    Formula *disagree = formula_binary(
        ctx, OP_LOGICAL_OR, formula_binary(ctx, OP_GREATER, formula_of(ctx, gaps), allowed),
        formula_unary(ctx, OP_ISINF, formula_of(ctx, gaps)));
    return formula_cond(ctx, disagree, formula_of(ctx, gaps), constant(ctx, 0));
}

typedef struct {
    Tolerance tolerance;
    Difference *found;
    int64_t start, worst; /* The positions of the current piece and of the worst element. */
} Search;

static bool search_piece(Context *ctx, Tensor *a, Tensor *b, Search *search) {
    if (a->dtype == b->dtype && bytes_equal(tensor_data(a), tensor_data(b))) return true;
    Difference *found = search->found;
    SCOPED_TENSOR gaps = formula_store(ctx, gaps_between(ctx, a, b));
    SCOPED_TENSOR excess =
        gaps ? formula_store(ctx, excessive(ctx, gaps, b, search->tolerance)) : NULL;
    Scalar largest, count, worst;
    if (!excess || !formula_reduce_all(ctx, formula_of(ctx, gaps), REDUCE_MAX, &largest) ||
        !formula_reduce_all(ctx, formula_of(ctx, excess), REDUCE_COUNT_NONZERO, &count)) {
        return false;
    }
    found->largest_gap = fmax(found->largest_gap, largest.real);
    found->count += count.integer;
    if (count.integer == 0 || largest.real <= found->gap) return true;
    if (!formula_reduce_all(ctx, formula_of(ctx, excess), REDUCE_ARGMAX, &worst)) return false;
    double gap = tensor_get(excess, worst.integer).real;
    if (gap <= found->gap) return true;
    found->gap = gap;
    found->a = tensor_get(a, worst.integer);
    found->b = tensor_get(b, worst.integer);
    search->worst = search->start + worst.integer;
    return true;
}

static Shape index_at(const Shape *shape, int64_t position, ChunkOrder order) {
    Shape index = {.ndim = shape->ndim};
    for (int i = 0; i < shape->ndim; i++) {
        int axis = order == ORDER_COLUMNS ? i : shape->ndim - 1 - i;
        index.sizes[axis] = position % shape->sizes[axis];
        position /= shape->sizes[axis];
    }
    return index;
}

static Shape index_in_batch(const Tensor *batch, int64_t position) {
    Shape packed = shape_of(batch->ndim, batch->shape);
    Shape within = index_at(&packed, position, ORDER_ROWS), index = {.ndim = batch->ndim + 1};
    memcpy(index.sizes + 1, within.sizes, (size_t)within.ndim * sizeof *within.sizes);
    const int64_t *offsets = batch_offsets(batch);
    while (offsets[index.sizes[0] + 1] <= within.sizes[0]) index.sizes[0]++;
    index.sizes[1] -= offsets[index.sizes[0]];
    return index;
}

static bool search_all(Context *ctx, const Item *a, const Item *b, ChunkOrder order,
                       Progress *progress, Search *search) {
    SCOPED_CHUNKS left = {0};
    SCOPED_CHUNKS right = {0};
    if (!chunks_start(ctx, &left, a, order) || !chunks_start(ctx, &right, b, order)) return false;
    for (; search->start < left.count; search->start = left.position) {
        SCOPED_TENSOR x = chunks_next(ctx, &left);
        SCOPED_TENSOR y = x ? chunks_next(ctx, &right) : NULL;
        if (!y || !search_piece(ctx, x, y, search)) return false;
        progress_advance(ctx, progress, x->size);
    }
    return true;
}

bool find_difference(Context *ctx, const Item *a, const Item *b, Tolerance tolerance,
                     Progress *progress, Difference *result) {
    StoredLayout left, right;
    if (!item_layout(ctx, a, &left) || !item_layout(ctx, b, &right)) return false;
    ChunkOrder order =
        natural_order(&left) == natural_order(&right) ? natural_order(&left) : ORDER_ROWS;
    Search search = {.tolerance = tolerance, .found = result};
    if (!search_all(ctx, a, b, order, progress, &search)) return false;
    if (result->count == 0) return true;
    if (!layout_is_batch(&left)) {
        result->index = index_at(&left.shape, search.worst, order);
        return true;
    }
    SCOPED_TENSOR batch = item_to_tensor(ctx, a);
    if (batch) result->index = index_in_batch(batch, search.worst);
    return batch != NULL;
}
