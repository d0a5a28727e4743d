import random
import numpy as np

SCALE = {"by": 1.5}

def slope(y, rate=2.0, shift=None):
    if shift is not None:
        return y + shift
    out = np.zeros(2)
    out[0], out[1] = y[1], -rate * y[0] * SCALE["by"]
    return out

def ackermann(m, n):
    if m == 0:
        return n + 1
    return ackermann(m - 1, 1 if n == 0 else ackermann(m, n - 1))

def both(x):
    total = 0
    for v in x:
        total += v
    return total, len(x)

def swap(a, i, j):
    a[i], a[j] = a[j], a[i]

def sort(a, low, high):
    if low < high:
        at = low
        for j in range(low, high):
            if a[j] < a[high]:
                swap(a, at, j)
                at += 1
        swap(a, at, high)
        sort(a, low, at - 1)
        sort(a, at + 1, high)

def main():
    y, count, a, xs = np.array([1.0, 0.0]), 0, np.sin(np.arange(60.0)), [5, 3.5, 9, 1]
    offset = 3
    def shifted(x):
        return x + offset
    for i in range(12):
        y = y + 0.1 * slope(y + 0.05 * slope(y), rate=i)
        total, size = both(y * 2)
        count += shifted(ackermann(2, i)) + total / size + divmod(i, 5)[1]
        sort(a, 0, 5 * i)
        swap(xs, i % 4, 0)
    print(y.tolist(), count, a.tolist(), xs)

def draws(rng):
    total = 0
    for i in range(400):
        total += np.random.rand() + np.random.normal(1, 2) * np.random.randint(0, 9) + random.random()
        total += rng.random() + rng.integers(5) + random.uniform(1, 2)
    print(total, np.random.rand(), random.random(), rng.random())

main()
np.random.seed(1)
random.seed(2)
draws(np.random.default_rng(3))
