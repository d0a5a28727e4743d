"""Linear algebra, slices: the factor L of A = L L', an entry at a time."""

import numpy as np


def inputs(n=500):
    b = np.random.default_rng(1).standard_normal((n, n))
    return (b @ b.T + n * np.eye(n),)


def run(a):
    low = np.zeros_like(a)
    for i in range(a.shape[0]):
        for j in range(i):
            low[i, j] = (a[i, j] - low[i, :j] @ low[j, :j]) / low[j, j]
        low[i, i] = np.sqrt(a[i, i] - low[i, :i] @ low[i, :i])
    return low


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
