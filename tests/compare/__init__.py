"""Checks tsr against NumPy 2 on seeded random cases. Run it with ./dev compare.

A module in functions/ holds CHECKS, a list of expressions with a generator for each variable:

    CHECKS = [
        check("sum(x, axis=k, keepdims=keep)", x=tensor(), k=axis("x", many=True), keep=flag),
        check("relu(x)", numpy="maximum(x, 0)", x=tensor(FLOATS), exact=True),
        check("dot(x, y)", x=tensor(ndim=2), y=tensor(shape=lambda d: d.x.shape[::-1])),
        *each("sin cos tan", "{f}(x)", x=tensor()),
    ]

check.py explains the options, and generators.py the generators.
"""

from compare.check import Case, Check, check, each
from compare.generators import (
    ALL,
    BOOL,
    COMPLEX,
    FLOATS,
    INEXACT,
    INTEGERS,
    NUMBERS,
    REALS,
    SIGNED,
    UNSIGNED,
    Draw,
    any_dtype,
    axis,
    broadcastable,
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

__all__ = [
    "ALL", "BOOL", "COMPLEX", "FLOATS", "INEXACT", "INTEGERS", "NUMBERS", "REALS", "SIGNED",
    "UNSIGNED", "Case", "Check", "Draw", "any_dtype", "axis", "broadcastable", "check", "each",
    "flag", "integer", "like", "list_of", "number", "one_of", "real", "shape", "tensor",
]  # fmt: skip
