"""Sparse, arrays: solves (I + a graph's Laplacian) x = b, from a list of edges."""

import numpy as np


def inputs(n=50_000):
    rng = np.random.default_rng(9)
    tail = np.repeat(np.arange(n), 5)
    return tail, (tail + rng.integers(1, 500, 5 * n)) % n, rng.random(5 * n), rng.random(n)


def product(tail, head, weight, x):
    flow = weight * (x[tail] - x[head])
    return x + np.bincount(tail, flow, len(x)) - np.bincount(head, flow, len(x))


def run(tail, head, weight, b):
    x, residual, direction = np.zeros_like(b), b.copy(), b.copy()
    size = residual @ residual
    for _ in range(40):
        image = product(tail, head, weight, direction)
        step = size / (direction @ image)
        x += step * direction
        residual -= step * image
        size, previous = residual @ residual, size
        direction = residual + size / previous * direction
    return x


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
