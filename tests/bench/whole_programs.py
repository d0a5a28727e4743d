"""The NumPy programs of whole/, each as the same file in NumPy, in Numba and in tsr.

A program has `inputs(n)`, whose default size is the one timed, and `run`, which takes what
`inputs` gave and returns an array. Its first line names its field and its style. Warm is the best
time of `run` in one process. Cold is the file as a command, with empty caches.
"""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bench import table

PROGRAMS = Path(__file__).parent / "whole"
COMMANDS = {"tsr": os.environ["TSR"], "NumPy": sys.executable, "Numba": sys.executable}
COLD_RUNS = 2
MEAN_TARGETS = (4, 1.3, 2, 5)
WORST_TARGETS = (0.9, None, 0.9, None)

# Numba has no np.fft, so a function that calls it stays Python, as its user would leave it.
COMPILING = """
import inspect, numba, program
for name, function in inspect.getmembers(program, inspect.isfunction):
    if name != "inputs" and "fft" not in function.__code__.co_names:
        setattr(program, name, numba.njit(function))
"""

TIMING = """
import time
import numpy as np
import program
np.save("result.npy", program.run(*program.inputs()))
print(time.time())
best, runs, deadline = np.inf, 0, time.perf_counter() + 0.5
while runs < 2 or time.perf_counter() < deadline:
    arguments = program.inputs()
    started = time.perf_counter()
    result = program.run(*arguments)
    best = min(best, time.perf_counter() - started)
    runs += 1
print(best)
"""


@dataclass
class Times:
    warm: float
    cold: float
    result: np.ndarray


def output_of(side: str, script: Path) -> str:
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"XDG_CACHE_HOME": cache}
        command = [COMMANDS[side], script.name]
        done = subprocess.run(
            command, cwd=script.parent, env=environment, capture_output=True, text=True
        )
    if done.returncode:
        raise RuntimeError(f"{side} failed: {done.stderr.strip()}")
    return done.stdout


def cold_seconds(side: str, script: Path) -> float:
    started = time.perf_counter()
    output_of(side, script)
    return time.perf_counter() - started


def on_side(side: str, program: Path) -> Times:
    """To compile once, Numba's cold time ends at its first result, and not at its exit."""
    with tempfile.TemporaryDirectory() as folder:
        copy, driver = Path(folder, "program.py"), Path(folder, "driver.py")
        shutil.copy(program, copy)
        driver.write_text(COMPILING * (side == "Numba") + TIMING)
        started = time.time()
        first_result_at, warm = map(float, output_of(side, driver).split())
        if side == "Numba":
            cold = first_result_at - started
        else:
            cold = min(cold_seconds(side, copy) for _ in range(COLD_RUNS))
        return Times(warm, cold, np.load(Path(folder, "result.npy")))


def agree(result: np.ndarray, expected: np.ndarray) -> bool:
    """Rounding errors grow with the largest element, and from step to step."""
    if (result.shape, result.dtype) != (expected.shape, expected.dtype):
        return False
    tolerance = np.finfo(expected.dtype).eps ** 0.5 if expected.dtype.kind == "f" else 0
    return bool(np.allclose(result, expected, rtol=0, atol=tolerance * np.abs(expected).max()))


def style_of(program: Path) -> str:
    return str(re.findall(r", (\w+):", program.read_text())[0])


def ratios_of(program: Path) -> list[float]:
    """Prints the program's row."""
    tsr, numpy, numba = (on_side(side, program) for side in COMMANDS)
    for side, times in {"tsr": tsr, "Numba": numba}.items():
        if not agree(times.result, numpy.result):
            raise RuntimeError(f"the results of {side} and NumPy differ for {program.name}")
    warm = [numpy.warm / tsr.warm, numba.warm / tsr.warm]
    cold = [numpy.cold / tsr.cold, numba.cold / tsr.cold]
    table.row(
        f"`{program.stem}`", style_of(program),
        table.duration(tsr.warm), *map(table.figure, warm),
        table.duration(tsr.cold), *map(table.figure, cold),
    )  # fmt: skip
    return warm + cold


def summary(
    title: str,
    rows: list[list[float]],
    combine: Callable[[tuple[float, ...]], float],
    targets: tuple[float | None, ...] = (None,) * 4,
) -> None:
    cells = list(map(table.ratio, map(combine, zip(*rows, strict=True)), targets))
    table.row(title, "", "", *cells[:2], "", *cells[2:])


def report(chosen: Callable[[str], bool]) -> None:
    table.heading(
        "Whole programs", "Program", "Style", "Warm: tsr", "Against NumPy", "Numba",
        "Cold: tsr", "Against NumPy", "Numba",
    )  # fmt: skip
    ratios = {path: ratios_of(path) for path in sorted(PROGRAMS.glob("*.py")) if chosen(path.stem)}
    if not ratios:
        return
    for style in sorted(set(map(style_of, ratios))):
        rows = [row for path, row in ratios.items() if style_of(path) == style]
        summary(f"Geometric mean, {style}", rows, statistics.geometric_mean)
    summary("Geometric mean", list(ratios.values()), statistics.geometric_mean, MEAN_TARGETS)
    summary("The worst", list(ratios.values()), min, WORST_TARGETS)
