/* What Emscripten's C library lacks; see libc.c. */
#include_next <stdlib.h>

#ifndef __cplusplus
void qsort_r(void *items, size_t count, size_t size,
             int (*compare)(const void *, const void *, void *), void *context);
#endif
