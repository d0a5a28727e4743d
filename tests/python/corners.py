"""Small things that once differed from Python."""

import functools
import os

import numpy as np

# NumPy's operator comes before the list's.
xs = before = [1, 2]
xs += np.ones(2)
before *= np.int64(2)
print(repr(xs), before)

a = np.zeros(3)
a[True] = 1
a[False] = 2
a[0] = None
print(a, "ab" * True, pow(17, -1, 3120), list(map("{:.1f}".format, [1, 2])))
print(type(a[0]) == float, type(a.argmax()) in (int, float), type(a[0]) == np.float64)


def counted(f):
    calls = []

    @functools.wraps(f)
    def wrapper(n):
        calls.append(n)
        return f(n)

    wrapper.calls = calls
    return wrapper


def rebinds_its_helper():
    def fib(n):
        """Slowly."""
        return n if n < 2 else fib(n - 1) + fib(n - 2)

    fib = counted(fib)
    print(fib(5), len(fib.calls), fib.__name__, fib.__doc__, counted.__doc__)
    del fib  # It refers to itself, and so would never be freed.


rebinds_its_helper()

os.makedirs("results/run 1/", exist_ok=True)
os.makedirs("results", exist_ok=True)
print([test("results/run 1") for test in (os.path.exists, os.path.isdir, os.path.isfile)], os.path.exists(""))
print([os.path.join(*parts) for parts in [("a", "b"), ("a/", "b", ""), ("", "b"), ("a", "/b")]])
for path in ("a/b.tar.gz", "/a", "a//b/", ".profile", "a.b/c", "//"):
    print(os.path.split(path), os.path.splitext(path))

steps = range(20, 3, -4)
print(min(steps), max(steps), max(range(5)), [n in steps for n in (20, 4, 0, 24, 7, 8.0, "8")])
xs = list(range(6))
xs[np.int8(-1)] = 9
del xs[np.uint8(0)]
xs[::2] = "abc"
print(xs, ...)
flat = np.arange(6)
view = flat[:]
view.shape = (2, -1)
view[1, 0] = 7
print(view.shape, flat, flat.astype(flat.dtype, copy=False) is flat)
days = np.array(["2024-01-01", "2024-03-01"], "datetime64[D]")
print(np.searchsorted(days, np.datetime64("2024-02-01T12", "h")))
