"""Dynamic programming, arrays: Floyd and Warshall's distances between all pairs."""

import numpy as np


def inputs(n=500):
    return (np.random.default_rng(13).integers(1, 1000, (n, n)).astype(np.int32),)


def run(distance):
    for k in range(len(distance)):
        distance = np.minimum(distance, distance[:, k : k + 1] + distance[k])
    return distance


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
