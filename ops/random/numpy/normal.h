/* NumPy's normal and exponential variates. A Generator has Marsaglia and Tsang's ziggurats: some
 * bits pick one of 256 layers of equal area and others a point across it, which nearly always lies
 * under the layer above. A RandomState has the polar method, and inversion. */
#ifndef TSR_OPS_RANDOM_NUMPY_NORMAL_H
#define TSR_OPS_RANDOM_NUMPY_NORMAL_H

#include "ops/random/numpy/stream.h"

/* Call before any of the below. */
void numpy_layers_prepare(void);

double numpy_normal(NumpyStream *stream);
double numpy_exponential(NumpyStream *stream);

/* What `count` calls of numpy_normal would give. */
void numpy_fill_normals(NumpyStream *stream, int64_t count, double *out);

/* Only a Generator has these. */
float numpy_normal_float32(NumpyStream *stream);
float numpy_exponential_float32(NumpyStream *stream);

/* Python's random.gauss. */
double python_normal(NumpyStream *stream);

#endif
