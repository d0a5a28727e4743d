"""Sparse, loops: distances in a graph, with a queue."""

import numpy as np


def inputs(n=100_000):
    rng = np.random.default_rng(10)
    starts = np.concatenate((np.zeros(1, np.int64), np.cumsum(rng.integers(2, 16, n))))
    return starts, rng.integers(0, n, starts[-1])


def run(starts, target):
    distance = np.full(len(starts) - 1, -1)
    queue = np.zeros(len(distance), np.int64)
    distance[0], front, back = 0, 0, 1
    while front < back:
        node = queue[front]
        front += 1
        for edge in range(starts[node], starts[node + 1]):
            other = target[edge]
            if distance[other] < 0:
                distance[other] = distance[node] + 1
                queue[back] = other
                back += 1
    return distance


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
