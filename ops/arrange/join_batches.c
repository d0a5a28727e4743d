/* Batches join as their packed steps do, with new offsets. Only joining in time, which interleaves
 * the parts sequence by sequence, needs a loop of its own. */
#include "ops/arrange/join.h"

#include "ops/base/parallel.h"
#include "ops/fused/formula.h"
#include "ops/view.h"

#include <string.h>

enum { SEQUENCES_PER_TASK = 1024 };

static int64_t *offsets_of(Tensor *offsets) {
    return (int64_t *)(void *)offsets->data;
}

/* A plain (B, T, ...) tensor as B sequences of T steps. */
static Tensor *as_batch(Context *ctx, Tensor *x) {
    if (tensor_is_batch(x)) return tensor_retain(x);
    Shape packed = shape_of(x->ndim - 1, x->shape + 1);
    if (!shape_count(ctx, 2, x->shape, &packed.sizes[0])) return NULL;
    SCOPED_TENSOR steps = tensor_reshape(ctx, x, packed.ndim, packed.sizes);
    SCOPED_TENSOR offsets = steps ? tensor_vector(ctx, DTYPE_INT64, x->shape[0] + 1) : NULL;
    if (!offsets) return NULL;
    for (int64_t i = 0; i < offsets->size; i++) offsets_of(offsets)[i] = i * x->shape[1];
    return batch_from_offsets(ctx, steps, offsets);
}

static Tensor *chained_offsets(Context *ctx, const TensorList *batches) {
    int64_t sequences = 0;
    for (int64_t i = 0; i < batches->count; i++) sequences += batch_count(batches->items[i]);
    Tensor *offsets = tensor_vector(ctx, DTYPE_INT64, sequences + 1);
    if (!offsets) return NULL;
    int64_t *end = offsets_of(offsets);
    *end = 0;
    for (int64_t i = 0; i < batches->count; i++) {
        const Tensor *batch = batches->items[i];
        int64_t base = *end;
        for (int64_t j = 1; j <= batch_count(batch); j++) *++end = base + batch_offsets(batch)[j];
    }
    return offsets;
}

static Tensor *summed_offsets(Context *ctx, const TensorList *batches) {
    Tensor *offsets = tensor_zeros(ctx, DTYPE_INT64, 1, batches->items[0]->offsets->shape);
    for (int64_t i = 0; offsets && i < batches->count; i++) {
        const int64_t *part = batch_offsets(batches->items[i]);
        for (int64_t j = 0; j < offsets->size; j++) offsets_of(offsets)[j] += part[j];
    }
    return offsets;
}

static Tensor *shared_offsets(Context *ctx, const TensorList *batches) {
    Tensor *offsets = batches->items[0]->offsets;
    for (int64_t i = 1; i < batches->count; i++) {
        if (!offsets_check_same(ctx, offsets, batches->items[i]->offsets)) return NULL;
    }
    return tensor_retain(offsets);
}

typedef struct {
    const TensorList *batches; /* Contiguous, and of the result's dtype. */
    Tensor *steps, *offsets;
} Interleaving;

static void interleave_task(void *data, int64_t task, int worker) {
    (void)worker;
    const Interleaving *job = data;
    int64_t first = task * SEQUENCES_PER_TASK, step_bytes = job->steps->strides[0];
    int64_t end = min_int(first + SEQUENCES_PER_TASK, job->offsets->size - 1);
    char *to = job->steps->data + offsets_of(job->offsets)[first] * step_bytes;
    for (int64_t sequence = first; sequence < end; sequence++) {
        for (int64_t i = 0; i < job->batches->count; i++) {
            const Tensor *part = job->batches->items[i];
            const int64_t *bounds = batch_offsets(part) + sequence;
            int64_t bytes = (bounds[1] - bounds[0]) * step_bytes;
            memcpy(to, part->data + bounds[0] * step_bytes, (size_t)bytes);
            to += bytes;
        }
    }
}

static Tensor *interleaved_steps(Context *ctx, TensorList *batches, Tensor *offsets, DType dtype) {
    for (int64_t i = 0; i < batches->count; i++) {
        SCOPED_TENSOR part = batches->items[i];
        SCOPED_TENSOR cast = tensor_cast(ctx, part, dtype);
        batches->items[i] = cast ? tensor_contiguous(ctx, cast) : NULL;
        if (!batches->items[i]) return NULL;
    }
    int64_t sequences = offsets->size - 1;
    Shape shape = shape_of(batches->items[0]->ndim, batches->items[0]->shape);
    shape.sizes[0] = offsets_of(offsets)[sequences];
    SCOPED_TENSOR steps = tensor_new(ctx, dtype, shape.ndim, shape.sizes);
    if (!steps) return NULL;
    Interleaving job = {batches, steps, offsets};
    int64_t tasks = steps->size ? (sequences + SEQUENCES_PER_TASK - 1) / SEQUENCES_PER_TASK : 0;
    return parallel_run(ctx, tasks, steps->size, interleave_task, &job) ? tensor_retain(steps)
                                                                        : NULL;
}

static Tensor *joined_steps(Context *ctx, const TensorList *batches, int axis, DType dtype) {
    SCOPED_TENSOR_LIST packed = {0};
    if (!tensor_list_start(ctx, &packed, batches->count)) return NULL;
    for (int64_t i = 0; i < packed.count; i++) {
        packed.items[i] = batch_packed(ctx, batches->items[i]);
        if (!packed.items[i]) return NULL;
    }
    return join_plain(ctx, packed.count, packed.items, axis, dtype);
}

Tensor *join_batches(Context *ctx, int64_t count, Tensor *const *parts, int axis, DType dtype) {
    SCOPED_TENSOR_LIST batches = {0};
    if (!tensor_list_start(ctx, &batches, count)) return NULL;
    for (int64_t i = 0; i < count; i++) {
        batches.items[i] = as_batch(ctx, parts[i]);
        if (!batches.items[i]) return NULL;
    }
    SCOPED_TENSOR offsets = axis == 0   ? chained_offsets(ctx, &batches)
                            : axis == 1 ? summed_offsets(ctx, &batches)
                                        : shared_offsets(ctx, &batches);
    if (!offsets) return NULL;
    SCOPED_TENSOR steps = axis == 1 ? interleaved_steps(ctx, &batches, offsets, dtype)
                                    : joined_steps(ctx, &batches, axis ? axis - 1 : 0, dtype);
    return steps ? batch_from_offsets(ctx, steps, offsets) : NULL;
}
