"""What Python code prints, against the text of Python and NumPy themselves."""

from typing import Any

import numpy as np

from compare import (
    ALL,
    FLOATS,
    INEXACT,
    Case,
    Check,
    Draw,
    flag,
    integer,
    one_of,
    tensor,
)
from compare.check import python_check


def spread(dtypes: list[str], ndim: Any) -> object:
    """Magnitudes on both sides of each switch to exponents, with short and long digits."""

    def draw(d: Draw) -> np.ndarray:
        x = d(tensor(dtypes, ndim=ndim))
        if x.dtype.kind not in "fc" or d.chance(0.3):
            return np.asarray(x)
        powers = d.between(-9, 9) * d.pick([0, 1, 1, 15]) + d.rng.integers(
            0, d.between(1, 5), x.shape
        )
        with np.errstate(all="ignore"):
            scaled = np.asarray(x * 10.0**powers / d.pick([1, 1, 7])).astype(x.dtype)
        return np.asarray(np.nan_to_num(scaled) + 0) if x.dtype.kind == "c" else scaled

    return draw


array = one_of(spread(ALL, (1, 4)), spread(INEXACT, (1, 3)))
precision = one_of(None, integer(0, 18))
pad = one_of(None, None, integer(0, 9))
OPTIONS = {
    "p": precision,
    "width": one_of(None, integer(1, 120)),
    "small": flag,
    "most": one_of(None, integer(0, 30)),
    "edge": one_of(None, integer(0, 4)),
    "mark": one_of(None, "-", "+", " "),
    "mode": one_of(None, "fixed", "unique", "maxprec", "maxprec_equal"),
}
NAMED = "threshold=most, edgeitems=edge, sign=mark, floatmode=mode"
FLOAT_OPTIONS = {
    "x": lambda d: d(spread(FLOATS, 0))[()],
    "refuses": "min_digits",
    "p": precision,
    "u": flag,
    "t": one_of(*"k.0-"),
    "s": flag,
    "a": pad,
    "b": pad,
    "m": pad,
}


def under_options(x: np.ndarray, **v: Any) -> tuple[str, str]:
    with np.printoptions(
        v["p"], v["most"], v["edge"], v["width"], v["small"], v["word"], v["word"],
        sign=v["mark"], floatmode=v["mode"],
    ):  # fmt: skip
        return repr(x), str(x)


def nested(d: Draw, depth: int = 0) -> str:
    """The source of a value of Python's own kinds."""
    if depth == 3 or d.chance(0.4):
        text = "".join(d.pick(list("a'\"\\\n\t\0\x7f\xa0é\u200b\U000e0001 ")) for _ in range(3))
        number = d.between(-999, 999) * 10.0 ** d.between(-8, 18)
        others = ["None", "True", "-3", "2.5j", "(1-2j)", "range(3)", "slice(None, 2)", "{2, 1}"]
        numpys = [
            "np.arange(4).reshape(2, 2)",
            "np.float32(0.1)",
            "np.ones(2).dtype",
            "np.ones(2).sum()",
        ]
        return d.pick([repr(text), repr(number), d.pick(others), d.pick(numpys)])
    items = [nested(d, depth + 1) for _ in range(d.between(0, 3))]
    pairs = ", ".join(f"{d.pick([i, repr(str(i))])}: {item}" for i, item in enumerate(items))
    joined = "".join(f"{item}, " for item in items)
    return d.pick([f"[{joined}]", f"({joined})", f"{{{pairs}}}"])


def written(d: Draw) -> Case:
    source = nested(d)
    code = f"(repr({source}), str({source}), '%s %r' % ({source}, 1.5), '{{}}'.format({source}))"
    return Case(f"import numpy as np; {code}", {}, numpy=lambda: eval(code, {"np": np}))


CHECKS = [
    Check("repr and str of Python's values", written, 200),
    python_check("(np.array_repr(x), np.array_str(x))", x=array, cases=400),
    python_check(
        f"np.array2string(x, width, p, small, gap, lead, suffix=lead, {NAMED})",
        x=array,
        gap=one_of(" ", ", ", ",", " | "),
        lead=one_of("", "x = "),
        cases=400,
        **OPTIONS,
    ),
    python_check(
        f"np.set_printoptions(p, linewidth=width, suppress=small, "
        f"nanstr=word, infstr=word, {NAMED}); "
        "(np.array_repr(x), np.array_str(x))",
        numpy=under_options,
        x=array,
        word=one_of(None, "-", "missing"),
        cases=300,
        **OPTIONS,
    ),
    python_check("(str(x), repr(x), f'{x}')", x=lambda d: d(spread(ALL, 0))[()], cases=300),
    python_check(
        "np.format_float_positional(x, p, u, True, t, s, a, b, m)", cases=300, **FLOAT_OPTIONS
    ),
    python_check(
        "np.format_float_positional(x, p, True, False, '-', s, a, b)", cases=100, **FLOAT_OPTIONS
    ),
    python_check(
        "np.format_float_scientific(x, p, u, t, s, a, b, m)",
        cases=300,
        **FLOAT_OPTIONS,
        unless=lambda d: d.b == 0 or d.t == "-" and (not d.u or d.m or d.p is not None),
    ),
]
