"""Dynamic programming, arrays: the best load for each capacity."""

import numpy as np


def inputs(n=2000):
    rng = np.random.default_rng(12)
    return rng.integers(1, n // 10, n), rng.integers(1, 1000, n), 20 * n


def run(weight, worth, capacity):
    best = np.zeros(capacity + 1, np.int64)
    for item in range(len(weight)):
        w = weight[item]
        best[w:] = np.maximum(best[w:], best[:-w] + worth[item])
    return best


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
