"""Making tensors, and changing their shapes."""

from typing import Any

import numpy as np

from compare import (
    ALL,
    FLOATS,
    INEXACT,
    INTEGERS,
    NUMBERS,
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
    number,
    one_of,
    real,
    shape,
    tensor,
)

size = integer(0, 6)
offset = integer(-7, 7)
order = one_of("C", "F")
matrices = tensor(ndim=(1, 4), large=False)
small_shape = shape(large=False)
wide_floats = ["float32", "float64"]


def permutation(d: Draw) -> tuple[int, ...]:
    return tuple(int(k) - d.pick([0, d.x.ndim]) for k in d.rng.permutation(d.x.ndim))


def regrouped(d: Draw) -> tuple[int, ...]:
    """A shape that mostly has as many elements as x."""
    sizes = [int(n) for n in d.rng.permutation([*d.x.shape, 1])]
    sizes[-2:] = [int(np.prod(sizes[-2:]))]
    if d.chance(0.4):
        sizes[d.between(0, len(sizes) - 1)] = d.pick([-1, -1, -1, 2])
    return tuple(sizes)


def positions_in(d: Draw) -> tuple[Any, ...]:
    return tuple(d.rng.integers(-d.chance(0.3), max(n, 1) + d.chance(0.3), 4) for n in d.s)


range_step = one_of(None, 1, 3, 0.5, 1j, 4j)

CHECKS = [
    *each("array asarray asanyarray ascontiguousarray", "{f}(x, t)", x=tensor(low=0),
          t=any_dtype()),
    check("array((x, y), ndmin=n)", x=tensor(), y=like("x", ALL), n=size),
    *each("zeros ones", "{f}(s, t)", s=one_of(shape(), integer(-1, 5)), t=any_dtype()),
    check("empty(s, t).shape", s=shape(), t=any_dtype()),
    check("empty_like(x).shape", x=tensor()),
    check("full(x.shape, v)", x=tensor(), v=one_of(number, broadcastable("x"))),
    check("full(s, v, t)", s=shape(), v=one_of(integer(0, 300), real(0, 9)), t=any_dtype()),
    *each("zeros_like ones_like", "{f}(x, t, shape=s)", x=tensor(), t=one_of(None, any_dtype()),
          s=one_of(None, shape())),
    check("full_like(x, v)", x=tensor(), v=number, refuses="dtype="),
    check("arange(a, b, c)", a=number, b=number, c=number, exact=True, cases=200),
    check("arange(a, a + n, c, t)", a=integer(0, 9), n=integer(0, 90), c=one_of(1, 3, real(0.1, 3)),
          t=any_dtype(NUMBERS), ulps=2, cases=200),
    check("linspace(a, b, n, closed, True)", a=number, b=number, n=integer(-1, 9), closed=flag,
          exact=True),
    check("linspace(x, y, n, closed, dtype=t, axis=k)", x=tensor(low=0, dtypes=FLOATS + INTEGERS),
          y=broadcastable("x", wide_floats, low=0), n=size, closed=flag,
          t=one_of(None, any_dtype(NUMBERS)), k=axis("x", none=False, extra=1)),
    check("logspace(a, b, n, closed, base)", a=number, b=number, n=size, closed=flag,
          base=one_of(2, real(1, 9), tensor(["float64"], ndim=1, low=1))),
    check("geomspace(x, y, n, closed)", x=tensor(NUMBERS, low=0), y=like("x", low=1), n=size,
          closed=flag),
    *each("eye tri", "{f}(n, m, k, t)", n=size, m=one_of(None, size), k=offset, t=any_dtype()),
    check("identity(n, t)", n=size, t=any_dtype()),
    check("meshgrid(*xs, sparse=sparse, indexing=how)", sparse=flag, how=one_of("xy", "ij"),
          xs=list_of(tensor(ndim=(0, 2), large=False), integer(0, 3))),
    *each("r_ c_", "{f}[x, y]", x=tensor(ndim=(0, 2), large=False), y=one_of(like("x"), 2, 0.5)),
    *each("r_ c_ mgrid ogrid", "{f}[i:j:k]", i=integer(-3, 3), j=integer(4, 9), k=range_step),
    *each("r_ mgrid ogrid", "{f}[:j, i:j:k]", i=integer(-3, 3), j=integer(4, 9), k=range_step),
    check("r_[how, x, x]", x=tensor(ndim=(0, 3), large=False),
          how=one_of("0", "-1", "1,2", "0,2,0", "1, 2, 0", "0,3,-1", "2,3,0")),
    check("x[s_[::k, ...]]", x=tensor(ndim=(1, 3)), k=one_of(1, 2, -1)),
    check("indices(s, t, sparse)", s=small_shape, t=any_dtype(NUMBERS), sparse=flag),
    check("fromfunction((i, j) => i - 2 * j, s, dtype=t)", s=shape(2), t=any_dtype(NUMBERS),
          numpy="fromfunction(lambda i, j: i - 2 * j, s, dtype=t)", refuses="does not fit"),
    check("ix_(*vs)", vs=list_of(tensor(["bool", "int64"], ndim=1), integer(1, 3))),
    check("unravel_index(i, s, how)", s=shape((1, 4), empty=False), how=order,
          i=tensor(["int32", "int64"], low=0, high=lambda d: np.prod(d.s) - d.chance(0.9))),
    check("ravel_multi_index(at, s, mode, how)", s=shape((1, 4)), at=positions_in,
          mode=one_of("raise", "wrap", "clip"), how=order),
    check("ndindex(s)", numpy=lambda s: list(np.ndindex(s)), s=small_shape),
    check("ndenumerate(x)", numpy=lambda x: list(np.ndenumerate(x)), x=tensor(large=False)),
    check("one_hot(x, n)", numpy="eye(n)[x]", n=integer(1, 6),
          x=tensor(INTEGERS, low=0, high=lambda d: d.n - d.chance(0.9))),
    *each("shape ndim size copy isrealobj iscomplexobj", "{f}(x)", x=tensor()),
    check("size(x, k)", x=tensor(), k=axis("x", many=True)),
    check("isscalar(v)", v=one_of(number, "text", None, tensor(ndim=(1, 2)))),
    check("x.view(t)", x=tensor(INTEGERS), t=any_dtype(NUMBERS), exact=True),
    check("x.item(i)", x=tensor(["bool", "int8", "uint32", *INEXACT]), i=integer(-9, 9)),
    check("reshape(x, s, order=how)", x=tensor(), s=regrouped, how=order),
    check("ravel(x, how)", x=tensor(), how=order),
    check("x.flatten()", x=tensor()),
    *each("transpose permute_dims", "{f}(x, ks)", x=tensor(), ks=one_of(None, permutation)),
    check("moveaxis(x, a[:n], b[:n])", x=tensor(), a=permutation, b=permutation, n=integer(1, 3)),
    *each("swapaxes rollaxis", "{f}(x, i, j)", x=matrices, i=axis("x", False), j=axis("x", False)),
    *each("squeeze flip", "{f}(x, k)", x=tensor(), k=axis("x", many=True)),
    check("expand_dims(x, k)", x=tensor(), k=axis("x", False, many=True, extra=1)),
    check("broadcast_to(y, x.shape)", x=tensor(), y=one_of(broadcastable("x"), tensor())),
    check("broadcast_arrays(y, z)", x=tensor(), y=broadcastable("x"), z=broadcastable("x")),
    check("broadcast_shapes(*ss)", ss=list_of(shape((0, 2)), integer(0, 3))),
    *each("atleast_1d atleast_2d atleast_3d", "{f}(*xs)", xs=list_of(tensor(), integer(1, 2))),
    check("diagonal(x, n, i, j)", x=matrices, n=offset, i=axis("x", False), j=axis("x", False)),
    check("trace(x, n, i, j)", x=matrices, n=offset, i=axis("x", False), j=axis("x", False)),
    *each("diag diagflat tril triu", "{f}(x, k)", x=tensor(ndim=(1, 3), large=False), k=offset),
    *each("tril_indices triu_indices", "{f}(n, k, m)", n=size, k=offset, m=one_of(None, size)),
    *each("tril_indices_from triu_indices_from", "{f}(x, k)", x=tensor(ndim=(1, 2)), k=offset),
    check("diag_indices(n, m)", n=size, m=integer(1, 3)),
    check("diag_indices_from(zeros(s))", s=list_of(integer(2, 3), integer(1, 3))),
    check("mask_indices(n, triu, k)", n=size, k=offset),
    check("fill_diagonal(x, v, wrap)", numpy="fill_diagonal(x, v, wrap); x", cases=100,
          x=tensor(ndim=(2, 3)), v=lambda d: tensor(d.x.dtype, ndim=(0, 2)), wrap=flag),
    check("vander(x, n, rising)", x=tensor(ndim=1, large=False), n=one_of(None, size), rising=flag),
    *each("result_type promote_types", "{f}(s, t)", s=any_dtype(), t=any_dtype(), cases=300),
    check("result_type(r, s, t)", r=any_dtype(), s=any_dtype(), t=any_dtype(), cases=600),
    check("result_type(x, v)", x=tensor(), v=one_of(number, True, 1j)),
    check("can_cast(s, t, rule)", s=any_dtype(), t=any_dtype(), cases=600,
          rule=one_of("no", "safe", "same_kind", "unsafe")),
    check("isdtype(t, kind)", t=any_dtype(), cases=100,
          kind=one_of("bool", "integral", "numeric", ("signed integer", "real floating"),
                      "unsigned integer", "complex floating", any_dtype())),
    check("dtype(name)", name=one_of("f4", "int16", "<u2", "double", "?", "c16", "float")),
    check("i = iinfo(t); (i.min, i.max, i.bits)", t=any_dtype(INTEGERS)),
    check("f = finfo(t); (f.dtype, f.bits, f.eps, f.epsneg, f.max, f.min, f.tiny, f.resolution,"
          " f.smallest_subnormal, f.precision, f.nmant, f.nexp, f.minexp, f.maxexp)",
          t=any_dtype(INEXACT), exact=True),
]  # fmt: skip
