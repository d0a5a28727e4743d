"""Linear algebra, slices: an orthonormal basis of a matrix's columns."""

import numpy as np


def inputs(n=240):
    return (np.random.default_rng(3).standard_normal((n + n // 4, n)),)


def run(q):
    for k in range(q.shape[1]):
        q[:, k] /= np.linalg.norm(q[:, k])
        for j in range(k + 1, q.shape[1]):
            q[:, j] -= np.sum(q[:, k] * q[:, j]) * q[:, k]
    return q


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
