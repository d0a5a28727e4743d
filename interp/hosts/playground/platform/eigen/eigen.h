/* Eigen's products and transforms, for C. tsr's own headers are not C++, so this one stands alone.
 */
#ifndef TSR_INTERP_HOSTS_PLAYGROUND_PLATFORM_EIGEN_EIGEN_H
#define TSR_INTERP_HOSTS_PLAYGROUND_PLATFORM_EIGEN_EIGEN_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    bool is_single, is_complex;
} EigenType;

/* A matrix whose rows are `step` elements apart, or whose columns are. */
typedef struct {
    void *data;
    int rows, columns, step;
    bool is_row_major;
} EigenMatrix;

/* Sets c, which is row-major, to a @ b. */
void eigen_multiply(EigenType type, EigenMatrix a, EigenMatrix b, EigenMatrix c);

/* As blas_eliminate. All four are column-major. */
void eigen_eliminate(bool is_complex, EigenMatrix lower, EigenMatrix a, EigenMatrix b,
                     EigenMatrix c);

/* An unscaled transform of one line. A real signal has n / 2 + 1 frequencies. */
void eigen_transform(EigenType signal, bool is_inverse, int n, const void *in, void *out);

#ifdef __cplusplus
}
#endif

#endif
