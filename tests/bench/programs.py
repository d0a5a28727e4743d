"""Example programs beside their twins in NumPy.

The two draw different random numbers, so instead of agreeing, each must pass the same assertions.
"""

import contextlib
import io
import sys
import timeit
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

from bench import table
from bench.measure import LEAST_SECONDS, TSR, TURNS, best_seconds, output_of, start_up
from bench.twins import attention, kmeans, least_squares, logistic_regression, spectrum

TWINS = (logistic_regression, spectrum, attention, least_squares, kmeans)


def warm_in_tsr(example: Path) -> float:
    """As a function, like the twin."""
    script = f"""fn main() {{\n{example.read_text()}\n}}
        best = inf; deadline = clock() + {LEAST_SECONDS}
        while clock() < deadline {{
            started = clock()
            main()
            best = min(best, clock() - started)
        }}
        print(best)
    """
    return float(output_of([TSR], script).stdout.split()[-1])


def warm_in_numpy(twin: ModuleType) -> float:
    with contextlib.redirect_stdout(io.StringIO()):
        return best_seconds(timeit.Timer(twin.main))


def compared(tsr: float, numpy: float) -> list[str]:
    return [table.duration(tsr), table.duration(numpy), table.ratio(numpy / tsr, 1)]


def examples(chosen: Callable[[str], bool]) -> None:
    table.heading(
        "Example programs", "Program", "Warm: tsr", "NumPy", "Ratio (target)",
        "As a command: tsr", "NumPy", "Ratio (target)",
    )  # fmt: skip
    for twin in TWINS:
        example = Path("examples", twin.__name__.split(".")[-1] + ".tsr")
        if chosen(str(example)):
            turns = [(warm_in_tsr(example), warm_in_numpy(twin)) for _ in range(TURNS)]
            warm = compared(min(turn[0] for turn in turns), min(turn[1] for turn in turns))
            tsr = start_up(TSR, str(example))
            numpy = start_up(sys.executable, "-c", f"from {twin.__name__} import main; main()")
            table.row(f"`{example}`", *warm, *compared(tsr.seconds, numpy.seconds))
