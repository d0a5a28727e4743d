"""curve_fit against SciPy's, on noisy data from the models of NIST's reference problems.

SciPy starts from the truth. tsr starts from NIST's farther start, or with no start at all, and must
end on the same curve with the same covariance.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.optimize import curve_fit

from compare import Case, Check, Draw


@dataclass
class Model:
    formula: str
    span: tuple[float, float, int]
    truth: tuple[float, ...]
    start: tuple[float, ...] | None
    noise: float


CUBICS = "(a + b * x + c * x ** 2 + d * x ** 3) / (1 + f * x + g * x ** 2 + h * x ** 3)"

NIST = {
    "Misra1a": Model("a * (1 - exp(-b * x))", (77, 790, 14), (238.9, 5.5e-4), (500, 1e-4), 0.1),
    "Misra1b": Model("a * (1 - (1 + b * x / 2) ** -2)", (77, 790, 14), (338, 3.9e-4), (500, 1e-4),
                     0.08),
    "Misra1c": Model("a * (1 - (1 + 2 * b * x) ** -0.5)", (77, 790, 14), (636, 2.08e-4),
                     (500, 1e-4), 0.06),
    "Misra1d": Model("a * b * x / (1 + b * x)", (77, 790, 14), (437, 3.02e-4), (500, 1e-4), 0.07),
    "Chwirut": Model("exp(-a * x) / (b + c * x)", (0.5, 6, 54), (0.167, 5.17e-3, 1.22e-2),
                     (0.1, 0.01, 0.02), 3),
    "DanWood": Model("a * x ** b", (1.3, 1.68, 6), (0.769, 3.86), (1, 5), 0.03),
    "Lanczos": Model("a * exp(-b * x) + c * exp(-d * x) + f * exp(-g * x)", (0, 1.15, 24),
                     (0.0951, 1, 0.8607, 3, 1.5576, 5), (1.2, 0.3, 5.6, 5.5, 6.5, 7.6), 1e-6),
    "Gauss": Model("a * exp(-b * x) + c * exp(-((x - d) / f) ** 2) + g * exp(-((x - h) / i) ** 2)",
                   (1, 250, 250), (98.9, 0.0109, 100.7, 111.6, 23.3, 73.7, 147.8, 19.7),
                   (94.9, 0.009, 90.1, 113, 20, 73.8, 140, 20), 2.3),
    "Kirby2": Model("(a + b * x + c * x ** 2) / (1 + d * x + f * x ** 2)", (9, 371, 151),
                    (1.67, -0.139, 2.6e-3, -1.72e-3, 2.17e-5), (2, -0.1, 3e-3, -1e-3, 1e-5), 0.16),
    "Hahn1": Model(CUBICS,
                   (14, 851, 236), (1.0776, -0.12269, 4.0864e-3, -1.4263e-6, -5.761e-3, 2.4054e-4,
                                    -1.2314e-7),
                   (10, -1, 0.05, -1e-5, -0.05, 1e-3, -1e-6), 0.08),
    "Thurber": Model(CUBICS,
                     (-3.07, 2.2, 37), (1288.1, 1491.1, 583.24, 75.417, 0.9663, 0.39797, 0.049727),
                     (1000, 1000, 400, 40, 0.7, 0.3, 0.03), 2),
    "MGH09": Model("a * (x ** 2 + x * b) / (x ** 2 + x * c + d)", (0.06, 4, 60),
                   (0.1928, 0.1913, 0.1231, 0.1361), (25, 39, 41.5, 39), 1e-3),
    "MGH10": Model("a * exp(b / (x + c))", (50, 125, 16), (5.61e-3, 6181, 345.2), (2, 4e5, 2.5e4),
                   2.6),
    "MGH17": Model("a + b * exp(-x * d) + c * exp(-x * f)", (0, 320, 33),
                   (0.3754, 1.936, -1.465, 0.01287, 0.02212), (50, 150, -100, 1, 2), 1e-3),
    "Roszman1": Model("a - b * x - arctan(c / (x - d)) / pi", (-4868, -464, 25),
                      (0.202, -6.2e-6, 1204, -181), (0.1, -1e-5, 1000, -100), 4e-3),
    "ENSO": Model("a + b * cos(2 * pi * x / c) + d * sin(2 * pi * x / c) + f * cos(2 * pi * x / g)"
                  " + h * sin(2 * pi * x / g)", (1, 168, 168), (10.5, -1.62, 44.3, 0.53, 0.21, 26.9,
                                                                1.5),
                  (11, -0.7, 40, -1.3, -0.3, 25, 1.4), 0.5),
    "BoxBOD": Model("a * (1 - exp(-b * x))", (1, 10, 6), (213.8, 0.547), (1, 1), 8),
    "Rat42": Model("a / (1 + exp(b - c * x))", (9, 79, 9), (72.5, 2.62, 0.0674), (100, 1, 0.1),
                   1.1),
    "Rat43": Model("a / (1 + exp(b - c * x)) ** (1 / d)", (1, 15, 15), (699.6, 5.28, 0.76, 1.28),
                   (100, 10, 1, 1), 10),
    "Eckerle4": Model("a / b * exp(-0.5 * ((x - c) / b) ** 2)", (400, 500, 50),
                      (1.554, 4.09, 451.5),
                      (1, 10, 500), 0.005),
    "Bennett5": Model("a * (b + x) ** (-1 / c)", (7.4, 12.3, 154), (-2523.5, 46.74, 0.9322),
                      (-2000, 50, 0.8), 1e-4),
}  # fmt: skip

# Measurements in SI units, where a start of 1 for everything is on a plateau.
UNSCALED = {
    "fast decay": Model("a * exp(-x / b) + c", (0, 5e-8, 80), (3e-6, 8e-9, 2e-7), None, 3e-8),
    "slow decay": Model("a * exp(-b * x) + c", (1e4, 9e6, 50), (4e7, 6e-7, 1e6), None, 2e5),
    "line at 532 nm": Model("a * exp(-(x - b) ** 2 / (2 * c ** 2)) + d", (4e-7, 7e-7, 150),
                            (1200, 5.32e-7, 1.2e-8, 40), None, 15),
    "resonance": Model("a / (1 + ((x - b) / c) ** 2)", (2.3e9, 2.5e9, 120), (2e-3, 2.44e9, 9e6),
                       None, 4e-5),
    "Arrhenius": Model("a * exp(-b / (8.314 * x))", (280, 400, 20), (3e9, 6.5e4), None, 0.02),
    "growth by year": Model("a / (1 + exp(-b * (x - c)))", (1900, 2020, 60), (9e9, 0.05, 1985),
                            None, 5e7),
    "power law": Model("a * x ** b + c", (1e3, 1e6, 40), (2e-12, 2.4, 30), None, 2),
    "saturation": Model("a * x / (b + x)", (1e-7, 5e-5, 30), (4e-9, 6e-6), None, 5e-11),
}  # fmt: skip


def fit_of(name: str, model: Model) -> Check:
    names = ", ".join("abcdfghi"[: len(model.truth)])
    f = eval(f"lambda x, {names}: {model.formula}", vars(np).copy())
    # Neither changes when a parameter's sign or its place among like terms does.
    # The 10 keeps a residual near zero from needing more digits than the others.
    code = (
        f"f = (x, {names}) => {model.formula}; p, covariance = curve_fit(f, x, y, {model.start}); "
        f"((f(x, *p) - y) / {model.noise} + 10, log(sort(diag(covariance))))"
    )

    def in_scipy(x: np.ndarray, y: np.ndarray) -> Any:
        def scaled(x: np.ndarray, *shares: float) -> Any:
            return f(x, *np.multiply(shares, model.truth)) / model.noise

        tight = {"ftol": 1e-15, "xtol": 1e-15, "gtol": 1e-15, "max_nfev": 5000}
        start = np.ones(len(model.truth))
        p, covariance = curve_fit(
            scaled, x, y / model.noise, start, method="trf", jac="cs", **tight
        )
        variances = np.diag(covariance) * np.square(model.truth)
        return scaled(x, *p) - y / model.noise + 10, np.log(np.sort(variances))

    def make_case(d: Draw) -> Case:
        x = np.linspace(*model.span)
        y = f(x, *model.truth) + d.rng.normal(0, model.noise, len(x))
        return Case(code, {"x": x, "y": y}, numpy=in_scipy, ulps=1e11)

    return Check(f"curve_fit {name}", make_case, count=4)


CHECKS = [fit_of(name, model) for name, model in (NIST | UNSCALED).items()]
