"""The functions whose gradients are timed. One text runs in tsr, in PyTorch and in JAX."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

Arrays = dict[str, np.ndarray]


@dataclass(frozen=True)
class Gradient:
    name: str
    target: float
    body: str  # Of a function of the arrays whose names are in `wrt`; the others are constants.
    wrt: str
    arrays: Callable[[np.random.Generator], Arrays]
    calls: int = 1
    in_jax: bool = False  # JAX can compile it, and it is large enough to have a target there.
    in_torch: tuple[str, ...] = ()  # Bodies of PyTorch's own, of which the fastest counts.


def vectors(size: int) -> Callable[[np.random.Generator], Arrays]:
    rows = 1000 if size > 1000 else 2
    return lambda rng: {
        "x": rng.normal(size=size),
        "y": rng.normal(size=size),
        "m": rng.normal(size=(rows, size // rows)),
    }


EXPRESSIONS = (
    ("x", "sum(tanh(x * y + 1) ** 2 * exp(-x * x))"),
    ("x", "sum(100 * (x[1:] - x[:-1] ** 2) ** 2 + (1 - x[:-1]) ** 2)"),
    ("x", "mean(cond(abs(x - y) < 1, 0.5 * (x - y) ** 2, abs(x - y) - 0.5))"),
    ("x", "sum(log1p(x[x > 0]) ** 2)"),
    ("m", "sum(log(sum(exp(m) * m * m, axis=1)))"),
)

FUSED = [
    Gradient(f"`{code}`, {title}", target, f"return {code}", wrt, vectors(size), calls, in_jax)
    for size, title, target, calls in ((10**6, "a million", 4, 1), (10, "10 numbers", 8, 200))
    for wrt, code in EXPRESSIONS
    for in_jax in [size > 10 and "[x > 0]" not in code]
]

PENDULUM = """\
angle, speed, friction = p[0], p[1], p[2]
for step in range(10000):
    speed = speed - 0.001 * (sin(angle) + friction * speed)
    angle = angle + 0.001 * speed
return angle * angle"""

NETWORK = """\
scores = relu(x @ w1 + b1) @ w2 + b2
return -mean(log_softmax(scores, 1)[rows, labels])"""


def network(batch: int, *widths: int) -> Callable[[np.random.Generator], Arrays]:
    def arrays(rng: np.random.Generator) -> Arrays:
        inputs, hidden, outputs = widths
        shapes = {
            "w1": (inputs, hidden),
            "b1": (hidden,),
            "w2": (hidden, outputs),
            "b2": (outputs,),
        }
        made = {name: 0.1 * rng.normal(size=shape) for name, shape in shapes.items()}
        made["x"] = rng.normal(size=(batch, inputs))
        labelled = {"rows": np.arange(batch), "labels": rng.integers(outputs, size=batch)}
        return {name: value.astype(np.float32) for name, value in made.items()} | labelled

    return arrays


RECURRENT = """\
last = fold((h, v) => tanh(h @ u + v), seq(steps @ w, counts), zeros(32, float32), together=True)
return sum(last ** 2)"""

PADDED = """\
inputs, h = padded @ w, torch.zeros(len(counts), 32)
for t, v in enumerate(inputs):
    h = cond((t < counts)[:, None], tanh(h @ u + v), h)
return sum(h ** 2)"""

PACKED = """\
given = torch.nn.utils.rnn.pack_padded_sequence(padded, counts, enforce_sorted=False)
first = torch.zeros(1, len(counts), 32)
h = torch.rnn_tanh(*given[:2], first, [w.T, u.T], False, 1, 0.0, True, False)[1]
return sum(h ** 2)"""


def sentences(rng: np.random.Generator) -> Arrays:
    counts = rng.integers(1, 41, size=64)
    padded = rng.normal(size=(40, 64, 16)).astype(np.float32)
    return {
        "u": (0.1 * rng.normal(size=(32, 32))).astype(np.float32),
        "w": (0.1 * rng.normal(size=(16, 32))).astype(np.float32),
        "steps": np.concatenate([padded[:n, i] for i, n in enumerate(counts)]),
        "padded": padded,
        "counts": counts,
    }


WEIGHTS = "w1, b1, w2, b2"

ROWS = [
    *FUSED,
    Gradient(
        "10,000 steps of a pendulum", 30, PENDULUM, "p", lambda _: {"p": np.array([1, 0, 0.1])}
    ),
    Gradient("A 16-32-4 network, batch of 32", 4, NETWORK, WEIGHTS, network(32, 16, 32, 4), 100),
    Gradient(
        "A 784-256-10 network, batch of 256",
        1,
        NETWORK,
        WEIGHTS,
        network(256, 784, 256, 10),
        5,
        True,
    ),
    Gradient(
        "A recurrent network, 64 sequences of 1 to 40 steps",
        2,
        RECURRENT,
        "u, w",
        sentences,
        10,
        in_torch=(PADDED, PACKED),
    ),
]
