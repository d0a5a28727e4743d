"""The solvers, and SciPy's linear algebra, transforms and filters, as Python code against SciPy."""

from typing import Any

import numpy as np
from scipy import fft, integrate, linalg, ndimage, optimize, signal, special, stats

from compare import Check, Draw, check, flag, integer, one_of, real, tensor

DOUBLE = ["float64"]
MODULES = (fft, integrate, linalg, ndimage, optimize, signal, special, stats)


def in_scipy(code: str, /, ulps: float = 1e4, cases: int = 16, **arguments: Any) -> Check:
    modules = {module.__name__.removeprefix("scipy."): module for module in MODULES}

    def run(**variables: Any) -> Any:
        *statements, last = code.split("; ")
        names = modules | variables | {"np": np}
        for statement in statements:
            exec(statement, names)
        return eval(last, names)

    imports = f"import numpy as np; from scipy import {', '.join(modules)}"
    return check(f"{imports}; {code}", numpy=run, ulps=ulps, cases=cases, **arguments)


def numbers(*sizes: Any, dtypes: Any = DOUBLE) -> Any:
    """Each size is a number, or (least, most)."""

    def shape(d: Draw) -> tuple[int, ...]:
        return tuple(d.between(*n) if isinstance(n, tuple) else n for n in sizes)

    return tensor(dtypes, shape, special=False, distinct=True)


def positive_definite(d: Draw) -> np.ndarray:
    root = d.rng.normal(size=(4, 6))
    product: np.ndarray = root @ root.T + np.eye(4)
    return product


image, vector, square = numbers((4, 9), (4, 9)), numbers((12, 40)), numbers(4, 4)
kernel = numbers((1, 4), (1, 4))
edges = one_of("reflect", "mirror", "nearest", "wrap", "constant")
overlap = one_of("full", "same", "valid")
BOWL = "f = lambda x: x @ a @ x / 2 - b @ x + np.sum(np.logaddexp(0, x))"
bowl: dict[str, Any] = {"a": positive_definite, "b": numbers(4)}
SWING = "f = lambda t, y: [y[1], -k * y[1] - np.sin(y[0]) + np.cos(t)]"
swing: dict[str, Any] = {"k": real(0, 1), "y0": numbers(2)}
DECAY = "t = np.arange(30) / 7; f = lambda p: p[0] * np.exp(-p[1] * t) - 3 * np.exp(-t) - e / 30"

CHECKS = [
    in_scipy(f"{BOWL}; optimize.minimize(f, np.ones(4), method=how, tol=1e-6).fun", **bowl,
             ulps=1e10,
             how=one_of("BFGS", "CG", "Powell", "Nelder-Mead", "trust-constr")),
    in_scipy(f"{BOWL}; optimize.minimize(f, np.zeros(4), bounds=[(-0.2, 0.3)] * 4).fun", **bowl,
             ulps=1e9),
    in_scipy(f"{BOWL}; r = optimize.minimize(f, b, method='Nelder-Mead'); r.x, r.nit, r.nfev",
             **bowl, ulps=1e8),
    in_scipy(f"{BOWL}; optimize.minimize(f, np.zeros(4), tol=1e-11, constraints=[dict(type='eq', "
             "fun=lambda x: x.sum() - 1), dict(type='ineq', fun=lambda x: 0.5 - x @ x)]).fun",
             **bowl, ulps=1e10),
    in_scipy("optimize.minimize_scalar(lambda x: np.cosh(x - c) + x / 3).x", c=real(), ulps=1e10),
    in_scipy("optimize.minimize_scalar(lambda x: (x - c) ** 2, bounds=(-2, 2)).fun", c=real(),
             ulps=1e12),
    in_scipy(f"{DECAY}; r = optimize.least_squares(f, [1, 2], loss=how, f_scale=0.1, ftol=1e-14, "
             "xtol=1e-14, gtol=1e-14); r.x, r.cost", e=numbers(30), ulps=1e11,
             how=one_of("linear", "soft_l1", "huber", "cauchy")),
    in_scipy(f"{DECAY}; optimize.least_squares(f, [1, 2], bounds=([0, 0], [c, 3]), gtol=1e-14).x",
             e=numbers(30), c=real(1.5, 4), ulps=1e12),
    in_scipy("optimize.brentq(lambda x: x ** 3 + x - c, a, 9)", c=real(), a=one_of(-9, -9, 8),
             ulps=1e5),
    in_scipy("optimize.newton(lambda x: np.exp(x) - c, 1.0)", c=real(0.1, 20), ulps=1e7),
    in_scipy("optimize.fsolve(lambda x: a @ x + np.tanh(x) - b, np.ones(4))", **bowl, ulps=1e8),
    in_scipy("integrate.quad(lambda x: x ** p * np.exp(-x) * np.cos(w * x), 0, end)[0]", ulps=1e8,
             p=real(-0.8, 3), w=real(0, 3), end=one_of(np.inf, real(0.1, 9))),
    in_scipy("integrate.dblquad(lambda y, x: np.cos(c * x + y), 0, 1, 0, lambda x: x)[0]", c=real(),
             cases=4),
    in_scipy("integrate.simpson(y, x=np.arange(len(y)) ** 1.5), "
             "integrate.cumulative_trapezoid(y, dx=2)", y=vector),
    in_scipy(f"{SWING}; s = integrate.solve_ivp(f, (0, end), y0, how); s.t, s.y, s.nfev", **swing,
             end=one_of(6, -3), how=one_of("RK45", "RK23"), ulps=1e8),
    in_scipy(f"{SWING}; s = integrate.solve_ivp(f, (0, 9), y0, t_eval=[0, 1, 5], "
             "events=lambda t, y: y[1]); s.y, s.t_events[0], s.y_events[0]", **swing, ulps=1e8),
    in_scipy(f"{SWING}; integrate.solve_ivp(f, (0, 4), y0, how, [1, 4], rtol=1e-8, atol=1e-8).y",
             **swing,
             how=one_of("Radau", "BDF", "LSODA", "DOP853"), ulps=1e11, cases=8),
    in_scipy("integrate.odeint(lambda y, t: [-10 ** p * (y[0] - np.cos(t)), y[0]], "
             "[1, 0], [0, 1, 3])",
             p=real(0, 6), ulps=1e10, cases=8),
    in_scipy("fft.dct(x, kind, n, norm=how), fft.idct(x, kind, n, 0, how)", x=image,
             kind=one_of(2, 3),
             n=one_of(None, integer(1, 12)), how=one_of(None, "ortho", "forward")),
    in_scipy("fft.next_fast_len(n, r)", n=integer(0, 5000), r=flag),
    in_scipy("linalg.expm(a * c)", a=square, c=real(0, 3), ulps=1e6),
    in_scipy("linalg.lu(a), linalg.qr(a), linalg.pinv(a), linalg.block_diag(a, [1, 2])", a=image,
             ulps=1e6),
    in_scipy("linalg.cholesky(a, low), linalg.cho_solve(linalg.cho_factor(a, low), b)", **bowl,
             low=flag),
    in_scipy("linalg.solve_triangular(a, b, t, low), linalg.toeplitz(b, a[0])", **bowl,
             t=one_of(0, "T"), low=flag),
    in_scipy("w, v = linalg.eigh(m, a, lower=low); w, abs(v), np.sort(abs(linalg.eigvals(m, a)))",
             m=square, a=positive_definite, low=flag, ulps=1e6),
    in_scipy("linalg.lstsq(a, b), abs(linalg.null_space(a.T)).shape", a=numbers(6, 3), b=numbers(6),
             ulps=1e6, same_dtype=False),
    *[in_scipy(f"ndimage.{f}(x, w, mode=m, cval=2)", x=image, w=kernel, m=edges)
      for f in ("convolve", "correlate")],
    in_scipy("ndimage.gaussian_filter(x, s, k, mode=m)", x=image, s=one_of(real(0.3, 3), (0, 1.5)),
             k=integer(0, 2), m=edges),
    *[in_scipy(f"ndimage.{f}_filter(x, n, mode=m)", x=image, n=one_of(integer(1, 4), (2, 3)),
               m=edges)
      for f in ("uniform", "median", "maximum", "minimum")],
    in_scipy("ndimage.sobel(x, k, mode=m), ndimage.laplace(x, mode=m)", k=one_of(0, 1), m=edges,
             x=numbers(5, 6, dtypes=["int64", "float32", "float64"])),
    *[in_scipy(f"signal.{f}(x, w, m)", x=x, w=w, m=overlap)
      for f in ("convolve", "correlate") for x, w in ((vector, vector), (image, kernel))],
    in_scipy("signal.convolve2d(x, w, m, how, 1)", x=image, w=kernel, m=overlap,
             how=one_of("fill", "wrap", "symm")),
    in_scipy("signal.savgol_filter(x, n, p, k, 0.5, mode=m)", x=vector, n=integer(5, 11),
             p=integer(0, 4),
             k=integer(0, 2), m=one_of("interp", "interp", "mirror", "nearest"), ulps=1e6),
    in_scipy("signal.detrend(x), signal.hilbert(x), signal.medfilt(x, 5), signal.periodogram(x, 8)",
             x=vector),
    in_scipy("signal.get_window(w, n, p)", w=one_of("hann", "hamming", ("kaiser", 4)),
             n=integer(3, 9), p=flag),
    in_scipy("signal.freqz(*signal.butter(3, 0.4), 16, fs=f)", f=real(1, 9)),
]  # fmt: skip
