"""Which of NumPy's results share memory, and its functions that write in place."""

import numpy as np
from numpy.lib.stride_tricks import as_strided

m = np.arange(9.0).reshape(3, 3)
z = m + 1j
results = [m.ravel(), m.T.ravel(), m[:, 0].ravel(), m[0, ::-1].ravel(), np.ravel(m.T, "F"), np.diag(m)]
results += [np.ascontiguousarray(m), np.ascontiguousarray(m.T), np.real(m), m.flat[:2], np.split(m, 3)[0]]
results += [m.astype(float), m.astype(float, copy=False), m.astype(int, copy=False), np.diag(m[0])]
results += [np.einsum(spec, m) for spec in ("ii->i", "ji", "ij->i", "ij->ji")]
print([int(np.shares_memory(m, x)) for x in results], np.shares_memory(z, np.imag(z)))
print(np.shares_memory(m[:, 0], m[:, 1]), np.may_share_memory(m[:, 0], m[:, 1]), np.shares_memory(z.real, z.imag))
print(m.strides, m.T.flags.f_contiguous, m[::2].flags["C_CONTIGUOUS"], np.hsplit(m[0], 3))
print(as_strided(m[0], (3, 2), (16, 8)), np.einsum("ji", m)[0])

np.einsum("ii->i", m)[:] += 10
m.T.flat[1], m.flat[1:3] = -1, [-2]
m.T.flat[[-1]] = 20
z.real, z.imag = 0, m
print(m, z[0], list(m.T.flat)[:2], np.array(m.flat)[:2], m.T.flat[2:4], len(m.flat))

a = np.zeros((2, 3), int)
for write in (
    lambda: np.fill_diagonal(a, 7.5),
    lambda: np.fill_diagonal(a.T, [1, 2]),
    lambda: np.put(a, [1, 2], [8]),
    lambda: a.put(-1, 3),
    lambda: np.putmask(a, a > 7, [4, 5]),
    lambda: np.place(a, a == 0, 9),
    lambda: np.put_along_axis(a, a.argmax(1)[:, None], 0, 1),
    lambda: a.partition(1),
    lambda: np.maximum.at(a, (0, [0, 0, 1]), [6, 2, 3]),
    lambda: np.subtract.at(a, [1, 1], 1),
    lambda: np.negative.at(a[0], [0]),
):
    print(write(), a.tolist())

print(a.compress([False, True], axis=0), np.array([1, 0]).choose([[1, 2], [3, 4]]), np.unique(("b", "a")))
print([int(x) for x in np.nditer(a.T[::-1])], [int(x) for x in np.nditer(a, order="F")])
it = np.nditer(a.T, flags=["multi_index"])
print([it.multi_index for _ in it])
