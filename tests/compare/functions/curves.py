"""Sampled functions, filters and polynomials."""

from typing import Any

import numpy as np

from compare import (
    COMPLEX,
    NUMBERS,
    REALS,
    SIGNED,
    Draw,
    axis,
    check,
    each,
    flag,
    integer,
    like,
    one_of,
    real,
    tensor,
)

DOUBLE = ["float64"]
WIDE = ["int32", "int64", "float32", "float64", "complex128"]

an_axis = axis("x", none=False)
mode = one_of("full", "same", "valid")
polynomial = tensor(WIDE, ndim=1, special=False, empty=False, large=False)


def long_vector(dtypes: list[str]) -> Any:
    return lambda d: tensor(dtypes, (d.between(1, d.pick([40, 200, 1500])),), low=0, high=3)


def rising(count: Any) -> Any:
    return lambda d: np.cumsum(d.rng.uniform(0.2, 2, d(count))).round(2) - 4


def along_k(d: Draw) -> int:
    return int(d.x.shape[d.k % d.x.ndim])


CHECKS = [
    check("interp(x, xp, fp, a, b)", x=tensor(REALS), xp=rising(integer(2, 40)), exact=True,
          fp=like("xp", REALS), a=one_of(None, real()), b=one_of(None, real()), cases=100),
    check("interp(x, sort(xp), fp)", x=tensor(SIGNED), xp=tensor(SIGNED, ndim=1, empty=False),
          fp=like("xp", DOUBLE + COMPLEX, special=False)),
    check("interp(x, xp, fp, period=p)", x=tensor(DOUBLE), p=real(1, 9),
          xp=tensor(DOUBLE, ndim=1, distinct=True), fp=like("xp", special=False)),
    check("gradient(x, h, axis=k, edge_order=n)", x=tensor(WIDE, ndim=(1, 3), special=False),
          h=real(0.5, 3), k=axis("x", many=True), n=integer(1, 2), ulps=500, cases=100),
    check("gradient(x, t, axis=k, edge_order=n)", x=tensor(WIDE, ndim=(1, 3), special=False),
          k=an_axis, t=rising(along_k), n=integer(1, 2), ulps=500, cases=100),
    check("trapezoid(x, t, h, k)", x=tensor(NUMBERS, ndim=(1, 3), low=0), k=an_axis, h=real(),
          t=one_of(None, rising(along_k), like("x", DOUBLE, low=0)), ulps=1000, cases=100),
    check("unwrap(x, jump, k, period=p)", x=tensor(WIDE[:4], ndim=(1, 3), special=False), k=an_axis,
          jump=one_of(None, real(0, 9)), p=one_of(4, 5, 2 * np.pi), ulps=1000, cases=100),
    *each("convolve correlate", "{f}(x, y, how)", x=tensor(ndim=1, large=False),
          y=tensor(ndim=1, large=False), how=mode, ulps=500, cases=100),
    *each("convolve correlate", "{f}(x, y, how)", x=long_vector(WIDE), y=long_vector(WIDE),
          how=mode, ulps=500),
    *each("bartlett blackman hamming hanning", "{f}(n)", n=integer(-1, 12)),
    check("kaiser(n, beta)", n=integer(0, 12), beta=one_of(integer(0, 20), real(0, 20))),
    check("i0(x * scale)", x=tensor(DOUBLE, special=False), scale=one_of(1, 10, 75), ulps=1000),
    check("real_if_close(x + tiny * 1j, tol)", x=tensor(DOUBLE, special=False),
          tiny=one_of(0.0, 1e-15, 1e-9), tol=one_of(100, 1e-8)),
    check("poly1d([2.0, k, 1.0], r)(x)", k=integer(-3, 3), r=flag, ulps=1000,
          x=tensor(["float64"], low=4, high=9)),
    check("polyval(p, x)", p=polynomial, x=tensor(WIDE, low=-2, high=2), ulps=1000),
    *each("polyadd polysub polymul", "{f}(p, q)", p=polynomial, q=polynomial, ulps=500),
    check("polydiv(p, q)", p=tensor(DOUBLE, ndim=1, low=1, empty=False, large=False),
          q=tensor(DOUBLE + SIGNED, ndim=1, low=1, empty=False, large=False), ulps=1e4),
    check("polyder(p, m)", p=polynomial, m=integer(-1, 6)),
    check("polyint(p, m, k)", p=polynomial, m=integer(0, 3), k=one_of(None, 2, (1, 2))),
    check("poly(p)", p=polynomial, ulps=1e4),
    check("poly(x)", n=integer(1, 4), x=lambda d: tensor(DOUBLE, (d.n, d.n), distinct=True),
          ulps=1e7),
    check("sort(round(roots(p), 7))", p=tensor(DOUBLE, ndim=1, distinct=True, large=False),
          ulps=1e9),
    check("polyfit(x, y, n, w=w, full=more, cov=spread)", x=rising(integer(6, 12)), n=integer(0, 3),
          y=lambda d: tensor(DOUBLE, d.x.shape + d.pick([(), (2,)]), special=False), more=flag,
          w=one_of(None, like("x", low=1)), spread=one_of(False, True, "unscaled"), ulps=1e6),
]  # fmt: skip
