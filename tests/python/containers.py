"""collections, heapq and copy, and what objects have in common with Python's own containers."""

import copy
import heapq
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple

import numpy as np

letters = same = Counter("abracadabra")
print(letters, letters.most_common(2), letters["z"], letters.total(), Counter(), len(letters))
print(letters + Counter("az"), letters - Counter("aab"), letters & Counter("aaz"), letters | Counter(z=2))
letters += Counter("cc")
letters.subtract({"a": 9})
del letters["absent"]
print(dict(same), "".join(same.elements()), isinstance(same, dict), type(same) is Counter)

groups = defaultdict(lambda: defaultdict(list))
groups[1][2].append(3)
sums = defaultdict(int, a=1)
sums["b"] += 2
print({key: dict(group) for key, group in groups.items()}, sums, sums.get("z"), {"a": 1, "b": 2} == sums)

recent = OrderedDict(a=1, b=2, c=3)
recent.move_to_end("a")
recent.move_to_end("c", last=False)
print(list(recent), recent.popitem(last=False), recent.popitem(), recent == OrderedDict(b=2))

window = deque([1, 2, 3], maxlen=3)
window.append(4)
window.appendleft(0)
window.rotate()
window += [7]
print(window, window[-1], 2 in window, np.mean(window), sorted(window), list(reversed(window)))
while window:
    window.popleft()
print(bool(window), not {}.items(), "some" if {1: 2}.keys() else "none")

Point = namedtuple("Point", "x y", defaults=[2])
p = Point(1)
print(p, p.y, {p: 5}[1, 2], p._replace(y=[5]), p._asdict(), p._fields, p + (3,), Point(y=1, x=0))
print(isinstance(p, Point), isinstance(p, tuple), isinstance((1, 2), Point), np.array(p))

heap = [5, 1, 4, 1, 3, 9, 2]
heapq.heapify(heap)
heapq.heappush(heap, 0)
print(heapq.heappop(heap), heapq.heappushpop(heap, 6), heap, heapq.nlargest(2, heap))

a = np.ones(2)
nested = [a, a, {"k": [1]}, Point(a)]
deep, shallow = copy.deepcopy(nested), copy.copy(nested)
deep[0][0], shallow[0][1] = 5, 7
deep[2]["k"].append(2)
print(nested, deep, sep="\n")

print([hasattr(x, "__len__") for x in ([], a, "", 1.0, window)], hasattr("", "keys"), hasattr(len, "__call__"))
