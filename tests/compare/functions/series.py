"""Rolling windows and gaps against pandas, and filters against SciPy."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from scipy import signal

from compare import Check, Draw, axis, check, flag, integer, one_of, real, tensor

DOUBLE = ["float64"]
WIDE = ["int64", "float32", "float64", "complex128"]


def with_gaps(d: Draw) -> np.ndarray:
    sizes = (d.between(0, d.pick([6, 40, 400])), *d.pick([(), (), (3,)]))
    x: np.ndarray = d(tensor(DOUBLE, sizes, special=False))
    x[d.rng.random(sizes) < d.pick([0, 0.05, 0.6])] = np.nan
    return x


def in_pandas(code: str, /, **arguments: Any) -> Check:
    """The code is a chain of methods on x, which for pandas is a Series or a DataFrame."""

    def run(x: np.ndarray, **variables: Any) -> Any:
        frame = pd.Series(x) if x.ndim == 1 else pd.DataFrame(x)
        return eval(code, variables | {"x": frame}).to_numpy()

    return check(code, numpy=run, x=with_gaps, **arguments)


def in_scipy(code: str, /, **arguments: Any) -> Check:
    def run(**variables: Any) -> Any:
        return eval(code, vars(signal) | variables)

    return check(code, numpy=run, **arguments)


def samples(least: int, dtypes: list[str] = DOUBLE) -> Callable[[Draw], Any]:
    """A tensor with at least so many steps along axis k, which is 0 or -1."""

    def draw(d: Draw) -> Any:
        sizes = (d.between(least, least + 200), *d.pick([(), (2,)]))
        return tensor(dtypes, sizes if d.k == 0 else sizes[::-1], special=False)

    return draw


def cutoffs(d: Draw) -> Any:
    low, high = d(real(0.15, 0.4)), d(real(0.55, 0.85))
    return (low, high) if d.band.startswith("band") else d.pick([low, high])


def delays(d: Draw) -> Any:
    sizes = list(d.x.shape)
    sizes[d.k] = max(len(d.a), len(d.b)) - 1
    return tensor(DOUBLE, tuple(sizes), special=False)


def bounds(most: float) -> Any:
    return one_of(None, None, real(0, most), lambda d: (d(one_of(None, real(0, 2))), most))


def stable(d: Draw) -> np.ndarray:
    return np.atleast_1d(np.poly(d.rng.uniform(-0.7, 0.7, d.between(0, 6)))) * d.pick([1, 2])


def hills(d: Draw) -> Any:
    x: np.ndarray = d(tensor(DOUBLE, (d.between(0, 300),), low=0, high=d.pick([1, 9])))
    x[d.rng.random(len(x)) < d.pick([0, 0, 0.02])] = np.nan
    return x + d.pick([0, 0, 0.25, -0.25]) * np.arange(len(x))


windows = {"n": integer(1, one_of(4, 60)), "least": one_of(None, integer(0, lambda d: d.n)),
           "mid": flag}  # fmt: skip
an_end = one_of(0, -1)
taps = tensor(DOUBLE, lambda d: (d.between(2, 7),), special=False)
design = {"n": integer(1, 5), "band": one_of("low", "high", "bandpass", "bandstop"), "w": cutoffs}
padding = {"how": one_of("odd", "even", "constant", None), "edge": one_of(None, integer(0, 9))}

CHECKS = [
    *[in_pandas(f"x.rolling(n, least, mid).{f}()", **windows, ulps=1e4)
      for f in ("sum", "mean", "min", "max", "median", "count")],
    in_pandas("x.rolling(n, least, mid).quantile(q)", **windows, q=real(0, 1), ulps=1e4),
    in_pandas("x.rolling(n, least, mid).var(ddof=k)", **windows, k=integer(0, 1), ulps=1e6),
    in_pandas("x.rolling(n, least, mid).std(ddof=0) ** 2", **windows, ulps=1e6),
    *[in_pandas(f"x.{f}(limit=n)", n=one_of(None, integer(1, 3))) for f in ("ffill", "bfill")],
    in_scipy("lfilter(b, a, x, k)", b=taps, a=stable, x=tensor(WIDE, ndim=(1, 3), empty=False,
             special=False), k=axis("x", none=False), ulps=1e5),
    in_scipy("lfilter(b, a, x, k, z)", b=taps, a=stable, k=an_end, x=samples(1), z=delays,
             ulps=1e5),
    in_scipy("lfilter_zi(b, a)", b=taps, a=stable, ulps=1e5),
    in_scipy("filtfilt(b, a, x, k, how, edge)", b=taps, a=stable, k=an_end, x=samples(5),
             **padding, ulps=1e8),
    in_scipy("filtfilt(*butter(n, 0.3), x, k, method='gust', irlen=m)", n=integer(1, 4), k=an_end,
             x=samples(30), m=one_of(None, 40), ulps=1e8),
    in_scipy("butter(n, w, band, analog, form)", **design, analog=flag,
             form=one_of("ba", "zpk", "sos"), ulps=1e4, cases=200),
    in_scipy("sosfilt(butter(n, w, band, output='sos'), x, k)", **design, k=an_end, x=samples(1),
             ulps=1e5),
    in_scipy("sosfiltfilt(butter(n, w, band, output='sos'), x, k, how, edge)", **design, k=an_end,
             x=samples(5), **padding, ulps=1e5),
    in_scipy("find_peaks(x, h, t, None, p, w, span, down, flat)", x=hills, h=bounds(9), t=bounds(3),
             p=bounds(6), w=bounds(4), span=one_of(None, integer(1, 30)), down=one_of(0.5, 1, 0.9),
             flat=one_of(None, None, 1, (2, 3)), cases=200),
    in_scipy("find_peaks(x, distance=n)", x=tensor(DOUBLE, ndim=1, distinct=True), n=real(0.5, 12)),
    in_scipy("welch(x, fs, taper, n, lap, size, trend, half, scale, k, mean)", k=an_end,
             x=samples(20, WIDE), fs=one_of(1.0, 50), n=one_of(None, integer(4, 20)),
             taper=one_of("hann", "hamming", "boxcar", "bartlett", "flattop", "nuttall", "blackman",
                          "blackmanharris", ("tukey", 0.25), ("kaiser", 5), ("gaussian", 3)),
             lap=one_of(None, integer(0, 4)), size=one_of(None, None, 255, 256),
             trend=one_of("constant", "linear", False), half=flag,
             scale=one_of("density", "spectrum"), mean=one_of("mean", "median"),
             ulps=1e4, cases=100),
    in_scipy("fftconvolve(x, y, how, k)",
             x=tensor(WIDE[1:], ndim=(1, 3), special=False, large=False),
             y=lambda d: tensor(d.x.dtype, ndim=d.x.ndim, special=False, large=False),
             how=one_of("full", "same", "valid"), k=axis("x", many=True), ulps=1e4, cases=100),
]  # fmt: skip
