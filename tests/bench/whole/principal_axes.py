"""Linear algebra, arrays: the main axes of a correlation matrix, by power iteration."""

import numpy as np


def inputs(n=300):
    rng = np.random.default_rng(5)
    return (
        rng.standard_normal((20 * n, n)) + rng.standard_normal((20 * n, 4)) @ rng.random((4, n)),
    )


def run(data):
    rows, n = data.shape
    centred = data - data.sum(axis=0) / rows
    scaled = centred / np.sqrt((centred**2).sum(axis=0) / rows)
    correlation = scaled.T @ scaled / rows
    axes = np.zeros((4, n))
    for k in range(4):
        v = np.ones(n)
        for _ in range(200):
            v = correlation @ v
            v /= np.linalg.norm(v)
        correlation -= (v @ correlation @ v) * np.outer(v, v)
        axes[k] = v
    return axes


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
