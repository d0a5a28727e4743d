"""Stencils, loops: Laplace's equation by successive over-relaxation."""

import numpy as np


def inputs(n=100):
    u = np.zeros((n, n))
    u[0] = np.linspace(0, 1, n)
    return u, 1.8, n // 2


def run(u, omega, sweeps):
    rows, columns = u.shape
    for _ in range(sweeps):
        for i in range(1, rows - 1):
            for j in range(1, columns - 1):
                mean = (u[i - 1, j] + u[i + 1, j] + u[i, j - 1] + u[i, j + 1]) / 4
                u[i, j] += omega * (mean - u[i, j])
    return u


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
