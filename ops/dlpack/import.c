#include "ops/dlpack/keeper.h"
#include "ops/fused/formula.h"

#include <string.h>

/* Where the elements lie, in bytes from the first. */
typedef struct {
    DType dtype;
    int64_t count, low, high;
    int64_t strides[MAX_AXES];
} Layout;

static bool check_reachable(Context *ctx, const DLManagedTensorVersioned *given) {
    if (!given) return fail(ctx, "the DLPack tensor is NULL");
    if (given->version.major != DLPACK_MAJOR_VERSION)
        return fail(ctx, "tsr takes version 1 of DLPack, not %u", given->version.major);
    DLDeviceType device = given->dl_tensor.device.device_type;
    if (device == kDLCPU || device == kDLCUDAHost || device == kDLROCMHost) return true;
    fail(ctx, "this tensor is not in main memory, but on a device of type %d", (int)device);
    return hint(ctx, "move it there first, as x.cpu() does in PyTorch");
}

static bool find_dtype(Context *ctx, DLDataType type, DType *dtype) {
    for (*dtype = 0; *dtype < DTYPE_COUNT; ++*dtype) {
        DLDataType own = dlpack_type(*dtype);
        if (own.code == type.code && own.bits == type.bits && type.lanes == 1) return true;
    }
    return fail(ctx, "tsr has no dtype for DLPack's type code %d with bits=%d and lanes=%d",
                type.code, type.bits, type.lanes);
}

static bool find_extent(Context *ctx, const DLTensor *x, Layout *layout) {
    int64_t size = dtype_size(layout->dtype), row_major = 1, span = 0;
    layout->high = size;
    for (int axis = x->ndim - 1; axis >= 0; axis--) {
        int64_t step = x->strides && x->shape[axis] > 1 ? x->strides[axis] : row_major;
        int64_t *end = step < 0 ? &layout->low : &layout->high;
        if (__builtin_mul_overflow(step, size, &layout->strides[axis]) ||
            __builtin_mul_overflow(layout->strides[axis], x->shape[axis] - 1, &span) ||
            __builtin_add_overflow(*end, span, end)) {
            return fail(ctx, "the strides of this tensor reach past any memory");
        }
        row_major *= x->shape[axis];
    }
    return true;
}

static bool find_layout(Context *ctx, const DLTensor *x, Layout *layout) {
    if (x->ndim < 0 || (x->ndim > 0 && !x->shape)) return fail(ctx, "this tensor has no shape");
    if (!find_dtype(ctx, x->dtype, &layout->dtype) || !check_axis_count(ctx, x->ndim) ||
        !shape_count(ctx, x->ndim, x->shape, &layout->count)) {
        return false;
    }
    if (layout->count == 0) return true;
    return x->data ? find_extent(ctx, x, layout) : fail(ctx, "this tensor has no data");
}

static Tensor *aligned_copy(Context *ctx, const Tensor *x) {
    Shape bytes = shape_of(x->ndim, x->shape);
    if (!shape_append(ctx, &bytes, dtype_size(x->dtype))) return NULL;
    Tensor *copy = tensor_new(ctx, x->dtype, x->ndim, x->shape);
    if (!copy) return NULL;
    int64_t to[MAX_AXES], from[MAX_AXES];
    for (int axis = 0; axis <= x->ndim; axis++) {
        to[axis] = axis < x->ndim ? copy->strides[axis] : 1;
        from[axis] = axis < x->ndim ? x->strides[axis] : 1;
    }
    copy_strided(ctx, bytes.ndim, bytes.sizes, 1, copy->data, to, x->data, from);
    return copy;
}

/* The bits that are set in any byte of a run. */
static uint64_t bits_in(const char *bytes, int64_t count, int64_t stride) {
    uint64_t bits = 0, word;
    int64_t i = 0;
    for (; stride == 1 && i + 8 <= count; i += 8) bits |= *(uint64_t *)memcpy(&word, bytes + i, 8);
    for (; i < count; i++) bits |= (uint8_t)bytes[i * stride];
    return bits;
}

static bool holds_only_bools(const Tensor *x, int axis, const char *at) {
    const uint64_t others = ~UINT64_C(0x0101010101010101);
    if (axis == 0 && tensor_is_contiguous(x)) return !(bits_in(at, x->size, 1) & others);
    int64_t stride = x->strides[axis], count = stride ? x->shape[axis] : 1;
    if (axis == x->ndim - 1) return !(bits_in(at, count, stride) & others);
    for (int64_t i = 0; i < count; i++) {
        if (!holds_only_bools(x, axis + 1, at + i * stride)) return false;
    }
    return true;
}

/* The kernels rely on alignment, and count bools by adding them. */
static Tensor *fit_for_kernels(Context *ctx, Tensor *x) {
    if ((uintptr_t)x->data % (size_t)dtype_size(dtype_real_part(x->dtype)))
        return aligned_copy(ctx, x);
    if (x->dtype != DTYPE_BOOL || holds_only_bools(x, 0, x->data)) return tensor_retain(x);
    x->dtype = DTYPE_UINT8;
    return tensor_cast(ctx, x, DTYPE_BOOL);
}

Tensor *tensor_from_dlpack(Context *ctx, DLManagedTensorVersioned *given) {
    Layout layout = {0};
    bool is_sound = check_reachable(ctx, given) && find_layout(ctx, &given->dl_tensor, &layout);
    if (!is_sound || layout.count == 0) {
        Tensor *empty =
            is_sound ? tensor_new(ctx, layout.dtype, given->dl_tensor.ndim, given->dl_tensor.shape)
                     : NULL;
        dlpack_delete(given);
        return empty;
    }
    const DLTensor *from = &given->dl_tensor;
    char *first = (char *)from->data + from->byte_offset;
    Buffer *buffer =
        keeper_buffer(ctx, given, first + layout.low, (size_t)layout.high - (size_t)layout.low);
    if (!buffer) return NULL;
    SCOPED_TENSOR x =
        tensor_on_buffer(ctx, buffer, first, layout.dtype, from->ndim, from->shape, layout.strides);
    return x ? fit_for_kernels(ctx, x) : NULL;
}
