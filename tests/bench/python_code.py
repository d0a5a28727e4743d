"""Each main workload in tsr's own code, and as NumPy spells it in a .py file."""

import re
import textwrap
from collections.abc import Callable
from functools import partial

import numpy as np

from bench import inputs, measure, table, workloads
from bench.measure import Measurement
from bench.workloads import Workload

SCRIPT = inputs.FOLDER / "workload.py"
TARGET = 1 / 1.1


def with_prefixes(code: str) -> str:
    """Puts np. before each call of a NumPy function."""

    def prefixed(name: re.Match[str]) -> str:
        return f"np.{name[0]}" if name[0] in np.__all__ else name[0]

    return re.sub(r"(?<![\w.])[a-z_]+(?=\()", prefixed, code)


def python_timing(workload: Workload) -> str:
    code = with_prefixes(workload.numpy or workload.code)
    loads = [
        f'{name} = np.load("{inputs.path(name, workload.size)}") * 1'
        for name in inputs.names_in(workload.code)
    ]
    setup = with_prefixes(workload.setups.get("NumPy", ""))
    setup = setup.replace("[0.0] * n", "np.zeros(n)")
    timing = f"""
        result = {code}
        best, runs, deadline = np.inf, 0, time.perf_counter() + {measure.LEAST_SECONDS}
        while runs < {measure.LEAST_RUNS} or time.perf_counter() < deadline:
            result = None
            started = time.perf_counter()
            for _call in range({workload.calls}):
                result = {code}
            best = min(best, time.perf_counter() - started)
            runs += 1
        print(best / {workload.calls})
        np.save("{measure.RESULT}", result)
    """
    return "\n".join(["import time", "import numpy as np", *loads, setup, textwrap.dedent(timing)])


def on_side(workload: Workload, side: str) -> Measurement:
    if side == "tsr":
        save = f'save("{measure.RESULT}", result)'
        output = measure.output_of(
            measure.tsr_command(workload), measure.tsr_timing(workload) + save
        )
    else:
        SCRIPT.write_text(python_timing(workload))
        output = measure.output_of([*measure.tsr_command(workload), str(SCRIPT)], "")
    return Measurement(float(output.stdout), np.load(measure.RESULT))


def report(chosen: Callable[[str], bool]) -> None:
    table.heading("Python code", "Workload", "tsr code", "Python code", "Ratio (target)")
    for workload in workloads.MAIN:
        if workload in workloads.BATCHES or not chosen(workload.name):
            continue
        if workload is workloads.LOAD_CSV:
            inputs.write_csv()
        times = measure.in_turns(["tsr", "Python"], partial(on_side, workload))
        own, python = times["tsr"], times["Python"]
        if not np.array_equal(own.result, python.result):
            raise RuntimeError(f"the two results of {workload.name} differ")
        table.row(
            workload.name,
            table.duration(own.seconds),
            table.duration(python.seconds),
            table.ratio(own.seconds / python.seconds, round(TARGET, 2)),
        )
