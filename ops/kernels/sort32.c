/* The quicksort of sort_template.h, for keys of 32 bits. */
#define KEY_BITS 32
#include "ops/kernels/sort_template.h"

KERNELS_DEFINE(SortKernels, sort32_kernels) = {sizeof(Key), encode, decode, split, sort};
