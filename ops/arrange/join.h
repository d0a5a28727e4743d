/* Joining tensors and batches. Axes are resolved, and counted as users see them. */
#ifndef TSR_OPS_ARRANGE_JOIN_H
#define TSR_OPS_ARRANGE_JOIN_H

#include "ops/tensor.h"

/* Joins one or more parts along an axis of the first. With DTYPE_NONE the parts' dtypes promote.
 * Among batches, a plain tensor counts as a batch of its rows. */
Tensor *tensor_concatenate(Context *ctx, int64_t count, Tensor *const *parts, int axis,
                           DType dtype);

/* The same for two parts, with room left to grow on axis 0: appending to the latest result again
 * and again takes time in proportion to what is added. */
Tensor *tensor_append(Context *ctx, Tensor *x, Tensor *more, int axis);

/* Several tensors and their array, released together. Items may be NULL. */
typedef struct {
    int64_t count;
    Tensor **items;
} TensorList;

bool tensor_list_start(Context *ctx, TensorList *list, int64_t count);
void tensor_list_free(TensorList *list);

#define SCOPED_TENSOR_LIST __attribute__((cleanup(tensor_list_free))) TensorList

/* The two cases of tensor_concatenate, once shapes are checked and the dtype is known. */
Tensor *join_plain(Context *ctx, int64_t count, Tensor *const *parts, int axis, DType dtype);
Tensor *join_batches(Context *ctx, int64_t count, Tensor *const *parts, int axis, DType dtype);

#endif
