/* How much memory the whole process has used so far. Both figures only grow. */
#ifndef TSR_OPS_BASE_MEMORY_USE_H
#define TSR_OPS_BASE_MEMORY_USE_H

#include <stdint.h>

/* All bytes that memory_take_large has been asked for. */
uint64_t memory_large_total(void);

/* The most bytes that were resident at once. It costs a system call. */
uint64_t memory_peak(void);

#endif
