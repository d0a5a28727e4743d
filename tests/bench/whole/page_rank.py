"""Sparse, slices: ranks of a graph stored as compressed rows."""

import numpy as np


def inputs(n=10_000):
    rng = np.random.default_rng(8)
    starts = np.concatenate((np.zeros(1, np.int64), np.cumsum(rng.integers(1, 30, n))))
    column = rng.integers(0, n, starts[-1])
    return starts, column, 1 / np.bincount(column, minlength=n)[column]


def run(starts, column, weight):
    n = len(starts) - 1
    rank = np.full(n, 1 / n)
    for _ in range(15):
        arriving = np.empty(n)
        for i in range(n):
            lo, hi = starts[i], starts[i + 1]
            arriving[i] = weight[lo:hi] @ rank[column[lo:hi]]
        rank = 0.15 / n + 0.85 * arriving
    return rank


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
