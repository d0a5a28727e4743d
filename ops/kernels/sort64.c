/* The quicksort of sort_template.h, for keys of 64 bits. */
#define KEY_BITS 64
#include "ops/kernels/sort_template.h"

KERNELS_DEFINE(SortKernels, sort64_kernels) = {sizeof(Key), encode, decode, split, sort};
