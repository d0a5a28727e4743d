"""The workloads as a Numba user would write them."""

import numpy as np
from numba import njit, prange

parallel = njit(parallel=True, fastmath=True, cache=True)


@njit(cache=True)
def above(a: np.ndarray, limit: float) -> np.ndarray:
    result = np.empty_like(a)
    count = 0
    for value in a:
        if value > limit:
            result[count] = value
            count += 1
    return result[:count]


@parallel
def positive_mean(a: np.ndarray) -> float:
    total, count = 0.0, 0
    for i in prange(len(a)):
        if a[i] > 0:
            total += a[i]
            count += 1
    return total / count


@parallel
def choice(a: np.ndarray, b: np.ndarray, c: np.ndarray) -> np.ndarray:
    result = np.empty_like(a)
    for i in prange(len(a)):
        result[i] = b[i] * 2 if a[i] > 0 else c[i] - 1
    return result


@parallel
def polynomial(a: np.ndarray, b: np.ndarray, c: np.ndarray) -> np.ndarray:
    result = np.empty_like(a)
    for i in prange(len(a)):
        result[i] = 2 * a[i] + 3 * b[i] * c[i] - a[i] * a[i]
    return result


@parallel
def squared_distance(a: np.ndarray, b: np.ndarray) -> float:
    total = 0.0
    for i in prange(len(a)):
        total += (a[i] - b[i]) ** 2
    return total


@parallel
def total(words: np.ndarray) -> np.uint64:
    """Measures how fast memory can be read."""
    result = np.uint64(0)
    for i in prange(len(words)):
        result += words[i]
    return result
