/* Tensors as bytes, between ranks that run one program on one kind of machine. */
#ifndef TSR_OPS_MPI_PACKING_H
#define TSR_OPS_MPI_PACKING_H

#include "ops/formats/io/cursor.h"
#include "ops/tensor.h"

static inline void pack_number(Text *out, int64_t number) {
    text_add_bytes(out, (const char *)&number, sizeof number);
}

static inline int64_t unpack_number(Cursor *in) {
    return (int64_t)cursor_number(in, sizeof(int64_t));
}

/* These take batches. */
bool pack_tensor(Context *ctx, Text *out, Tensor *x);
Tensor *unpack_tensor(Context *ctx, Cursor *in);

#endif
