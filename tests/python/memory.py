# Which results share memory, who owns it, and how it is laid out.
import numpy as np

a = np.array([3.0, 1.0, 2.0])
for b in (np.array(a, copy=False), np.array(a, copy=None), np.asarray(a, copy=True), np.float64(a),
          a.astype(float, copy=False), a.astype(float, casting="no"), a.conj(), np.conj(a),
          a.view(np.int64), a.view(np.uint8), a.reshape(3, copy=True), np.ix_(a)[0], np.diff(a, 0),
          np.meshgrid(a, a, copy=False)[0], np.meshgrid(a, copy=True)[0], np.einsum(a, [0]),
          np.require(a, requirements="C"), np.require(a[1:], requirements=["O"])):
    print(np.shares_memory(a, b), end=" ")
print()
gaps = np.array([np.nan, 1])
print(np.nan_to_num(gaps, copy=True), gaps, np.nan_to_num(gaps, copy=False, nan=7), gaps)

c = a.view()
print(c is a, c.base is a, a[1:][1:].base is a, a.base, a.copy().base, a[[0]].base, a[0].base)
print(c.flags.owndata, a.flags["OWNDATA"], a.flags["C"], a.flags.writeable)
c.shape = (1, 3)
c[0, 0] = 9
print(a, c, c.base is a)
m = np.arange(6).reshape(2, 3)
print(m.base, m.T.base is m.base, m[0].base is m)
alias = m
m.shape = 3, -1
print(alias.shape)
m.resize((2, 3))
own = np.zeros(4)
own.shape = (2, 2)
print(alias, own.base, own.T.base is own)

for f in (np.zeros((2, 3), order="F"), np.array(m, order="F"), np.asfortranarray(m), m.copy("F"),
          np.copy(m.T), m.T.copy(), np.ones_like(m, order="F"), m.astype(float, order="F"),
          np.add(m.T, 1, order="C"), np.ascontiguousarray(m.T), np.array(m.T, order="A", ndmin=3)[0]):
    print(f.strides, np.isfortran(f))
print(m.T.ravel("K"), m.T.flatten("A"), m.ravel("F"), m.T.reshape(6, order="A"))
print(m.T.flags)

print(np.bool_([1, 0]), repr(np.array(("a", "b"))), np.sort(["b", "a"]), np.unique_counts(["b", "b"]))
print(np.frexp(8), repr(np.bitwise_count(7)), np.trim_zeros([0, 1, 2, 0]), np.power(2.0, -1))

words, days = np.array(["a", "b"]), np.array(["2024-01-01"], "datetime64[D]")
for original, copied in ((words, np.copy(words)), (days, np.array(days, copy=True)), (a, np.copy(a))):
    copied[0] = copied[-1] if copied.size > 1 else copied[0] + 1
    print(original, copied, np.array(original, copy=False).shape, np.array(2, copy=True, ndmin=1))
