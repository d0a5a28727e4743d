/* Shared tensors, which are NumPy's arrays (see ops/tensor.h), and other writes that keep a
 * tensor's identity. */
#ifndef TSR_OPS_SHARING_H
#define TSR_OPS_SHARING_H

#include "ops/tensor.h"

/* Makes *x, which the caller owns, a shared tensor that nothing else can see. It is copied if need
 * be, but a mapped file only at the first write. On failure *x stays. */
bool tensor_share(Context *ctx, Tensor **x);

/* The tensor that x's memory was made for, which may be x; a buffer that is not foreign has it as
 * its `owner`. Once that is gone, a vector of the whole buffer stands in. */
Tensor *shared_base(Context *ctx, Tensor *x);

/* Gives *x another shape, as all who hold it see it. A new number of axes needs a new header, so
 * then the caller must account for all of x's references as `holders`, and *x is replaced. */
bool shared_reshape(Context *ctx, Tensor **x, int holders, const Shape *shape);

/* Whether a shared tensor can be written with no further step. */
static inline bool shared_is_writable(const Tensor *x) {
    return x->shared && x->settable && x->buffer->views->shared;
}

/* Makes it so: each snapshot of its buffer gets a copy. Fails for a snapshot, and for a broadcast
 * or a window. The shared views' `data` may move, all together. */
bool shared_make_writable(Context *ctx, Tensor *x);

/* False only if two tensors have no byte in common. */
bool tensors_may_overlap(const Tensor *a, const Tensor *b);

#endif
