/* Tensors to and from other libraries in the same process, by DLPack. Bytes that both sides see are
 * a foreign buffer here, so tsr copies them before any write. */
#ifndef TSR_OPS_DLPACK_DLPACK_H
#define TSR_OPS_DLPACK_DLPACK_H

#include "ops/dlpack/tsr_dlpack.h"
#include "ops/tensor.h"

/* Consumes `given`: its deleter is called once nothing sees the bytes, and on failure. Only
 * elements that are not aligned, and bools other than 0 and 1, are copied. */
Tensor *tensor_from_dlpack(Context *ctx, DLManagedTensorVersioned *given);

/* Consumes a tensor, which is no batch. The result is read-only if anything else sees its elements,
 * unless it must be `writable`, when it is then a copy. So is a mapped file. Any thread may delete
 * it. */
DLManagedTensorVersioned *tensor_to_dlpack(Context *ctx, Tensor *given, bool writable);

#endif
