"""Stencils, arrays: explicit diffusion in a cube."""

import numpy as np


def inputs(n=64):
    return np.random.default_rng(6).random((n, n, n)), n


def run(u, steps):
    for _ in range(steps):
        centre = u[1:-1, 1:-1, 1:-1]
        u[1:-1, 1:-1, 1:-1] = centre + 0.1 * (
            (u[2:, 1:-1, 1:-1] - 2 * centre + u[:-2, 1:-1, 1:-1])
            + (u[1:-1, 2:, 1:-1] - 2 * centre + u[1:-1, :-2, 1:-1])
            + (u[1:-1, 1:-1, 2:] - 2 * centre + u[1:-1, 1:-1, :-2])
        )
    return u


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
