/* Storing a selection, and flatnonzero.
 *
 * The result's length is not known until the end of the pass, so its room is judged from a sample
 * of the mask. Should the sample mislead, the pass has still counted, and a second one fills a
 * result of the right length. */
#include "ops/fused/compaction.h"
#include "ops/fused/node.h"
#include "ops/kernels/move.h"

enum {
    UNSAMPLED_BYTES = 1 << 20, /* Up to here, the room is for every element. */
    SAMPLES = 1024,
    SAMPLE_LENGTH = 16
};

static void copy_out(void *job, const char *elements, int64_t first, int64_t count) {
    Tensor *result = job;
    int size = dtype_size(result->dtype);
    if (first + count > result->size) return;
    if (tensor_bytes(result) >= STREAM_BYTES) {
        move_kernels()->stream(result->data + first * size, elements, count * size);
        move_kernels()->end_streams();
    } else {
        memcpy(result->data + first * size, elements, (size_t)(count * size));
    }
}

/* One sample from each stretch, at a scattered place in it, so that no period can hide. */
static int64_t estimate_room(const Plan *plan, DType dtype) {
    int64_t stretch = plan->size / SAMPLES, hits = 0;
    if (min_int(plan->size, INT32_MAX) * dtype_size(dtype) <= UNSAMPLED_BYTES) return plan->size;
    PlanScratch scratch;
    plan_begin(plan, &scratch);
    scratch.ahead = 0;
    for (uint64_t i = 0; i < SAMPLES; i++) {
        uint64_t place = i * stretch + (i * 0x9e3779b97f4a7c15U >> 24) % (stretch - SAMPLE_LENGTH);
        const void *blocks[PLAN_MAX_OUTPUTS];
        plan_run(plan, &scratch, (int64_t)place, SAMPLE_LENGTH, blocks);
        for (int j = 0; j < SAMPLE_LENGTH; j++) hits += ((const uint8_t *)blocks[0])[j];
    }
    double share = (double)hits / (SAMPLES * SAMPLE_LENGTH);
    return min_int(plan->size, (int64_t)((share * 1.05 + 0.01) * (double)plan->size));
}

/* Cuts a result to its length. It moves to a smaller buffer if most of its own would be wasted. */
static Tensor *trim(Context *ctx, Tensor *result, int64_t length) {
    bool wasteful = length < result->size / 4;
    result->size = result->shape[0] = length;
    result->buffer->size = (size_t)tensor_bytes(result);
    return wasteful ? tensor_copy(ctx, result) : tensor_retain(result);
}

static Tensor *select_into(Context *ctx, const Plan *plan, DType dtype, int64_t room,
                           int64_t *offsets) {
    for (;;) {
        SCOPED_TENSOR result = tensor_vector(ctx, dtype, room);
        int64_t total =
            result ? plan_compact(ctx, plan, (Receiver){copy_out, result, 1, offsets}) : -1;
        if (total <= room) return total < 0 ? NULL : trim(ctx, result, total);
        room = total;
    }
}

/* One block is compacted first, and so needs neither room to spare nor a pass. */
static Tensor *select_one_block(Context *ctx, const Plan *plan, DType dtype) {
    _Alignas(64) char kept[PLAN_BLOCK * MAX_ELEMENT_SIZE];
    const void *blocks[PLAN_MAX_OUTPUTS];
    PlanScratch scratch;
    plan_begin(plan, &scratch);
    plan_run(plan, &scratch, 0, plan->size, blocks);
    const CompactKernels *kernels = compact_kernels();
    int64_t count =
        plan->output_count == 1
            ? kernels->positions((void *)kept, 0, blocks[0], plan->size)
            : kernels->compact(dtype_size(dtype), kept, blocks[1], blocks[0], plan->size);
    Tensor *result = tensor_vector(ctx, dtype, count);
    if (result) memcpy(result->data, kept, (size_t)tensor_bytes(result));
    return result;
}

static Tensor *run_selection(Context *ctx, Formula *mask, Formula *values) {
    Plan plan;
    if (!plan_compile(ctx, &plan, (Formula *[]){mask, values}, values ? 2 : 1)) return NULL;
    SCOPED_TENSOR offsets =
        mask->offsets ? tensor_vector(ctx, DTYPE_INT64, mask->offsets->size) : NULL;
    if (mask->offsets && !offsets) return NULL;
    DType dtype = values ? values->dtype : DTYPE_INT64;
    if (!offsets && plan.size > 0 && plan.size <= PLAN_BLOCK)
        return select_one_block(ctx, &plan, dtype);
    Tensor *result = select_into(ctx, &plan, dtype, estimate_room(&plan, dtype),
                                 offsets ? (void *)offsets->data : NULL);
    if (result && offsets) result->offsets = tensor_retain(offsets);
    return result;
}

Tensor *selection_store(Context *ctx, const Formula *selection) {
    return run_selection(ctx, selection->operands[1], selection->operands[0]);
}

Tensor *formula_flatnonzero(Context *ctx, Formula *formula) {
    Formula *mask = formula_sized(ctx, formula_cast(ctx, formula, DTYPE_BOOL));
    Tensor *positions = mask ? run_selection(ctx, mask, NULL) : NULL;
    formula_release(mask);
    return positions;
}
