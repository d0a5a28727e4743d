"""Gradients, against PyTorch's eager autograd and against what JAX compiles."""

import os
import statistics
import subprocess
import textwrap
from collections.abc import Callable

import numpy as np

from bench import inputs, measure, table
from bench.gradient_workloads import ROWS, Gradient

ARRAYS = inputs.FOLDER / "gradient.npz"
RESULT = inputs.FOLDER / "gradient.npy"
TURNS = 2

IN_TSR = """\
arrays = load("{arrays}")
{bindings}
fn f({wrt}):
{body}
slopes = grad(f, tuple(range({count})))
fn run() = slopes({wrt})
now, store = clock, save
"""

IN_TORCH = """\
import numpy, time, torch
from torch import abs, exp, log, log1p, log_softmax, mean, relu, sin, sum, tanh, where as cond
arrays = {{name: torch.from_numpy(value) for name, value in numpy.load("{arrays}").items()}}
{bindings}
def f({wrt}):
{body}
leaves = [leaf.requires_grad_() for leaf in [{wrt}]]
def run(): return torch.autograd.grad(f(*leaves), leaves)
now, store = time.perf_counter, numpy.save
"""

IN_JAX = """\
import numpy, time, jax
jax.config.update("jax_enable_x64", True)
from jax.numpy import abs, exp, log, log1p, mean, sin, sum, tanh, where as cond
from jax.nn import log_softmax, relu
arrays = {{name: jax.numpy.asarray(value) for name, value in numpy.load("{arrays}").items()}}
{bindings}
def f({wrt}, {constants}):
{body}
slopes = jax.jit(jax.grad(f, tuple(range({count}))))
def run(): return jax.block_until_ready(slopes({wrt}, {constants}))
now, store = time.perf_counter, numpy.save
"""

TIMING = """\
start = now()
result = run()
first = now() - start
best, tries = first, 0
while tries < 3 or now() - start < first + 0.7:
    before = now()
    for call in range({calls}):
        result = run()
    best, tries = min(best, (now() - before) / {calls}), tries + 1
store("{result}", result[0])
print(first, best)
"""


def timed(row: Gradient, names: list[str], template: str, body: str) -> tuple[float, float]:
    """The seconds of the first call and of the best. The first gradient is left in RESULT."""
    chosen = row.wrt.split(", ")
    script = (template + TIMING).format(
        arrays=ARRAYS,
        bindings="\n".join(f'{name} = arrays["{name}"]' for name in names),
        wrt=row.wrt,
        constants=", ".join(name for name in names if name not in chosen),
        count=len(chosen),
        body=textwrap.indent(body, "    "),
        calls=row.calls,
        result=RESULT,
    )
    command = [measure.TSR, "-e"] if template is IN_TSR else [os.environ["TSR_HEAVY_PYTHON"], "-c"]
    done = subprocess.run([*command, script], capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(done.stderr)
    first, best = map(float, done.stdout.split())
    return first, best


def measured(row: Gradient) -> dict[str, tuple[float, float]]:
    arrays = row.arrays(np.random.default_rng(1))
    np.savez(ARRAYS, allow_pickle=False, **arrays)
    sides = [("tsr", IN_TSR, row.body), *[("JAX", IN_JAX, row.body)] * row.in_jax]
    sides += [("PyTorch", IN_TORCH, body) for body in row.in_torch or [row.body]]
    times: dict[str, tuple[float, float]] = {}
    results = []
    for side, template, body in sides * TURNS:
        taken = timed(row, list(arrays), template, body)
        times[side] = min(times.get(side, taken), taken, key=lambda pair: pair[1])
        results.append(np.load(RESULT))
        if not np.allclose(results[-1], results[0], 1e-3, 1e-4 * np.abs(results[0]).max()):
            raise RuntimeError(f"the gradients of tsr and {side} differ for {row.name}")
    return times


def report(chosen: Callable[[str], bool]) -> None:
    columns = "tsr", "PyTorch", "Ratio (target)", "JAX, warm", "Ratio (target)", "JAX, first call"
    table.heading("Gradients", "The gradient of", *columns)
    ratios = []
    for row in filter(lambda row: chosen(row.name), ROWS):
        times = measured(row)
        own, torch = times["tsr"][1], times["PyTorch"][1]
        ratios.append(torch / own)
        cells = [table.duration(own), table.duration(torch), table.ratio(ratios[-1], row.target)]
        if row.in_jax:
            first, warm = times["JAX"]
            cells += [table.duration(warm), table.ratio(warm / own, 0.8), table.duration(first)]
        table.row(row.name, *cells, *[""] * (len(columns) - len(cells)))
    if ratios:
        mean = table.ratio(statistics.geometric_mean(ratios), 4)
        table.row("Geometric mean", "", "", mean, "", "", "")
