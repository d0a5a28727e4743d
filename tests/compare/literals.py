"""Python and NumPy values as tsr source."""

import json
from typing import Any

import numpy as np

from compare.generators import Draw


def literal(value: Any, d: Draw) -> str:
    """A tensor is written at random as contiguous, transposed, reversed or strided."""
    if isinstance(value, np.ndarray | np.generic):
        return tensor_literal(np.asarray(value), d)
    if isinstance(value, tuple | list):
        items = [literal(item, d) for item in value]
        return f"({items[0]},)" if len(items) == 1 else f"({', '.join(items)})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(k, d)}: {literal(v, d)}" for k, v in value.items()) + "}"
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, np.dtype):
        return value.name
    return number_literal(value)


def number_literal(value: Any) -> str:
    return f"{value.real!r}{value.imag:+}j" if isinstance(value, complex) else repr(value)


def tensor_literal(x: np.ndarray, d: Draw) -> str:
    if x.ndim == 0:
        return f"{contiguous(x.reshape(1))}[0]"
    if x.size == 0:
        return f"zeros({x.shape}, dtype={x.dtype.name})"
    layout = d.between(0, 7)
    if layout == 0 and x.ndim > 1:
        return f"{contiguous(x.T)}.T"
    if layout == 1:
        return f"{contiguous(x[::-1])}[::-1]"
    if layout == 2:
        return f"{contiguous(np.repeat(x, 2, axis=-1))}[..., 1::2]"
    return contiguous(x)


def contiguous(x: np.ndarray) -> str:
    items = ", ".join(map(number_literal, x.ravel().tolist()))
    flat = f"[{items}]" if x.dtype == bool else f"{x.dtype.name}([{items}])"
    return flat if x.ndim == 1 else f"{flat}.reshape{x.shape}"
