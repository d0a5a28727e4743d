/* Makes a Reducer out of an identity and three inline functions:
 *
 *     Total name_lift(Element x, int64_t position)
 *     Total name_join(Total earlier, Total later)
 *     Total name_run(const Element *x, int64_t length, int64_t first)
 *
 * Rows of two to four elements get loops of their own, which the compiler unrolls and then
 * vectorises across rows. */
#ifndef TSR_OPS_KERNELS_REDUCE_TEMPLATE_H
#define TSR_OPS_KERNELS_REDUCE_TEMPLATE_H

#include "ops/kernels/reduce.h"

#include <string.h>

#ifdef __AVX2__
enum { VECTOR_BYTES = 32 };
#else
enum { VECTOR_BYTES = 16 };
#endif

#define REDUCER_INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 32")

/* For reducers whose total is a number, whatever the position. `joined` is an expression of a, b.
 */
#define DEFINE_JOIN(name, Element, Total, joined)                                                  \
    REDUCER_INLINE Total name##_lift(Element x, int64_t position) {                                \
        (void)position;                                                                            \
        return x;                                                                                  \
    }                                                                                              \
    REDUCER_INLINE Total name##_join(Total a, Total b) {                                           \
        return joined;                                                                             \
    }

/* The run as a plain loop, which vectorises for integers. `Partial` must hold a run's total. */
#define DEFINE_PLAIN_RUN(name, Element, Total, Partial, identity)                                  \
    REDUCER_INLINE Total name##_run(const Element *x, int64_t length, int64_t first) {             \
        Partial total = identity;                                                                  \
        for (int64_t i = 0; i < length; i++)                                                       \
            total = name##_join(total, name##_lift(x[i], first + i));                              \
        return total;                                                                              \
    }

#define ROWS_OF_LENGTH(name, length)                                                               \
    for (int64_t i = 0; i < count; i++) totals[i] = name##_run(x + i * (length), length, first)

#define DEFINE_REDUCER(name, Element, Total, dtype, identity, grouping)                            \
    static void name##_rows(void *restrict out, const void *restrict in, const Rows *rows,         \
                            int64_t first) {                                                       \
        Total *totals = out;                                                                       \
        const Element *x = in;                                                                     \
        const int64_t count = rows->count, length = rows->length, *offsets = rows->offsets;        \
        switch (offsets ? 0 : length) {                                                            \
        case 2: ROWS_OF_LENGTH(name, 2); return;                                                   \
        case 3: ROWS_OF_LENGTH(name, 3); return;                                                   \
        case 4: ROWS_OF_LENGTH(name, 4); return;                                                   \
        }                                                                                          \
        for (int64_t i = 0; i < count; i++) {                                                      \
            int64_t own_length = offsets ? offsets[i + 1] - offsets[i] : length;                   \
            totals[i] = name##_run(x, own_length, first);                                          \
            x += own_length;                                                                       \
        }                                                                                          \
    }                                                                                              \
    static void name##_clear(void *out, int64_t width) {                                           \
        Total *totals = out;                                                                       \
        for (int64_t j = 0; j < width; j++) totals[j] = identity;                                  \
    }                                                                                              \
    static void name##_fold(void *restrict out, const void *restrict in, int64_t height,           \
                            int64_t width, int64_t first) {                                        \
        Total *totals = out;                                                                       \
        const Element *x = in;                                                                     \
        for (int64_t i = 0; i < height; i++, x += width)                                           \
            for (int64_t j = 0; j < width; j++)                                                    \
                totals[j] = name##_join(totals[j], name##_lift(x[j], first + i));                  \
    }                                                                                              \
    static void name##_merge(void *out, int64_t height, int64_t width) {                           \
        for (int64_t gap = 1; gap < height; gap *= 2)                                              \
            for (int64_t i = 0; i + gap < height; i += 2 * gap) {                                  \
                Total *restrict earlier = (Total *)out + i * width;                                \
                const Total *restrict later = (Total *)out + (i + gap) * width;                    \
                for (int64_t j = 0; j < width; j++)                                                \
                    earlier[j] = name##_join(earlier[j], later[j]);                                \
            }                                                                                      \
    }                                                                                              \
    static const Reducer name = {dtype,        sizeof(Total), grouping,    name##_rows,            \
                                 name##_clear, name##_fold,   name##_merge};

#endif
