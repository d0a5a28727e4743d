import sys
from math import cos, exp, factorial, isclose, pi, sqrt

import numpy as np


def newton(f, df, x, tol=1e-12, max_iter=50):
    for i in range(max_iter):
        step = f(x) / df(x)
        x -= step
        if abs(step) < tol:
            return x, i + 1
    raise RuntimeError("no convergence")


def simpson(f, a, b, n=100):
    x = np.linspace(a, b, n + 1)
    y = f(x)
    return (b - a) / n / 3 * np.sum(y[0:-1:2] + 4 * y[1::2] + y[2::2])


root, count = newton(lambda x: cos(x) - x, lambda x: -np.sin(x) - 1, 1)
print(f"{root:.12f} in {count} steps")
x = np.linspace(0, pi, 50)
print(f"{simpson(np.sin, 0, pi):.8f} {np.trapezoid(np.sin(x), x):.6f}")
print(isclose(simpson(np.vectorize(lambda t: exp(-t * t)), -6, 6), sqrt(pi)))
print(round(sum(1 / factorial(k) for k in range(15)), 10), sys.float_info.epsilon == np.finfo(float).eps)
p = np.poly1d([1, -6, 11, -6])
print(np.sort(p.roots).round(6), p(4), p.deriv()(1), np.polyval(p, [0, 1]))
print(np.interp([0.5, 2.5], [0, 1, 2, 3], [0, 10, 40, 90]), np.gradient([1.0, 4, 9, 16]))
with np.errstate(divide="ignore", invalid="ignore"):
    print(np.array([1, 0, -1]) / 0, 0.1 + 0.2, np.float32(0.1) * 3, 7 // -2, -7 % 3, 2**-1, 1e16)
