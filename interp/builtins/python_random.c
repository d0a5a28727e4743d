/* Python's module random, with Python's own numbers. The rest is in stdlib/python/random/. */
#include "interp/python/kept_stream.h"
#include "interp/values/builtin.h"
#include "ops/random/numpy/draws.h"
#include "ops/random/numpy/normal.h"

static NumpyStream *python_stream(const Call *call) {
    return kept_stream(call->ctx, &call->interp->kept[KEPT_PYTHON_STREAM], STREAM_PYTHON);
}

static Value run_seed(const Call *call) {
    NumpyStream *stream = python_stream(call);
    if (!stream) return FAILED;
    if (is_none(call->args[0])) return stream_seed(call->ctx, stream, NULL) ? NONE : FAILED;
    Scalar given = scalar_int(call->args[0].integer);
    Scalar size = {DTYPE_UINT64, .natural = given.integer < 0 ? -given.natural : given.natural};
    SCOPED_TENSOR seed = tensor_of_scalar(call->ctx, size);
    return seed && stream_seed(call->ctx, stream, seed) ? NONE : FAILED;
}

static Value run_random(const Call *call) {
    NumpyStream *stream = python_stream(call);
    return stream ? value_float(stream_unit(stream)) : FAILED;
}

static Value run_gauss(const Call *call) {
    NumpyStream *stream = python_stream(call);
    if (!stream) return FAILED;
    return value_float(call->args[0].real + python_normal(stream) * call->args[1].real);
}

static Value run_bits(const Call *call) {
    int64_t count = call->args[0].integer;
    if (count < 0 || count > 63)
        return fail_value(call->ctx, "the number of bits must be from 0 to 63, to fit int64");
    NumpyStream *stream = python_stream(call);
    return stream ? value_int((int64_t)python_bits(stream, (int)count)) : FAILED;
}

static Value run_below(const Call *call) {
    if (call->args[0].integer <= 0)
        return fail_value(call->ctx, "cannot choose from an empty range or sequence");
    NumpyStream *stream = python_stream(call);
    return stream ? value_int((int64_t)python_below(stream, (uint64_t)call->args[0].integer))
                  : FAILED;
}

const Builtin python_random_builtins[] = {
    {"py.random.seed(a: int=None)", run_seed, "Starts the stream anew, as Python does.",
     .has_effect = true},
    {"py.random.random()", run_random, "A uniform number from 0 up to 1.", .has_effect = true},
    {"py.random.gauss(mu: float=0.0, sigma: float=1.0)", run_gauss, "A normal number.",
     .has_effect = true},
    {"py.random.getrandbits(k: int)", run_bits, "An integer of k random bits.", .has_effect = true},
    {"_python_below(n: int)", run_below, .help = "An integer from 0 up to n, as Python draws it."},
    {0},
};
