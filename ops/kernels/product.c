/* When the rows of b are contiguous and fill a vector, each row of c is built as a sum of scaled
 * rows of b. Otherwise each element is a dot product, which vectorises for integers when both
 * operands are contiguous along it. Both add in the same order, so floats get the same bits.
 * Integers wrap, so the signed dtypes share the unsigned kernels. */
#include "ops/kernels/product.h"

#include "ops/kernels/complex_product.h"

#include <complex.h>

#define ADD_PRODUCT(sum, x, y) ((sum) + 1U * (x) * (y))
#define OR_BOTH(sum, x, y) ((sum) | ((x) & (y)))
#define ADD_COMPLEX_PRODUCT(sum, x, y) ((sum) + COMPLEX_PRODUCT(x, y))

#define DEFINE_PRODUCT(name, T, STEP)                                                              \
    static inline T dot_##name(const T *a, int64_t a_step, const T *b, int64_t b_step,             \
                               int64_t depth) {                                                    \
        T sum = 0;                                                                                 \
        for (int64_t k = 0; k < depth; k++) sum = STEP(sum, a[k * a_step], b[k * b_step]);         \
        return sum;                                                                                \
    }                                                                                              \
                                                                                                   \
    static inline void row_by_dots_##name(Product p, const T *a, const T *b, T *restrict c) {      \
        bool contiguous = p.a.column_step == 1 && p.b.row_step == 1;                               \
        for (int64_t j = 0; j < p.columns; j++, b += p.b.column_step) {                            \
            c[j] = contiguous ? dot_##name(a, 1, b, 1, p.depth)                                    \
                              : dot_##name(a, p.a.column_step, b, p.b.row_step, p.depth);          \
        }                                                                                          \
    }                                                                                              \
                                                                                                   \
    static inline void row_by_rows_##name(Product p, const T *a, const T *b, T *restrict c) {      \
        for (int64_t j = 0; j < p.columns; j++) c[j] = 0;                                          \
        for (int64_t k = 0; k < p.depth; k++, b += p.b.row_step) {                                 \
            T scale = a[k * p.a.column_step];                                                      \
            for (int64_t j = 0; j < p.columns; j++) c[j] = STEP(c[j], scale, b[j]);                \
        }                                                                                          \
    }                                                                                              \
                                                                                                   \
    static __attribute__((noinline)) void multiply_long_##name(const Product *product) {           \
        Product p = *product;                                                                      \
        const T *a = (const void *)p.a.data, *b = (const void *)p.b.data;                          \
        T *c = (void *)p.c.data;                                                                   \
        for (int64_t i = 0; i < p.rows; i++, a += p.a.row_step, c += p.c.row_step) {               \
            if (p.b.column_step == 1 && p.columns >= 8) {                                          \
                row_by_rows_##name(p, a, b, c);                                                    \
            } else {                                                                               \
                row_by_dots_##name(p, a, b, c);                                                    \
            }                                                                                      \
        }                                                                                          \
    }

/* Products this short and narrow would end before a vectorised loop had started. */
enum { SHORT_SIDE = 4 };

#define DEFINE_SHORT_PRODUCT(name, T, STEP)                                                        \
    static inline                                                                                  \
        __attribute__((always_inline)) void multiply_short_##name(const Product *p, int depth) {   \
        const T *a = (const void *)p->a.data, *b = (const void *)p->b.data;                        \
        T *c = (void *)p->c.data;                                                                  \
        for (int64_t i = 0; i < p->rows; i++, a += p->a.row_step, c += p->c.row_step) {            \
            _Pragma("GCC unroll 4") for (int j = 0; j < SHORT_SIDE; j++) {                         \
                if (j == p->columns) break;                                                        \
                T sum = 0;                                                                         \
                _Pragma("GCC unroll 4") for (int k = 0; k < depth; k++) {                          \
                    sum = STEP(sum, a[k * p->a.column_step],                                       \
                               b[k * p->b.row_step + j * p->b.column_step]);                       \
                }                                                                                  \
                c[j] = sum;                                                                        \
            }                                                                                      \
        }                                                                                          \
    }                                                                                              \
                                                                                                   \
    static void multiply_##name(const Product *p) {                                                \
        switch (p->columns <= SHORT_SIDE ? p->depth : 0) {                                         \
        case 2: multiply_short_##name(p, 2); break;                                                \
        case 3: multiply_short_##name(p, 3); break;                                                \
        case 4: multiply_short_##name(p, 4); break;                                                \
        default: multiply_long_##name(p);                                                          \
        }                                                                                          \
    }

/* Four rows of c at a time, in registers, `width` columns wide. The last block of each direction
 * overlaps the one before. */
#define DEFINE_BLOCKS(name, T, width)                                                              \
    SPECIALISED void blocks_##name##_##width(const Product *p, const T *b, int64_t b_step) {       \
        typedef T Row __attribute__((vector_size((width) * sizeof(T)), aligned(sizeof(T))));       \
        for (int64_t top = 0; top < p->rows; top += BLOCK_SIDE) {                                  \
            const int64_t i = min_int(top, p->rows - BLOCK_SIDE);                                  \
            for (int64_t left = 0; left < p->columns; left += (width)) {                           \
                const int64_t j = min_int(left, p->columns - (width));                             \
                const T *a = (const T *)(const void *)p->a.data + i * p->a.row_step;               \
                T *c = (T *)(void *)p->c.data + i * p->c.row_step + j;                             \
                Row sums[BLOCK_SIDE] = {0};                                                        \
                for (int64_t k = 0; k < p->depth; k++, a += p->a.column_step) {                    \
                    UNROLLED for (int r = 0; r < BLOCK_SIDE; r++) sums[r] +=                       \
                        a[r * p->a.row_step] * *(const Row *)(b + k * b_step + j);                 \
                }                                                                                  \
                UNROLLED for (int r = 0; r < BLOCK_SIDE; r++) * (Row *)(c + r * p->c.row_step) =   \
                    sums[r];                                                                       \
            }                                                                                      \
        }                                                                                          \
    }

#define DEFINE_IN_BLOCKS(name, T)                                                                  \
    DEFINE_BLOCKS(name, T, 4)                                                                      \
    DEFINE_BLOCKS(name, T, 8)                                                                      \
    static void multiply_in_blocks_##name(const Product *p) {                                      \
        T packed[LARGEST_IN_BLOCKS / BLOCK_SIDE];                                                  \
        const T *b = (const void *)p->b.data;                                                      \
        int64_t b_step = p->b.row_step;                                                            \
        if (p->b.column_step != 1) {                                                               \
            for (int64_t k = 0; k < p->depth; k++)                                                 \
                for (int64_t j = 0; j < p->columns; j++)                                           \
                    packed[k * p->columns + j] = b[k * b_step + j * p->b.column_step];             \
            b = packed;                                                                            \
            b_step = p->columns;                                                                   \
        }                                                                                          \
        if (p->columns >= 8 && 8 * sizeof(T) <= VECTOR_BYTES) {                                    \
            blocks_##name##_8(p, b, b_step);                                                       \
        } else {                                                                                   \
            blocks_##name##_4(p, b, b_step);                                                       \
        }                                                                                          \
    }

DEFINE_IN_BLOCKS(float32, float)
DEFINE_IN_BLOCKS(float64, double)

#define DEFINE_ACCUMULATE(name, T, OPERATOR)                                                       \
    static void accumulate_##name(void *total, const void *part, int64_t count) {                  \
        for (int64_t i = 0; i < count; i++) ((T *)total)[i] OPERATOR((const T *)part)[i];          \
    }

#define DEFINE_KERNELS(name, T, STEP, OPERATOR)                                                    \
    DEFINE_PRODUCT(name, T, STEP)                                                                  \
    DEFINE_SHORT_PRODUCT(name, T, STEP) DEFINE_ACCUMULATE(name, T, OPERATOR)

DEFINE_KERNELS(truth, uint8_t, OR_BOTH, |=)
DEFINE_KERNELS(uint8, uint8_t, ADD_PRODUCT, +=)
DEFINE_KERNELS(uint16, uint16_t, ADD_PRODUCT, +=)
DEFINE_KERNELS(uint32, uint32_t, ADD_PRODUCT, +=)
DEFINE_KERNELS(uint64, uint64_t, ADD_PRODUCT, +=)
DEFINE_KERNELS(float32, float, ADD_PRODUCT, +=)
DEFINE_KERNELS(float64, double, ADD_PRODUCT, +=)
DEFINE_KERNELS(complex64, float complex, ADD_COMPLEX_PRODUCT, +=)
DEFINE_KERNELS(complex128, double complex, ADD_COMPLEX_PRODUCT, +=)

#define BY_DTYPE(kernel)                                                                           \
    {                                                                                              \
        [DTYPE_BOOL] = kernel##_truth, [DTYPE_INT8] = kernel##_uint8,                              \
        [DTYPE_INT16] = kernel##_uint16, [DTYPE_INT32] = kernel##_uint32,                          \
        [DTYPE_INT64] = kernel##_uint64, [DTYPE_UINT8] = kernel##_uint8,                           \
        [DTYPE_UINT16] = kernel##_uint16, [DTYPE_UINT32] = kernel##_uint32,                        \
        [DTYPE_UINT64] = kernel##_uint64, [DTYPE_FLOAT32] = kernel##_float32,                      \
        [DTYPE_FLOAT64] = kernel##_float64, [DTYPE_COMPLEX64] = kernel##_complex64,                \
        [DTYPE_COMPLEX128] = kernel##_complex128                                                   \
    }

KERNELS_DEFINE(ProductKernels, product_kernels) = {
    BY_DTYPE(multiply),
    BY_DTYPE(accumulate),
    {[DTYPE_FLOAT32] = multiply_in_blocks_float32, [DTYPE_FLOAT64] = multiply_in_blocks_float64}};
