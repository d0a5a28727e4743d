"""Times tsr beside its peers, checks that the results agree, and prints Markdown tables."""

import argparse
import os
import platform
import re
import sys
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path

import numpy as np

from bench import (
    checkpoints,
    files,
    gradients,
    inputs,
    measure,
    package,
    programs,
    python_code,
    scaling,
    single_numbers,
    table,
    tables,
    whole_programs,
    workloads,
)
from bench.measure import Measurement
from bench.workloads import Workload

COLUMNS = (
    "Workload", "tsr", "NumPy", "Ratio (target)", "Fastest other peer", "Ratio (target)",
    "MB: tsr, NumPy", "Bandwidth",
)  # fmt: skip

TABLES = {
    "main": ("Main workloads", workloads.MAIN),
    "everyday": ("Everyday expressions", workloads.EVERYDAY),
    "sweep": ("From 10 to 100 million elements", workloads.SWEEP),
}


def files_and_checkpoints(chosen: Callable[[str], bool]) -> None:
    files.report(chosen)
    checkpoints.report(chosen)


REPORTS = {
    "python": python_code.report,
    "package": package.report,
    "tables": tables.report,
    "files": files_and_checkpoints,
    "loops": single_numbers.report,
    "programs": whole_programs.report,
    "gradients": gradients.report,
    "examples": programs.examples,
    "sharing": scaling.sharing,
    "growth": scaling.growth,
}
PARTS = [*TABLES, *REPORTS]


def agree(result: np.ndarray, expected: np.ndarray) -> bool:
    if result.shape != expected.shape:
        return False
    if expected.dtype.kind != "f":
        return bool(np.array_equal(result, expected))
    tolerance = float(np.finfo(expected.dtype).eps) ** 0.6
    return bool(np.allclose(result, expected, rtol=tolerance, atol=tolerance))


def time_cells(
    workload: Workload, tsr: Measurement, numpy: Measurement, peers: dict[str, Measurement]
) -> list[str]:
    for side, measured in {"tsr": tsr, **peers}.items():
        if not agree(measured.result, numpy.result):
            raise RuntimeError(f"the results of {side} and NumPy differ")
    cells = [table.duration(tsr.seconds), table.duration(numpy.seconds)]
    cells.append(table.ratio(numpy.seconds / tsr.seconds, workload.target))
    if not peers:
        return [*cells, "", ""]
    seconds, fastest = min((measured.seconds, peer) for peer, measured in peers.items())
    against_peer = table.ratio(seconds / tsr.seconds, workload.peer_target)
    return [*cells, f"{fastest} {table.duration(seconds)}", against_peer]


def workload_cells(workload: Workload) -> list[str]:
    if workload is workloads.LOAD_CSV:
        inputs.write_csv()
    sides = ["tsr", "NumPy", *workload.peers] + ["memory"] * workload.streams
    peers = measure.in_turns(sides, partial(measure.on_side, workload))
    tsr, numpy = peers.pop("tsr"), peers.pop("NumPy")
    memory = f"{table.megabytes(tsr.extra_bytes)}, {table.megabytes(numpy.extra_bytes)}"
    share = f"{peers.pop('memory').seconds / tsr.seconds:.0%}" if workload.streams else ""
    return [*time_cells(workload, tsr, numpy, peers), memory, share]


START_UP = Workload("1", 40, peer_target=0.5, title="Start-up: `tsr -e 1` (`import numpy`)")


def start_up_cells() -> list[str]:
    commands = {
        "tsr": [measure.TSR, "-e", "1"],
        "NumPy": [sys.executable, "-c", "import numpy"],
        "Lua": ["lua5.4", "-e", "print(1)"],
    }
    times = measure.in_turns(list(commands), lambda side: measure.start_up(*commands[side]))
    return [*time_cells(START_UP, times["tsr"], times["NumPy"], {"Lua": times["Lua"]}), "", ""]


def print_table(part: str, chosen: Callable[[str], bool]) -> bool:
    """False if a workload failed or disagreed."""
    title, rows = TABLES[part]
    table.heading(title, *COLUMNS)
    succeeded = True
    for workload in rows + [START_UP] * (part == "main"):
        if not chosen(workload.name):
            continue
        try:
            cells = start_up_cells() if workload is START_UP else workload_cells(workload)
            table.row(workload.name, *cells)
        except RuntimeError as error:
            table.row(workload.name, f"FAILED: {str(error).splitlines()[0]}")
            succeeded = False
    return succeeded


def describe_machine() -> None:
    models = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    peers = ("numpy", "numexpr", "numba", "pandas", "polars", "awkward")
    print(
        f"{models[0] if models else platform.machine()}, {len(os.sched_getaffinity(0))} cores,"
        f" memory bandwidth {measure.reading_bandwidth() / 1e9:.1f} GB/s reading and"
        f" {measure.copying_bandwidth() / 1e9:.1f} GB/s copying."
        f" Python {platform.python_version()},"
        f" {', '.join(f'{peer} {version(peer)}' for peer in peers)}.\n"
        "A ratio says how many times faster tsr is, in bold if under its target. MB is peak memory"
        " beyond the inputs.\nBandwidth is the share of tsr's time that memory alone needs: to read"
        " the inputs, or to write the result if that takes longer."
    )


def main() -> int:
    parser = argparse.ArgumentParser("./dev bench", description=__doc__)
    parser.add_argument("names", nargs="*", help="run only rows whose name contains one of these")
    parser.add_argument(
        "--part", action="append", choices=[*PARTS, "all"], help="may be repeated; default: main"
    )
    options = parser.parse_args()
    parts = options.part or ["main"]

    def chosen(name: str) -> bool:
        return not options.names or any(text in name for text in options.names)

    inputs.FOLDER.mkdir(parents=True, exist_ok=True)
    describe_machine()
    succeeded = True
    for part in PARTS if "all" in parts else parts:
        if part in TABLES:
            succeeded &= print_table(part, chosen)
        else:
            REPORTS[part](chosen)
    return 0 if succeeded else 1


sys.exit(main())
