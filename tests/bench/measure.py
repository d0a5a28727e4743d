"""Times one workload on one side: a warm-up, then the best of several runs."""

import math
import os
import re
import subprocess
import time
import timeit
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import awkward as ak
import numexpr as ne
import numpy as np
import polars as pl

from bench import compiled, inputs, offsets
from bench.workloads import Workload

TSR = os.environ["TSR"]
RESULT = inputs.FOLDER / "result.npy"
TURNS = 4
LEAST_RUNS = 2
LEAST_SECONDS = 0.2
PROBE_ELEMENTS = 20_000_000

# Longer than the thread pools of Numba and OpenBLAS spin, so that no side slows the next.
PAUSE_SECONDS = 0.25

PYTHON_NAMES = {name: getattr(np, name) for name in np.__all__} | {
    "ak": ak,
    "compiled": compiled,
    "ne": ne,
    "offsets": offsets,
    "pl": pl,
}


@dataclass
class Measurement:
    seconds: float
    result: np.ndarray
    extra_bytes: int = 0  # peak memory beyond the inputs


def output_of(command: list[str], script: str) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(command, input=script, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr.strip() or f"exit status {done.returncode}")
    return done


def peak_bytes(script: str) -> int:
    """Through GNU time, since a child of this process would start from this process's peak."""
    return int(output_of(["time", "-f", "%M", TSR], script).stderr.split()[-1]) * 1024


def tsr_setup(workload: Workload, loading: str) -> str:
    lines = [
        loading.format(name=name, path=inputs.path(name, workload.size))
        for name in inputs.names_in(workload.code)
    ]
    return "\n".join([*lines, workload.setups.get("tsr", ""), ""])


def tsr_timing(workload: Workload) -> str:
    """A script that prints the time. Large files are mapped, so `* 1` brings them into memory."""
    return f"""{tsr_setup(workload, '{name} = load("{path}") * 1')}
        result = {workload.code}
        best = inf; runs = 0; deadline = clock() + {LEAST_SECONDS}
        while runs < {LEAST_RUNS} or clock() < deadline {{
            result = None
            started = clock()
            for _call in range({workload.calls}) {{ result = {workload.code} }}
            best = min(best, clock() - started)
            runs += 1
        }}
        print(best / {workload.calls})
    """


def tsr_command(workload: Workload) -> list[str]:
    """The compiler would drop a short expression from the loop that times it, as dead work."""
    is_short = workload.calls > 1 and workload.size <= 10_000
    return [TSR, *["--no-compile"] * is_short]


def in_tsr(workload: Workload) -> Measurement:
    save = f'save("{RESULT}", packed(result) if None in result.shape else result)'
    seconds = float(output_of(tsr_command(workload), tsr_timing(workload) + save).stdout)
    loaded = tsr_setup(workload, '{name} = load("{path}"); touched = {name}.max()')
    extra_bytes = peak_bytes(f"{loaded}result = {workload.code}") - peak_bytes(loaded)
    return Measurement(seconds, np.load(RESULT), max(extra_bytes, 0))


def in_lua(workload: Workload) -> Measurement:
    script = f"""{workload.setups["Lua"]}
        local best, result = math.huge
        for _ = 0, {LEAST_RUNS} do
            collectgarbage()
            local started = os.clock()
            result = {workload.peers["Lua"]}
            best = math.min(best, os.clock() - started)
        end
        print(best, result)
    """
    seconds, result = map(float, output_of(["lua5.4", "-"], script).stdout.split())
    return Measurement(seconds, np.array(result))


def process_bytes(field: str) -> int:
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024


def best_seconds(timer: timeit.Timer, calls: int = 1) -> float:
    best, runs, deadline = math.inf, 0, time.perf_counter() + LEAST_SECONDS
    while runs < LEAST_RUNS or time.perf_counter() < deadline:
        best, runs = min(best, timer.timeit(calls)), runs + 1
    time.sleep(PAUSE_SECONDS)
    return best / calls


def as_array(result: Any) -> np.ndarray:
    return np.asarray(ak.ravel(result) if isinstance(result, ak.Array) else result)


def in_python(workload: Workload, side: str) -> Measurement:
    code = workload.peers.get(side) or workload.numpy or workload.code
    setup = workload.setups.get(side, "")
    used = inputs.names_in(f"{setup} {code}")
    names = PYTHON_NAMES | {name: inputs.array(name, workload.size) for name in used}
    exec(setup, names)
    Path("/proc/self/clear_refs").write_text("5")  # Resets the peak.
    before = process_bytes("VmRSS")
    result = eval(code, names)
    extra_bytes = process_bytes("VmHWM") - before
    seconds = best_seconds(timeit.Timer(code, globals=names), workload.calls)
    return Measurement(seconds, as_array(result), extra_bytes)


def on_side(workload: Workload, side: str) -> Measurement:
    others = {"tsr": in_tsr, "Lua": in_lua, "memory": on_memory}
    return others[side](workload) if side in others else in_python(workload, side)


def in_turns(sides: list[str], run: Callable[[str], Measurement]) -> dict[str, Measurement]:
    """Each side's best turn. A shared machine's slow spells outlast a turn, but seldom all."""
    best = {side: run(side) for side in sides}
    for side in sides * (TURNS - 1):
        best[side].seconds = min(best[side].seconds, run(side).seconds)
    return best


def start_up(*command: str) -> Measurement:
    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    environment = dict(os.environb)

    def run() -> None:
        process = os.posix_spawnp(command[0], command, environment, file_actions=quiet)
        if os.waitpid(process, 0)[1]:
            raise RuntimeError(f"{command[0]} failed")

    run()
    return Measurement(best_seconds(timeit.Timer(run)), np.array(0))


def reading_seconds(arrays: list[np.ndarray]) -> float:
    """How long a compiled loop on all cores takes to read them."""
    words = [x.view(np.uint64) for x in arrays]
    return best_seconds(timeit.Timer(lambda: [compiled.total(x) for x in words]))


def reading_bandwidth() -> float:
    a = np.ones(2 * PROBE_ELEMENTS)
    return a.nbytes / reading_seconds([a])


def copying_bandwidth() -> float:
    """Bytes per second that memcpy moves on all cores, in parts large enough to be streamed."""
    cores = len(os.sched_getaffinity(0))
    to, source = np.ones((2, cores, max(2 * PROBE_ELEMENTS // cores, PROBE_ELEMENTS // 4)))
    with ThreadPoolExecutor(cores) as pool:
        copying = timeit.Timer(lambda: list(pool.map(np.copyto, to, source)))
        return to.nbytes / best_seconds(copying)


def on_memory(workload: Workload) -> Measurement:
    """The longer of reading the inputs and of copying as much as tsr's last result holds."""
    arrays = [inputs.array(name, workload.size) for name in inputs.names_in(workload.code)]
    writing = RESULT.stat().st_size / copying_bandwidth()
    return Measurement(max(reading_seconds(arrays), writing), np.array(0))
