"""Whether tsr's value is NumPy's."""

from typing import Any

import numpy as np

from compare.check import Case


def difference(got: Any, expected: Any, case: Case) -> str | None:
    """What differs, or None."""
    if isinstance(expected, np.ndarray) and expected.dtype.kind in "US":
        expected = expected.tolist()
    if isinstance(got, dict) and hasattr(expected, "_asdict"):
        expected = expected._asdict()
    if isinstance(got, dict) and isinstance(expected, dict):
        if list(got) != list(expected):
            return f"keys {list(got)}, not {list(expected)}"
        got, expected = list(got.values()), list(expected.values())
    if isinstance(got, list) and isinstance(expected, list | tuple):
        if len(got) != len(expected):
            return f"{len(got)} items, not {len(expected)}"
        found = (difference(g, e, case) for g, e in zip(got, expected, strict=True))
        return next((f"item {i}: {text}" for i, text in enumerate(found) if text), None)
    if isinstance(got, np.ndarray) and is_numeric(expected):
        return tensor_difference(got, np.asarray(expected), case)
    if isinstance(got, np.ndarray | list | dict) or isinstance(expected, np.ndarray):
        return f"a {type(got).__name__}, not a {type(expected).__name__}"
    return None if got == expected else f"{got!r}, not {expected!r}"


def is_numeric(value: Any) -> bool:
    """A Python list of numbers counts, since square brackets make a tensor in tsr."""
    if isinstance(value, list):
        return all(is_numeric(item) and not isinstance(item, np.ndarray) for item in value)
    return isinstance(value, np.ndarray | np.generic | bool | int | float | complex)


def tensor_difference(got: np.ndarray, expected: np.ndarray, case: Case) -> str | None:
    if got.shape != expected.shape:
        return f"shape {got.shape}, not {expected.shape}"
    if case.same_dtype and got.dtype != expected.dtype:
        return f"dtype {got.dtype}, not {expected.dtype}"
    agree = got == expected
    inexact = [x.dtype for x in (got, expected) if x.dtype.kind in "fc"]
    if inexact:
        agree |= np.isnan(got) & np.isnan(expected)
    if inexact and not case.exact:
        epsilon = max(float(np.finfo(dtype).eps) for dtype in inexact)
        wide = expected.astype(np.complex128)
        allowed = min(case.ulps * epsilon, 0.05) * (np.abs(wide) + term_size(case))
        agree |= np.isfinite(wide) & (np.abs(got - wide) <= allowed)
    if np.all(agree):
        return None
    at = tuple(np.argwhere(np.logical_not(agree))[0].tolist())
    return f"{got[at]} at {at}, not {expected[at]}"


def term_size(case: Case) -> float:
    """A result that cancels to nearly zero keeps the rounding error of its terms."""
    tensors = [x for x in case.variables.values() if isinstance(x, np.ndarray) and x.size]
    largest = max((float(np.abs(np.nan_to_num(x + 0.0)).max()) for x in tensors), default=1.0)
    return min(largest, 1.0)
