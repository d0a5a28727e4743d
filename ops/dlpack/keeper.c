#include "ops/dlpack/keeper.h"

#include "ops/base/memory.h"

struct Keeper {
    _Atomic int64_t refs;
    Buffer *own;                     /* With no views; or else */
    DLManagedTensorVersioned *given; /* the other library's. */
};

void keeper_release(void *keeper) {
    Keeper *self = keeper;
    if (--self->refs > 0) return;
    if (self->own) buffer_free(self->own);
    dlpack_delete(self->given);
    memory_free(self);
}

Buffer *keeper_buffer(Context *ctx, DLManagedTensorVersioned *given, const char *bytes,
                      size_t size) {
    Keeper *keeper = memory_alloc(ctx, 1, sizeof *keeper);
    if (!keeper) {
        dlpack_delete(given);
        return NULL;
    }
    *keeper = (Keeper){.refs = 1, .given = given};
    return buffer_foreign(ctx, bytes, size, keeper_release, keeper);
}

bool keeper_can_hold(const Buffer *buffer) {
    return !buffer->release || buffer->release == keeper_release;
}

static bool hand_to_keeper(Context *ctx, Buffer *own) {
    Buffer *kept = keeper_buffer(ctx, NULL, own->bytes, own->size);
    if (!kept) return false;
    ((Keeper *)kept->owner)->own = own;
    for (Tensor *view = own->views; view; view = view->next_view) {
        view->buffer = kept;
        view->settable = false;
    }
    kept->views = own->views;
    own->views = NULL;
    return true;
}

Keeper *keeper_of(Context *ctx, Tensor *x) {
    if (!x->buffer->release && !hand_to_keeper(ctx, x->buffer)) return NULL;
    Keeper *keeper = x->buffer->owner;
    keeper->refs++;
    return keeper;
}
