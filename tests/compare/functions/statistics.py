"""Spread, quantiles, correlation and histograms."""

from typing import Any

import numpy as np

from compare import (
    BOOL,
    FLOATS,
    INTEGERS,
    NUMBERS,
    REALS,
    Draw,
    any_dtype,
    axis,
    broadcastable,
    check,
    each,
    flag,
    integer,
    like,
    list_of,
    one_of,
    real,
    tensor,
)
from compare.functions.reductions import WIDE, WIDE_FLOATS, with_gaps

DOUBLE = ["float64"]

axes = axis("x", many=True)
method = one_of(
    "linear", "lower", "higher", "nearest", "midpoint", "inverted_cdf", "averaged_inverted_cdf",
    "closest_observation", "interpolated_inverted_cdf", "hazen", "weibull", "median_unbiased",
    "normal_unbiased",
)  # fmt: skip
shares = one_of(
    0, 1, 0.5, real(-0.05, 1), tensor(DOUBLE, ndim=(1, 2), low=0, high=1, large=False, empty=False)
)
# The help of quantile gives its differences: at infinities, at integers' limits, and when empty.
tame = tensor(INTEGERS + WIDE_FLOATS, special=False)
tame_with_gaps = with_gaps(INTEGERS + WIDE_FLOATS, ndim=(1, 3), special=False, empty=False)
NO_ELEMENTS = "size 0|zero-size|non-empty take"
# With rowvar=False, NumPy transposes a single row in x, but not in y.
SINGLE_ROW = "all the input array dimensions"
rule = one_of("auto", "fd", "doane", "scott", "rice", "sturges", "sqrt")
bin_count = integer(0, 12)
finite = {"special": False, "empty": False}


def divides_noise_by_zero(d: Draw) -> bool:
    """A complex variance has an imaginary part of rounding errors, whose sign is chance."""
    x = d.variables["x"]
    return bool(np.iscomplexobj(x) and d.variables["n"] == 2 and 2 in x.shape)


def edges(d: Draw) -> Any:
    return np.sort(d(tensor(["int64", "float64"], (d.between(2, 7),), special=False)))


def bounds(d: Draw) -> Any:
    return tuple(sorted(d(list_of(one_of(integer(-9, 9), real(-9, 9))))))


def weights_along_k(d: Draw) -> Any:
    if d.k is None or d.x.ndim == 0 or d.chance(0.4):
        return like("x", REALS, low=1)
    return tensor(REALS, tuple(d.x.shape[k % d.x.ndim] for k in np.atleast_1d(d.k)), low=0)


def nan_form_slips(d: Draw) -> bool:
    """Where NumPy's nanquantile departs from its own quantile, which tsr follows.

    It takes the dtype of all results from the first, so one that is NaN is not promoted with q.
    And for several axes it misplaces those of a matrix q.
    """
    unpromoted = d.x.dtype == "float32" and np.ndim(d.q) and np.isnan(d.x.flat[0])
    return bool(unpromoted or (np.ndim(d.q) == 2 and isinstance(d.k, tuple)))


def per_observation(dtypes: list[str]) -> Any:
    return one_of(None, lambda d: tensor(dtypes, d.x.shape[-1:], low=1))


CHECKS = [
    *each("var std", "{f}(x, k, ddof=n, keepdims=keep)", x=tensor(WIDE), k=axes, n=integer(0, 2),
          keep=flag, ulps=500, cases=200),
    *each("var std", "{f}(x, k)", x=tensor(["float16"], large=False), k=axes),
    *each("var std", "{f}(x, k, t, correction=1, where=m)", x=tensor(WIDE_FLOATS), k=axes, ulps=500,
          t=any_dtype(DOUBLE), m=broadcastable("x", BOOL)),
    *each("nanvar nanstd", "{f}(x, k, correction=1, where=m)", x=with_gaps(WIDE_FLOATS), k=axes,
          m=broadcastable("x", BOOL), ulps=500),
    check("var(x, k, mean=x.mean(k, keepdims=True))", x=tensor(WIDE), k=axes, ulps=500),
    *each("nanvar nanstd", "{f}(x, k, ddof=n, keepdims=keep)", x=with_gaps(WIDE), k=axes,
          n=integer(0, 2), keep=flag, ulps=500, cases=100),
    check("average(x, k, w, both, keepdims=keep)", x=tensor(WIDE, low=0), k=axes, both=flag,
          w=one_of(None, weights_along_k), keep=flag, ulps=500, cases=200,
          accepts="division by zero"),  # NumPy divides by the size of an empty result.
    check("median(x, k, keepdims=keep)", x=tensor(), k=axes, keep=flag, cases=200,
          accepts=NO_ELEMENTS),
    check("nanmedian(x, k, keepdims=keep)", x=with_gaps(REALS), k=axes, keep=flag, cases=100,
          accepts=NO_ELEMENTS),
    check("quantile(x, q, k, method=how, keepdims=keep)", x=one_of(tame, tame, tame_with_gaps),
          q=shares, k=axes, how=method, keep=flag, ulps=5000, cases=400, accepts=NO_ELEMENTS),
    check("nanquantile(x, q, k, method=how, keepdims=keep)", x=tame_with_gaps, q=shares, k=axes,
          how=method, keep=flag, ulps=5000, cases=200, unless=nan_form_slips),
    *each("percentile nanpercentile", "{f}(x, q * 100, k)", x=tame_with_gaps, q=shares, k=axes,
          ulps=5000, unless=nan_form_slips),
    check("quantile(x, q, k, method='inverted_cdf', weights=w)", q=shares, cases=100,
          x=one_of(tame_with_gaps, tensor(REALS, ndim=(1, 3), empty=False)), k=axes,
          w=weights_along_k),
    check("nanquantile(x, q, k, method='inverted_cdf', weights=w)", q=shares, x=tame_with_gaps,
          k=axis("x"), w=like("x", REALS, low=1)),
    check("cov(x, y, rows, biased, n)", x=tensor(ndim=(1, 3), large=False),
          y=one_of(None, like("x")), rows=flag, biased=flag, n=one_of(None, integer(0, 2)),
          ulps=1e4, cases=150, accepts=SINGLE_ROW, unless=divides_noise_by_zero),
    check("cov(x, fweights=f, aweights=a, ddof=n)", x=tensor(NUMBERS, ndim=(1, 2), **finite),
          ulps=1e4, f=per_observation(INTEGERS), a=per_observation(DOUBLE), n=one_of(None, 0),
          unless=lambda d: d.x.shape[-1] == 1),
    check("corrcoef(x, y, rows)", x=tensor(NUMBERS, ndim=(1, 2), large=False), rows=flag,
          y=one_of(None, like("x")), ulps=1e4, cases=100, accepts=SINGLE_ROW),
    check("histogram(x, bins, span, dense, w)", x=tensor(BOOL + REALS),
          bins=one_of(bin_count, edges), span=one_of(None, bounds), dense=flag,
          w=one_of(None, like("x", ["int64", "float64"], low=0)), ulps=1e4, cases=400),
    *each("histogram histogram_bin_edges", "{f}(x, how, span)", how=rule, span=one_of(None, bounds),
          x=tensor(INTEGERS + FLOATS[1:], special=False), cases=150),
    check("histogram2d(x, y, bins, span, dense, w)",
          x=tensor(INTEGERS + DOUBLE, ndim=1, special=False), y=like("x", special=False),
          dense=flag, w=one_of(None, like("x", DOUBLE, low=1)),
          bins=one_of(bin_count, list_of(one_of(bin_count, edges))),
          span=one_of(None, list_of(bounds)), cases=100),
    check("histogramdd(x, bins, density=dense)", n=integer(1, 3), dense=flag,
          x=lambda d: tensor(INTEGERS + DOUBLE, (d.between(0, 30), d.n), special=False),
          bins=one_of(integer(1, 4), lambda d: list_of(one_of(integer(1, 4), edges), d.n))),
    check("digitize(x, bins[::step], right)", x=tensor(),
          bins=one_of(edges, tensor(REALS, ndim=1, special=False)), step=one_of(1, -1), right=flag,
          cases=100),
]  # fmt: skip
