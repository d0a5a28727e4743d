#include "ops/kernels/dot.h"

#include "ops/kernels/vector.h"

#define DEFINE_DOT(T)                                                                              \
    typedef T Four_##T __attribute__((vector_size(4 * sizeof(T))));                                \
    SPECIALISED T T##_at(const char *x, int64_t stride, int64_t i) {                               \
        return *(const T *)(const void *)(x + i * stride);                                         \
    }                                                                                              \
    SPECIALISED T T##_strided(int64_t count, const char *a, int64_t a_stride, const char *b,       \
                              int64_t b_stride) {                                                  \
        Four_##T sums[DOT_LANES / 4] = {0};                                                        \
        for (; count >= DOT_LANES; count -= DOT_LANES) {                                           \
            UNROLLED for (int v = 0; v < DOT_LANES / 4; v++, a += 4 * a_stride, b += 4 * b_stride) \
                sums[v] += FOUR(T, a, a_stride) * FOUR(T, b, b_stride);                            \
        }                                                                                          \
        Four_##T joined = (sums[0] + sums[1]) + (sums[2] + sums[3]);                               \
        T total = (joined[0] + joined[1]) + (joined[2] + joined[3]);                               \
        for (int64_t i = 0; i < count; i++)                                                        \
            total += T##_at(a, a_stride, i) * T##_at(b, b_stride, i);                              \
        return total;                                                                              \
    }                                                                                              \
    static T T##_dot(int64_t count, const char *a, int64_t a_stride, const char *b,                \
                     int64_t b_stride) {                                                           \
        const int64_t dense = sizeof(T);                                                           \
        if (a_stride == dense && b_stride == dense) return T##_strided(count, a, dense, b, dense); \
        return T##_strided(count, a, a_stride, b, b_stride);                                       \
    }

#define FOUR(T, x, stride)                                                                         \
    (Four_##T) {                                                                                   \
        T##_at(x, stride, 0), T##_at(x, stride, 1), T##_at(x, stride, 2), T##_at(x, stride, 3)     \
    }

DEFINE_DOT(float)
DEFINE_DOT(double)

KERNELS_DEFINE(DotKernels, dot_kernels) = {float_dot, double_dot};
