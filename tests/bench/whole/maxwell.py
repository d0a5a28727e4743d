"""Stencils, arrays: an electromagnetic wave on a staggered grid."""

import numpy as np


def inputs(n=400):
    return np.zeros((n, n)), np.zeros((n, n - 1)), np.zeros((n - 1, n)), n // 2


def run(ez, hx, hy, steps):
    middle = ez.shape[0] // 2
    for t in range(steps):
        hx -= 0.5 * (ez[:, 1:] - ez[:, :-1])
        hy += 0.5 * (ez[1:] - ez[:-1])
        ez[1:-1, 1:-1] += 0.5 * (hy[1:, 1:-1] - hy[:-1, 1:-1] - hx[1:-1, 1:] + hx[1:-1, :-1])
        ez[middle, middle] += np.sin(0.2 * t)
    return ez


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
