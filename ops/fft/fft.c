/* The shapes and dtypes of transforms. lines.c runs them. */
#include "ops/fft/fft.h"

#include "ops/fft/lines.h"
#include "ops/fused/formula.h"
#include "ops/view.h"

static int64_t signal_length(Fft fft, int64_t given) {
    if (fft.n != FFT_OWN_LENGTH) return fft.n;
    return fft.kind == FFT_TO_REAL ? max_int(2 * (given - 1), 0) : given;
}

static int64_t result_length(Fft fft, int64_t given) {
    int64_t n = signal_length(fft, given);
    return fft.kind == FFT_FROM_REAL && n > 0 ? n / 2 + 1 : n;
}

static Tensor *new_result(Context *ctx, const Tensor *x, Fft fft, int64_t length) {
    Shape shape = shape_of(x->ndim, x->shape);
    shape.sizes[fft.axis] = length;
    DType dtype = fft.kind == FFT_TO_REAL ? dtype_real_part(x->dtype) : dtype_complex_of(x->dtype);
    return tensor_new(ctx, dtype, shape.ndim, shape.sizes);
}

static bool fill(Context *ctx, Tensor *to, Tensor *from, Fft fft) {
    fft.n = signal_length(fft, from->shape[fft.axis]);
    return to->size == 0 || transform_lines(ctx, to, from, fft);
}

static Tensor *transform_plain(Context *ctx, Tensor *x, Fft fft) {
    int64_t length = result_length(fft, x->shape[fft.axis]);
    if (length == 0) {
        return fail_null(
            ctx, "a transform needs at least one point, and an axis of size %lld gives none",
            (long long)x->shape[fft.axis]);
    }
    SCOPED_TENSOR result = new_result(ctx, x, fft, length);
    return result && fill(ctx, result, x, fft) ? tensor_retain(result) : NULL;
}

static Tensor *result_offsets(Context *ctx, const Tensor *batch, Fft fft) {
    SCOPED_TENSOR offsets = tensor_vector(ctx, DTYPE_INT64, batch_count(batch) + 1);
    if (!offsets) return NULL;
    const int64_t *from = batch_offsets(batch);
    int64_t *to = (void *)offsets->data;
    to[0] = 0;
    for (int64_t i = 0; i < batch_count(batch); i++) {
        int64_t length = result_length(fft, from[i + 1] - from[i]);
        if (!__builtin_add_overflow(to[i], length, &to[i + 1])) continue;
        fail_memory(ctx, (double)length * (double)batch_count(batch));
        return NULL;
    }
    return tensor_retain(offsets);
}

static Tensor *sequence_at(Context *ctx, Tensor *steps, const int64_t *offsets, int64_t i) {
    return tensor_narrow(ctx, steps, 0, offsets[i], offsets[i + 1] - offsets[i]);
}

/* Each sequence is transformed at its own length, and an empty one stays empty. */
static Tensor *transform_sequences(Context *ctx, const Tensor *batch, Tensor *steps, Fft fft) {
    SCOPED_TENSOR offsets = result_offsets(ctx, batch, fft);
    if (!offsets) return NULL;
    const int64_t *ends = (void *)offsets->data;
    SCOPED_TENSOR result = new_result(ctx, steps, fft, ends[batch_count(batch)]);
    for (int64_t i = 0; result && i < batch_count(batch); i++) {
        SCOPED_TENSOR from = sequence_at(ctx, steps, batch_offsets(batch), i);
        SCOPED_TENSOR to = from ? sequence_at(ctx, result, ends, i) : NULL;
        if (!to || !fill(ctx, to, from, fft)) return NULL;
    }
    return result ? batch_from_offsets(ctx, result, offsets) : NULL;
}

static DType working_dtype(DType dtype, FftKind kind) {
    bool is_single = dtype_is_inexact(dtype) && dtype_real_part(dtype) != DTYPE_FLOAT64;
    DType real = is_single ? DTYPE_FLOAT32 : DTYPE_FLOAT64;
    return dtype_is_complex(dtype) || kind == FFT_TO_REAL ? dtype_complex_of(real) : real;
}

Tensor *tensor_fft(Context *ctx, Tensor *x, Fft fft) {
    if (fft.kind == FFT_FROM_REAL && dtype_is_complex(x->dtype)) {
        fail(ctx, "this transform is for real input, not %s", dtype_name(x->dtype));
        hint(ctx, "fft.fft takes complex input");
        return NULL;
    }
    SCOPED_TENSOR cast = tensor_cast(ctx, x, working_dtype(x->dtype, fft.kind));
    if (!cast || !tensor_is_batch(x)) return cast ? transform_plain(ctx, cast, fft) : NULL;
    if (fft.axis-- == 0) {
        fail(ctx, "cannot transform across the sequences of a batch");
        hint(ctx, "axis=1 transforms each sequence");
        return NULL;
    }
    SCOPED_TENSOR steps = batch_packed(ctx, cast);
    if (!steps || fft.axis == 0) return steps ? transform_sequences(ctx, x, steps, fft) : NULL;
    SCOPED_TENSOR result = transform_plain(ctx, steps, fft);
    return result ? batch_from_offsets(ctx, result, x->offsets) : NULL;
}
