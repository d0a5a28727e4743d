"""How tsr behaves with ten times the work, and beside a second tsr."""

import subprocess
import time
from collections.abc import Callable
from dataclasses import replace

from bench import loops, table
from bench.measure import TSR, output_of, peak_bytes, tsr_timing
from bench.workloads import FUSED, resized

# Each gives a script for a size, and the usual size.
GROWING: dict[str, tuple[Callable[[int], str], int]] = {
    "`append` to a list": (
        lambda n: f"xs = []; for i in range({n}) {{ xs = append(xs, i) }}",
        500_000,
    ),
    "`append` to a tensor": (
        lambda n: f"xs = zeros(0); for i in range({n}) {{ xs = append(xs, i) }}",
        200_000,
    ),
    "Writes while a row is held": (
        lambda n: f"t = zeros(({n}, 4)); for i in range({n}) {{ held = t[i]; t[i, 0] = i }}",
        200_000,
    ),
    "Keys of a dict": (
        lambda n: f'd = {{}}; for i in range({n}) {{ d[f"key {{i}}"] = i }}',
        100_000,
    ),
    "Lines of a script": (lambda n: "".join(f"v{i} = {i} + 1\n" for i in range(n)), 20_000),
    "Items of a literal": (lambda n: f"x = {list(range(n))}", 100_000),
    "Sequences of a batch": (
        lambda n: f"s = seq([arange(i % 3) for i in range({n})]); t = (s * 2).sum(axis=1)",
        100_000,
    ),
    "Freed buffers of many sizes": (
        lambda n: f"for i in range({n}) {{ x = ones(300_000 + i * 7919 % 100 * 9000) * 2 }}",
        100,
    ),
}


def wall_seconds(script: str) -> float:
    started = time.perf_counter()
    output_of([TSR], script)
    return time.perf_counter() - started


def growth(chosen: Callable[[str], bool]) -> None:
    table.heading("Ten times the work", "Program", "Size", "Time", "At 10 times", "Factor", "MB")
    for name, (script_of, size) in GROWING.items():
        if chosen(name):
            scripts = script_of(size), script_of(10 * size)
            usual, larger = (min(wall_seconds(script) for _ in range(3)) for script in scripts)
            times = table.duration(usual), table.duration(larger), table.figure(larger / usual)
            memory = ", ".join(table.megabytes(peak_bytes(script)) for script in scripts)
            table.row(name, f"{size:,}", *times, memory)
    loops.growth(chosen)


def slowest_of(script: str, processes: int) -> float:
    running = [
        subprocess.Popen([TSR, "-e", script], stdout=subprocess.PIPE) for _ in range(processes)
    ]
    return max(float(process.communicate()[0]) for process in running)


def sharing(chosen: Callable[[str], bool]) -> None:
    """A fair share of the cores costs a factor of two."""
    table.heading("Two processes at once", "Workload", "Alone", "Together", "Factor")
    for size in (100_000, 1_000_000, 10_000_000):
        for workload in (resized(FUSED[i], size, 1) for i in (0, 6, 7)):
            if chosen(workload.name):
                # Many calls in each run, or the best run would be one that had the cores to itself.
                script = tsr_timing(replace(workload, calls=200_000_000 // size))
                alone, together = slowest_of(script, 1), slowest_of(script, 2)
                times = table.duration(alone), table.duration(together)
                table.row(workload.name, *times, table.figure(together / alone))
