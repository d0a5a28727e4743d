"""Python's built-ins and standard modules."""

from __future__ import annotations

import itertools as it
import math
import sys
import time
from functools import lru_cache, partial, reduce
from typing import List

import numpy as np

print(math.sqrt(2), math.log(8, 2), math.floor(-2.5), math.atan2(1, 2), math.gamma(5), math.tau)
print(math.factorial(20), math.comb(60, 30), math.perm(5, 2), math.gcd(12, -18), math.lcm(4, 6))
print(math.isqrt(10**18 - 1), math.fsum([0.1] * 10), math.prod([2, 3]), math.dist((0, 0), (3, 4)))
print(math.isclose(1, 1 + 1e-10), math.isnan(math.nan), math.modf(2.5), math.exp(-math.inf))
print(round(2.5), round(2.675, 2), round(np.float64(1.25), 1), round(1250, -2), divmod(-7, 2))
print(pow(3, 100, 7), (2.0).is_integer(), (5).bit_length(), (1 + 2j).conjugate(), ascii("é"))

print(list(it.product("ab", repeat=2)), list(it.combinations(range(4), 2)))
print(list(it.permutations([1, 2, 3], 2)), list(it.combinations_with_replacement("ab", 2)))
print(list(it.islice(it.count(1, 2), 1, 7, 2)), list(it.chain([1], (2, 3))), list(it.pairwise("abc")))
print(list(it.accumulate([1, 2, 3], initial=10)), list(it.zip_longest("ab", [1], fillvalue=0)))
print(list(it.takewhile(lambda n: n < 3, it.cycle([1, 2, 3]))), list(it.starmap(pow, [(2, 3)])))
print(reduce(lambda a, b: a * b, [2, 3, 4]), partial(max, 3)(2), list(filter(None, [0, 1])))


@lru_cache(maxsize=None)
def paths(n: int) -> List[int]:
    return 1 if n < 2 else paths(n - 1) + paths(n - 2)


print(paths(80), paths.__name__ != "")
values = [1, 2.0, True, "a", [1], (1,), {}, {1}, None, np.ones(1), np.float64(1), np.int8(1)]
print([type(v) for v in values], [type(v).__name__ for v in values[:10]])
for kind in (int, float, np.integer, np.number, np.ndarray, (list, tuple), np.float64):
    print([int(isinstance(v, kind)) for v in values])
print(np.issubdtype(np.int8, np.integer), hasattr([], "append"), hasattr(1, "shape"), type(1) is int)
print("a b".split(), "a,b,c".rsplit(",", 1), "{} {x:.1f}".format([1], x=2), "aB".swapcase())
print(list(map(str.upper, "ab")), sorted("bA", key=str.lower), dict.fromkeys("ab"), dict(a=1))

with open("notes.txt", "w") as f:
    f.write("x y\n")
    print(1, 2.5, file=f)
with open("notes.txt") as f:
    header = next(f).split()
    rows = [[float(word) for word in line.split()] for line in f]
print(header, rows, open("notes.txt").read())
start = time.perf_counter()
time.sleep(0.001)
sys.stdout.write(f"{time.perf_counter() > start} {sys.argv[0][-10:]} {sys.argv[1:]}\n")
