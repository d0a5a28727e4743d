/* Strided copies. Each common kind of row (contiguous, repeated, reversed, gathered) gets a loop
 * whose strides the compiler knows. A rectangle of very short rows is walked down its columns, so
 * that the inner loop is always long. */
#include "ops/kernels/move.h"

#include <string.h>

#ifdef __SSE2__
#include <immintrin.h>
#endif

enum { SHORT_ROW = 8, CACHE_LINE = 64 };

SPECIALISED void copy_elements(int size, char *restrict to, int64_t to_stride,
                               const char *restrict from, int64_t from_stride, int64_t count) {
#pragma GCC unroll 4
    for (int64_t i = 0; i < count; i++) memcpy(to + i * to_stride, from + i * from_stride, size);
}

SPECIALISED void copy_rows(int size, char *to, const char *from, CopyAxis rows, CopyAxis columns) {
    int64_t count = columns.size;
    for (int64_t row = 0; row < rows.size; row++) {
        char *target = to + row * rows.to;
        const char *source = from + row * rows.from;
        if (columns.to != size) {
            copy_elements(size, target, columns.to, source, columns.from, count);
        } else if (columns.from == size) {
            memcpy(target, source, count * size);
        } else if (columns.from == 0) {
            copy_elements(size, target, size, source, 0, count);
        } else if (columns.from == -size) {
            copy_elements(size, target, size, source, -size, count);
        } else {
            copy_elements(size, target, size, source, columns.from, count);
        }
    }
}

/* Fills `total` bytes with copies of the first `filled`. */
static void repeat_bytes(char *bytes, int64_t filled, int64_t total) {
    for (; filled < total; filled *= 2)
        memcpy(bytes + filled, bytes, min_int(filled, total - filled));
}

static void copy(int size, char *to, const char *from, const CopyAxis *rows,
                 const CopyAxis *columns) {
    CopyAxis outer = *rows, inner = *columns;
    bool repeats = outer.from == 0 && inner.to == size && outer.to == inner.size * size;
    if (repeats) outer.size = min_int(outer.size, 1);
    if (inner.size < SHORT_ROW && inner.size < outer.size) {
        outer = *columns;
        inner = *rows;
    }
    FOR_ELEMENT_SIZE(size, copy_rows, to, from, outer, inner);
    if (repeats && rows->to > 0) repeat_bytes(to, rows->to, rows->size * rows->to);
}

/* Each run is written in whole strips, and the next overwrites the excess. Most runs then take one
 * strip, whatever their length, and the loop's branch is predicted. */
SPECIALISED void spread_runs(int size, char *to, const char *from, int64_t from_stride,
                             const int64_t *ends, int64_t scale, int64_t start, int64_t count) {
    for (int64_t done = 0; done < count; from += from_stride) {
        int64_t end = min_int(*ends++ * scale - start, count);
        char value[16];
        memcpy(value, from, size);
        for (; done < end; done += SPREAD_SLACK / size) {
#pragma GCC unroll 20
            for (int i = 0; i < SPREAD_SLACK; i += size) memcpy(to + done * size + i, value, size);
        }
        done = end;
    }
}

static void spread(int size, char *to, const char *from, int64_t from_stride, const int64_t *ends,
                   int64_t scale, int64_t start, int64_t count) {
    FOR_ELEMENT_SIZE(size, spread_runs, to, from, from_stride, ends, scale, start, count);
}

#ifdef __SSE2__

static inline void stream_line(char *to, const char *from) {
#ifdef __AVX2__
    for (int i = 0; i < CACHE_LINE; i += 32)
        _mm256_stream_si256((void *)(to + i), _mm256_loadu_si256((const void *)(from + i)));
#else
    for (int i = 0; i < CACHE_LINE; i += 16)
        _mm_stream_si128((void *)(to + i), _mm_loadu_si128((const void *)(from + i)));
#endif
}

static void stream(char *to, const char *from, int64_t bytes) {
    int64_t done = min_int(bytes, (int64_t)(-(uintptr_t)to % CACHE_LINE));
    if (done) memcpy(to, from, done);
    for (; done + CACHE_LINE <= bytes; done += CACHE_LINE) stream_line(to + done, from + done);
    if (done < bytes) memcpy(to + done, from + done, bytes - done);
}

static void end_streams(void) {
    _mm_sfence();
}

#else

static void stream(char *to, const char *from, int64_t bytes) {
    memcpy(to, from, bytes);
}

static void end_streams(void) {}

#endif

KERNELS_DEFINE(MoveKernels, move_kernels) = {copy, spread, stream, end_streams};
