/* x[index]. */
#include "ops/fused/formula.h"
#include "ops/index/region.h"
#include "ops/offsets.h"

#include <inttypes.h>

Tensor *region_read(Context *ctx, const Region *region, Tensor *x) {
    const RegionAxes *layout = &region->layout;
    if (region_is_view(region)) {
        return tensor_view(ctx, x, region->offset, layout->ndim, layout->shape, layout->strides);
    }
    SCOPED_TENSOR result = tensor_new(ctx, x->dtype, layout->ndim, layout->shape);
    return result && region_gather(ctx, region, x, result) ? tensor_retain(result) : NULL;
}

Tensor *index_read(Context *ctx, Tensor *x, const Index *index) {
    Elements chosen;
    Tensor *mask = lone_tensor(index);
    if (mask && mask_read(ctx, STORED(x), STORED(mask), &chosen))
        return chosen.tensor ? chosen.tensor : formula_store(ctx, chosen.formula);
    Region region;
    Tensor *result = region_resolve(ctx, &region, x, index) ? region_read(ctx, &region, x) : NULL;
    if (result && region.offsets) {
        SCOPED_TENSOR steps = result;
        result = batch_from_offsets(ctx, steps, region.offsets);
    }
    region_clear(&region);
    return result;
}

Tensor *index_rows(Context *ctx, Tensor *x, Tensor *positions) {
    Index index;
    index.count = 1;
    index.entries[0] = (IndexEntry){.kind = INDEX_TENSOR, .tensor = positions};
    return index_read(ctx, x, &index);
}

Tensor *batch_repeat(Context *ctx, Tensor *values, Tensor *offsets) {
    int64_t count = offsets->size - 1;
    if (values->ndim == 0) {
        SCOPED_TENSOR steps = tensor_broadcast(ctx, values, 1, &integers_of(offsets)[count]);
        return steps ? batch_from_offsets(ctx, steps, offsets) : NULL;
    }
    if (values->shape[0] != count) {
        return fail_null(ctx,
                         "a batch of %" PRId64 " sequences needs one value for each, not shape %s",
                         count, tensor_shape_text(values).text);
    }
    SCOPED_TENSOR rows = tensor_vector(ctx, DTYPE_INT64, count);
    for (int64_t i = 0; rows && i < count; i++) integers_of(rows)[i] = i;
    return rows ? index_stretches(ctx, values, rows, 0, offsets) : NULL;
}
