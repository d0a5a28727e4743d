/* A tile of outputs stays in registers while the taps pass over it, so a product costs one
 * unaligned load. Where a tile overhangs the signal, and for the last few outputs, each output is a
 * dot product in several lanes. Zeros never stand in for missing elements, since 0 * inf is NaN.
 * Tiles and lanes have one width on all processors, which keeps the bits the same. */
#include "ops/kernels/correlate.h"

#include "ops/kernels/vector.h"

enum { TILE = 32, LANES = 16 };

#define DEFINE_CORRELATE(name, T)                                                                  \
    typedef T name##_number;                                                                       \
                                                                                                   \
    static T name##_dot(const T *a, const T *b, int64_t count) {                                   \
        T total = 0;                                                                               \
        int64_t k = 0;                                                                             \
        if (count >= LANES) {                                                                      \
            T lanes[LANES] = {0};                                                                  \
            for (; k + LANES <= count; k += LANES) {                                               \
                _Pragma("GCC unroll 16") for (int j = 0; j < LANES; j++) {                         \
                    lanes[j] += a[k + j] * b[k + j];                                               \
                }                                                                                  \
            }                                                                                      \
            for (int j = 0; j < LANES; j++) total += lanes[j];                                     \
        }                                                                                          \
        for (; k < count; k++) total += a[k] * b[k];                                               \
        return total;                                                                              \
    }                                                                                              \
                                                                                                   \
    static void name##_tile(name##_number *out, const T *signal, const T *taps, int64_t count) {   \
        typedef T Vector __attribute__((vector_size(VECTOR_BYTES), aligned(sizeof(T))));           \
        enum { VECTORS = TILE * sizeof(T) / VECTOR_BYTES };                                        \
        Vector sums[VECTORS] = {0};                                                                \
        for (int64_t k = 0; k < count; k++) {                                                      \
            UNROLLED for (int v = 0; v < VECTORS; v++) sums[v] +=                                  \
                ((const Vector *)(signal + k))[v] * taps[k];                                       \
        }                                                                                          \
        UNROLLED for (int v = 0; v < VECTORS; v++)((Vector *)out)[v] += sums[v];                   \
    }                                                                                              \
                                                                                                   \
    static void name(const Correlation *job) {                                                     \
        name##_number *out = job->out;                                                             \
        const T *signal = job->signal, *taps = job->taps;                                          \
        for (int64_t i = 0; i < job->count;) {                                                     \
            int64_t at = job->shift + i, first = max_int(-at, 0);                                  \
            int64_t end = min_int(job->tap_count, job->signal_length - at);                        \
            if (at >= 0 && i + TILE <= job->count &&                                               \
                at + TILE + job->tap_count - 1 <= job->signal_length) {                            \
                name##_tile(out + i, signal + at, taps, job->tap_count);                           \
                i += TILE;                                                                         \
                continue;                                                                          \
            }                                                                                      \
            if (first < end) out[i] += name##_dot(signal + at + first, taps + first, end - first); \
            i++;                                                                                   \
        }                                                                                          \
    }

DEFINE_CORRELATE(correlate_float32, float)
DEFINE_CORRELATE(correlate_float64, double)
DEFINE_CORRELATE(correlate_int64, uint64_t)

KERNELS_DEFINE(CorrelateKernels, correlate_kernels) = {correlate_float32, correlate_float64,
                                                       correlate_int64};
