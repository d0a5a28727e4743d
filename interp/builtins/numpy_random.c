/* The draws of numpy.random, from the stream in force. Their compositions are in
 * stdlib/python/numpy/random/. */
#include "interp/python/kept_stream.h"
#include "interp/values/builtin.h"
#include "ops/random/numpy/draws.h"
#include "ops/random/parameters.h"

/* A size of None has no axes. */
static bool read_size(Context *ctx, Value given, Shape *size) {
    size->ndim = 0;
    return is_none(given) || value_to_ints(ctx, given, size);
}

/* Consumes. A single number is Python's. */
static Value value_of_draw(Context *ctx, Tensor *drawn) {
    if (!drawn || drawn->ndim > 0) return value_of_tensor(drawn);
    Scalar number = tensor_get(drawn, 0);
    tensor_release(drawn);
    return dtype_is_float(number.dtype) ? value_float(number.real)
                                        : value_of_scalar(ctx, scalar_int(number.integer));
}

static Value draw_tensor(Context *ctx, NumpyStream *stream, DistributionId id, const Value *given,
                         Value given_size) {
    SCOPED_PARAMETERS tensors = {0};
    while (tensors.count < distributions[id].parameter_count) {
        Tensor *parameter = value_to_tensor(ctx, given[tensors.count]);
        if (!parameter) return FAILED;
        tensors.items[tensors.count++] = parameter;
    }
    Shape size;
    if (!read_size(ctx, given_size, &size)) return FAILED;
    return value_of_draw(
        ctx, numpy_draw(ctx, stream, id, tensors.items, is_none(given_size) ? NULL : &size));
}

/* One number from single numbers, as a loop draws it, makes no tensor. */
static Value draw(const Call *call, const Value *given, Value size) {
    DistributionId id = (DistributionId)call->variant;
    NumpyStream *stream = stream_in_force(call->interp);
    if (!stream) return FAILED;
    double parameters[MAX_RANDOM_PARAMETERS] = {0};
    bool is_single = is_none(size);
    for (int k = 0; is_single && k < distributions[id].parameter_count; k++) {
        is_single = given[k].kind == VALUE_FLOAT || given[k].kind == VALUE_INT;
        parameters[k] = given[k].kind == VALUE_FLOAT ? given[k].real : (double)given[k].integer;
    }
    if (!is_single) return draw_tensor(call->ctx, stream, id, given, size);
    Scalar number;
    bool ok = numpy_draw_one(call->ctx, stream, id, parameters, &number);
    return ok ? value_of_scalar(call->ctx, number) : FAILED;
}

/* For the signatures (parameters..., size). */
static Value run_distribution(const Call *call) {
    return draw(call, call->args, call->args[distributions[call->variant].parameter_count]);
}

/* For (*sizes). */
static Value run_spread_sizes(const Call *call) {
    return draw(call, call->args, call->args[0].list->count ? call->args[0] : NONE);
}

/* For (size, dtype). */
static Value run_in_dtype(const Call *call) {
    Context *ctx = call->ctx;
    DType dtype = call->args[1].dtype;
    if (dtype == DTYPE_FLOAT64) return run_distribution(call);
    NumpyStream *stream = stream_in_force(call->interp);
    Shape size;
    if (!stream || !read_size(ctx, call->args[0], &size)) return FAILED;
    if (stream->kind == STREAM_LEGACY)
        return fail_value(ctx, "only a Generator's methods take a dtype");
    if (dtype != DTYPE_FLOAT32)
        return fail_value(ctx, "dtype must be float32 or float64, not %s", dtype_name(dtype));
    return value_of_draw(ctx,
                         numpy_draw_float32(ctx, stream, (DistributionId)call->variant, &size));
}

static Value integers_between(const Call *call, NumpyStream *stream, Value low, Value high,
                              DType dtype) {
    Context *ctx = call->ctx;
    Value given_size = call->args[2];
    bool endpoint = call->args[4].integer;
    if (low.kind == VALUE_INT && high.kind == VALUE_INT && low.integer < high.integer &&
        is_none(given_size) && dtype == DTYPE_INT64) {
        uint64_t most = (uint64_t)high.integer - !endpoint - (uint64_t)low.integer;
        return (Value){VALUE_INT, .integer = (int64_t)(low.integer + numpy_up_to(stream, most))};
    }
    SCOPED_TENSOR lows = value_to_tensor(ctx, low);
    SCOPED_TENSOR highs = lows ? value_to_tensor(ctx, high) : NULL;
    Shape size;
    if (!highs || !read_size(ctx, given_size, &size)) return FAILED;
    return value_of_tensor(numpy_integers(ctx, stream, lows, highs, endpoint,
                                          is_none(given_size) ? NULL : &size, dtype));
}

static Value run_randint(const Call *call) {
    const Value *args = call->args;
    NumpyStream *stream = stream_in_force(call->interp);
    if (!stream) return FAILED;
    bool from_zero = is_none(args[1]);
    Value drawn =
        integers_between(call, stream, from_zero ? value_int(0) : args[0], args[!from_zero],
                         is_none(args[3]) ? DTYPE_INT64 : args[3].dtype);
    if (drawn.kind == VALUE_INT) drawn.plain = is_none(args[3]);
    return drawn;
}

static Value run_multinomial(const Call *call) {
    const Value *args = call->args;
    NumpyStream *stream = stream_in_force(call->interp);
    Shape size;
    if (!stream || !read_size(call->ctx, args[2], &size)) return FAILED;
    return value_of_tensor(
        numpy_multinomial(call->ctx, stream, args[0].integer, args[1].tensor, &size));
}

static Value run_orders(const Call *call) {
    NumpyStream *stream = stream_in_force(call->interp);
    if (!stream) return FAILED;
    return value_of_tensor(
        numpy_orders(call->ctx, stream, call->args[0].integer, call->args[1].integer));
}

static Value run_subset(const Call *call) {
    const Value *args = call->args;
    NumpyStream *stream = stream_in_force(call->interp);
    if (!stream) return FAILED;
    return value_of_tensor(
        numpy_subset(call->ctx, stream, args[0].integer, args[1].integer, args[2].integer));
}

#define DRAWS(name, parameters, id)                                                                \
    {                                                                                              \
        "py.numpy.random." name "(" parameters "size=None)", run_distribution,                     \
            "As random." name ", with NumPy's numbers.", .variant = (id), .has_effect = true       \
    }
#define DRAWS_IN_DTYPE(name, id)                                                                   \
    {                                                                                              \
        "py.numpy.random." name "(size=None, dtype: dtype=float64)", run_in_dtype,                 \
            "As random." name ", with NumPy's numbers.", .variant = (id), .has_effect = true       \
    }

const Builtin numpy_random_builtins[] = {
    {"py.numpy.random.rand(*sizes)", run_spread_sizes, "As random.rand, with NumPy's numbers.",
     .variant = RANDOM_UNIT, .has_effect = true},
    {"py.numpy.random.randn(*sizes)", run_spread_sizes, "As random.randn, with NumPy's numbers.",
     .variant = RANDOM_STANDARD_NORMAL, .has_effect = true},
    {"py.numpy.random.randint(low, high=None, size=None, dtype: dtype=None, endpoint: bool=False)",
     run_randint, "As random.randint, with NumPy's numbers.", .has_effect = true},
    {"py.numpy.random.multinomial(n: int, pvals: tensor, size=None)", run_multinomial,
     "As random.multinomial, with NumPy's numbers.", .has_effect = true},
    DRAWS_IN_DTYPE("random", RANDOM_UNIT),
    DRAWS_IN_DTYPE("standard_normal", RANDOM_STANDARD_NORMAL),
    DRAWS_IN_DTYPE("standard_exponential", RANDOM_STANDARD_EXPONENTIAL),
    DRAWS("uniform", "low=0.0, high=1.0, ", RANDOM_UNIFORM),
    DRAWS("normal", "loc=0.0, scale=1.0, ", RANDOM_NORMAL),
    DRAWS("lognormal", "mean=0.0, sigma=1.0, ", RANDOM_LOGNORMAL),
    DRAWS("exponential", "scale=1.0, ", RANDOM_EXPONENTIAL),
    DRAWS("gamma", "shape, scale=1.0, ", RANDOM_GAMMA),
    DRAWS("beta", "a, b, ", RANDOM_BETA),
    DRAWS("chisquare", "df, ", RANDOM_CHISQUARE),
    DRAWS("f", "dfnum, dfden, ", RANDOM_F),
    DRAWS("standard_t", "df, ", RANDOM_STANDARD_T),
    DRAWS("standard_cauchy", "", RANDOM_STANDARD_CAUCHY),
    DRAWS("laplace", "loc=0.0, scale=1.0, ", RANDOM_LAPLACE),
    DRAWS("logistic", "loc=0.0, scale=1.0, ", RANDOM_LOGISTIC),
    DRAWS("gumbel", "loc=0.0, scale=1.0, ", RANDOM_GUMBEL),
    DRAWS("rayleigh", "scale=1.0, ", RANDOM_RAYLEIGH),
    DRAWS("weibull", "a, ", RANDOM_WEIBULL),
    DRAWS("pareto", "a, ", RANDOM_PARETO),
    DRAWS("power", "a, ", RANDOM_POWER),
    DRAWS("triangular", "left, mode, right, ", RANDOM_TRIANGULAR),
    DRAWS("wald", "mean, scale, ", RANDOM_WALD),
    DRAWS("poisson", "lam=1.0, ", RANDOM_POISSON),
    DRAWS("binomial", "n, p, ", RANDOM_BINOMIAL),
    DRAWS("negative_binomial", "n, p, ", RANDOM_NEGATIVE_BINOMIAL),
    DRAWS("geometric", "p, ", RANDOM_GEOMETRIC),
    DRAWS("zipf", "a, ", RANDOM_ZIPF),
    DRAWS("standard_gamma", "shape, ", RANDOM_STANDARD_GAMMA),
    {"_numpy_orders(rows: int, n: int)", run_orders,
     .help = "Rows of the integers below n, as shuffle leaves them."},
    {"_numpy_subset(n: int, count: int, shuffle: bool)", run_subset,
     .help = "Distinct integers below n, as a Generator chooses them."},
    {0},
};
