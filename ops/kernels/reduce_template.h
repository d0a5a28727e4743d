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
#include "ops/kernels/vector.h"

#include <string.h>

/* Rows folded at once: each total is then stored less often, and memory has more to do at
 * a time. A chain of minima or maxima would not vectorise. */
enum { BAND = 4 };

/* For long runs only. A short one may be a plan's register, and a prefetch from a page that was
 * never touched is slow. */
#define PREFETCH_AFTER(x)                                                                          \
    (tuning.follows_streams ? (void)0 : __builtin_prefetch((const char *)(x) + 4096))

/* For reducers whose total is a number, whatever the position. `joined` is an expression of a, b.
 */
#define DEFINE_JOIN(name, Element, Total, joined)                                                  \
    SPECIALISED Total name##_lift(Element x, int64_t position) {                                   \
        (void)position;                                                                            \
        return x;                                                                                  \
    }                                                                                              \
    SPECIALISED Total name##_join(Total a, Total b) {                                              \
        return joined;                                                                             \
    }

/* The run as a plain loop, which vectorises for integers. */
#define DEFINE_PLAIN_RUN(name, Type, identity)                                                     \
    SPECIALISED Type name##_run(const Type *x, int64_t length, int64_t first) {                    \
        (void)first;                                                                               \
        Type total = identity;                                                                     \
        for (int64_t i = 0; i < length; i++) total = name##_join(total, x[i]);                     \
        return total;                                                                              \
    }

#define ROWS_OF_LENGTH(name, length)                                                               \
    for (int64_t i = 0; i < count; i++) totals[i] = name##_run(x + i * (length), length, first)

#define DEFINE_ROWS(name, ragged_run, Element, Total)                                              \
    static void name##_rows(void *restrict out, const void *restrict in, const Rows *rows,         \
                            int64_t first) {                                                       \
        Total *totals = out;                                                                       \
        const Element *x = in;                                                                     \
        const int64_t count = rows->count, length = rows->length, *offsets = rows->offsets;        \
        if (offsets) {                                                                             \
            for (int64_t i = 0; i < count; i++)                                                    \
                totals[i] =                                                                        \
                    ragged_run(x + (offsets[i] - offsets[0]), offsets[i + 1] - offsets[i], first); \
            return;                                                                                \
        }                                                                                          \
        switch (length) {                                                                          \
        case 2: ROWS_OF_LENGTH(name, 2); break;                                                    \
        case 3: ROWS_OF_LENGTH(name, 3); break;                                                    \
        case 4: ROWS_OF_LENGTH(name, 4); break;                                                    \
        default: ROWS_OF_LENGTH(name, length);                                                     \
        }                                                                                          \
    }

#define DEFINE_FOLD(name, Element, Total, identity, grouping)                                      \
    static void name##_clear(void *out, int64_t width) {                                           \
        Total *totals = out;                                                                       \
        for (int64_t j = 0; j < width; j++) totals[j] = identity;                                  \
    }                                                                                              \
    SPECIALISED void name##_fold_band(Total *restrict totals, const Element *restrict x,           \
                                      int height, int64_t width, int64_t stride, int64_t first) {  \
        for (int64_t j = 0; j < width; j++) {                                                      \
            Total total = totals[j];                                                               \
            UNROLLED for (int i = 0; i < height; i++) total =                                      \
                name##_join(total, name##_lift(x[i * stride + j], first + i));                     \
            totals[j] = total;                                                                     \
        }                                                                                          \
    }                                                                                              \
    static void name##_fold(void *totals, const void *in, int64_t height, int64_t width,           \
                            int64_t stride, int64_t first) {                                       \
        const Element *x = in;                                                                     \
        int64_t i = 0;                                                                             \
        if ((grouping) == GROUP_NEVER && width == 1) { /* The chain stays in a register. */        \
            Total total = *(Total *)totals;                                                        \
            for (; i < height; i++) total = name##_join(total, name##_lift(x[i * stride], 0));     \
            *(Total *)totals = total;                                                              \
        }                                                                                          \
        for (; (grouping) != GROUP_FREELY && i + BAND <= height; i += BAND)                        \
            name##_fold_band(totals, x + i * stride, BAND, width, stride, first + i);              \
        for (; i < height; i++)                                                                    \
            name##_fold_band(totals, x + i * stride, 1, width, stride, first + i);                 \
    }

#define DEFINE_MERGE(name, Total)                                                                  \
    static void name##_merge(void *out, int64_t height, int64_t width) {                           \
        for (int64_t gap = 1; gap < height; gap *= 2)                                              \
            for (int64_t i = 0; i + gap < height; i += 2 * gap) {                                  \
                Total *restrict earlier = (Total *)out + i * width;                                \
                const Total *restrict later = (Total *)out + (i + gap) * width;                    \
                for (int64_t j = 0; j < width; j++)                                                \
                    earlier[j] = name##_join(earlier[j], later[j]);                                \
            }                                                                                      \
    }

#define DEFINE_REDUCER(name, ...) DEFINE_RAGGED_REDUCER(name, name##_run, __VA_ARGS__)

/* `ragged_run` gives what the run does, for rows whose lengths the processor cannot predict. */
#define DEFINE_RAGGED_REDUCER(name, ragged_run, Element, Total, dtype, identity, grouping)         \
    DEFINE_ROWS(name, ragged_run, Element, Total)                                                  \
    DEFINE_FOLD(name, Element, Total, identity, grouping)                                          \
    DEFINE_MERGE(name, Total)                                                                      \
    static const Reducer name = {dtype,        sizeof(Total), grouping,    name##_rows,            \
                                 name##_clear, name##_fold,   name##_merge};

#endif
