"""The special functions, the distributions and the tests against SciPy."""

from collections.abc import Callable
from typing import Any

import scipy.stats

from compare import Check, Draw, flag, integer, one_of, real, tensor
from compare.functions.scipy_modules import DOUBLE, in_scipy


def spread(low: float, high: float) -> Callable[[Draw], float]:
    """Between two powers of ten, with each decade as likely."""
    return lambda d: float(10 ** d.rng.uniform(low, high))


def sample(least: int = 3) -> Any:
    return tensor(DOUBLE, lambda d: (d.between(least, 30),), special=False, distinct=True)


def paired(d: Draw) -> Any:
    return tensor(DOUBLE, d.x.shape, special=False, distinct=True)


numbers = tensor(DOUBLE, ndim=(0, 2), low=-20, high=20, special=False, large=False)
shares = one_of(0.0, 1.0, 1.5, real(0, 1), real(0, 1), spread(-30, 0))
size = spread(-1.5, 3.5)
side = one_of("two-sided", "less", "greater")
counts = tensor(
    ["int64"], lambda d: (d.between(2, 3), d.between(2, 3)), low=1, high=40, special=False
)

FAMILIES: dict[str, dict[str, Any]] = {
    "norm()": {}, "norm(a - 3, b)": {"a": size, "b": size}, "t(a)": {"a": spread(-0.3, 7)},
    "chi2(a)": {"a": size}, "f(a, b)": {"a": spread(0, 3), "b": spread(0, 3)},
    "gamma(a, 0, b)": {"a": size, "b": size}, "beta(a, b)": {"a": size, "b": size},
    "expon(1, a)": {"a": size}, "uniform(1, a)": {"a": size},
    "lognorm(a, scale=b)": {"a": real(0.1, 3), "b": size},
}  # fmt: skip
COUNTING: dict[str, dict[str, Any]] = {
    "binom(a, b)": {"a": integer(1, one_of(10, 3000)), "b": real(0.01, 0.99)},
    "poisson(a)": {"a": size},
}


def of_special(names: str, operands: str, /, **arguments: Any) -> list[Check]:
    return [in_scipy(f"special.{name}({operands})", **arguments) for name in names.split()]


def point_of(family: str) -> Callable[[Draw], float]:
    """Mostly where the distribution has its weight."""

    def draw(d: Draw) -> float:
        frozen = eval(family, vars(scipy.stats) | d.variables)
        inside = d.pick([frozen.ppf, frozen.isf])(d(spread(-8, -0.3)))
        return float(d.pick([inside, inside, inside, d(real())]))

    return draw


def of_family(family: str, shapes: dict[str, Any], density: str) -> list[Check]:
    def methods(names: str, arguments: str) -> str:
        return ", ".join(f"stats.{family}.{name}({arguments})" for name in names.split())

    options: dict[str, Any] = {"ulps": 1e7, **shapes}
    return [
        in_scipy(methods(f"{density} cdf sf", "x"), **options, x=point_of(family)),
        in_scipy(methods(f"log{density} logsf", "x"), **options, x=point_of(family)),
        in_scipy(methods("ppf isf", "q"), **options, q=one_of(0.0, 1.0, 2.0, spread(-6, 0))),
        in_scipy(methods("mean var median", ""), **options),
        in_scipy(methods("rvs", "4, 7"), **options),
    ]


CHECKS = [
    *of_special("gammaln gamma digamma ndtr log_ndtr expit j0 j1 i1 factorial", "x", x=numbers),
    *of_special("erfinv erfcinv ndtri logit", "q", q=shares),
    *of_special("gammainc gammaincc betaln", "a, a * x", a=size, x=real(0, 3), ulps=1e6),
    *of_special("gammaincinv gammainccinv", "a, q", a=size, q=shares, ulps=1e6),
    *of_special("betainc betaincc betaincinv betainccinv",
                "a, b, q", a=size, b=size, q=shares, ulps=1e6),
    *of_special("jv yv iv kv",
                "v, x", v=one_of(integer(-4, 4), real()), x=real(0.01, 30), ulps=1e5),
    in_scipy("special.polygamma(n, x)", n=integer(0, 4), x=size),
    in_scipy("special.beta(a, b)", a=real(0.1, 9), b=real(0.1, 9)),
    in_scipy("special.comb(n, k), special.perm(n, k)", n=integer(0, 60), k=integer(-1, 12)),
    *[c for family, shapes in FAMILIES.items() for c in of_family(family, shapes, "pdf")],
    *[c for family, shapes in COUNTING.items() for c in of_family(family, shapes, "pmf")],
    in_scipy("tuple(stats.ttest_1samp(x, m, alternative=h))", x=sample(), m=real(), h=side),
    in_scipy("tuple(stats.ttest_rel(x, y, alternative=h))", x=sample(), y=paired, h=side),
    in_scipy("tuple(stats.ttest_ind(x, y, equal_var=e, alternative=h))", x=sample(), y=sample(),
             e=flag, h=side),
    in_scipy("stats.ttest_ind(x, y, equal_var=e, alternative=h).confidence_interval(0.9)",
             x=sample(), y=sample(), e=flag, h=side, ulps=1e5),
    in_scipy("tuple(stats.f_oneway(x, y, z))", x=sample(), y=sample(), z=sample()),
    in_scipy("tuple(stats.chisquare(m, axis=k))", m=counts, k=one_of(0, 1, None)),
    in_scipy("tuple(stats.chi2_contingency(m, c))", m=counts, c=flag),
    *[in_scipy(f"tuple(stats.{f}(x, y, alternative=h))", x=sample(5), y=paired, h=side, ulps=1e5)
      for f in ("pearsonr", "spearmanr", "linregress")],
    in_scipy("stats.linregress(x, y).intercept_stderr", x=sample(), y=paired, ulps=1e5),
    in_scipy("stats.rankdata(m, how)", m=counts, same_dtype=False,
             how=one_of("average", "min", "max", "dense", "ordinal")),
    in_scipy("stats.sem(x), stats.zscore(x, ddof=1), stats.norm.fit(x)", x=sample()),
    in_scipy("stats.skew(x, bias=b), stats.kurtosis(x, bias=b)", x=sample(4), b=flag),
]  # fmt: skip
