"""Linear algebra, loops: implicit diffusion, with a tridiagonal solve for each step."""

import numpy as np


def inputs(n=2000):
    return np.sin(np.linspace(0, np.pi, n)) ** 4, 0.8, n // 20


def solve(side, middle, right):
    n = len(right)
    ratio, x = np.zeros(n), np.zeros(n)
    ratio[0], x[0] = side / middle, right[0] / middle
    for i in range(1, n):
        pivot = middle - side * ratio[i - 1]
        ratio[i] = side / pivot
        x[i] = (right[i] - side * x[i - 1]) / pivot
    for i in range(n - 2, -1, -1):
        x[i] -= ratio[i] * x[i + 1]
    return x


def run(u, r, steps):
    for _ in range(steps):
        u[1:-1] = solve(-r, 2 + 2 * r, r * (u[:-2] + u[2:]) + (2 - 2 * r) * u[1:-1])
    return u


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
