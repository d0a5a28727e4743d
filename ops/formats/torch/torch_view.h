/* What the pickle says of a tensor: it is a view of a storage, given by an offset, a shape and
 * strides, all in elements. */
#ifndef TSR_OPS_FORMATS_TORCH_TORCH_VIEW_H
#define TSR_OPS_FORMATS_TORCH_TORCH_VIEW_H

#include "ops/formats/torch/torch.h"

typedef struct {
    const char *storage, *name; /* As in torch.FloatStorage, and in torch.float32. */
    DType dtype;
    Coding coding;
} TorchType;

/* By either name, or NULL. */
const TorchType *torch_type_named(Bytes name);

static inline int64_t torch_item_size(const TorchType *type) {
    return type->coding == CODING_PLAIN ? dtype_size(type->dtype) : 1;
}

typedef struct {
    const Pickled *storage;
    Bytes type;
    int64_t offset;
    Shape shape, strides;
    bool is_conjugated, is_negated; /* PyTorch leaves these two undone until the tensor is used. */
} TorchView;

/* For an object that is_torch_tensor. False if it is damaged. */
bool torch_read_view(const Pickled *object, TorchView *view);

#endif
