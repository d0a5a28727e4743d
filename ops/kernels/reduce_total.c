/* Sums, products, any and all.
 *
 * Integers add up in the narrowest type that a run cannot overflow, so that more of them fit a
 * vector. Floats add up in float64, in the pairwise order of reduce.h, whose lanes are the same at
 * every instruction set. A product of floats is one chain: regrouping it could overflow one part
 * and then multiply that infinity by another part's zero. */
#include "ops/kernels/reduce_template.h"

#include <complex.h>

#define DEFINE_PLAIN(name, Type, dtype, identity, joined, grouping)                                \
    DEFINE_JOIN(name, Type, Type, joined)                                                          \
    DEFINE_PLAIN_RUN(name, Type, identity)                                                         \
    DEFINE_REDUCER(name, Type, Type, dtype, identity, grouping)

/* Totals are unsigned, so that they wrap. `Partial` must hold a run's total. */
#define DEFINE_INTEGER_SUM(name, Element, Partial)                                                 \
    DEFINE_JOIN(name, Element, uint64_t, a + b)                                                    \
    SPECIALISED uint64_t name##_run(const Element *x, int64_t length, int64_t first) {             \
        (void)first;                                                                               \
        Partial total = 0;                                                                         \
        for (int64_t i = 0; i < length; i++) total += x[i];                                        \
        return total;                                                                              \
    }                                                                                              \
    DEFINE_REDUCER(name, Element, uint64_t, DTYPE_INT64, 0, GROUP_FREELY)

DEFINE_INTEGER_SUM(sum_bool, uint8_t, uint16_t)
DEFINE_INTEGER_SUM(sum_int8, int8_t, int32_t)
DEFINE_INTEGER_SUM(sum_int16, int16_t, int32_t)
DEFINE_INTEGER_SUM(sum_int32, int32_t, int64_t)
DEFINE_INTEGER_SUM(sum_uint8, uint8_t, uint32_t)
DEFINE_INTEGER_SUM(sum_uint16, uint16_t, uint32_t)
DEFINE_INTEGER_SUM(sum_uint32, uint32_t, uint64_t)
DEFINE_INTEGER_SUM(sum_64_bits, uint64_t, uint64_t)

enum { PER_VECTOR = VECTOR_BYTES / sizeof(double), RUN_LEAVES = REDUCE_RUN / REDUCE_LEAF };
typedef double Doubles __attribute__((vector_size(VECTOR_BYTES)));

/* Sums `count` leaves of `length` elements, a multiple of REDUCE_LANES. They advance together, so
 * that no addition waits for the last. `Part` is the element's type, or that of its real part. */
#define DEFINE_LANE_SUM(name, Element, Part, Total)                                                \
    SPECIALISED void name##_lanes(Total *totals, int count, const Element *x, int64_t length,      \
                                  bool prefetches) {                                               \
        enum { VECTORS = REDUCE_LANES * sizeof(Total) / VECTOR_BYTES };                            \
        Doubles sums[RUN_LEAVES][VECTORS] = {0};                                                   \
        for (int64_t i = 0; i < length; i += REDUCE_LANES) {                                       \
            UNROLLED for (int leaf = 0; leaf < count; leaf++) {                                    \
                const Part *parts = (const Part *)(x + leaf * length + i);                         \
                if (prefetches) PREFETCH_AFTER(parts);                                             \
                UNROLLED for (int v = 0; v < VECTORS; v++) sums[leaf][v] +=                        \
                    WIDENED(parts + v * PER_VECTOR);                                               \
            }                                                                                      \
        }                                                                                          \
        UNROLLED for (int leaf = 0; leaf < count; leaf++) {                                        \
            union {                                                                                \
                Doubles vectors[VECTORS];                                                          \
                Total at[REDUCE_LANES];                                                            \
            } lanes;                                                                               \
            UNROLLED for (int v = 0; v < VECTORS; v++) lanes.vectors[v] = sums[leaf][v];           \
            totals[leaf] = ((lanes.at[0] + lanes.at[1]) + (lanes.at[2] + lanes.at[3])) +           \
                           ((lanes.at[4] + lanes.at[5]) + (lanes.at[6] + lanes.at[7]));            \
        }                                                                                          \
    }

#if VECTOR_BYTES == 64
#define WIDENED(x) ((Doubles){(x)[0], (x)[1], (x)[2], (x)[3], (x)[4], (x)[5], (x)[6], (x)[7]})
#elif VECTOR_BYTES == 32
#define WIDENED(x) ((Doubles){(x)[0], (x)[1], (x)[2], (x)[3]})
#else
#define WIDENED(x) ((Doubles){(x)[0], (x)[1]})
#endif

#define DEFINE_PAIRWISE_SUM(name, Element, Part, Total, dtype)                                     \
    DEFINE_JOIN(name, Element, Total, a + b)                                                       \
    DEFINE_LANE_SUM(name, Element, Part, Total)                                                    \
    SPECIALISED Total name##_leaf(const Element *x, int64_t length) {                              \
        int64_t left_over = length & (REDUCE_LANES - 1), dealt = length - left_over;               \
        Total total = 0;                                                                           \
        if (dealt) name##_lanes(&total, 1, x, dealt, false);                                       \
        UNROLLED for (int j = 0; j < REDUCE_LANES - 1; j++) {                                      \
            if (j >= left_over) break;                                                             \
            total += x[dealt + j];                                                                 \
        }                                                                                          \
        return total;                                                                              \
    }                                                                                              \
    static Total name##_leaves(const Element *x, int64_t length) {                                 \
        Total runs[REDUCE_LONG_RUN / REDUCE_RUN];                                                  \
        int64_t count = 0;                                                                         \
        for (int64_t at = 0; at < length; at += REDUCE_RUN) {                                      \
            Total leaf[RUN_LEAVES] = {0};                                                          \
            int64_t i = 0, size = min_int(REDUCE_RUN, length - at);                                \
            if (length == REDUCE_RUN) {                                                            \
                name##_lanes(leaf, RUN_LEAVES, x, REDUCE_LEAF, false);                             \
            } else { /* Memory is fastest read in order. */                                        \
                for (; i + REDUCE_LEAF <= size; i += REDUCE_LEAF)                                  \
                    name##_lanes(leaf + i / REDUCE_LEAF, 1, x + at + i, REDUCE_LEAF,               \
                                 length > REDUCE_RUN);                                             \
                if (i < size) leaf[i / REDUCE_LEAF] = name##_leaf(x + at + i, size - i);           \
            }                                                                                      \
            Total total = (leaf[0] + leaf[1]) + (leaf[2] + leaf[3]);                               \
            for (int64_t carry = at / REDUCE_RUN;                                                  \
                 at + REDUCE_RUN < length ? carry & 1 : count > 0; carry /= 2)                     \
                total = runs[--count] + total;                                                     \
            runs[count++] = total;                                                                 \
        }                                                                                          \
        return count ? runs[0] : 0;                                                                \
    }                                                                                              \
    SPECIALISED Total name##_run(const Element *x, int64_t length, int64_t first) {                \
        (void)first;                                                                               \
        return length <= REDUCE_LEAF ? name##_leaf(x, length) : name##_leaves(x, length);          \
    }                                                                                              \
    /* A short row is filled up with zeros, which costs less than a mispredicted branch. */        \
    SPECIALISED Total name##_padded(const Element *x, int64_t length, int64_t first) {             \
        enum { ROUNDS = 2, LANES = REDUCE_LANES };                                                 \
        static const Element zeros[(ROUNDS + 1) * LANES];                                          \
        if (length >= (ROUNDS + 1) * LANES) return name##_run(x, length, first);                   \
        const Element *whole[] = {zeros, x}, *rest[] = {zeros, x + (length & -LANES)};             \
        Element dealt[ROUNDS][LANES];                                                              \
        UNROLLED for (int i = 0; i < ROUNDS; i++)                                                  \
            memcpy(dealt[i], whole[length >= (i + 1) * LANES] + i * LANES, sizeof dealt[i]);       \
        Total total = 0;                                                                           \
        name##_lanes(&total, 1, (const Element *)dealt, ROUNDS *LANES, false);                     \
        UNROLLED for (int j = 0; j < LANES - 1; j++) total += rest[j < (length & (LANES - 1))][j]; \
        return total;                                                                              \
    }                                                                                              \
    DEFINE_RAGGED_REDUCER(name, name##_padded, Element, Total, dtype, 0, GROUP_PAIRWISE)

DEFINE_PAIRWISE_SUM(sum_float32, float, float, double, DTYPE_FLOAT64)
DEFINE_PAIRWISE_SUM(sum_float64, double, double, double, DTYPE_FLOAT64)
DEFINE_PAIRWISE_SUM(sum_complex128, double complex, double, double complex, DTYPE_COMPLEX128)

/* The schoolbook product, without C's recovery of infinities. */
#define COMPLEX_PRODUCT(a, b)                                                                      \
    __builtin_complex(__real__(a) * __real__(b) - __imag__(a) * __imag__(b),                       \
                      __real__(a) * __imag__(b) + __imag__(a) * __real__(b))

#define DEFINE_PRODUCT(name, Type, dtype, joined, grouping)                                        \
    DEFINE_PLAIN(name, Type, dtype, 1, joined, grouping)

DEFINE_PRODUCT(prod_64_bits, uint64_t, DTYPE_INT64, (a * b), GROUP_FREELY)
DEFINE_PRODUCT(prod_float32, float, DTYPE_FLOAT32, (a * b), GROUP_NEVER)
DEFINE_PRODUCT(prod_float64, double, DTYPE_FLOAT64, (a * b), GROUP_NEVER)
DEFINE_PRODUCT(prod_complex64, float complex, DTYPE_COMPLEX64, COMPLEX_PRODUCT(a, b), GROUP_NEVER)
DEFINE_PRODUCT(prod_complex128, double complex, DTYPE_COMPLEX128, COMPLEX_PRODUCT(a, b),
               GROUP_NEVER)

DEFINE_PLAIN(any_bool, uint8_t, DTYPE_BOOL, 0, a | b, GROUP_FREELY)
DEFINE_PLAIN(all_bool, uint8_t, DTYPE_BOOL, 1, (a & b), GROUP_FREELY)

KERNELS_DEFINE(TotalKernels, total_kernels) = {
    .sum = {[DTYPE_BOOL] = &sum_bool,
            [DTYPE_INT8] = &sum_int8,
            [DTYPE_INT16] = &sum_int16,
            [DTYPE_INT32] = &sum_int32,
            [DTYPE_INT64] = &sum_64_bits,
            [DTYPE_UINT8] = &sum_uint8,
            [DTYPE_UINT16] = &sum_uint16,
            [DTYPE_UINT32] = &sum_uint32,
            [DTYPE_UINT64] = &sum_64_bits,
            [DTYPE_FLOAT32] = &sum_float32,
            [DTYPE_FLOAT64] = &sum_float64,
            [DTYPE_COMPLEX128] = &sum_complex128},
    .prod = {[DTYPE_INT64] = &prod_64_bits,
             [DTYPE_UINT64] = &prod_64_bits,
             [DTYPE_FLOAT32] = &prod_float32,
             [DTYPE_FLOAT64] = &prod_float64,
             [DTYPE_COMPLEX64] = &prod_complex64,
             [DTYPE_COMPLEX128] = &prod_complex128},
    .any = {[DTYPE_BOOL] = &any_bool},
    .all = {[DTYPE_BOOL] = &all_bool},
};
