"""Gradients and second derivatives of seeded random compositions, against PyTorch's."""

import json
import os
import random
import subprocess
import textwrap

import numpy as np

PROGRAMS = 400

# Each takes and gives 3 by 4 matrices, and stays finite. A pair is tsr's spelling and PyTorch's.
Form = str | tuple[str, str]
FORMS: list[Form] = [
    "{a} + {b}", "{a} - {b}", "{a} * {b}", "{a} / (1 + {b} ** 2)", "-{a}", "{a} ** 3 / 4",
    "(1 + abs({a})) ** tanh({b})", "sin({a})", "cos({a}) * 2", "tanh({a})", "sigmoid({a})",
    "exp(-{a} ** 2)", "log(1 + {a} ** 2)", "sqrt(0.5 + abs({a}))", "erf({a})", "relu({a})",
    "arctan2({a}, 1 + {b} ** 2)", "logaddexp({a}, {b})", "maximum({a}, {b})", "minimum({a}, {b})",
    "where({a} > 0.1, {b}, {a} * {a})", "clip({a}, -0.4321, 0.6789)", "softmax({a}, 1)",
    "log_softmax({a}, 0)", "{a} * {b}.sum(0)", "{a} + {b}.mean(1)[:, None]", "{a} * {b}[1, 2]",
    "{a} - logsumexp({b}, 0)", "{a} * amax({b}, 0)", "{a} * amin({b}, 1)[:, None]",
    "{a} + tanh({b}).prod(0)", "cumsum({a}, 1) / 2", "cumprod(tanh({a}), 0)",
    "{a}[[2, 0, 2]]", "{a}[:, [3, 3, 0, 1]]", "{a}.T.reshape(3, 4)", "roll({a}, 1, 1)",
    "{a} + {b}[{b} > 0.1].sum() / 4", "concatenate([{a}[:, 1:], {b}[:, :1]], 1)",
    "stack([{a}[0], {b}[1], {a}[2] * {b}[0]])", "tril({a}) + triu({b}, 1)",
    "{a} @ {b}.T @ {a} / 8", "{a} * ({b} @ {a}[0])[:, None] / 2",
    'einsum("ij,kj,kl->il", {a}, {b}, {a}) / 8', "{a} / (1 + linalg.norm({b} + 0.01))",
    "linalg.solve(tanh({a}[:, :3]) + 4 * eye(3), {b})",
    "linalg.inv(tanh({a}[:, 1:]) + 4 * eye(3)) @ {b}",
    "{a} * linalg.det(tanh({b}[:, :3]) + 4 * eye(3)) / 64",
    "linalg.cholesky({a} @ {a}.T + eye(3)) @ {b} / 2",
    "fft.irfft(fft.rfft({a}) * fft.rfft({b})) / 2", "fft.ifft(fft.fft({a}) ** 2).real / 2",
    ("{a}[::-1]", "flip({a}, [0])"), ("{a} + var({b}, 0)", "{a} + var({b}, 0, correction=0)"),
    ("sort({a} + ramp, 1)", "sort({a} + ramp, 1)[0]"),
]  # fmt: skip

WRITES = [
    "{v}[1] = {a}[0]",
    "{v}[0, 2] = {a}[1, 1]",
    "{v}[:, 1:3] += {a}[:, :2]",
    "{v}[{a} > 0.1] = 0",
]

COMMON = """\
ramp = arange(12.0).reshape(3, 4) / 77
weights = cos(ramp * 131)
"""

IN_TSR = """\
fn own(a) = a
fn show(f, start) {
    x = array(start).reshape(3, 4)
    second = grad(x => sum(grad(f)(x) * weights))(x)
    print(*concatenate([ravel(grad(f)(x)), ravel(second)]))
}
"""

IN_TORCH = """\
import torch
from torch import *
from torch import autograd, fft, linalg
from builtins import range
torch.set_default_dtype(torch.float64)
def own(a): return a.clone()
def slope(y, x): return autograd.grad(y + 0 * (x * x).sum(), x, create_graph=True)[0]
def show(f, start):
    x = tensor(start).reshape(3, 4).requires_grad_()
    first = slope(f(x), x)
    print(*cat([first, slope((first * weights).sum(), x)]).ravel().tolist())
"""


def expression(rng: random.Random, names: list[str], depth: int) -> tuple[str, str]:
    if depth == 0:
        name = rng.choice(names)
        return name, name
    form = rng.choice(FORMS)
    a, b = (expression(rng, names, rng.randrange(depth)) for _ in range(2))
    own, other = (form, form) if isinstance(form, str) else form
    return f"({own.format(a=a[0], b=b[0])})", f"({other.format(a=a[1], b=b[1])})"


def program(rng: random.Random) -> list[str]:
    """A function's body on each side. A write goes to a fresh copy, as PyTorch needs."""
    names, lines = ["x"], []
    for name in ["p", "q", "r"][: rng.randint(1, 3)]:
        value, part = expression(rng, names, 3), expression(rng, names, 1)
        write = rng.choice(WRITES) if rng.random() < 0.4 else "pass"
        lines.append(
            [f"{name} = own({value[i]})\n{write.format(v=name, a=part[i])}" for i in (0, 1)]
        )
        names.append(name)
    if rng.random() < 0.3:
        step = expression(rng, names, 2)
        loop = "for k in range(3):\n    {0} = tanh({1}) if {0}[0, k] > 0.1 else {0} * 1.5"
        lines.append([loop.format(names[-1], step[i]) for i in (0, 1)])
    ending = f"\nreturn ({names[-1]} * weights).sum()"
    return ["\n".join(pair[i] for pair in lines) + ending for i in (0, 1)]


def results(
    command: list[str], head: str, keyword: str, cases: list[tuple[str, str]]
) -> np.ndarray:
    calls = (
        f"{keyword} f(x):\n{textwrap.indent(body, '    ')}\nshow(f, {x})\n" for body, x in cases
    )
    done = subprocess.run(
        command, input=head + COMMON + "".join(calls), capture_output=True, text=True, check=False
    )
    if done.returncode:
        raise RuntimeError(done.stderr)
    return np.array([line.split() for line in done.stdout.splitlines()], float)


def run(seed: int, scale: float, limit: int) -> bool:
    generators = [random.Random(f"{seed} {i}") for i in range(max(1, round(PROGRAMS * scale)))]
    bodies = [program(rng) for rng in generators]
    starts = [json.dumps([rng.gauss(0, 0.7) for _ in range(12)]) for rng in generators]
    own_cases, other_cases = (
        [(b[i], x) for b, x in zip(bodies, starts, strict=True)] for i in (0, 1)
    )
    own = results([os.environ["TSR"]], IN_TSR, "fn", own_cases)
    other = results([os.environ["TSR_HEAVY_PYTHON"], "-"], IN_TORCH, "def", other_cases)
    reach = 1e-7 * (1 + np.abs(other).max(1, keepdims=True))
    differing = np.flatnonzero(~(np.abs(own - other) <= reach).all(1))
    for i in sorted(differing, key=lambda i: len(bodies[i][0]))[:limit]:
        print(
            textwrap.indent(
                f"x = {starts[i]}\n{bodies[i][0]}\n  -> {own[i]}\n     {other[i]}", "    "
            )
        )
    print(f"{'FAIL ' * bool(differing.size)}gradients: of {len(bodies)}, {differing.size} differ")
    return not differing.size
