"""Listing and comparing checkpoints, each side as a whole command."""

import os
import sys
import timeit
from collections.abc import Callable
from pathlib import Path

import gguf
import numpy as np
from safetensors.numpy import save_file

from bench import measure, table
from bench.files import SCALE, written_once
from bench.measure import Measurement

TENSORS = 256
SHAPE = (max(1, int(1024 * SCALE)), 2048)  # of float32, so 2 GB in all

WRITE_TORCH = f"""
import sys, torch
torch.save({{f"layers.{{i}}.weight": torch.randn({SHAPE}) for i in range({TENSORS})}}, sys.argv[1])
"""

LIST_TORCH = """
import sys, torch
for name, x in torch.load(sys.argv[1], weights_only=True).items():
    print(name, x.dtype, tuple(x.shape))
"""

DIFF_NUMPY = """
import sys, numpy as np
from safetensors import safe_open
with safe_open(sys.argv[1], "np") as left, safe_open(sys.argv[2], "np") as right:
    for name in left.keys():
        a, b = left.get_tensor(name).ravel(), right.get_tensor(name).ravel()
        gaps, norm = np.abs(a - b), np.linalg.norm(b)
        if differing := np.count_nonzero(gaps > 1e-8 + 1e-5 * np.abs(b)):
            error, cosine = np.linalg.norm(gaps) / norm, a @ b / norm / np.linalg.norm(a)
            print(name, differing, gaps.argmax(), error, cosine)
"""


def heavy_python(script: str) -> list[str]:
    return [os.environ["TSR_HEAVY_PYTHON"], "-c", script]


def weights(noise: float = 0) -> dict[str, np.ndarray]:
    random, other = np.random.default_rng(1), np.random.default_rng(2)
    return {
        f"layers.{i}.weight": random.random(SHAPE, "f4") + noise * other.random(SHAPE, "f4")
        for i in range(TENSORS)
    }


def write_gguf(path: Path) -> None:
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_token_list([f"token{i}" for i in range(150_000)])
    writer.add_token_merges([f"to ken{i}" for i in range(150_000)])
    for name, x in weights().items():
        writer.add_tensor(name, x)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


WRITERS: dict[str, Callable[[Path], object]] = {
    "model.pt": lambda path: measure.output_of([*heavy_python(WRITE_TORCH), str(path)], ""),
    "model.gguf": write_gguf,
    "base.safetensors": lambda path: save_file(weights(), path),
    "tuned.safetensors": lambda path: save_file(weights(0.01), path),
}


def file(name: str) -> str:
    return str(written_once(name, WRITERS[name]))


def run(command: list[str]) -> Measurement:
    """The result is the names of the tensors that it printed. --diff exits with 1."""
    timed, outputs = ["sh", "-c", '"$@" || test $? = 1', "sh", *command], []
    seconds = timeit.timeit(lambda: outputs.append(measure.output_of(timed, "")), number=1)
    names = [line.split()[0] for line in outputs[0].stdout.splitlines() if ".weight" in line]
    return Measurement(seconds, np.sort(names))


def cells_of(arguments: list[str], peer: list[str], target: float, most_mb: int) -> list[str]:
    commands = {"tsr": [measure.TSR, *arguments, "--to", "tsv"], "peer": peer}
    tsr, other = measure.in_turns(list(commands), lambda side: run(commands[side])).values()
    if len(tsr.result) != TENSORS or not np.array_equal(tsr.result, other.result):
        raise RuntimeError("the results of tsr and its peer differ")
    timed = ["sh", "-c", 'env time -f %M "$@" || true', "sh", *commands["tsr"]]
    peak = int(measure.output_of(timed, "").stderr.split()[-1]) * 1024
    shown = table.megabytes(peak) if peak <= most_mb * 1e6 else f"**{table.megabytes(peak)}**"
    return [
        table.megabytes(Path(arguments[-1]).stat().st_size),
        table.duration(tsr.seconds),
        table.duration(other.seconds),
        table.ratio(other.seconds / tsr.seconds, target),
        f"{shown} ({most_mb})",
    ]


def listing(name: str) -> list[str]:
    """PyTorch reads no GGUF, so for both it loads the .pt file of the same tensors."""
    return cells_of([file(name)], [*heavy_python(LIST_TORCH), file("model.pt")], 50, 20)


def difference() -> list[str]:
    files = [file("tuned.safetensors"), file("base.safetensors")]
    return cells_of(["--diff", *files], [sys.executable, "-c", DIFF_NUMPY, *files], 3, 100)


ROWS: dict[str, Callable[[], list[str]]] = {
    "Listing a 2 GB `.pt` file (PyTorch)": lambda: listing("model.pt"),
    "Listing a 2 GB GGUF file (PyTorch)": lambda: listing("model.gguf"),
    "`--diff` of two 2 GB checkpoints (NumPy)": difference,
}


def report(chosen: Callable[[str], bool]) -> None:
    columns = ("File MB", "tsr", "Peer", "Ratio (target)", "Peak MB (target)")
    table.heading("Checkpoints", "Workload (peer)", *columns)
    for title, cells in ROWS.items():
        if chosen(title):
            table.row(title, *cells())
