#include "ops/base/memory.h"
#include "ops/dlpack/keeper.h"

typedef struct {
    DLManagedTensorVersioned managed;
    int64_t sizes[]; /* The shape, then the strides. */
} Exported;

static void delete_exported(DLManagedTensorVersioned *managed) {
    keeper_release(managed->manager_ctx);
    memory_free(managed);
}

static bool is_seen_by_no_other(const Tensor *x) {
    return x->refs == 1 && !x->previous_view && !x->next_view && !x->buffer->release &&
           tensor_elements_are_apart(x);
}

/* A complex view of real numbers can step by half an element, which DLPack cannot say. */
static bool steps_by_elements(const Tensor *x) {
    for (int axis = 0; axis < x->ndim; axis++) {
        if (x->shape[axis] > 1 && x->strides[axis] % dtype_size(x->dtype)) return false;
    }
    return true;
}

static DLManagedTensorVersioned *exported(Context *ctx, Tensor *x) {
    uint64_t flags = is_seen_by_no_other(x) ? 0 : DLPACK_FLAG_BITMASK_READ_ONLY;
    Exported *self = memory_alloc(ctx, 1, sizeof *self + 2 * (size_t)x->ndim * sizeof(int64_t));
    Keeper *keeper = self ? keeper_of(ctx, x) : NULL;
    if (!keeper) {
        memory_free(self);
        return NULL;
    }
    int64_t *shape = self->sizes, *strides = shape + x->ndim;
    for (int axis = 0; axis < x->ndim; axis++) {
        shape[axis] = x->shape[axis];
        strides[axis] = x->strides[axis] / dtype_size(x->dtype);
    }
    self->managed = (DLManagedTensorVersioned){
        .version = {DLPACK_MAJOR_VERSION, DLPACK_MINOR_VERSION},
        .manager_ctx = keeper,
        .deleter = delete_exported,
        .flags = flags,
        .dl_tensor = {x->data, {kDLCPU, 0}, x->ndim, dlpack_type(x->dtype), shape, strides, 0}};
    return &self->managed;
}

DLManagedTensorVersioned *tensor_to_dlpack(Context *ctx, Tensor *given, bool writable) {
    SCOPED_TENSOR x = given;
    if (!x) return NULL;
    if (keeper_can_hold(x->buffer) && steps_by_elements(x) && (!writable || is_seen_by_no_other(x)))
        return exported(ctx, x);
    SCOPED_TENSOR copy = tensor_copy(ctx, x);
    return copy ? exported(ctx, copy) : NULL;
}
