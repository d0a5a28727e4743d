"""Reductions, running totals and their forms that pass over NaN."""

from typing import Any

import numpy as np

from compare import (
    ALL,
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
    one_of,
    tensor,
)

WIDE_FLOATS = FLOATS[1:]
WIDE = [name for name in ALL if name != "float16"]

axes = axis("x", many=True)
an_axis = axis("x", none=False)
mask = broadcastable("x", BOOL)
with_axes = tensor(ndim=(1, 4))
whole = tensor(["int64"], ndim=(1, 3), large=False, low=-9, high=9)
wider = one_of(None, any_dtype(["int64", "float64", "complex128"]))


def with_gaps(dtypes: list[str] = ALL, **options: Any) -> Any:
    """A tensor in which, if it is inexact, a few, half or all of the elements are NaN."""

    def draw(d: Draw) -> Any:
        x = d(tensor(dtypes, **options))
        if x.dtype.kind in "fc":
            x[d.rng.random(x.shape) < d.pick([0.1, 0.5, 0.5, 1])] = np.nan
        return x

    return draw


# Long sums do not cancel, and long products neither overflow nor vanish, so that the order of the
# operations shows only as rounding.
terms = one_of(tensor(large=False), tensor(WIDE, low=0))
factors = one_of(
    tensor(WIDE, large=False), tensor(BOOL + INTEGERS), tensor(["float64"], low=0.9, high=1.1)
)
terms_with_gaps = one_of(with_gaps(large=False), with_gaps(WIDE, low=0))


def margin(d: Draw) -> Any:
    """What diff can join to x along k."""
    sizes = list(d.x.shape)
    sizes[d.k % len(sizes)] = d.between(0, 2)
    return one_of(integer(), tensor(shape=tuple(sizes)))


CHECKS = [
    *each("maximum minimum logical_and logical_or", "{f}.accumulate(x, k)", x=with_axes, k=an_axis),
    *each("add multiply subtract bitwise_xor", "{f}.accumulate(x, k)", x=whole, k=an_axis),
    *each("add maximum logical_or", "{f}.reduce(x, axis=k, keepdims=keep)",
          x=tensor(INTEGERS, ndim=(1, 3)), k=axes, keep=flag),
    *each("subtract gcd bitwise_or multiply", "{f}.reduce(x, axis=k, keepdims=keep, initial=6)",
          x=whole, k=an_axis, keep=flag),
    *each("add minimum subtract logical_or logical_and", "{f}.reduceat(x, i, k)", x=whole,
          k=an_axis, i=tensor(["int64"], ndim=1, low=0, high=2, large=False)),
    *each("subtract maximum less", "{f}.outer(x, y)", x=whole, y=tensor(FLOATS, large=False)),
    *each("sum mean", "{f}(x, k, keepdims=keep)", x=terms, k=axes, keep=flag, ulps=500, cases=200),
    check("prod(x, k, keepdims=keep)", x=factors, k=axes, keep=flag, ulps=500, cases=100),
    *each("sum prod mean", "{f}(x, k, t, where=m)",
          x=tensor(BOOL + INTEGERS, large=False, low=0, high=2), k=axes, t=wider, m=mask,
          cases=100),
    *each("sum prod", "{f}(x, k, initial=v)", x=tensor(WIDE, large=False), k=axes, v=integer(0, 5),
          ulps=500),
    *each("max min amax amin any all count_nonzero ptp", "{f}(x, axis=k, keepdims=keep)",
          x=tensor(), k=axes, keep=flag, exact=True, cases=100),
    *each("max min", "x.{f}(k, initial=v, where=m)", x=tensor(NUMBERS), k=axes, v=integer(0, 5),
          m=mask, exact=True),
    *each("any all", "{f}(x, k, where=m)", x=tensor(), k=axes, m=mask),
    *each("argmax argmin", "{f}(x, k, keepdims=keep)", x=tensor(), k=axis("x"), keep=flag,
          cases=150),
    *each("cumsum nancumsum", "{f}(x, k)", x=terms_with_gaps, k=axis("x"), ulps=500, cases=100),
    check("cumprod(x, k)", x=factors, k=axis("x"), ulps=500, cases=100),
    check("nancumprod(x, k)", x=with_gaps(WIDE, large=False), k=axis("x"), ulps=500),
    *each("cumulative_sum cumulative_prod", "{f}(x, axis=k, dtype=t, include_initial=start)",
          x=tensor(BOOL + INTEGERS, large=False, low=0, high=2), k=axis("x"), t=wider, start=flag),
    check("diff(x, n, k)", x=tensor(), n=integer(-1, 4), k=an_axis, exact=True, cases=100),
    check("diff(x, n, k, a, b)", x=with_axes, n=integer(0, 2), k=an_axis, a=margin, b=margin,
          exact=True),
    check("ediff1d(x, a, b)", x=tensor(), a=one_of(None, like("x")),
          b=one_of(None, tensor(ndim=(0, 1))), exact=True),
    *each("nansum nanmean", "{f}(x, k, keepdims=keep)", x=terms_with_gaps, k=axes, keep=flag,
          ulps=500, cases=100),
    check("nanprod(x, k, keepdims=keep)", x=with_gaps(WIDE, large=False), k=axes, keep=flag,
          ulps=500),
    *each("nansum nanprod nanmean", "{f}(x, k, where=m)", x=with_gaps(WIDE_FLOATS, large=False),
          k=axes, m=mask, ulps=500),
    *each("nanmax nanmin", "{f}(x, k, keepdims=keep)", x=with_gaps(), k=axes, keep=flag, exact=True,
          cases=100),
    *each("nanmax nanmin", "{f}(x, k, initial=v, where=m)", x=with_gaps(REALS), k=axes,
          v=integer(0, 5), m=mask, exact=True),
    *each("nanargmax nanargmin", "{f}(x, k, keepdims=keep)", x=with_gaps(), k=axis("x"), keep=flag,
          cases=100),
    check("bincount(x, w, n)", x=tensor(BOOL + INTEGERS[:-1], ndim=(1, 2), low=one_of(0, 0, 0, -1)),
          w=one_of(None, like("x", REALS, low=0)), n=integer(-1, 15), cases=100),
    check("logsumexp(x, k, keep)", numpy="log(sum(exp(x), k, keepdims=keep))",
          x=tensor(WIDE_FLOATS), k=axes, keep=flag),
    check("softmax(x, k)", numpy="exp(x) / sum(exp(x), k, keepdims=True)",
          x=tensor(WIDE_FLOATS, ndim=(1, 4), special=False), k=axes),
    check("log_softmax(x, k)", numpy="x - log(sum(exp(x), k, keepdims=True))",
          x=tensor(WIDE_FLOATS, ndim=(1, 4), special=False), k=axes),
]  # fmt: skip
