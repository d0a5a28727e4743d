/* Freeing a tensor so that small views of it do not keep its whole buffer. */
#ifndef TSR_OPS_DISCARD_H
#define TSR_OPS_DISCARD_H

#include "ops/tensor.h"

/* Frees x, which has no other reference. If its buffer's other views are small, each first gets a
 * copy. Like tensor_make_writable, this may move their data, so it is for values that a program
 * drops, and not for an operation's own temporaries. */
void tensor_discard(Tensor *x);

#endif
