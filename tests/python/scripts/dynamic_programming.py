from functools import lru_cache

import numpy as np


def edit_distance(a: str, b: str) -> int:
    table = np.zeros((len(a) + 1, len(b) + 1), dtype=int)
    table[:, 0] = range(len(a) + 1)
    table[0] = np.arange(len(b) + 1)
    for i, x in enumerate(a, 1):
        for j, y in enumerate(b, start=1):
            table[i, j] = min(table[i - 1, j] + 1, table[i, j - 1] + 1, table[i - 1][j - 1] + (x != y))
    return table[-1, -1]


def knapsack(items: list[tuple[str, int, int]], capacity: int):
    best = [[0] * (capacity + 1) for _ in range(len(items) + 1)]
    for i, (_, weight, value) in enumerate(items, 1):
        for w in range(capacity + 1):
            best[i][w] = max(best[i - 1][w], best[i - 1][w - weight] + value if weight <= w else 0)
    chosen, w = [], capacity
    for i in range(len(items), 0, -1):
        if best[i][w] != best[i - 1][w]:
            chosen.insert(0, items[i - 1][0])
            w -= items[i - 1][1]
    return best[-1][-1], chosen


@lru_cache(maxsize=None)
def paths(r, c):
    return 1 if 0 in (r, c) else paths(r - 1, c) + paths(r, c - 1)


def fewest_coins(coins, amount):
    counts = [0] + [float("inf")] * amount
    for total in range(1, amount + 1):
        counts[total] = min((counts[total - c] + 1 for c in coins if c <= total), default=float("inf"))
    return counts[amount] if counts[amount] != float("inf") else -1


print(edit_distance("intention", "execution"), [edit_distance("kitten", w) for w in ("sitting", "")])
print(knapsack([("map", 1, 15), ("rope", 5, 30), ("tent", 9, 45), ("pan", 4, 22)], 10))
print(paths(16, 16), fewest_coins([5, 7], 24), fewest_coins([5, 7], 23))
