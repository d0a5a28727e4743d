#include "ops/mpi/packing.h"

bool pack_tensor(Context *ctx, Text *out, Tensor *x) {
    SCOPED_TENSOR rows = tensor_contiguous(ctx, x);
    if (!rows) return false;
    pack_number(out, x->dtype);
    pack_number(out, x->ndim);
    for (int axis = 0; axis < x->ndim; axis++) pack_number(out, x->shape[axis]);
    text_add_bytes(out, rows->data, (size_t)tensor_bytes(rows));
    pack_number(out, tensor_is_batch(x));
    return !tensor_is_batch(x) || pack_tensor(ctx, out, x->offsets);
}

Tensor *unpack_tensor(Context *ctx, Cursor *in) {
    DType dtype = (DType)unpack_number(in);
    Shape shape = {.ndim = (int)unpack_number(in)};
    for (int axis = 0; axis < shape.ndim; axis++) shape.sizes[axis] = unpack_number(in);
    SCOPED_TENSOR x = tensor_new(ctx, dtype, shape.ndim, shape.sizes);
    if (!x) return NULL;
    Bytes elements = cursor_take(in, (uint64_t)tensor_bytes(x));
    memcpy(x->data, elements.start, (size_t)elements.length);
    if (!unpack_number(in)) return tensor_retain(x);
    SCOPED_TENSOR offsets = unpack_tensor(ctx, in);
    return offsets ? batch_from_offsets(ctx, x, offsets) : NULL;
}
