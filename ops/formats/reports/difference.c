#include "ops/formats/reports/difference.h"

#include "ops/base/memory.h"
#include "ops/base/parallel.h"
#include "ops/reduce/reduce.h"

#include <math.h>

/* ---- Gaps of integers and complex numbers, as formulas ---- */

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

static Formula *complex_gaps(Context *ctx, Tensor *a, Tensor *b, DType dtype) {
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
    if (dtype_is_complex(common))
        return complex_gaps(ctx, a, b, dtype_promote(common, DTYPE_FLOAT64));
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

static void note_worst(Search *search, Tensor *a, Tensor *b, int64_t position, double gap) {
    search->found->gap = gap;
    search->found->a = tensor_get(a, position);
    search->found->b = tensor_get(b, position);
    search->worst = search->start + position;
}

static bool search_by_formulas(Context *ctx, Tensor *a, Tensor *b, Search *search) {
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
    if (gap > found->gap) note_worst(search, a, b, worst.integer, gap);
    return true;
}

/* ---- Gaps of floats, and every dtype's norms, by a kernel ---- */

enum { BLOCK = 1 << 13 };

typedef struct {
    const Tensor *a, *b;
    DType part;    /* A complex number counts as two floats. */
    int64_t count; /* Of those. */
    Tolerance tolerance;
    Gaps *blocks;
} Measuring;

static Gaps measure(const Measuring *self, int64_t start, int64_t most) {
    int64_t offset = start * dtype_size(self->part);
    const GapKernels *kernels = gap_kernels();
    return (self->part == DTYPE_FLOAT32 ? kernels->float32 : kernels->float64)(
        self->a->data + offset, self->b->data + offset, min_int(most, self->count - start),
        self->tolerance);
}

static void measure_block(void *job, int64_t block, int worker) {
    (void)worker;
    ((Measuring *)job)->blocks[block] = measure(job, block * BLOCK, BLOCK);
}

static void add_squares(Squares *whole, Squares part) {
    *whole = (Squares){whole->gaps + part.gaps, whole->a + part.a, whole->b + part.b,
                       whole->products + part.products};
}

/* The first element that has the largest excess of the block at `position`, found by halving. */
static int64_t find_excess(const Measuring *job, int64_t position, double excess) {
    for (int64_t half = BLOCK / 2; half > 0; half /= 2) {
        if (position + half < job->count && measure(job, position, half).largest_excess < excess)
            position += half;
    }
    return position;
}

static void add_gaps(const Measuring *job, int64_t blocks, Tensor *a, Tensor *b, Search *search) {
    Difference *found = search->found;
    int64_t worst = 0;
    for (int64_t i = 0; i < blocks; i++) {
        found->count += job->blocks[i].disagreeing;
        found->largest_gap = fmax(found->largest_gap, job->blocks[i].largest);
        if (job->blocks[i].largest_excess > job->blocks[worst].largest_excess) worst = i;
    }
    double gap = job->blocks[worst].largest_excess;
    if (gap > found->gap) note_worst(search, a, b, find_excess(job, worst * BLOCK, gap), gap);
}

static Tensor *converted(Context *ctx, Tensor *x, DType dtype) {
    return x->dtype == dtype ? tensor_retain(x) : formula_store(ctx, widened(ctx, x, dtype));
}

static bool search_piece(Context *ctx, Tensor *a, Tensor *b, Search *search) {
    DType common = dtype_promote(a->dtype, b->dtype), wide = dtype_promote(common, DTYPE_FLOAT32);
    SCOPED_TENSOR x = converted(ctx, a, wide);
    SCOPED_TENSOR y = x ? converted(ctx, b, wide) : NULL;
    int64_t count = a->size * (1 + dtype_is_complex(wide)), blocks = (count + BLOCK - 1) / BLOCK;
    SCOPED_MEMORY Gaps *gaps = y ? memory_alloc(ctx, (size_t)blocks, sizeof *gaps) : NULL;
    Measuring job = {x, y, dtype_real_part(wide), count, search->tolerance, gaps};
    if (!gaps || !parallel_run(ctx, blocks, 2 * count, measure_block, &job)) return false;
    for (int64_t i = 0; i < blocks; i++) add_squares(&search->found->squares, gaps[i].squares);
    if (!dtype_is_float(common)) return search_by_formulas(ctx, a, b, search);
    add_gaps(&job, blocks, a, b, search);
    return true;
}

double relative_error(const Difference *difference) {
    if (isinf(difference->largest_gap)) return INFINITY;
    return sqrt(difference->squares.gaps / difference->squares.b);
}

double cosine_between(const Difference *difference) {
    const Squares *squares = &difference->squares;
    double cosine = squares->products / (sqrt(squares->a) * sqrt(squares->b));
    return isnan(cosine) ? NAN : fmin(fmax(cosine, -1), 1);
}

/* ---- Whole arrays ---- */

static Shape index_at(const Shape *shape, int64_t position, ChunkOrder order) {
    Shape index = {.ndim = shape->ndim};
    for (int i = 0; i < shape->ndim; i++) {
        int axis = order == ORDER_COLUMNS ? i : shape->ndim - 1 - i;
        index.sizes[axis] = position % shape->sizes[axis];
        position /= shape->sizes[axis];
    }
    return index;
}

Shape index_of_element(const Tensor *x, int64_t position) {
    Shape packed = shape_of(x->ndim, x->shape);
    Shape within = index_at(&packed, position, ORDER_ROWS), index = {.ndim = x->ndim + 1};
    if (!tensor_is_batch(x)) return within;
    memcpy(index.sizes + 1, within.sizes, (size_t)within.ndim * sizeof *within.sizes);
    const int64_t *offsets = batch_offsets(x);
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
    if (batch) result->index = index_of_element(batch, search.worst);
    return batch != NULL;
}
