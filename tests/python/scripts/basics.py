"""A first lesson on arrays."""

import numpy as np

a = np.array([1, 2, 3])
print(type(a), a.shape, a.dtype, a.itemsize, type(a[0]), type(a.shape), type(3.0))
b = np.arange(12).reshape(3, 4)
print(b.strides, b.T.strides, b.flags["C_CONTIGUOUS"], b.T.flags.c_contiguous)
window = b[:2, 1:3]
window[0, 0] = 77
print(b, np.shares_memory(b, window))
b = b.reshape(2, 6)
print(b, b[b > 8], b[[0, 1], [1, 2]], b.sum(axis=0), b.cumsum()[-1], sep="\n")
a[0] = 3.9
print(a, a / 2, a // 2, a**2, a == 3, np.array([1, 2.5]), np.array([True, 2]), np.array([1, 2], float))
print(np.array(5), np.array(5).shape, np.float64(2), repr(a.mean()), [a.max(), a.std().round(2)])
print(np.zeros((2, 0)), np.arange(2000), np.linspace(0, 1, 4), np.array([1e-9, 1]), sep="\n")
for x in np.nditer(b[:, :2]):
    print(x, end=" ")
print()
for position, value in np.ndenumerate(np.eye(2, dtype=int)):
    print(position, value)
names = np.array(["Bob", "Joe", "Will", "Bob"])
print(names == "Bob", np.unique(names), np.isin(names, ["Joe"]), names[0], len(names[2]))
print(isinstance(a, np.ndarray), np.issubdtype(a.dtype, np.integer), a.dtype == np.int64, a.dtype == int)
print(np.iinfo(np.int8).max, np.array([127], np.int8) + 1, np.nan == np.nan, np.arange(3).tolist())
