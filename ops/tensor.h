/* Tensors and batches: reference-counted, strided views of a buffer.
 *
 * A tensor is a value. Its maker fills it, and after that it is written only once
 * tensor_make_writable has said so. That call may move the data of other views, so `data` and
 * `strides` are not to be kept across it.
 *
 * A batch of sequences is a tensor with `offsets`. Its ndim, shape and strides are those of the
 * packed steps, (total, ...), and sequence i is rows offsets[i] to offsets[i + 1]. Users see the
 * shape (B, None, ...). A function takes batches only where its contract says so.
 *
 * The one exception is a `shared` tensor, which is NumPy's array: a write shows through every
 * shared view of its buffer. Its views are shared too. The others are snapshots, and never change.
 * See ops/sharing.h. */
#ifndef TSR_OPS_TENSOR_H
#define TSR_OPS_TENSOR_H

#include "ops/base/scalar.h"
#include "ops/base/shape.h"
#include "ops/buffer.h"

typedef struct Tensor {
    int64_t refs;
    DType dtype;
    int ndim;
    bool settable;    /* Known to have its own memory for each element, and none of it foreign. */
    bool shared;      /* Among its buffer's views, these come after all the others. */
    int64_t size;     /* Elements. */
    char *data;       /* Element 0, aligned for the dtype. */
    int64_t *strides; /* In bytes; may be zero or negative. */
    struct Tensor *offsets; /* Batches only: contiguous int64, (B + 1,), from 0 to shape[0]. */
    struct Tensor *lengths; /* Kept by batch_lengths once it has been asked; else NULL. */
    Buffer *buffer;
    struct Tensor *previous_view, *next_view;
    struct Version *version; /* The interpreter's; see interp/values/version.h. */
    int64_t shape[];
} Tensor;

/* Contiguous tensors. A negative size, or more than memory can hold, is an error. */
Tensor *tensor_new(Context *ctx, DType dtype, int ndim, const int64_t *shape); /* Unfilled. */
Tensor *tensor_zeros(Context *ctx, DType dtype, int ndim, const int64_t *shape);
Tensor *tensor_vector(Context *ctx, DType dtype, int64_t length); /* Unfilled. */
Tensor *tensor_of_scalar(Context *ctx, Scalar value);             /* No axes. */

/* A tensor on `buffer`, whose strides are row-major if NULL. Frees a viewless buffer on failure. */
Tensor *tensor_on_buffer(Context *ctx, Buffer *buffer, char *data, DType dtype, int ndim,
                         const int64_t *shape, const int64_t *strides);

/* Another window on x's buffer, starting `byte_offset` from x's element 0. Never a batch. */
Tensor *tensor_view(Context *ctx, Tensor *x, int64_t byte_offset, int ndim, const int64_t *shape,
                    const int64_t *strides);

/* The same with `count` positions of one axis, `step` apart from `start`. They must be in range. */
Tensor *tensor_stepped(Context *ctx, Tensor *x, int axis, int64_t start, int64_t count,
                       int64_t step);

void tensor_free(Tensor *x);

/* Whether they have the very same elements, in the same arrangement. */
bool tensors_are_same_view(const Tensor *a, const Tensor *b);

/* x as it is now, whatever is written through shared views later. Takes batches. */
Tensor *tensor_snapshot(Context *ctx, Tensor *x);

/* Moves x onto a new buffer that holds its elements in row-major order. */
void tensor_rehouse(Tensor *x, Buffer *buffer);

static inline Tensor *tensor_retain(Tensor *x) {
    x->refs++;
    return x;
}

static inline void tensor_release(Tensor *x) {
    if (x && --x->refs == 0) tensor_free(x);
}

static inline void tensor_release_at(Tensor **x) {
    tensor_release(*x);
}

/* Declares a tensor that is released when it leaves scope. Return it with tensor_retain. */
#define SCOPED_TENSOR __attribute__((cleanup(tensor_release_at))) Tensor *

bool tensor_is_contiguous(const Tensor *x);

static inline int64_t tensor_bytes(const Tensor *x) {
    return x->size * dtype_size(x->dtype);
}

/* The element at a row-major position, and its setter for the maker of a contiguous tensor. */
Scalar tensor_get(const Tensor *x, int64_t position);
void tensor_set(Tensor *x, int64_t position, Scalar value);

/* The shape and the number of axes that users see, also of a batch. */
Shape tensor_shape(const Tensor *x);
ShapeText tensor_shape_text(const Tensor *x);

static inline bool tensor_is_batch(const Tensor *x) {
    return x->offsets != NULL;
}

static inline int tensor_rank(const Tensor *x) {
    return x->ndim + tensor_is_batch(x);
}

static inline int64_t batch_count(const Tensor *batch) {
    return batch->offsets->size - 1;
}

static inline const int64_t *batch_offsets(const Tensor *batch) {
    return (const int64_t *)(const void *)batch->offsets->data;
}

/* Views that add and remove the offsets. With NULL offsets, the first gives `steps` as it is. */
Tensor *batch_from_offsets(Context *ctx, Tensor *steps, Tensor *offsets);
Tensor *batch_packed(Context *ctx, Tensor *batch);

/* Whether two offset tensors give the same lengths. The error names the first that differs. */
bool offsets_check_same(Context *ctx, const Tensor *a, const Tensor *b);

/* ---- Copies and writes (copy.c). All take batches. ---- */

Tensor *tensor_copy(Context *ctx, Tensor *x);       /* Always new, and contiguous. */
Tensor *tensor_contiguous(Context *ctx, Tensor *x); /* x itself if it already is. */

/* For the maker of a contiguous tensor: copies in `part`, of the same dtype, at a position. */
void tensor_fill_from(const Context *ctx, Tensor *x, int64_t position, const Tensor *part);

/* Whether x can be written with no further step: nothing else sees its buffer. */
static inline bool tensor_is_writable(const Tensor *x) {
    return x->refs == 1 && x->settable && !x->previous_view && !x->next_view;
}

/* Gives x a buffer of its own, with the same elements. */
bool tensor_move_out(Context *ctx, Tensor *x);

/* Whether each element has memory of its own, as those of broadcasts and windows do not. */
bool tensor_elements_are_apart(const Tensor *x);

/* Makes *x, which the caller owns, safe to write. If the buffer's other views are snapshots that
 * total fewer bytes than x, each gets its own copy. Otherwise *x is replaced by a copy. No value
 * changes. */
bool tensor_make_writable(Context *ctx, Tensor **x);

/* Copies between two layouts of one shape that do not overlap. Cannot fail or be interrupted. */
void copy_strided(const Context *ctx, int ndim, const int64_t *shape, int element_size, char *to,
                  const int64_t *to_strides, const char *from, const int64_t *from_strides);

#endif
