"""Linear algebra, arrays: Gaussian elimination with row pivoting, and back substitution."""

import numpy as np


def inputs(n=600):
    return (np.random.default_rng(2).standard_normal((n, n + 1)),)


def run(a):
    n = a.shape[0]
    for k in range(n):
        pivot = k + np.argmax(np.abs(a[k:, k]))
        row = a[pivot].copy()
        a[pivot] = a[k]
        a[k] = row / row[k]
        a[k + 1 :, k:] -= np.outer(a[k + 1 :, k], a[k, k:])
    x = np.zeros(n)
    for k in range(n - 1, -1, -1):
        x[k] = a[k, n] - a[k, k + 1 : n] @ x[k + 1 :]
    return x


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
