"""Joining, splitting, padding and moving elements."""

from typing import Any

import numpy as np

from compare import (
    ALL,
    BOOL,
    INTEGERS,
    REALS,
    Draw,
    axis,
    broadcastable,
    check,
    each,
    flag,
    integer,
    like,
    list_of,
    number,
    one_of,
    shape,
    tensor,
)

with_axes = tensor(ndim=(1, 4))
an_axis = axis("x", none=False)
width = integer(0, 7)
widths = one_of(width, list_of(width), lambda d: list_of(list_of(width), d.x.ndim))
cuts = one_of(integer(0, 4), list_of(integer(-6, 6), integer(0, 3)))
paddable = tensor(ndim=(1, 3), large=False)
sizeable = [name for name in REALS if name not in ("int8", "uint8", "float16")]


def length(d: Draw) -> int:
    """Of x along k, if that is an axis."""
    return int(d.x.shape[d.k] if d.k is not None and -d.x.ndim <= d.k < d.x.ndim else d.x.size)


def joinable(d: Draw) -> Any:
    sizes = list(d.x.shape)
    if sizes and d.k is not None:
        sizes[d.k % len(sizes)] = d.between(0, 4)
    return tensor(shape=tuple(sizes))


def places(d: Draw) -> Any:
    """Positions along k, in each spelling but a slice."""
    n = length(d)
    return one_of(integer(-n, n), tensor(["int64"], ndim=1, low=-n, high=n), tensor(BOOL, (n,)))


def count_for_each(d: Draw) -> Any:
    return tensor(["uint8", "int64"], (length(d),), low=0, high=3)


def block_of(rows: str, columns: str) -> Any:
    return lambda d: tensor(shape=(d.variables[rows], d.variables[columns]))


CHECKS = [
    *each("concatenate concat", "{f}((x, y, x), k)", x=tensor(), k=axis("x"), y=joinable,
          cases=100),
    check("stack((x, y), k)", x=tensor(), y=like("x", ALL), k=axis("x", False, extra=1)),
    check("append(x, y, k)", x=with_axes, k=axis("x"), y=joinable, refuses="needs axis="),
    check("append(append(append(x, y), v), y)", x=tensor(ndim=1), y=tensor(ndim=(0, 1)), v=number),
    *each("hstack vstack dstack column_stack", "{f}((x, y))", x=tensor(),
          y=like("x", ALL)),
    check("block(((a, b), (c, x)))", numpy="block([[a, b], [c, x]])", m=width, n=width, p=width,
          a=block_of("m", "n"), b=block_of("m", "p"), c=block_of("p", "p"), x=block_of("p", "n")),
    check("block(((x,), (y,)))", numpy="block([[x], [y]])", x=tensor(), y=like("x")),
    check("unstack(x, axis=k)", x=tensor(large=False), k=an_axis),
    *each("split array_split", "{f}(x, at, k)", x=with_axes, at=cuts, k=an_axis),
    *each("hsplit vsplit dsplit", "{f}(x, at)", x=tensor(), at=cuts),
    check("tile(x, s)", x=tensor(), s=one_of(integer(-1, 4), shape(large=False))),
    check("resize(x, s)", x=tensor(), s=shape()),
    check("repeat(x, n, k)", x=tensor(), k=axis("x"), cases=150, refuses="negative",
          n=one_of(integer(-1, 4), count_for_each)),
    *each("fliplr flipud", "{f}(x)", x=tensor()),
    check("rot90(x, n, (i, j))", x=with_axes, n=integer(), i=an_axis, j=an_axis),
    check("roll(x, n, k)", x=tensor(), n=integer(-9, 9), k=axis("x", many=True)),
    check("roll(x, ns, (i, j))", x=with_axes, ns=list_of(integer()), i=an_axis, j=an_axis),
    check("delete(x, at, k)", x=tensor(), k=axis("x"), at=places, cases=150),
    check("insert(x, at, v, k)", x=with_axes, k=axis("x"), at=places, cases=200,
          v=lambda d: one_of(tensor(d.x.dtype, ()), broadcastable("x", d.x.dtype))),
    check("delete(x, slice(a, b, c))", x=tensor(), a=integer(), b=integer(), c=one_of(1, 2, -1)),
    check("insert(x, slice(a, b, c), 1)", x=tensor(), a=integer(), b=integer(), c=one_of(1, 2, -1)),
    check("trim_zeros(x, how, k)", x=tensor(BOOL + INTEGERS, ndim=(1, 3), low=0, high=1),
          how=one_of("fb", "f", "B"), k=axis("x", many=True), cases=100),
    check("sliding_window_view(x, (m, n), (i, j))", x=with_axes, m=integer(0, 3), n=integer(1, 2),
          numpy="lib.stride_tricks.sliding_window_view(x, (m, n), (i, j))", i=an_axis, j=an_axis),
    check("pad(x, w, mode)", x=paddable, w=widths, cases=200, exact=True,
          mode=one_of("constant", "edge", "wrap", "reflect", "symmetric")),
    check("pad(x, w, constant_values=v)", x=tensor(REALS, ndim=(1, 3)), w=widths, v=widths),
    check("pad(x, w, mode, reflect_type='odd')", x=tensor(sizeable, ndim=(1, 2), special=False),
          w=widths, mode=one_of("reflect", "symmetric"), ulps=1e4, cases=100),
    check("pad(x, w, 'linear_ramp', end_values=v)", x=tensor(sizeable, ndim=(1, 3), special=False),
          w=widths, v=widths),
    check("pad(x, w, mode, stat_length=n)", x=tensor(sizeable, ndim=(1, 3), special=False),
          w=widths, mode=one_of("maximum", "minimum", "mean", "median"), cases=150,
          n=one_of(None, integer(1, 4), list_of(integer(1, 4)))),
    check("rearrange(x, 'a b ... -> ... (b a)')", x=tensor(ndim=(2, 4)),
          numpy="moveaxis(x, (1, 0), (-2, -1)).reshape(*x.shape[2:], x.shape[0] * x.shape[1])"),
    check("rearrange(x, '(a b) c -> b 1 (c a)', b=n)", x=tensor(ndim=2, empty=False),
          n=integer(1, 2),
          numpy="x.reshape(-1, n, x.shape[1]).transpose(1, 2, 0).reshape(n, 1, -1)"),
    check("packbits(x, k, how)", x=tensor(BOOL + INTEGERS), k=axis("x"),
          how=one_of("big", "little")),
    check("unpackbits(x, k, n, how)", x=tensor(["uint8"], low=0, high=255, empty=False),
          k=axis("x"), n=one_of(None, integer(-9, 30)), how=one_of("big", "little")),
    check("select((p, q), (x, v), w)", x=tensor(), p=broadcastable("x", BOOL), q=like("x", BOOL),
          v=one_of(integer(0, 5), broadcastable("x")), w=one_of(integer(0, 5), 0.5),
          accepts="from dtype..int64.. to dtype..uint"),  # NumPy trips over its own plain default.
    check("piecewise(x, (x < 0, x > 2), (negative, 7, square))", x=tensor(REALS),
          numpy="piecewise(x, [x < 0, x > 2], [negative, 7, square])"),
    *each("sum cumsum diag", "apply_along_axis({f}, k, x)", x=tensor(large=False), k=an_axis),
    check("apply_over_axes(cumsum, x, k)", x=with_axes, k=axis("x", False, many=True),
          refuses="out of range"),
    check("vectorize(hypot)(x, y)", x=tensor(["float64"], empty=False),
          y=broadcastable("x", REALS)),
    check("array_equal(x, y, nans)", x=tensor(), y=one_of(lambda d: np.copy(d.x), tensor()),
          nans=flag),
    check("array_equiv(x, y)", x=tensor(BOOL), y=one_of(broadcastable("x", BOOL), tensor(BOOL))),
]  # fmt: skip
