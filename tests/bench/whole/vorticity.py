"""Stencils, arrays: flow in a box with a moving lid, on a small grid."""

import numpy as np


def inputs(n=61):
    return np.zeros((n, n)), np.zeros((n, n)), 1 / (n - 1), 4 * n


def neighbours(f):
    return f[2:, 1:-1] + f[:-2, 1:-1] + f[1:-1, 2:] + f[1:-1, :-2]


def run(stream, spin, h, steps):
    viscosity, dt = 0.05, 2 * h**2
    for _ in range(steps):
        for _ in range(20):
            stream[1:-1, 1:-1] = (neighbours(stream) + h**2 * spin[1:-1, 1:-1]) / 4
        spin[0] = -2 * stream[1] / h**2
        spin[-1] = -2 * stream[-2] / h**2 - 2 / h
        spin[:, 0] = -2 * stream[:, 1] / h**2
        spin[:, -1] = -2 * stream[:, -2] / h**2
        u = (stream[2:, 1:-1] - stream[:-2, 1:-1]) / (2 * h)
        v = (stream[1:-1, :-2] - stream[1:-1, 2:]) / (2 * h)
        carried = u * (spin[1:-1, 2:] - spin[1:-1, :-2]) + v * (spin[2:, 1:-1] - spin[:-2, 1:-1])
        spread = (neighbours(spin) - 4 * spin[1:-1, 1:-1]) / h**2
        spin[1:-1, 1:-1] += dt * (viscosity * spread - carried / (2 * h))
    return stream


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
