#include "ops/reduce/bincount.h"

#include "ops/reduce/feed.h"
#include "ops/reduce/reduce.h"
#include "ops/reduce/segments.h"

static bool check_arguments(Context *ctx, const Tensor *bins, const Tensor *weights) {
    if (bins->ndim != 1) {
        fail(ctx, "bincount takes a vector, not shape %s", tensor_shape_text(bins).text);
        return hint(ctx, "x.flatten() is one");
    }
    if (dtype_is_inexact(bins->dtype) && bins->size > 0) {
        fail(ctx, "bincount takes integers, not %s", dtype_name(bins->dtype));
        return hint(ctx, "histogram(x) counts floats, and int64(x) converts them");
    }
    if (!weights) return true;
    if (dtype_is_complex(weights->dtype)) return fail(ctx, "the weights cannot be complex");
    if (weights->ndim != 1 || weights->size != bins->size || !weights->offsets != !bins->offsets) {
        return fail(ctx, "the weights have shape %s, but what they weigh has shape %s",
                    tensor_shape_text(weights).text, tensor_shape_text(bins).text);
    }
    return !bins->offsets || offsets_check_same(ctx, bins->offsets, weights->offsets);
}

/* Negative bins are then the largest. */
static Formula *as_unsigned(Context *ctx, Tensor *bins) {
    if (bins->dtype != DTYPE_INT64) return formula_cast(ctx, formula_of(ctx, bins), DTYPE_UINT64);
    SCOPED_TENSOR view = tensor_view(ctx, bins, 0, 1, bins->shape, bins->strides);
    if (view) view->dtype = DTYPE_UINT64;
    return formula_of(ctx, view);
}

/* Raises *length until every bin is below it. */
static bool cover_bins(Context *ctx, Tensor *bins, int64_t *length) {
    Scalar lowest, highest;
    if (bins->size == 0) return true;
    if (!formula_reduce_all(ctx, as_unsigned(ctx, bins), REDUCE_MAX, &highest)) return false;
    if (highest.natural < INT64_MAX) {
        *length = max_int(*length, highest.integer + 1);
        return true;
    }
    if (!formula_reduce_all(ctx, formula_of(ctx, bins), REDUCE_MIN, &lowest)) return false;
    if (scalar_to_double(lowest) >= 0) return fail_memory(ctx, scalar_to_double(highest) * 8);
    return fail(ctx, "bincount cannot count the negative %s", scalar_text(lowest).text);
}

typedef struct {
    Feed bins, weights;
    Reader bin_reader, weight_reader;
} Inputs;

static void count_block(Inputs *inputs, int64_t start, int64_t count, const Tensor *counts,
                        char *row) {
    const int64_t *bins = reader_get(&inputs->bin_reader, start, count);
    if (counts->dtype == DTYPE_INT64) {
        for (int64_t i = 0; i < count; i++) ((int64_t *)(void *)row)[bins[i]]++;
        return;
    }
    const double *weights = reader_get(&inputs->weight_reader, start, count);
    for (int64_t i = 0; i < count; i++) ((double *)(void *)row)[bins[i]] += weights[i];
}

static bool count_all(Context *ctx, Formula *bins, Formula *weights, Tensor *counts) {
    Inputs inputs;
    Segments segments;
    if (!segments_of_axis(ctx, bins, formula_rank(bins) - 1, &segments)) return false;
    if (!feed_open(ctx, &inputs.bins, bins)) return false;
    if (weights && !feed_open(ctx, &inputs.weights, weights)) return false;
    reader_begin(&inputs.bin_reader, &inputs.bins);
    if (weights) reader_begin(&inputs.weight_reader, &inputs.weights);
    for (int64_t segment = 0; segment < segments.count; segment++) {
        char *row = counts->data + segment * counts->strides[0];
        int64_t end = segment_start(&segments, segment + 1);
        for (int64_t start = segment_start(&segments, segment); start < end; start += PLAN_BLOCK) {
            if (!keep_going(ctx)) return false;
            count_block(&inputs, start, min_int(PLAN_BLOCK, end - start), counts, row);
        }
    }
    return true;
}

Tensor *tensor_bincount(Context *ctx, Tensor *bins, Tensor *weights, int64_t least_length) {
    if (least_length < 0) return fail_null(ctx, "minlength cannot be negative");
    bool is_batch = tensor_is_batch(bins);
    int64_t shape[] = {is_batch ? batch_count(bins) : 1, least_length};
    if (!check_arguments(ctx, bins, weights) || !cover_bins(ctx, bins, &shape[1])) return NULL;
    DType dtype = weights && bins->size > 0 ? DTYPE_FLOAT64 : DTYPE_INT64;
    SCOPED_TENSOR counts = tensor_zeros(ctx, dtype, 1 + is_batch, shape + !is_batch);
    if (!counts) return NULL;
    Formula *places = formula_cast(ctx, formula_of(ctx, bins), DTYPE_INT64);
    Formula *amounts = weights ? formula_cast(ctx, formula_of(ctx, weights), DTYPE_FLOAT64) : NULL;
    bool done = places && (amounts || !weights) && count_all(ctx, places, amounts, counts);
    formula_release(places);
    formula_release(amounts);
    return done ? tensor_retain(counts) : NULL;
}
