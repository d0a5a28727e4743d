"""Dynamic programming, slices: the likeliest states of a hidden Markov model."""

import numpy as np


def inputs(n=2000):
    rng = np.random.default_rng(14)
    return np.log(rng.random((32, 32))), np.log(rng.random((32, 8))), rng.integers(0, 8, n)


def run(move, emit, seen):
    states = len(move)
    came_from = np.zeros((len(seen), states), np.int64)
    score = emit[:, seen[0]].copy()
    for t in range(1, len(seen)):
        following = np.empty(states)
        for s in range(states):
            ways = score + move[:, s]
            came_from[t, s] = ways.argmax()
            following[s] = ways[came_from[t, s]] + emit[s, seen[t]]
        score = following
    path = np.full(len(seen), score.argmax())
    for t in range(len(seen) - 1, 0, -1):
        path[t - 1] = came_from[t, path[t]]
    return path


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
