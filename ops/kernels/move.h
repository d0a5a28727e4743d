/* Kernels that move elements without looking at them, so each serves every dtype of a size. None
 * reads past its input. */
#ifndef TSR_OPS_KERNELS_MOVE_H
#define TSR_OPS_KERNELS_MOVE_H

#include "ops/base/simd.h"
#include "ops/kernels/vector.h"

/* One axis of a copy. Strides are in bytes. */
typedef struct {
    int64_t size, to, from;
} CopyAxis;

enum { SPREAD_SLACK = 160 };

/* A result this large would not stay in cache anyway, and is streamed. */
enum { STREAM_BYTES = 16 << 20 };

typedef struct {
    /* Copies a rectangle between any two layouts that do not overlap. */
    void (*copy)(int element_size, char *to, const char *from, const CopyAxis *rows,
                 const CopyAxis *columns);

    /* Fills `count` elements with runs: from[i] until position ends[i] * scale - start. May
     * scribble on SPREAD_SLACK more bytes. */
    void (*spread)(int element_size, char *to, const char *from, int64_t from_stride,
                   const int64_t *ends, int64_t scale, int64_t start, int64_t count);

    /* memcpy that bypasses the caches. Call end_streams before another thread may read. */
    void (*stream)(char *to, const char *from, int64_t bytes);
    void (*end_streams)(void);
} MoveKernels;

KERNELS_DECLARE(MoveKernels, move_kernels)

typedef struct {
    /* Keep the values, or the positions counted from `start`, whose bool in `mask` is true, and
     * return how many. They may scribble on all `count` elements of `to`. */
    int64_t (*compact)(int element_size, void *to, const void *values, const uint8_t *mask,
                       int64_t count);
    int64_t (*positions)(int64_t *to, int64_t start, const uint8_t *mask, int64_t count);
} CompactKernels;

KERNELS_DECLARE(CompactKernels, compact_kernels)

/* Calls an always-inlined function with the element size as a constant first argument. */
#define FOR_ELEMENT_SIZE(size, function, ...)                                                      \
    ((size) == 8   ? function(8, __VA_ARGS__)                                                      \
     : (size) == 4 ? function(4, __VA_ARGS__)                                                      \
     : (size) == 1 ? function(1, __VA_ARGS__)                                                      \
     : (size) == 2 ? function(2, __VA_ARGS__)                                                      \
                   : function(16, __VA_ARGS__))

#endif
