#include "ops/formats/reports/statistics.h"

#include "ops/formats/reports/summary.h"
#include "ops/reduce/reduce.h"

#include <math.h>

static Formula *in_float64(Context *ctx, Tensor *x) {
    return formula_cast(ctx, formula_of(ctx, x), DTYPE_FLOAT64);
}

static bool is_less(Scalar a, Scalar b) {
    if (dtype_is_float(a.dtype)) return a.real < b.real;
    return a.dtype == DTYPE_UINT64 ? a.natural < b.natural : a.integer < b.integer;
}

/* Chan's rule, which stays accurate when the mean is far from zero. */
static void merge(Statistics *whole, const Statistics *part) {
    if (whole->finite == 0 || is_less(part->min, whole->min)) whole->min = part->min;
    if (whole->finite == 0 || is_less(whole->max, part->max)) whole->max = part->max;
    double share = (double)part->finite / (double)(whole->finite + part->finite);
    double step = part->mean - whole->mean;
    whole->squares += part->squares + step * (double)whole->finite * share * step;
    whole->mean += step * share;
    whole->finite += part->finite;
}

static bool add_finite(Context *ctx, Tensor *x, double sum, Statistics *whole) {
    if (x->size == 0) return true;
    Statistics part = {.finite = x->size, .mean = sum / (double)x->size};
    Formula *deviations = formula_binary(ctx, OP_SUBTRACT, in_float64(ctx, x),
                                         formula_of_scalar(ctx, scalar_float(part.mean)));
    Scalar squares;
    if (!formula_reduce_all(ctx, formula_unary(ctx, OP_SQUARE, deviations), REDUCE_SUM, &squares) ||
        !formula_reduce_all(ctx, formula_of(ctx, x), REDUCE_MIN, &part.min) ||
        !formula_reduce_all(ctx, formula_of(ctx, x), REDUCE_MAX, &part.max)) {
        return false;
    }
    part.squares = squares.real;
    merge(whole, &part);
    return true;
}

static bool add_piece(Context *ctx, Tensor *x, Statistics *whole) {
    Scalar sum, nan;
    if (!formula_reduce_all(ctx, in_float64(ctx, x), REDUCE_SUM, &sum)) return false;
    if (isfinite(sum.real)) return add_finite(ctx, x, sum.real, whole);
    Formula *is_finite = formula_unary(ctx, OP_ISFINITE, formula_of(ctx, x));
    SCOPED_TENSOR finite = formula_store(ctx, formula_select(ctx, formula_of(ctx, x), is_finite));
    if (!finite || !formula_reduce_all(ctx, in_float64(ctx, finite), REDUCE_SUM, &sum) ||
        !formula_reduce_all(ctx, formula_unary(ctx, OP_ISNAN, formula_of(ctx, x)),
                            REDUCE_COUNT_NONZERO, &nan)) {
        return false;
    }
    whole->nan += nan.integer;
    whole->infinite += x->size - finite->size - nan.integer;
    return add_finite(ctx, finite, sum.real, whole);
}

static Tensor *next_real_piece(Context *ctx, Chunks *chunks) {
    SCOPED_TENSOR piece = chunks_next(ctx, chunks);
    if (!piece) return NULL;
    if (!dtype_is_complex(piece->dtype)) return tensor_retain(piece);
    return formula_store(ctx, formula_unary(ctx, OP_ABSOLUTE, formula_of(ctx, piece)));
}

bool item_statistics(Context *ctx, const Item *item, Progress *progress, Statistics *result) {
    if (summary_statistics(item)) {
        *result = *summary_statistics(item);
        return true;
    }
    StoredLayout layout;
    SCOPED_CHUNKS chunks = {0};
    if (!item_layout(ctx, item, &layout) ||
        !chunks_start(ctx, &chunks, item, natural_order(&layout))) {
        return false;
    }
    while (chunks.position < chunks.count) {
        SCOPED_TENSOR piece = next_real_piece(ctx, &chunks);
        if (!piece || !add_piece(ctx, piece, result)) return false;
        progress_advance(ctx, progress, piece->size);
    }
    return true;
}
