"""Neural networks, arrays: trains two layers on small batches, with momentum."""

import numpy as np


def inputs(n=4096):
    rng = np.random.default_rng(20)
    x = rng.standard_normal((n, 64))
    wanted = np.eye(10)[(x @ rng.standard_normal((64, 10))).argmax(axis=1)]
    return x, wanted, rng.standard_normal((64, 128)) / 8, rng.standard_normal((128, 10)) / 11


def softmax(scores):
    e = np.exp(scores - scores.max())
    return e / e.sum(axis=1).reshape(-1, 1)


def run(x, wanted, w1, w2):
    bias, v1, v2 = np.zeros(w1.shape[1]), np.zeros_like(w1), np.zeros_like(w2)
    for _ in range(10):
        for at in range(0, len(x), 64):
            batch = x[at : at + 64]
            hidden = np.maximum(batch @ w1 + bias, 0)
            error = (softmax(hidden @ w2) - wanted[at : at + 64]) / 64
            back = (error @ w2.T) * (hidden > 0)
            v1 = 0.9 * v1 + batch.T @ back
            v2 = 0.9 * v2 + hidden.T @ error
            w1 -= 0.02 * v1
            w2 -= 0.02 * v2
            bias -= 0.02 * back.sum(axis=0)
    return w2


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
