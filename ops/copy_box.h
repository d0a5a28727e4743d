/* Strided copies, beside the one in ops/tensor.h. */
#ifndef TSR_OPS_COPY_BOX_H
#define TSR_OPS_COPY_BOX_H

#include "ops/base/context.h"
#include "ops/kernels/move.h"

/* Copies a box small enough to stay in cache. Its `count` >= 1 axes are listed innermost first, and
 * may be reordered. */
void copy_box(int element_size, char *to, const char *from, CopyAxis *axes, int count);

/* copy_strided into a result that nothing sees yet, so that Ctrl-C may stop it part-way. */
bool copy_strided_fresh(Context *ctx, int ndim, const int64_t *shape, int element_size, char *to,
                        const int64_t *to_strides, const char *from, const int64_t *from_strides);

#endif
