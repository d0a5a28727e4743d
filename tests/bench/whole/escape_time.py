"""Iteration, arrays: the Mandelbrot set, with masks."""

import numpy as np


def inputs(n=400):
    return ((np.linspace(-2, 0.6, n) + 1j * np.linspace(-1.2, 1.2, n)[:, None]).ravel(), 60)


def run(c, limit):
    z, count = np.zeros_like(c), np.zeros(len(c), np.int64)
    for _ in range(limit):
        inside = np.abs(z) < 2
        z[inside] = z[inside] ** 2 + c[inside]
        count += inside
    return count


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
