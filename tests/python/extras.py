"""Polynomials, text files, tests and small helpers."""

import operator
import warnings

import numpy as np

warnings.filterwarnings("ignore")
p = np.poly1d([0, 2, -1, 0, 1.5])
for q in (p, -p * p, p.deriv(2), np.poly1d([1, 0], variable="t"), np.poly1d([0]), np.poly1d([1, 2], r=True)):
    print(q)
    print(repr(q))
print(repr(2 - p**2), repr(p(np.poly1d([1, 1]))), p[3], p[9], len(p), p == p + 0, np.polyval(p, 2), p.integ().c)

np.savetxt("t.txt", [[1, 2.5], [3, np.nan]], fmt=["%d", "%.1f"], delimiter=",", header="a\nb", footer="end")
print(open("t.txt").read(), np.genfromtxt("t.txt", delimiter=",", usecols=1))
print(np.genfromtxt(["x y", "1 2 # remark", "", "3 n/a"], skip_header=1, filling_values=-1, unpack=True))
np.save("plain", [1, 2])
print(np.load("plain.npy", allow_pickle=False))

np.testing.assert_allclose([1, np.nan], [1 + 1e-9, np.nan])
np.testing.assert_array_equal(np.zeros(2), 0)
np.testing.assert_almost_equal(1 / 3, 0.333, decimal=3)
np.testing.assert_equal({"a": [np.ones(2), np.nan]}, {"a": ([1, 1], np.nan)})
np.testing.assert_array_less([1, 2], 3)

print(np.fromiter((i * i for i in range(9)), float, 3), np.iterable(3), np.binary_repr(-3, 4), np.binary_repr(5))
print(repr(np.True_), isinstance(np.True_, bool), type(np.False_), sorted([(2, 1), (1, 2)], key=operator.itemgetter(1)))
print(repr(np.append([1, 2], 3)), np.append(np.eye(2), [5]), np.append([[1]], [[2]], axis=0), np.append([], 1))
print(repr(np.copy([1, 2])), repr(np.round(2.5)), repr(np.around(1234, -2)), np.copy(np.eye(2), "F").strides)
print(repr(np.polyder(p)), np.polyint(p)(2), np.polymul([1, 1], [1, 1]), repr(np.float64(2.5).round()))
print(np.arange(2).astype(str), np.array(["a"], dtype=str), np.append(np.array(["a"]), "b"), repr(p / 2))
