"""Sorting, searching and sets."""

from typing import Any

import numpy as np

from compare import (
    ALL,
    FLOATS,
    INTEGERS,
    REALS,
    Draw,
    axis,
    check,
    each,
    flag,
    integer,
    like,
    list_of,
    one_of,
    tensor,
)

with_axes = tensor(ndim=(1, 4))
an_axis = axis("x", none=False)
side = one_of("left", "right")
words = list_of(one_of("", "a", "ab", "b", "B", "é", "zz"), integer(1, 6))
few_values = tensor(low=0, high=1, ndim=(1, 3))
spread_out = tensor(["int32", "int64", "uint64"], low=0, high=one_of(1000, 10**9))
many_integers = tensor(
    INTEGERS, list_of(integer(10, 20)), low=one_of(-100, 0, 50), high=one_of(60, 127)
)


def rank(d: Draw) -> Any:
    n = d.x.shape[d.k % d.x.ndim]
    return integer(-n, n)


def has_tied_nans(d: Draw) -> bool:
    """Which of several distinct NaN an element points to is left open."""
    return bool(d.inverse and not d.index and not d.same and np.isnan(d.x).sum() > 1)


CHECKS = [
    check("sort(x, k)", x=tensor(), k=axis("x"), exact=True, cases=200),
    check("argsort(x, k, kind='stable')", x=with_axes, k=axis("x"), cases=200),
    check("sort(x, k, descending=True)", numpy="-sort(-x, k)", x=tensor(FLOATS, ndim=(1, 3)),
          k=an_axis, exact=True),
    check("sort_complex(x)", x=with_axes, exact=True),
    check("take(partition(x, n, k), n, k)", x=tensor(ndim=(1, 3), empty=False), k=an_axis, n=rank,
          exact=True, cases=100),
    check("take(take_along_axis(x, argpartition(x, (m, n), k), k), array((m, n)), k)",
          x=tensor(ndim=(1, 3), empty=False), k=an_axis, m=rank, n=rank, exact=True, cases=100),
    check("topk(x, n, k)", x=tensor(FLOATS, ndim=(1, 3), empty=False), k=an_axis,
          n=lambda d: integer(0, d.x.shape[d.k % d.x.ndim]),
          numpy="at = take(argsort(-x, k, kind='stable'), arange(n), k);"
                " (take_along_axis(x, at, k), at)"),
    check("lexsort((x, y, z), k)", x=few_values, y=like("x", ALL), z=like("x", low=0, high=2),
          k=an_axis),
    check("lexsort(x)", x=tensor(low=0, high=1, ndim=(2, 3))),
    check("searchsorted(sort(x), v, how)", x=tensor(ndim=1), v=tensor(), how=side, cases=200),
    check("searchsorted(x, v, how, argsort(x))", x=tensor(ndim=1), v=one_of(integer(), 0.5),
          how=side),
    check("searchsorted(sort(a), b, how)", a=words, b=words, how=side),
    check("unique(x, index, inverse, counts, equal_nan=same)", x=one_of(tensor(), spread_out),
          index=flag, inverse=flag, counts=flag, same=flag, exact=True, cases=300,
          unless=has_tied_nans),
    check("unique(x, index, inverse, counts, k)", x=one_of(few_values, with_axes), index=flag,
          inverse=flag, counts=flag, k=an_axis, exact=True, cases=150,
          unless=lambda d: d.x.dtype == "float16" and np.isnan(d.x).any()),  # NumPy missorts those.
    check("unique(a, index, inverse, counts)", a=words, index=flag, inverse=flag, counts=flag),
    check("unique_values(x)", numpy="sort(unique_values(x))", x=tensor(), exact=True),
    *each("unique_all unique_counts", "{f}(x)", x=tensor(), exact=True),
    check("u = unique_inverse(x); (u.values, u.values[u.inverse_indices])", x=tensor(), exact=True),
    check("unique(x, False, True, True)", x=many_integers),
    check("isin(x, y)", x=one_of(many_integers, tensor()), y=many_integers, cases=100),
    check("isin(x, y, invert=other)", x=one_of(tensor(), spread_out),
          y=one_of(tensor(), spread_out), other=flag, cases=300),
    check("isin(a, b)", a=words, b=words),
    *each("union1d intersect1d setdiff1d setxor1d", "{f}(x, y)", x=tensor(), y=tensor(), exact=True,
          cases=100),
    *each("union1d intersect1d setdiff1d setxor1d", "{f}(a, b)", a=words, b=words),
    check("intersect1d(x, y, return_indices=True)", x=tensor(), y=tensor(), exact=True),
    *each("intersect1d setdiff1d setxor1d", "{f}(x, y, True)", exact=True,
          x=tensor(REALS, ndim=1, distinct=True, large=False),
          y=tensor(REALS, ndim=1, distinct=True, large=False)),
]  # fmt: skip
