/* Sorting values: they become keys in the result, are sorted there, and turn back. */
#include "ops/sort/sort.h"

#include "ops/fused/formula.h"
#include "ops/sort/lanes.h"

#include <string.h>

typedef struct {
    const SortKernels *kernels;
    DTypeKind kind;
    bool descending;
    Ranks ranks;
    const char *from;
    char *keys;
} Job;

static void encode_part(void *opaque, int64_t start, int64_t count) {
    const Job *job = opaque;
    int64_t bytes = start * job->kernels->key_size;
    job->kernels->encode(job->keys + bytes, job->from + bytes, count, job->kind, job->descending);
}

static void decode_part(void *opaque, int64_t start, int64_t count) {
    const Job *job = opaque;
    job->kernels->decode(job->keys + start * job->kernels->key_size, count, job->kind,
                         job->descending);
}

static bool sort_lane(Context *ctx, const void *opaque, int64_t start, int64_t count) {
    const Job *job = opaque;
    return sort_keys(ctx, job->kernels, job->keys + start * job->kernels->key_size, count,
                     job->ranks);
}

static bool sort_reals(Context *ctx, const Lanes *lanes, Tensor *result, bool descending,
                       Ranks ranks) {
    const Tensor *x = lanes->elements;
    const SortKernels *kernels = dtype_size(x->dtype) == 4 ? sort32_kernels() : sort64_kernels();
    Job job = {kernels, dtype_kind(x->dtype), descending, ranks, x->data, result->data};
    return lanes_run(ctx, lanes, (LaneWork){encode_part, sort_lane, decode_part}, &job);
}

typedef struct {
    const Tensor *from, *order;
    Tensor *to;
} Reordering;

static bool reorder_lane(Context *ctx, const void *opaque, int64_t start, int64_t count) {
    (void)ctx;
    const Reordering *job = opaque;
    const int64_t *order = (const void *)job->order->data, size = dtype_size(DTYPE_COMPLEX128);
    for (int64_t i = start; i < start + count; i++)
        memcpy(job->to->data + i * size, job->from->data + (start + order[i]) * size, size);
    return true;
}

/* A complex number is too wide for a key. */
static bool sort_complex(Context *ctx, const Lanes *lanes, Tensor *result, bool descending) {
    SCOPED_TENSOR order = argsort_lanes(ctx, lanes, descending, (Ranks){0});
    return order && lanes_run(ctx, lanes, (LaneWork){.each = reorder_lane},
                              &(Reordering){lanes->elements, order, result});
}

Tensor *tensor_partition(Context *ctx, Tensor *x, int axis, bool descending, Ranks ranks) {
    SCOPED_LANES lanes;
    if (!lanes_open(ctx, &lanes, x, axis, dtype_is_complex(x->dtype) ? DTYPE_COMPLEX128 : x->dtype))
        return NULL;
    SCOPED_TENSOR sorted = tensor_new(ctx, lanes.elements->dtype, x->ndim, lanes.elements->shape);
    if (!sorted) return NULL;
    bool done = dtype_is_complex(x->dtype) ? sort_complex(ctx, &lanes, sorted, descending)
                : dtype_size(x->dtype) < 4 ? sort_narrow(ctx, &lanes, sorted, descending, ranks)
                                           : sort_reals(ctx, &lanes, sorted, descending, ranks);
    SCOPED_TENSOR narrowed = done ? tensor_cast(ctx, sorted, x->dtype) : NULL;
    return narrowed ? lanes_restore(ctx, &lanes, narrowed) : NULL;
}
