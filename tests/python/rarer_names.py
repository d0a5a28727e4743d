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

print(sum([0.1] * 10), sum([0.1] * 10 + [1j]), sum([1e308, 1e308, -1.0]), np.float64(2).is_integer())
data = np.genfromtxt(StringIO("# site,mass (g),n\na,1.5,3\nb,,"), None, delimiter=",", names=True)
print(data.dtype.names, data["site"], data["mass_g"], data["n"], len(data))
print(np.genfromtxt(["1,2", "3,"], int, delimiter=","), np.genfromtxt(["a 1", "b 2"], str, usecols=0), np.genfromtxt(["1 2"], None))

import itertools, os, warnings
from typing import Optional, TypeVar
from numpy.typing import NDArray
Pair, Array, T = tuple[int, int], Optional[NDArray[np.float64]] | None, TypeVar("T")
os.environ["OMP_NUM_THREADS"] = "1"
warnings.filterwarnings("ignore", category=RuntimeWarning)
print(os.getenv("OMP_NUM_THREADS"), os.environ.get("NO SUCH NAME", 0), "PATH" in os.environ)
print([(k, list(g)) for k, g in itertools.groupby([1, 3, 2], lambda n: n % 2)], list(itertools.batched("abc", 2)))
print(np.array("1 2.5".split(), dtype=float), np.asarray([["1"], ["2"]], int), [int(x * y) for x, y in np.nditer([np.arange(2), np.ones((2, 1))])])

from numpy.polynomial import Polynomial
p, fitted = Polynomial([1, -2, 3]), Polynomial.fit([0, 1, 2, 4], [1, 3, 6, 9], 2)
print(p, repr(p), p(2), p.deriv(), p.integ(), (1 - p * p + 2) / 2, -p ** 2, p == p, p != 1, len(p), p.degree(), sep="\n")
print(fitted, fitted.convert(), fitted([1, 2]), fitted.deriv()(1).round(9), fitted.integ().coef, fitted.linspace(3), sep="\n")
print(np.real(fitted.roots()), Polynomial.fromroots([1, 2]), Polynomial([1e-9, 1e9]), Polynomial(np.arange(12) / 7), sep="\n")
halved = np.vectorize(lambda x, by=2: 0 if x > 2 else x / by)
print(halved([3, 1, 2]), halved([[1.0], [3.0]], by=[2, 4]), np.vectorize(divmod, otypes="ld")([7], 2), np.vectorize(str)([1, 22]))
print(np.vectorize(otypes=[float], excluded={0})(np.polyval)([1, 2], [3, 4]), np.vectorize(len)("ab"), np.ldexp(5, [1]).dtype)
