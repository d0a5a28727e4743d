"""Neural networks, arrays: a recurrent layer with gates, over a batch of sequences."""

import numpy as np


def inputs(n=400):
    rng = np.random.default_rng(22)
    return rng.standard_normal((n, 32, 16)), rng.standard_normal((80, 256)) / 9, rng.random(256)


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def run(x, weights, bias):
    n = len(bias) // 4
    hidden, cell = np.zeros((x.shape[1], n)), np.zeros((x.shape[1], n))
    for t in range(len(x)):
        z = np.hstack((x[t], hidden)) @ weights + bias
        cell = sigmoid(z[:, :n]) * cell + sigmoid(z[:, n : 2 * n]) * np.tanh(z[:, 2 * n : 3 * n])
        hidden = sigmoid(z[:, 3 * n :]) * np.tanh(cell)
    return hidden


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
