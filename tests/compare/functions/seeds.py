"""Seeded draws of Python code, which must be NumPy's and Python's own."""

import random
from typing import Any

import numpy as np

from compare import BOOL, INTEGERS, Check, Draw, check, flag, integer, one_of, real, tensor
from compare.check import python_check

seed = one_of(
    integer(0, 99), integer(0, 2**32 - 1), tensor(["uint32"], ndim=1, low=0, high=999, empty=False)
)
size = one_of(None, 1, 7, (2, 3), 0, 3000)
positive = one_of(real(0.01, 1), real(1, 40), 1)
chance = one_of(real(0.01, 1), 0.5, 1)


def seeded(call: str, kinds: str = "RandomState default_rng", **options: Any) -> list[Check]:
    """The call twice and then one more draw, which shows that as many bits were taken."""
    options = {"cases": 20, "exact": True, "s": seed} | options
    return [
        python_check(f"g = np.random.{kind}(s); (g.{call}, g.{call}, g.random())", **options)
        for kind in kinds.split()
    ]


def bounds(d: Draw) -> tuple[int, int]:
    """Ranges of every size, with those that fill a word exactly."""
    least, most = (0, 1) if d.t.kind == "b" else (int(np.iinfo(d.t).min), int(np.iinfo(d.t).max))
    low = d.pick([0, least + (least == -(2**63)), d.between(max(least, -9), 1)])
    span = d.pick([1, 2 ** d.between(0, 63), d.between(1, 2**62) >> d.between(0, 62), 2**32])
    return low, min(low + max(span, 1), most + 1, 2**63 - 1)


def chances(d: Draw) -> np.ndarray:
    weights = d.rng.random(d.n) ** 3 * (d.rng.random(d.n) < 0.9) + np.eye(d.n)[0] / 9
    return np.asarray(weights / weights.sum())


def in_python(call: str, **options: Any) -> Check:
    draws = f"({call}, {call}, random.random())"

    def expected(s: int, **variables: Any) -> Any:
        return eval(draws, {"random": random.Random(s), **variables})

    code = f"import random; random.seed(s); {draws}"
    return check(code, numpy=expected, s=integer(-(2**40), 2**40), cases=20, ulps=4, **options)


ONE_PARAMETER = "exponential chisquare standard_t standard_gamma rayleigh weibull pareto power"
TWO_PARAMETERS = "normal lognormal gamma beta f laplace logistic gumbel wald"
WHOLE = {"t": lambda d: np.dtype(d.pick(BOOL + INTEGERS)), "b": bounds, "k": size, "cases": 100}
items = tensor(ndim=(1, 3), large=False, empty=False)

CHECKS = [
    python_check(
        "np.random.seed(s); (np.random.rand(2), np.random.randn(3), np.random.randint(9))",
        s=seed,
        exact=True,
    ),
    *(
        one
        for f in ["random", "standard_normal", "standard_exponential", "standard_cauchy"]
        for one in seeded(f"{f}(k)", k=size)
    ),
    *(
        one
        for f in ["random", "standard_normal", "standard_exponential"]
        for one in seeded(f"{f}(k, 'float32')", "default_rng", k=size, exact=False, ulps=2)
    ),
    *(one for f in ONE_PARAMETER.split() for one in seeded(f"{f}(a, k)", a=positive, k=size)),
    *(
        one
        for f in TWO_PARAMETERS.split()
        for one in seeded(f"{f}(a, b, k)", a=positive, b=positive, k=size)
    ),
    *seeded("uniform(a, a + b, k)", a=real(), b=positive, k=size),
    *seeded(
        "normal(a, b[..., None])",
        a=tensor(["float64"], ndim=(0, 1), special=False, large=False),
        b=tensor(["float32"], ndim=(1, 2), low=0, large=False),
    ),
    *seeded("triangular(0, a, a + b, k)", a=positive, b=positive, k=size),
    *seeded("poisson(a, k)", a=one_of(0, positive, 10, real(10, 1e6)), k=size),
    *seeded(
        "binomial(n, p, k)",
        n=one_of(integer(0, 200), integer(0, 10**6)),
        p=one_of(0, chance),
        k=size,
        cases=60,
    ),
    *seeded("negative_binomial(a, p, k)", a=positive, p=chance, k=size),
    *seeded("geometric(p, k)", p=chance, k=size),
    *seeded("zipf(1.5 + a, k)", a=positive, k=size),
    *seeded("randint(b[0], b[1], k, t)", "RandomState", **WHOLE),
    *seeded("integers(b[0], b[1] - end, k, t, end)", "default_rng", end=flag, **WHOLE),
    *seeded(
        "randint(1, a, None, a.dtype)",
        "RandomState",
        a=tensor(INTEGERS, ndim=(1, 2), low=2, high=99),
    ),
    *seeded(
        "integers(1, a, None, a.dtype)",
        "default_rng",
        a=tensor(INTEGERS, ndim=(1, 2), low=2, high=99),
    ),
    *seeded(
        "choice(n, k, again)",
        n=one_of(integer(0, 30), 20000),
        k=one_of(size, 500),
        again=flag,
        cases=60,
    ),
    *seeded("choice(n, k, False, None, 0, False)", "default_rng", n=20000, k=integer(0, 2000)),
    *seeded("choice(n, k, again, p)", n=integer(1, 30), k=size, again=flag, p=chances, cases=60),
    *seeded("choice(x, k, again)", x=items, k=size, again=flag),
    *seeded("permutation(x)", x=one_of(items, integer(0, 2000))),
    *seeded("permutation(x, -1)", "default_rng", x=items),
    *seeded("multinomial(m, p, k)", n=integer(1, 6), m=integer(0, 500), p=chances, k=size),
    *seeded(
        "dirichlet(a, k)", a=tensor(["float64"], ndim=1, low=0.2, large=False, empty=False), k=size
    ),
    *seeded(
        "multivariate_normal([1, 2], [[a + 1, 0.8], [0.8, b + 1]], k)",
        a=positive,
        b=positive,
        k=size,
        exact=False,
        ulps=1000,
    ),
    *seeded("permuted(x, axis=k)", "default_rng", x=items, k=one_of(None, 0, -1)),
    *(
        python_check(f"g = np.random.{kind}(s); y = np.array(x); g.shuffle(y); y", s=seed, x=items)
        for kind in ("RandomState", "default_rng")
    ),
    python_check(
        "np.random.default_rng(np.random.SeedSequence(s).spawn(3)[2]).random(2)",
        s=one_of(seed, integer(0, 2**62)),
        exact=True,
    ),
    *map(in_python, ["random.uniform(-1, 3)", "random.gauss(1, 2)", "random.normalvariate(1, 2)"]),
    in_python("random.randint(-3, n)", n=one_of(integer(0, 9), integer(0, 2**50))),
    in_python("random.randrange(2, n, 7)", n=integer(0, 999)),
    in_python("sum(random.sample(range(n), k)[::2])", n=integer(0, 120), k=integer(0, 12)),
    in_python("''.join(random.choices('abc', (1, 2, n), k=9))", n=integer(0, 9)),
]
