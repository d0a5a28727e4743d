/* A keeper holds bytes for tensors on both sides. It alone is counted atomically, so what leaves by
 * DLPack is free of its interpreter and of that one's thread. */
#ifndef TSR_OPS_DLPACK_KEEPER_H
#define TSR_OPS_DLPACK_KEEPER_H

#include "ops/dlpack/dlpack.h"

typedef struct Keeper Keeper;

/* A foreign buffer on bytes that `given` owns. Consumes `given`. */
Buffer *keeper_buffer(Context *ctx, DLManagedTensorVersioned *given, const char *bytes,
                      size_t size);

/* False for a foreign buffer of another kind, which only its interpreter's thread may release. */
bool keeper_can_hold(const Buffer *buffer);

/* A reference to the keeper of x's bytes. Bytes that were x's own become foreign to all its views.
 */
Keeper *keeper_of(Context *ctx, Tensor *x);

void keeper_release(void *keeper);

static inline void dlpack_delete(DLManagedTensorVersioned *tensor) {
    if (tensor && tensor->deleter) tensor->deleter(tensor);
}

static inline DLDataType dlpack_type(DType dtype) {
    static const uint8_t codes[] = {[KIND_BOOL] = kDLBool,
                                    [KIND_SIGNED] = kDLInt,
                                    [KIND_UNSIGNED] = kDLUInt,
                                    [KIND_FLOAT] = kDLFloat,
                                    [KIND_COMPLEX] = kDLComplex};
    uint8_t code = dtype == DTYPE_BFLOAT16 ? kDLBfloat : codes[dtype_kind(dtype)];
    return (DLDataType){code, (uint8_t)(8 * dtype_size(dtype)), 1};
}

#endif
