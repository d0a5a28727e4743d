/* Strided copies. Each common kind of row (contiguous, repeated, alternate, reversed) gets a loop
 * whose strides the compiler knows. A rectangle of very short rows is walked down its columns, so
 * that the inner loop is always long. A transpose moves small squares through vector registers. */
#include "ops/kernels/move.h"

#include "ops/kernels/vector.h"

#include <string.h>

#ifdef __SSE2__
#include <immintrin.h>
#endif

enum { SHORT_ROW = 8, CACHE_LINE = 64, PAGE_BYTES = 4096, SQUARE_BYTES = 16, BAND_ROWS = 8 };
enum { ROW_PIECE = VECTOR_BYTES < 32 ? VECTOR_BYTES : 32, SHORT_ROW_BYTES = 16 * ROW_PIECE };

SPECIALISED void copy_elements(int size, char *restrict to, int64_t to_stride,
                               const char *restrict from, int64_t from_stride, int64_t count) {
#pragma GCC unroll 4
    for (int64_t i = 0; i < count; i++) memcpy(to + i * to_stride, from + i * from_stride, size);
}

/* memcpy would use the string instruction, which on AMD processors is ten times slower if the
 * target lies just past the source within a page, as it does when a tensor is shifted by one
 * element. */
static void copy_bytes(char *to, const char *from, int64_t bytes) {
    int64_t done = 0;
    if (((uintptr_t)to - (uintptr_t)from - 1) % PAGE_BYTES < CACHE_LINE) {
        for (; done + CACHE_LINE <= bytes; done += CACHE_LINE) {
            memcpy(to + done, from + done, CACHE_LINE);
            __asm__("" ::: "memory"); /* Keeps the loop from becoming that call. */
        }
    }
    memcpy(to + done, from + done, bytes - done);
}

/* For a row that would be over before memcpy had chosen its way. The last piece overlaps. */
static inline void copy_short_row(char *to, const char *from, int64_t bytes) {
    for (int64_t done = 0; done < bytes - ROW_PIECE; done += ROW_PIECE) {
        memcpy(to + done, from + done, ROW_PIECE);
        __asm__("" ::: "memory"); /* Keeps the loop from becoming that call. */
    }
    memcpy(to + bytes - ROW_PIECE, from + bytes - ROW_PIECE, ROW_PIECE);
}

SPECIALISED void copy_rows(int size, char *to, const char *from, CopyAxis rows, CopyAxis columns) {
    const int64_t count = columns.size;
    const bool is_short = count * size >= ROW_PIECE && count * size <= SHORT_ROW_BYTES;
    for (int64_t row = 0; row < rows.size; row++) {
        char *target = to + row * rows.to;
        const char *source = from + row * rows.from;
        if (columns.to != size) {
            copy_elements(size, target, columns.to, source, columns.from, count);
        } else if (columns.from == size && is_short) {
            copy_short_row(target, source, count * size);
        } else if (columns.from == size) {
            copy_bytes(target, source, count * size);
        } else if (columns.from == 0) {
            copy_elements(size, target, size, source, 0, count);
        } else if (columns.from == 2 * (int64_t)size) {
            copy_elements(size, target, size, source, 2 * (int64_t)size, count);
        } else if (columns.from == -size) {
            copy_elements(size, target, size, source, -size, count);
        } else {
            copy_elements(size, target, size, source, columns.from, count);
        }
    }
}

#ifdef __SSE2__
SPECIALISED void interleave(int size, __m128i a, __m128i b, __m128i *pair) {
    pair[0] = size == 1   ? _mm_unpacklo_epi8(a, b)
              : size == 2 ? _mm_unpacklo_epi16(a, b)
              : size == 4 ? _mm_unpacklo_epi32(a, b)
                          : _mm_unpacklo_epi64(a, b);
    pair[1] = size == 1   ? _mm_unpackhi_epi8(a, b)
              : size == 2 ? _mm_unpackhi_epi16(a, b)
              : size == 4 ? _mm_unpackhi_epi32(a, b)
                          : _mm_unpackhi_epi64(a, b);
}

/* Interleaving the first half of n rows with the second, log2(n) times, transposes them. */
SPECIALISED void transpose_square(int size, char *to, int64_t to_stride, const char *from,
                                  int64_t from_stride) {
    const int side = SQUARE_BYTES / size;
    __m128i rows[2][SQUARE_BYTES];
    int turn = 0;
    UNROLLED for (int i = 0; i < side; i++) rows[0][i] =
        _mm_loadu_si128((const void *)(from + i * from_stride));
    UNROLLED for (; turn < __builtin_ctz(side); turn++) {
        const __m128i *old = rows[turn % 2];
        UNROLLED for (int i = 0; i < side / 2; i++)
            interleave(size, old[i], old[i + side / 2], &rows[1 - turn % 2][2 * i]);
    }
    UNROLLED for (int i = 0; i < side; i++)
        _mm_storeu_si128((void *)(to + i * to_stride), rows[turn % 2][i]);
}
#else
SPECIALISED void transpose_square(int size, char *to, int64_t to_stride, const char *from,
                                  int64_t from_stride) {
    for (int i = 0; i < SQUARE_BYTES / size; i++)
        copy_elements(size, to + i * to_stride, size, from + i * size, from_stride,
                      SQUARE_BYTES / size);
}
#endif

/* Reads a band of the source's rows from end to end, and meanwhile asks for the next band. */
SPECIALISED void transpose(int size, char *to, const char *from, CopyAxis rows, CopyAxis columns) {
    const int side = SQUARE_BYTES / size, band = side > BAND_ROWS ? side : BAND_ROWS;
    int64_t height = rows.size / side * side, width = columns.size / band * band;
    for (int64_t left = 0; left < width; left += band) {
        for (int64_t row = 0; row < height; row += side) {
            const char *source = from + left * columns.from + row * size;
            for (int i = 0; row * size % CACHE_LINE == 0 && left + 2 * band <= width && i < band;
                 i++)
                __builtin_prefetch(source + (band + i) * columns.from);
            UNROLLED for (int i = 0; i < band; i += side) {
                transpose_square(size, to + row * rows.to + (left + i) * size, rows.to,
                                 source + i * columns.from, columns.from);
            }
        }
    }
    for (int64_t row = height; row < rows.size; row++)
        copy_elements(size, to + row * rows.to, size, from + row * size, columns.from, width);
    for (int64_t column = width; column < columns.size; column++)
        copy_elements(size, to + column * size, rows.to, from + column * columns.from, size,
                      rows.size);
}

/* Fills `total` bytes with copies of the first `filled`. */
static void repeat_bytes(char *bytes, int64_t filled, int64_t total) {
    for (; filled < total; filled *= 2)
        memcpy(bytes + filled, bytes, min_int(filled, total - filled));
}

static void copy(int size, char *to, const char *from, const CopyAxis *rows,
                 const CopyAxis *columns) {
    CopyAxis outer = *rows, inner = *columns;
    if (outer.from == size && inner.to == size && inner.size >= SHORT_ROW &&
        outer.size * size >= SQUARE_BYTES) {
        FOR_ELEMENT_SIZE(size, transpose, to, from, outer, inner);
        return;
    }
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
            UNROLLED for (int i = 0; i < SPREAD_SLACK; i += size)
                memcpy(to + done * size + i, value, size);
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
