"""Linear algebra, slices: the lower triangle of C + k A A'."""

import numpy as np


def inputs(n=250):
    rng = np.random.default_rng(4)
    return rng.random((n, n)), rng.random((n, n)), 1.5


def run(c, a, k):
    for i in range(a.shape[0]):
        for p in range(a.shape[1]):
            c[i, : i + 1] += k * a[i, p] * a[: i + 1, p]
    return c


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
