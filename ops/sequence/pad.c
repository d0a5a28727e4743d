/* From a batch to plain tensors. */
#include "ops/arrange/create.h"
#include "ops/offsets.h"
#include "ops/sequence/sequence.h"

#include <inttypes.h>
#include <string.h>

Tensor *batch_lengths(Context *ctx, Tensor *batch) {
    if (batch->lengths) return tensor_retain(batch->lengths);
    const int64_t *offsets = batch_offsets(batch);
    Tensor *lengths = tensor_vector(ctx, DTYPE_INT64, batch_count(batch));
    for (int64_t i = 0; lengths && i < lengths->size; i++) {
        integers_of(lengths)[i] = offsets[i + 1] - offsets[i];
    }
    batch->lengths = lengths;
    return lengths ? tensor_retain(lengths) : NULL;
}

Tensor *fill_promoted(Context *ctx, DType dtype, Formula *fill) {
    Formula *never = formula_of_scalar(ctx, scalar_bool(false));
    Formula *step = formula_of_scalar(ctx, (Scalar){.dtype = dtype});
    return formula_store(ctx, formula_cond(ctx, never, step, fill));
}

static int64_t longest(const Tensor *batch) {
    const int64_t *offsets = batch_offsets(batch);
    int64_t most = 0;
    for (int64_t i = 0; i < batch_count(batch); i++) {
        most = max_int(most, offsets[i + 1] - offsets[i]);
    }
    return most;
}

static bool check_all_fit(Context *ctx, const Tensor *batch, int64_t length) {
    const int64_t *offsets = batch_offsets(batch);
    for (int64_t i = 0; i < batch_count(batch); i++) {
        if (offsets[i + 1] - offsets[i] <= length) continue;
        fail(ctx, "sequence %" PRId64 " has %" PRId64 " steps, more than length=%" PRId64, i,
             offsets[i + 1] - offsets[i], length);
        return hint(ctx,
                    "s[:, :%" PRId64 "] keeps the first steps, and s[:, -%" PRId64 ":] the last",
                    length, length);
    }
    return true;
}

typedef struct {
    const Tensor *steps, *padded, *mask;
    SequenceEnd end;
} Padding;

static void pad_stretch(void *job, int64_t sequence, int64_t begin, int64_t end) {
    const Padding *padding = job;
    int64_t edge = sequence + (padding->end == END_FIRST); /* Where steps and row line up. */
    int64_t at = edge * padding->mask->shape[1] + begin - batch_offsets(padding->steps)[edge];
    int64_t step_bytes = padding->padded->size ? padding->padded->strides[1] : 0;
    memset(padding->mask->data + at, 1, (size_t)(end - begin));
    memcpy(padding->padded->data + at * step_bytes, padding->steps->data + begin * step_bytes,
           (size_t)((end - begin) * step_bytes));
}

bool batch_pad(Context *ctx, Tensor *batch, Formula *fill, int64_t length, SequenceEnd end,
               Tensor **padded, Tensor **mask) {
    Shape shape = tensor_shape(batch);
    shape.sizes[1] = length < 0 ? longest(batch) : length;
    SCOPED_TENSOR value = fill_promoted(ctx, batch->dtype, fill);
    if (!value || (length >= 0 && !check_all_fit(ctx, batch, length))) return false;
    if (tensor_is_batch(value)) return fail(ctx, "the padding value cannot be a batch");
    SCOPED_TENSOR result = tensor_full(ctx, shape.ndim, shape.sizes, value);
    SCOPED_TENSOR real = result ? tensor_zeros(ctx, DTYPE_BOOL, 2, shape.sizes) : NULL;
    SCOPED_TENSOR converted = real ? tensor_cast(ctx, batch, value->dtype) : NULL;
    SCOPED_TENSOR steps = converted ? tensor_contiguous(ctx, converted) : NULL;
    if (!steps) return false;
    Padding padding = {steps, result, real, end};
    int64_t width = max_int(step_size(steps), 1);
    if (!offsets_visit(ctx, batch->offsets, width, pad_stretch, &padding)) return false;
    *padded = tensor_retain(result);
    *mask = tensor_retain(real);
    return true;
}
