"""tsr.evaluate on NumPy's arrays, in this process, beside numexpr."""

import os
import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from bench import inputs, measure, table, workloads
from bench.workloads import Workload

BUILD = Path(measure.TSR).parent
SIZES = {"10 million": (10_000_000, 1), "100,000": (100_000, 20), "10": (10, 2000)}


def install() -> None:
    site = str(BUILD / "python/site")
    environment = os.environ | {"TSR_BUILD": str(BUILD)}
    subprocess.run(["build-aux/pip-install", ".", site], env=environment, check=True)
    sys.path.append(site)


def from_python(workload: Workload, size: int, calls: int) -> Workload:
    """Each call passes the arrays, and takes the result back as one of NumPy's."""
    given = "".join(f", {name}={name}" for name in inputs.names_in(workload.code))
    peers = {
        "tsr.evaluate": f"from_dlpack(tsr.evaluate({workload.code!r}{given}))",
        "numexpr": workload.peers.get("numexpr", 'a[ne.evaluate("a > 0")]'),
    }
    setups = {"tsr.evaluate": "import tsr"}
    return replace(workload, size=size, calls=calls, peers=peers, setups=setups)


def report(chosen: Callable[[str], bool]) -> None:
    install()
    columns = "Workload", "Elements", "tsr.evaluate", "NumPy", "Ratio", "numexpr", "Ratio"
    table.heading("From Python", *columns)
    rows = [row for row in workloads.FUSED if "numexpr" in row.peers or row.code == "a[a > 0]"]
    for title, (size, calls) in SIZES.items():
        for row in filter(lambda row: chosen(row.name), rows):
            timing = partial(measure.in_python, from_python(row, size, calls))
            own, *peers = measure.in_turns(["tsr.evaluate", "NumPy", "numexpr"], timing).values()
            cells = [row.name, title, table.duration(own.seconds)]
            for peer in peers:
                if not np.allclose(own.result, peer.result, rtol=1e-4):
                    raise RuntimeError(f"the results of {row.name} differ")
                cells += [table.duration(peer.seconds), table.figure(peer.seconds / own.seconds)]
            table.row(*cells)
