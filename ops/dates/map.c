#include "ops/dates/map.h"

#include "ops/base/parallel.h"
#include "ops/offsets.h"

#include <inttypes.h>
#include <stdio.h>

enum { CODES_PER_TASK = 1 << 14 };

typedef struct {
    const Tensor *in, *out;
    CodeMap map;
    const void *job;
} Mapping;

static void map_task(void *data, int64_t task, int worker) {
    (void)worker;
    const Mapping *mapping = data;
    int64_t first = task * CODES_PER_TASK;
    mapping->map(mapping->job, integers_of(mapping->out) + first, integers_of(mapping->in) + first,
                 min_int(CODES_PER_TASK, mapping->in->size - first));
}

Tensor *codes_mapped(Context *ctx, Tensor *codes, CodeMap map, const void *job) {
    SCOPED_TENSOR in = tensor_contiguous(ctx, codes);
    SCOPED_TENSOR out = in ? tensor_new(ctx, DTYPE_INT64, in->ndim, in->shape) : NULL;
    if (!out) return NULL;
    int64_t tasks = (in->size + CODES_PER_TASK - 1) / CODES_PER_TASK;
    if (!parallel_run(ctx, tasks, 4 * in->size, map_task, &(Mapping){in, out, map, job}))
        return NULL;
    return batch_from_offsets(ctx, out, codes->offsets);
}

RowText row_text(const Tensor *codes, int64_t position) {
    RowText row = {""};
    if (codes->ndim == 0) return row;
    int64_t number = position / step_size(codes);
    if (codes->offsets) number = offsets_find(codes->offsets, number);
    snprintf(row.text, sizeof row.text, " in %s %" PRId64, codes->offsets ? "sequence" : "row",
             number);
    return row;
}
