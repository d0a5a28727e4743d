"""Loops over single numbers, each as the same source in Numba and in tsr. They are timed as the
whole programs are."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from bench import table
from bench.whole_programs import agree, on_side

WARM_TARGET, COLD_TARGET = 0.7, 3

START = "import numpy as np\n"
END = '\nif __name__ == "__main__":\n    print(run(*inputs()).sum())\n'

# What tsr has built in.
RECURRENCE_FOR_NUMBA = """
def recurrence(f, x, state):
    states = np.empty_like(x)
    for i in range(len(x)):
        states[i] = state = f(state, x[i])
    return states
"""

LOOPS = {
    "Mandelbrot set, 600 by 600": """
def inputs(): return 600, 100
def run(n, limit):
    counts = np.zeros((n, n), np.int64)
    for i in range(n):
        for j in range(n):
            real, imaginary = 2.6 * j / n - 2, 2.4 * i / n - 1.2
            x = y = 0.0
            count = 0
            while count < limit and x * x + y * y <= 4:
                x, y = x * x - y * y + real, 2 * x * y + imaginary
                count += 1
            counts[i, j] = count
    return counts
""",
    "Edit distance, 2,000 by 2,000": """
def inputs(): return np.random.default_rng(1).integers(0, 4, (2, 2000))
def run(a, b):
    d = np.zeros((len(a) + 1, len(b) + 1), np.int64)
    d[:, 0], d[0] = np.arange(len(a) + 1), np.arange(len(b) + 1)
    for i in range(1, len(a) + 1):
        for j in range(1, len(b) + 1):
            cost = 0 if a[i - 1] == b[j - 1] else 1
            d[i, j] = min(d[i - 1, j] + 1, d[i, j - 1] + 1, d[i - 1, j - 1] + cost)
    return d[-1]
""",
    "An ODE by Runge-Kutta, a million steps": """
def inputs(): return 1_000_000, 1e-4
def slope(x, v):
    return v, 2 * (1 - x * x) * v - x
def run(steps, h):
    x, v = 1.0, 0.0
    for _ in range(steps):
        a, p = slope(x, v)
        b, q = slope(x + h / 2 * a, v + h / 2 * p)
        c, r = slope(x + h / 2 * b, v + h / 2 * q)
        d, s = slope(x + h * c, v + h * r)
        x += h / 6 * (a + 2 * b + 2 * c + d)
        v += h / 6 * (p + 2 * q + 2 * r + s)
    return np.array([x, v])
""",
    "Recursive `fib(33)`": """
def inputs(): return (33,)
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)
def run(n):
    return np.array([fib(n)])
""",
    "`recurrence` over 5 million steps": """
def inputs(): return (np.sin(np.arange(5e6)),)
def step(level, x):
    return 0.9 * level + 0.1 * x
def run(x):
    return recurrence(step, x, 0.0)
""",
}


def cells(source: str) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "loop.py")
        program.write_text(START + source + END)
        tsr = on_side("tsr", program)
        program.write_text(START + RECURRENCE_FOR_NUMBA + source + END)
        numba = on_side("Numba", program)
    if not agree(tsr.result, numba.result):
        raise RuntimeError("the results of tsr and Numba differ")
    return [
        table.duration(tsr.warm), table.ratio(numba.warm / tsr.warm, WARM_TARGET),
        table.duration(tsr.cold), table.ratio(numba.cold / tsr.cold, COLD_TARGET),
    ]  # fmt: skip


def report(chosen: Callable[[str], bool]) -> None:
    columns = ("Warm: tsr", "Against Numba (target)", "Cold: tsr", "Against Numba (target)")
    table.heading("Loops over single numbers", "Loop", *columns)
    for name in filter(chosen, LOOPS):
        table.row(name, *cells(LOOPS[name]))
