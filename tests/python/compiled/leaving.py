# Each of these makes compiled code leave for the evaluator, and the last ends in an error.
import numpy as np

a, long, total, xs = np.arange(9.0), np.ones(40000), 0, [1, 2, 3]
for i in range(30):
    for j in range(5, -1, -2):
        for k, x in enumerate(xs):
            total += 2 ** (i % 7 - j) * x
            if total > 900:
                total = 0
                break
            n = 0
            while n < 2 ** (k - 1):
                n += 1
    total += a[i % 9 - 4] + a[np.array([i % 3 - 1, 2])].sum() + long[i:].sum()
    if i % 9 == 8:
        print(i, total)
        xs = xs + [0.5]
        continue
    kind = sorted([i, 9.5])[0]
    total += kind
print(repr(total), i, j, k, x, n, kind)

def count(r, i):
    r[i % 9] += 1
    if i == 11:
        print("rare")
    return np.random.rand() + np.random.normal()

np.random.seed(1)
for i in range(700):
    if count(a, i) > 9 or count(a, i + 1) < -9:
        pass
    elif count(a, i) + 2 ** (i % 50 - 1) > 99:
        total += 1
print(total, a.tolist(), np.random.rand())

def first_above(x, limit):
    for i in range(len(x)):
        if x[i] > limit:
            return i, x[i]
    return x

for limit in (1, 2, 200, 240.5, 999, 3, 999):
    print(first_above(a, limit))

def fill(b, n):
    for i in range(n):
        b[i] = i * n
    return 1 if n == 0 else 1 + fill(b, n - 1)

for n in range(4, 12):
    total += fill(a, n)
