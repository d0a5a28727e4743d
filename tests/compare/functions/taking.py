"""Finding positions, and the functions that take or put elements by position."""

from typing import Any

import numpy as np

from compare import ALL, BOOL, INTEGERS, Draw, axis, check, each, integer, like, one_of, tensor


def along(d: Draw) -> int:
    """The size of the axis k of x, or 1 if there is no such axis."""
    if d.k is None:
        return int(d.x.size)
    return int(d.x.shape[d.k]) if -d.x.ndim <= d.k < d.x.ndim else 1


def positions(size: Any, **options: Any) -> Any:
    return tensor(
        INTEGERS, low=lambda d: -min(d(size), 99), high=lambda d: min(d(size), 99) - 1, **options
    )


def shape_along(d: Draw) -> tuple[int, ...]:
    if d.k is None:
        return (3,)
    return tuple(3 if i == d.k % d.x.ndim else size for i, size in enumerate(d.x.shape))


def changed(function: Any, *names: str) -> Any:
    """NumPy writes into its first argument, where tsr returns the result."""

    def run(**variables: Any) -> Any:
        result = variables["x"].copy()
        function(result, *(variables[name] for name in names))
        return result

    return run


SOME = tensor(ndim=(1, 3), empty=False)
MODE = one_of("raise", "wrap", "clip")
VALUES = one_of(lambda d: tensor(d.x.dtype, ndim=(0, 2), empty=False))
ANY_POSITIONS = tensor(["int8", "int64", "uint8"], ndim=(0, 2), special=False)

CHECKS = [
    check("nonzero(x)", x=tensor(ndim=(1, 4))),
    *each("flatnonzero argwhere", "{f}(x)", x=tensor()),
    check("where(x)", numpy="flatnonzero(x)", x=tensor(BOOL, ndim=1)),
    check("where(x)", numpy="repeat(arange(len(x)), x)", x=tensor("int32", ndim=1, low=0, high=3)),
    check("where(c, x, y)", x=tensor(), c=like("x", ALL), y=like("x", ALL), exact=True),
    check("x[slice(a, b, c)]", x=SOME, a=one_of(None, integer()), b=integer(), c=integer(-2, 2)),
    check("take(x, i, k)", x=SOME, k=axis("x"), i=positions(along, ndim=(0, 2)), exact=True),
    check("take(x, i, k, mode=m)", x=SOME, k=axis("x"), i=ANY_POSITIONS, m=MODE, exact=True),
    check(
        "take_along_axis(x, i, k)",
        x=SOME,
        k=axis("x"),
        i=positions(along, shape=shape_along),
        exact=True,
    ),
    check(
        "put_along_axis(x, i, v, k)",
        numpy=changed(np.put_along_axis, "i", "v", "k"),
        x=SOME,
        k=axis("x"),
        i=positions(along, shape=shape_along),
        v=lambda d: tensor(d.x.dtype, d.pick([(), d.i.shape])),
        exact=True,
    ),
    check(
        "put(x, i, v, m)",
        numpy=changed(np.put, "i", "v", "m"),
        x=SOME,
        i=ANY_POSITIONS,
        v=VALUES,
        m=MODE,
        exact=True,
    ),
    check(
        "place(x, m, v)",
        numpy=changed(np.place, "m", "v"),
        x=SOME,
        m=like("x", BOOL),
        v=VALUES,
        exact=True,
    ),
    check(
        "putmask(x, m, v)",
        numpy=changed(np.putmask, "m", "v"),
        x=SOME,
        m=like("x", BOOL),
        v=VALUES,
        exact=True,
    ),
    check(
        "compress(m, x, k)", x=SOME, k=axis("x"), m=tensor(BOOL, ndim=1, large=False), exact=True
    ),
    check("extract(m, x)", x=tensor(), m=like("x", ALL), exact=True),
]
