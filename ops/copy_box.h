/* The serial step under every strided copy. */
#ifndef TSR_OPS_COPY_BOX_H
#define TSR_OPS_COPY_BOX_H

#include "ops/kernels/move.h"

/* Copies a box small enough to stay in cache. Its `count` >= 1 axes are listed innermost first, and
 * may be reordered. */
void copy_box(int element_size, char *to, const char *from, CopyAxis *axes, int count);

#endif
