/* Sums, products, any and all.
 *
 * Integers add up in the narrowest type that a run cannot overflow, so that more of them fit a
 * vector. Floats add up in float64, in the pairwise order of reduce.h, whose lanes are the same at
 * every instruction set. A product of floats is one chain: regrouping it could overflow one part
 * and then multiply that infinity by another part's zero. */
#include "ops/kernels/complex_product.h"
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

#define LANE_VECTORS(Total) (int)(REDUCE_LANES * sizeof(Total) / VECTOR_BYTES)

#if VECTOR_BYTES == 64
#define WIDENED(f, x)                                                                              \
    ((Doubles){f((x)[0]), f((x)[1]), f((x)[2]), f((x)[3]), f((x)[4]), f((x)[5]), f((x)[6]),        \
               f((x)[7])})
#elif VECTOR_BYTES == 32
#define WIDENED(f, x) ((Doubles){f((x)[0]), f((x)[1]), f((x)[2]), f((x)[3])})
#else
#define WIDENED(f, x) ((Doubles){f((x)[0]), f((x)[1])})
#endif

#define DEFINE_SUM(name, ...) DEFINE_SUM_NAMED(name, __VA_ARGS__)
#define DEFINE_SUM_NAMED(name, padded, term, Element, Total, dtype)                                \
    SPECIALISED Total name##_lift(Element x, __attribute__((unused)) int64_t position) {           \
        return term(x);                                                                            \
    }                                                                                              \
    SPECIALISED Total name##_join(Total a, Total b) {                                              \
        return a + b;                                                                              \
    }                                                                                              \
    DEFINE_RAGGED_REDUCER(name, padded, Element, Total, dtype, 0, GROUP_PAIRWISE)

#define SUM(suffix) sum_float32##suffix
#define ELEMENT float
#define PART float
#define TOTAL double
#define TOTAL_DTYPE DTYPE_FLOAT64
#define TERM(x) (x)
#include "ops/kernels/pairwise_template.h"

#define SUM(suffix) sum_float64##suffix
#define ELEMENT double
#define PART double
#define TOTAL double
#define TOTAL_DTYPE DTYPE_FLOAT64
#define TERM(x) (x)
#include "ops/kernels/pairwise_template.h"

#define SUM(suffix) squares_float64##suffix
#define ELEMENT double
#define PART double
#define TOTAL double
#define TOTAL_DTYPE DTYPE_FLOAT64
#define TERM(x) ((x) * (x))
#include "ops/kernels/pairwise_template.h"

#define SUM(suffix) sum_complex128##suffix
#define ELEMENT double complex
#define PART double
#define TOTAL double complex
#define TOTAL_DTYPE DTYPE_COMPLEX128
#define TERM(x) (x)
#include "ops/kernels/pairwise_template.h"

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
    .squares = &squares_float64,
    .any = {[DTYPE_BOOL] = &any_bool},
    .all = {[DTYPE_BOOL] = &all_bool},
};
