"""Dynamic programming, loops: the best local alignment of two sequences."""

import numpy as np


def inputs(n=600):
    rng = np.random.default_rng(11)
    return rng.integers(0, 4, n), rng.integers(0, 4, n)


def reward(x, y):
    return 2 if x == y else -1


def run(a, b):
    score = np.zeros((len(a) + 1, len(b) + 1), np.int32)
    for i in range(1, len(a) + 1):
        for j in range(1, len(b) + 1):
            paired = score[i - 1, j - 1] + reward(a[i - 1], b[j - 1])
            score[i, j] = max(0, paired, score[i - 1, j] - 2, score[i, j - 1] - 2)
    return score


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
