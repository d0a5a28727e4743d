/* Random numbers. The compositions of these, and the generators, are in stdlib/random/. */
#include "ops/random/random.h"
#include "interp/values/builtin.h"
#include "ops/fused/formula.h"

/* A size of None has no axes. */
static bool read_size(Context *ctx, Value given, Shape *size) {
    size->ndim = 0;
    return is_none(given) || value_to_ints(ctx, given, size);
}

/* Consumes. A single number that was not asked for by size or dtype adapts, as Python's does. */
static Value value_of_sample(Tensor *sample, bool plain) {
    Value value = value_of_tensor(sample);
    if (value.kind == VALUE_INT || value.kind == VALUE_FLOAT) value.plain = plain;
    return value;
}

static Value sample(Context *ctx, DistributionId id, const Value *parameters, Value given_size) {
    Tensor *tensors[MAX_RANDOM_PARAMETERS];
    for (int k = 0; k < distributions[id].parameter_count; k++) tensors[k] = parameters[k].tensor;
    Shape size;
    if (!read_size(ctx, given_size, &size)) return FAILED;
    bool sized = !is_none(given_size);
    return value_of_sample(random_sample(ctx, id, tensors, sized ? &size : NULL), !sized);
}

/* For the signatures (parameters..., size). */
static Value run_distribution(const Call *call) {
    DistributionId id = (DistributionId)call->variant;
    return sample(call->ctx, id, call->args, call->args[distributions[id].parameter_count]);
}

/* For (parameters..., size, dtype). */
static Value run_distribution_in_dtype(const Call *call) {
    Context *ctx = call->ctx;
    DistributionId id = (DistributionId)call->variant;
    const Value *after = call->args + distributions[id].parameter_count;
    if (after[1].dtype == DTYPE_FLOAT64) return run_distribution(call);
    if (after[1].dtype != DTYPE_FLOAT32) {
        return fail_value(ctx, "dtype must be float32 or float64, not %s",
                          dtype_name(after[1].dtype));
    }
    /* Rounding a float64 below 1 could give 1. */
    SCOPED_VALUE wide =
        sample(ctx, id == RANDOM_UNIT ? RANDOM_UNIT_FLOAT32 : id, call->args, after[0]);
    return failed(wide) ? FAILED : value_of_tensor(value_to_array_as(ctx, wide, DTYPE_FLOAT32));
}

/* For (*sizes). */
static Value run_spread_sizes(const Call *call) {
    const List *sizes = call->args[0].list;
    Value size = sizes->count == 0 ? NONE : sizes->count == 1 ? sizes->items[0] : call->args[0];
    return sample(call->ctx, (DistributionId)call->variant, call->args, size);
}

static Value run_randint(const Call *call) {
    Context *ctx = call->ctx;
    const Value *args = call->args;
    bool from_zero = is_none(args[1]), sized = !is_none(args[2]);
    SCOPED_TENSOR low = value_to_tensor(ctx, from_zero ? value_int(0) : args[0]);
    Shape size;
    if (!low || !read_size(ctx, args[2], &size)) return FAILED;
    Tensor *high = args[from_zero ? 0 : 1].tensor;
    return value_of_sample(
        random_integers(ctx, low, high, args[4].integer, sized ? &size : NULL, args[3].dtype),
        !sized);
}

static Value run_multinomial(const Call *call) {
    const Value *args = call->args;
    Shape size;
    if (!read_size(call->ctx, args[2], &size)) return FAILED;
    return value_of_tensor(random_multinomial(call->ctx, args[0].integer, args[1].tensor, &size));
}

static Value run_dirichlet(const Call *call) {
    Shape size;
    if (!read_size(call->ctx, call->args[1], &size)) return FAILED;
    return value_of_tensor(random_dirichlet(call->ctx, call->args[0].tensor, &size));
}

static Value run_weighted(const Call *call) {
    const Value *args = call->args;
    Shape size;
    if (!read_size(call->ctx, args[1], &size)) return FAILED;
    return value_of_sample(random_weighted(call->ctx, args[0].tensor, &size, args[2].integer),
                           is_none(args[1]));
}

static Value run_arrangements(const Call *call) {
    const Value *args = call->args;
    return value_of_tensor(
        random_arrangements(call->ctx, args[0].integer, args[1].integer, args[2].integer));
}

static Value run_seed(const Call *call) {
    return random_seed(call->ctx, is_none(call->args[0]) ? NULL : call->args[0].tensor) ? NONE
                                                                                        : FAILED;
}

static Value run_new_stream(const Call *call) {
    return value_of_tensor(random_stream_new(call->ctx));
}

static Value run_with_stream(const Call *call) {
    const List *arguments = call->args[2].list;
    random_stream_exchange(call->ctx, call->args[0].tensor);
    Value result = call_value(call->interp, call->args[1], (int)arguments->count, arguments->items);
    random_stream_exchange(call->ctx, call->args[0].tensor);
    return result;
}

const Builtin random_builtins[] = {
    {"random.seed(seed: tensor=None)", run_seed,
     "Starts the random stream anew. An integer, or a list of them, gives the same numbers on "
     "every "
     "machine, though not NumPy's. None takes a seed from the system, as the first draw does.",
     "random.seed(7); a = random.rand(); random.seed(7); a == random.rand()", "True",
     .has_effect = true},
    {"random.rand(*sizes)", run_spread_sizes, "Uniform numbers from 0 up to 1, in the given shape.",
     "random.rand(2, 3).shape", "(2, 3)", .variant = RANDOM_UNIT},
    {"random.randn(*sizes)", run_spread_sizes,
     "Normal numbers with mean 0 and standard deviation 1, in the given shape.",
     "random.randn(2, 3).shape", "(2, 3)", .variant = RANDOM_STANDARD_NORMAL},
    {"random.random(size=None, dtype: dtype=float64)", run_distribution_in_dtype,
     "Uniform numbers from 0 up to 1, which is left out.", "all(0 <= random.random(5) < 1)", "True",
     .variant = RANDOM_UNIT, .aliases = "random_sample"},
    {"random.randint(low: tensor, high: tensor=None, size=None, dtype: dtype=int64, "
     "endpoint: bool=False)",
     run_randint,
     "Integers from low up to high, all equally likely. high is left out, unless endpoint is set. "
     "With one bound, they run from 0 up to it.",
     "all(1 <= random.randint(1, 7, size=100) <= 6)", .gives = "True"},
    {"random.standard_normal(size=None, dtype: dtype=float64)", run_distribution_in_dtype,
     "Normal numbers with mean 0 and standard deviation 1.",
     "random.standard_normal(3, dtype=float32).dtype", "float32",
     .variant = RANDOM_STANDARD_NORMAL},
    {"random.standard_exponential(size=None, dtype: dtype=float64)", run_distribution_in_dtype,
     "Exponential numbers with mean 1.", "all(random.standard_exponential(5) > 0)", "True",
     .variant = RANDOM_STANDARD_EXPONENTIAL},
    {"random.standard_gamma(shape: tensor, size=None, dtype: dtype=float64)",
     run_distribution_in_dtype, "Gamma numbers with scale 1.",
     "all(random.standard_gamma(2, size=5) > 0)", "True", .variant = RANDOM_STANDARD_GAMMA},
    {"random.multinomial(n: int, pvals: tensor, size=None)", run_multinomial,
     "How many of n trials fall in each category, whose probabilities pvals sum to 1.",
     "sum(random.multinomial(20, [0.5, 0.3, 0.2]))", .gives = "20"},
    {"random.dirichlet(alpha: tensor, size=None)", run_dirichlet,
     "Shares that sum to 1, whose means are in proportion to alpha.",
     "round(sum(random.dirichlet([1, 2, 3])), 9)", .gives = "1.0"},
    {"random.uniform(low: tensor=0.0, high: tensor=1.0, size=None)", run_distribution,
     "Uniform numbers from low up to high. As for every distribution, the parameters may be "
     "tensors, which broadcast to size.",
     "all(2 <= random.uniform(2, 5, size=10) <= 5)", "True", .variant = RANDOM_UNIFORM},
    {"random.normal(loc: tensor=0.0, scale: tensor=1.0, size=None)", run_distribution,
     "Normal numbers with mean loc and standard deviation scale.",
     "random.normal([0, 100], 1, size=(3, 2)).shape", "(3, 2)", .variant = RANDOM_NORMAL},
    {"random.lognormal(mean: tensor=0.0, sigma: tensor=1.0, size=None)", run_distribution,
     "The exponentials of normal numbers with this mean and standard deviation.",
     "all(random.lognormal(size=10) > 0)", "True", .variant = RANDOM_LOGNORMAL},
    {"random.exponential(scale: tensor=1.0, size=None)", run_distribution,
     "Waiting times with mean scale.", "all(random.exponential(2, size=10) > 0)", "True",
     .variant = RANDOM_EXPONENTIAL},
    {"random.gamma(shape: tensor, scale: tensor=1.0, size=None)", run_distribution,
     "Gamma numbers, whose mean is shape * scale.", "all(random.gamma(2, 3, size=10) > 0)", "True",
     .variant = RANDOM_GAMMA},
    {"random.beta(a: tensor, b: tensor, size=None)", run_distribution,
     "Beta numbers from 0 to 1, whose mean is a / (a + b).",
     "all(0 <= random.beta(2, 5, size=10) <= 1)", "True", .variant = RANDOM_BETA},
    {"random.chisquare(df: tensor, size=None)", run_distribution,
     "Sums of the squares of df standard normal numbers.", "all(random.chisquare(3, size=10) > 0)",
     "True", .variant = RANDOM_CHISQUARE},
    {"random.f(dfnum: tensor, dfden: tensor, size=None)", run_distribution,
     "Fisher's F: ratios of two chi-square numbers, each over its degrees of freedom.",
     "all(random.f(3, 10, size=10) > 0)", "True", .variant = RANDOM_F},
    {"random.standard_t(df: tensor, size=None)", run_distribution,
     "Student's t with df degrees of freedom.", "random.standard_t(5, size=3).shape", "(3,)",
     .variant = RANDOM_STANDARD_T},
    {"random.standard_cauchy(size=None)", run_distribution,
     "Cauchy numbers with median 0, half of which lie between -1 and 1.",
     "random.standard_cauchy(3).shape", "(3,)", .variant = RANDOM_STANDARD_CAUCHY},
    {"random.laplace(loc: tensor=0.0, scale: tensor=1.0, size=None)", run_distribution,
     "Numbers at an exponential distance, with mean scale, to either side of loc.",
     "random.laplace(size=3).shape", "(3,)", .variant = RANDOM_LAPLACE},
    {"random.logistic(loc: tensor=0.0, scale: tensor=1.0, size=None)", run_distribution,
     "Numbers whose distribution function is sigmoid((x - loc) / scale).",
     "random.logistic(size=3).shape", "(3,)", .variant = RANDOM_LOGISTIC},
    {"random.gumbel(loc: tensor=0.0, scale: tensor=1.0, size=None)", run_distribution,
     "Gumbel numbers, the limit of maxima, with mode loc.", "random.gumbel(size=3).shape", "(3,)",
     .variant = RANDOM_GUMBEL},
    {"random.rayleigh(scale: tensor=1.0, size=None)", run_distribution,
     "Lengths of plane vectors whose two parts are normal with standard deviation scale.",
     "all(random.rayleigh(size=10) > 0)", "True", .variant = RANDOM_RAYLEIGH},
    {"random.weibull(a: tensor, size=None)", run_distribution,
     "Standard exponential numbers to the power 1 / a.", "all(random.weibull(2, size=10) > 0)",
     "True", .variant = RANDOM_WEIBULL},
    {"random.pareto(a: tensor, size=None)", run_distribution,
     "Pareto numbers that start at 0: the chance of more than x is (1 + x) ** -a.",
     "all(random.pareto(3, size=10) > 0)", "True", .variant = RANDOM_PARETO},
    {"random.power(a: tensor, size=None)", run_distribution,
     "Numbers from 0 to 1 whose distribution function is x ** a.",
     "all(0 < random.power(3, size=10) <= 1)", "True", .variant = RANDOM_POWER},
    {"random.triangular(left: tensor, mode: tensor, right: tensor, size=None)", run_distribution,
     "Numbers from left to right, whose density rises and falls in straight lines with its peak at "
     "mode.",
     "all(0 <= random.triangular(0, 1, 4, size=10) <= 4)", "True", .variant = RANDOM_TRIANGULAR},
    {"random.wald(mean: tensor, scale: tensor, size=None)", run_distribution,
     "Inverse Gaussian numbers, whose variance is mean ** 3 / scale.",
     "all(random.wald(1, 2, size=10) > 0)", "True", .variant = RANDOM_WALD},
    {"random.poisson(lam: tensor=1.0, size=None)", run_distribution,
     "Counts of independent events, with mean lam.", "random.poisson(0, size=3)", "[0, 0, 0]",
     .variant = RANDOM_POISSON},
    {"random.binomial(n: tensor, p: tensor, size=None)", run_distribution,
     "Counts of successes in n trials that each succeed with probability p.",
     "random.binomial(5, [0, 1])", "[0, 5]", .variant = RANDOM_BINOMIAL},
    {"random.negative_binomial(n: tensor, p: tensor, size=None)", run_distribution,
     "Counts of failures before success number n, in trials that each succeed with probability p.",
     "random.negative_binomial(5, 1, size=2)", "[0, 0]", .variant = RANDOM_NEGATIVE_BINOMIAL},
    {"random.geometric(p: tensor, size=None)", run_distribution,
     "Counts of trials up to and with the first success, each of which succeeds with probability "
     "p.",
     "random.geometric(1, size=2)", "[1, 1]", .variant = RANDOM_GEOMETRIC},
    {"random.zipf(a: tensor, size=None)", run_distribution,
     "Integers k from 1, with probability in proportion to k ** -a.",
     "all(random.zipf(2, size=10) >= 1)", "True", .variant = RANDOM_ZIPF},
    {"_weighted_positions(p: tensor, size, replace: bool)", run_weighted,
     .help = "Positions in p, drawn with those probabilities."},
    {"_arrangements(rows: int, n: int, count: int)", run_arrangements,
     .help = "Rows of `count` distinct integers below n, in random order."},
    {"_new_stream()", run_new_stream, .help = "A random stream that is not yet seeded."},
    {"_with_stream(stream: tensor, f: function, *arguments)", run_with_stream,
     .help = "Calls f, which draws from that stream and advances it."},
    {0},
};
