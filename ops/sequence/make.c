/* The forms of seq but by=, which is in group.c. */
#include "ops/index/index.h"
#include "ops/offsets.h"
#include "ops/sequence/sequence.h"

#include <inttypes.h>
#include <string.h>

static bool same_steps(const Tensor *a, const Tensor *b) {
    return a->ndim == b->ndim &&
           memcmp(a->shape + 1, b->shape + 1, (size_t)(a->ndim - 1) * sizeof *a->shape) == 0;
}

/* Fills the offsets, and finds the dtype and shape of the packed steps. */
static bool measure(Context *ctx, Tensor *const *sequences, Tensor *offsets, DType *dtype,
                    Shape *shape) {
    int64_t *ends = integers_of(offsets) + 1, total = 0, model = -1;
    unsigned dtypes = 0;
    for (int64_t i = 0; i < offsets->size - 1; ends[i++] = total) {
        const Tensor *sequence = sequences[i];
        if (!sequence) continue;
        if (sequence->ndim == 0) {
            fail(ctx, "sequence %" PRId64 " is a single number, but needs a time axis", i);
            return hint(ctx, "seq([[1, 2], [3]]) has two sequences");
        }
        if (model < 0) model = i, *shape = tensor_shape(sequence);
        if (!same_steps(sequence, sequences[model])) {
            return fail(ctx,
                        "all steps must have one shape, but sequence %" PRId64
                        " has shape %s and sequence %" PRId64 " has %s",
                        model, tensor_shape_text(sequences[model]).text, i,
                        tensor_shape_text(sequence).text);
        }
        dtypes |= 1U << sequence->dtype;
        if (__builtin_add_overflow(total, sequence->shape[0], &total)) {
            return fail(ctx, "the sequences have too many steps in all");
        }
    }
    if (dtypes) *dtype = dtype_promote_all(dtypes);
    shape->sizes[0] = total;
    return true;
}

Tensor *batch_of_sequences(Context *ctx, int64_t count, Tensor *const *sequences) {
    SCOPED_TENSOR offsets = offsets_new(ctx, count);
    DType dtype = DTYPE_FLOAT64;
    Shape shape = {1, {0}};
    if (!offsets || !measure(ctx, sequences, offsets, &dtype, &shape)) return NULL;
    SCOPED_TENSOR steps = tensor_new(ctx, dtype, shape.ndim, shape.sizes);
    if (!steps) return NULL;
    for (int64_t i = 0; i < count; i++) {
        if (!sequences[i] || sequences[i]->size == 0) continue;
        SCOPED_TENSOR part = keep_going(ctx) ? tensor_cast(ctx, sequences[i], dtype) : NULL;
        if (!part) return NULL;
        char *to = steps->data + integers_of(offsets)[i] * steps->strides[0];
        copy_strided(ctx, part->ndim, part->shape, dtype_size(dtype), to, steps->strides,
                     part->data, part->strides);
    }
    return batch_from_offsets(ctx, steps, offsets);
}

/* The offsets of `count` sequences of one length. */
static Tensor *even_offsets(Context *ctx, int64_t count, int64_t length) {
    Tensor *offsets = offsets_new(ctx, count);
    for (int64_t i = 1; offsets && i <= count; i++) integers_of(offsets)[i] = i * length;
    return offsets;
}

Tensor *batch_of_rows(Context *ctx, Tensor *x) {
    if (x->ndim < 2) {
        fail(ctx, "each row becomes a sequence, so seq needs two axes or more, not shape %s",
             tensor_shape_text(x).text);
        hint(ctx, "seq([x]) is a batch of one sequence");
        return NULL;
    }
    Shape shape = shape_of(x->ndim - 1, x->shape + 1);
    if (!shape_count(ctx, 2, x->shape, &shape.sizes[0])) return NULL;
    SCOPED_TENSOR steps = tensor_reshape(ctx, x, shape.ndim, shape.sizes);
    SCOPED_TENSOR offsets = steps ? even_offsets(ctx, x->shape[0], x->shape[1]) : NULL;
    return offsets ? batch_from_offsets(ctx, steps, offsets) : NULL;
}

static Tensor *lengths_as_int64(Context *ctx, Tensor *x) {
    if (x->ndim == 1 && (dtype_is_integer(x->dtype) || x->size == 0)) return positions_of(ctx, x);
    return fail_null(ctx, "lengths must be a vector of integers, not %s of shape %s",
                     dtype_name(x->dtype), tensor_shape_text(x).text);
}

Tensor *batch_of_lengths(Context *ctx, Tensor *steps, Tensor *lengths) {
    SCOPED_TENSOR counts = lengths_as_int64(ctx, lengths);
    SCOPED_TENSOR offsets = counts ? offsets_new(ctx, counts->size) : NULL;
    if (!offsets) return NULL;
    int64_t total = 0;
    for (int64_t i = 0; i < counts->size; integers_of(offsets)[++i] = total) {
        int64_t length = integers_of(counts)[i];
        if (length < 0) {
            return fail_null(ctx, "sequence %" PRId64 " has a negative length, %" PRId64, i,
                             length);
        }
        if (__builtin_add_overflow(total, length, &total)) {
            return fail_null(ctx, "the lengths add up to more than int64 can hold");
        }
    }
    if (total == steps->shape[0]) return batch_from_offsets(ctx, steps, offsets);
    fail(ctx, "the lengths add up to %" PRId64 ", but there are %" PRId64 " steps", total,
         steps->shape[0]);
    if (steps->ndim > 1 && steps->shape[0] == counts->size) {
        hint(ctx, "for padded rows, write seq(x, mask=arange(x.shape[1]) < lengths[:, None])");
    }
    return NULL;
}

Tensor *batch_of_padded(Context *ctx, Tensor *padded, Tensor *mask) {
    if (padded->ndim < 2) {
        fail(ctx,
             "padded sequences are the rows of a tensor, so mask= needs two axes or more, not "
             "shape %s",
             tensor_shape_text(padded).text);
        hint(ctx, "x[mask] selects from one sequence");
        return NULL;
    }
    if (mask->ndim != 2 || mask->shape[0] != padded->shape[0] ||
        mask->shape[1] != padded->shape[1]) {
        return fail_null(ctx, "the mask must have the first two axes of shape %s, but has shape %s",
                         tensor_shape_text(padded).text, tensor_shape_text(mask).text);
    }
    SCOPED_TENSOR flags = tensor_cast_exact(ctx, mask, DTYPE_BOOL);
    SCOPED_TENSOR rows_of_flags = flags ? batch_of_rows(ctx, flags) : NULL;
    SCOPED_TENSOR offsets = rows_of_flags ? offsets_of_mask(ctx, rows_of_flags) : NULL;
    SCOPED_TENSOR steps = offsets ? index_rows(ctx, padded, flags) : NULL;
    return steps ? batch_from_offsets(ctx, steps, offsets) : NULL;
}
