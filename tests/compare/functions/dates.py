"""Dates and durations against NumPy, and their spellings and parts against pandas.

They cross between the two sides as counts: x and y stand for dates made from m and n.
"""

from typing import Any

import numpy as np
import pandas as pd

from compare import Check, Draw, check, integer, one_of, real, tensor

UNITS = ["Y", "M", "W", "D", "h", "m", "s", "ms", "us", "ns"]
FIXED = UNITS[2:]
NAT = np.iinfo(np.int64).min
CENTURY = np.timedelta64(36500, "D")


def counts(unit: str, shape: Any = None, gaps: bool = True) -> Any:
    """Within a century of 1970, which every unit reaches, or crowded together."""

    def draw(d: Draw) -> np.ndarray:
        most = d.pick([3, int(CENTURY.astype(f"m8[{d.variables[unit]}]").astype(np.int64))])
        sizes = d(shape) or (d.between(1, 30),)
        values = d.rng.integers(-most, most, sizes)
        values[d.rng.random(sizes) < (d.pick([0, 0.2]) if gaps else 0)] = NAT
        return values

    return draw


def on_times(code: str, kinds: str, gives_times: bool = False, **options: Any) -> Check:
    """`kinds` has NumPy's letter for x, and for y."""
    units = one_of(*(UNITS if kinds == "M" else UNITS[3:] if kinds == "MM" else FIXED))
    made = f"x = m.astype('{kinds[0]}8[' + u + ']'); y = n.astype('{kinds[-1]}8[' + v + ']')"
    shown = "(r.astype(int64), r.dtype.name)" if gives_times else "r"
    arguments = {"u": units, "v": units, "m": counts("u"), "n": counts("v", lambda d: d.m.shape)}
    return check(f"{made}; r = {code}; {shown}", **(arguments | options))


def in_pandas(code: str, expected: Any, **arguments: Any) -> Check:
    def run(m: np.ndarray, u: str, **variables: Any) -> Any:
        return expected(pd.Series(m.astype(f"M8[{u}]")).dt, **variables)

    return check(f"x = m.astype('M8[' + u + ']'); {code}", numpy=run, same_dtype=False,
                 u=one_of("s", "ms", "ns"), m=counts("u"), **arguments)  # fmt: skip


def part(name: str) -> Check:
    return in_pandas(f"{name}(x)", lambda dt: getattr(dt, name).to_numpy())


def period_starts(dt: Any, period: str) -> Any:
    start = dt.to_period(period).dt.start_time if period in "WMQY" else dt.floor(period)
    return start.to_numpy().astype("M8[s]").astype(np.int64)


def spelled(d: Draw) -> list[str]:
    """The last date settles the order of day and month."""
    seconds = np.append(d.rng.integers(0, 2 * 10**9, d.between(0, 12)), 25 * 86400)
    times = pd.Series(seconds.astype("M8[s]")) + pd.Timedelta(d.between(0, 999), "ms")
    return [
        time.replace("ZONE", "-0330") for time in times.dt.strftime(d.form.replace("%z", "ZONE"))
    ]


def parsed(strings: list[str], form: str) -> Any:
    times = pd.to_datetime(pd.Series(strings), format=form, utc=True).dt.tz_localize(None)
    return times.to_numpy().astype("M8[ms]").astype(np.int64)


form = one_of("%Y-%m-%d", "%Y/%m/%d %H:%M", "%Y-%m-%dT%H:%M:%S.%f", "%Y-%m-%dT%H:%M:%S%z", "%Y%m%d",
              "%d/%m/%Y", "%m/%d/%y %I:%M:%S %p", "%d.%m.%Y %H:%M", "%d-%b-%y", "%B %d, %Y",
              "%a, %d %b %Y %H:%M:%S %z")  # fmt: skip
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")

CHECKS = [
    on_times("x.astype(y.dtype)", "M", True, cases=200),
    on_times("x.astype(y.dtype)", "m", True, cases=100),
    on_times(
        "list(datetime_as_string(x))",
        "M",
        numpy=lambda m, u, **_: m.astype(f"M8[{u}]").astype(str),
        cases=100,
    ),
    on_times("datetime_data(x.dtype)[0] == 'ms'", "M", cases=20),
    on_times("datetime_as_string(x).astype(x.dtype)", "M", True, cases=100),
    *[on_times(f"x {sign} y", kinds) for sign in COMPARISONS for kinds in ("MM", "mm")],
    *[on_times(f"x {sign} y[0]", "MM") for sign in COMPARISONS],
    *[
        on_times(f"x {sign} y", kinds, True)
        for sign, kinds in (
            ("-", "MM"),
            ("+", "Mm"),
            ("+", "mM"),
            ("-", "Mm"),
            ("+", "mm"),
            ("%", "mm"),
        )
    ],
    on_times("x / y", "mm"),
    on_times("x // y", "mm", m=counts("u", gaps=False), n=tensor(["int64"], (1,), low=1)),
    *[
        on_times(code, "m", True, k=one_of(integer(-2, 2), real(-2, 2)))
        for code in ("x * k", "x / k", "x // k")
    ],
    *[
        on_times(f"{f}(x, y)", "MM", True)
        for f in ("minimum", "maximum", "fmin", "fmax", "union1d")
    ],
    *[
        on_times(f"{f}(x)", "M", True)
        for f in ("sort", "unique", "diff", "amin", "amax", "nanmin", "nanmax")
    ],
    *[on_times(code, "m", True) for code in ("abs(-x)", "sum(x[:2])", "cumsum(x[:2])")],
    *[
        on_times(code, "M")
        for code in ("argmin(x)", "argmax(x)", "argsort(x, stable=True)", "isnat(x)")
    ],
    on_times("concatenate([x, y])", "MM", True),
    on_times("where(x < y, x, y)", "MM", True),
    on_times("searchsorted(sort(x), y)", "MM"),
    on_times("isin(x, y)", "MM"),
    on_times(
        "arange(x[0], x[0] + k * y[0], y[0])",
        "Mm",
        True,
        k=integer(0, 5),
        m=counts("u", gaps=False),
        n=tensor(["int64"], (1,)),
    ),
    *[
        part(name)
        for name in ("year", "month", "day", "hour", "minute", "second", "weekday", "dayofyear")
    ],
    in_pandas(
        "int64(truncate(x, period).astype('M8[s]'))",
        period_starts,
        period=one_of("W", "M", "Q", "Y", "D", "6h", "15min", "7s"),
        cases=100,
    ),
    in_pandas(
        "list(strftime(x, form))",
        lambda dt, form: list(dt.strftime(form).fillna("")),
        form=one_of("%F %T.%f", "%a %d %B %y", "%I%p %j %U %G-%V"),
    ),
    *[
        check(
            f"int64({read}.astype('M8[ms]'))", form=form, strings=spelled, numpy=parsed, cases=100
        )
        for read in ("datetime(strings)", "datetime(strings, form)")
    ],
]
