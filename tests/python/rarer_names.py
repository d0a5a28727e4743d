import bisect
import cmath
import string
import timeit
from io import StringIO

import numpy as np
from numpy.polynomial import polynomial as P

edges = {frozenset((1, 2)): "a", frozenset(): "b"}
f = frozenset([2, 1, 2])
g = f
g |= {3}
print(edges[f], edges, f, g, {0} | f, f & {1}, f - {1}, f ^ g, f <= g, f == {1, 2}, {f, g, f} == {g, f})
print(f.union([4]), f.intersection([2]), f.difference([2]), f.symmetric_difference([2]), f.copy())
print(isinstance(f, frozenset), isinstance(f, set), issubclass(np.float32, (int, np.floating)), issubclass(bool, int))
print(isinstance(np.random.default_rng(0), np.random.Generator), (7).bit_count())

print(np.loadtxt(StringIO("1 2 # one\n\n3 4")), np.loadtxt(["x;y", "1;2", "3;4"], int, "%", ";", skiprows=1, max_rows=1))
print(np.loadtxt(["a,1"], str, delimiter=",", ndmin=2), np.loadtxt(["1 5"], converters={1: lambda s: -float(s)}))
print(np.genfromtxt(StringIO("1,2\n3,"), delimiter=","), np.fromstring("1, 2", int, sep=","))
out = StringIO()
np.savetxt(out, [1, 2], "%d")
print("end", file=out)
print(repr(out.getvalue()))

print(np.base_repr(255, 16), np.base_repr(-5, padding=2), np.base_repr(0), np.index_exp[1:], np.common_type(np.arange(2)))
both = np.broadcast([[1], [2]], [3, 4])
print(both.shape, both.size, [int(x + y) for x, y in both], np.dtype("f4").char, np.dtype(int).str, np.dtype("f4").type(2))
print(np.emath.sqrt([4, -4]), np.emath.sqrt(4), np.emath.log(-1), np.emath.power(2, -1), np.emath.arccos(2).round(3))
print(P.polyval(2, [1, 2, 3]), P.polyfit([0, 1, 2], [1, 3, 5], 1).round(6), P.polymul([1, 1], [-1, 1]), P.polysub([1, 2], [0, 2]))
print(P.polyder([1, 2, 3]), P.polyder([1]), P.polyint([2, 6]), P.polyroots([2, -3, 1]).real, P.polyfromroots([1, 2]), P.polyvander([2], 2))
print(np.polynomial.legendre.leggauss(3))

xs = [1, 2, 2, 4]
bisect.insort(xs, 3)
print(xs, bisect.bisect_left(xs, 2), bisect.bisect(xs, 2), string.ascii_letters[25:27], string.punctuation)
print(cmath.sqrt(-4), cmath.polar(2j), cmath.log(-1), cmath.rect(2, 0), len(timeit.repeat(lambda: 1, number=2)))
