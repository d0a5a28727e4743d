/* The streams behind numpy.random and random, which the system seeds on first use. */
#ifndef TSR_INTERP_PYTHON_KEPT_STREAM_H
#define TSR_INTERP_PYTHON_KEPT_STREAM_H

#include "interp/runtime/state.h"
#include "ops/random/numpy/stream.h"

/* These give NULL on failure. */
static inline NumpyStream *kept_stream(Context *ctx, Value *kept, StreamKind kind) {
    if (kept->kind != VALUE_TENSOR) *kept = value_of_tensor(stream_new(ctx, kind, NULL));
    return failed(*kept) ? NULL : stream_in(kept->tensor);
}

/* The global RandomState's, except inside a method of a generator. */
static inline NumpyStream *stream_in_force(Interp *interp) {
    return kept_stream(&interp->context, &interp->kept[KEPT_NUMPY_STREAM], STREAM_LEGACY);
}

#endif
