"""Python's own statements and containers."""

import numpy as np
from math import sqrt

count = 0


def bump(by=1, /, *rest, scale=1, **named):
    global count
    count += by * scale
    return count, rest, named


print(bump(), bump(2, 3, scale=2, by=7))
count += bump()[0]
print(count)


def counter():
    total = 0

    def step():
        nonlocal total
        total += 1
        return total

    step()
    return step, lambda: total


step, peek = counter()
print(step(), step(), peek())
print([f() for f in [lambda: i for i in range(3)]])


def twice(f):
    return lambda *given: f(f(*given))


@twice
def grow(xs, seen=[]):
    seen.append(len(xs))
    return xs + seen


print(grow([0]))

squares = (n * n for n in range(10) if n % 2 for _ in range(2))
print(next(squares), list(zip(squares, "abc")), sum(squares), next(squares, "end"))
xs = [3, 1, 2]
for i, x in enumerate(xs):
    if i + 1 < len(xs):
        xs[i + 1] += x
else:
    print("no break", xs)
while (n := len(xs)) > 1:
    if xs.pop() == 4:
        break
else:
    print("unreached")
print(n, xs)

ys = list(range(8))
ys[1:3] = "abc"
del ys[::3]
first, *middle, last = ys
ys += (1, 2)
ys *= 2
print(ys, first, middle, last, ys[::-4], (1, 2) == [1, 2], [1, (2, 3)] < [1, (2, 4)])

table = {(0, 1): "a", 2.5: None, True: 1}
table[1] += 1
table[0, 2] = table.pop((0, 1))
print(table, table.keys(), list(table.items())[0], (0, 2) in table, len(table.values()))
members = {3, 1, 2} | {n for n in (2, 5)}
members -= {1}
print(sorted(members), members >= {5}, {1} & set(), 2 in members)

print(7 // 2, -7 % 3, 2**-1, True + True, ~True, (-8) ** 0.5 == 0, 0 or [] or "x", 1 and 2, not [])
print(max([1, 5], [2], key=len), min(3, 2.5), max([], default=None), sqrt(16), abs(-2), bool([0]))
print(f"{1 / 3:.3f} {xs!r} {np.arange(3)} {np.float64(2)!r}", "%d of %s" % (1, [2]), __name__)

a = np.arange(12.0).reshape(3, 4)
row, corner = a[1], a[:2, :2]
a += 1
a[a > 10] = 0
corner *= 2
a[[0, 2], [3, 0]] = -1
a[:, 1:] = a[:, :-1]
print(a, row, a[(1, 2)], a[[1, 2]].shape, a[True].shape, a is row, row is not None)
big = np.arange(1000.0)
before = big * 1
big[1:] += big[:-1]
big[:500] = big[500:] * 2 - before[:500]
big -= big.mean()
print(big[:3], before[-1], big.sum().round(6) == 0)
whole = np.array([1, 2])
whole[0] = 2.9
z = np.zeros(2, complex)
z.imag[:] = whole
print(whole, z, (whole > 1) ** 2, whole == None, np.where(whole > 5, np.int8(1), 200))
