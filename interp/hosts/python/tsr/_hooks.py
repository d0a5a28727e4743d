"""What the native module calls."""

import os
import sys
from collections.abc import Mapping
from itertools import chain
from typing import Any

from tsr import _native
from tsr._results import NUMBERS, Exportable, Tensor

__all__ = ["Error", "Tensor", "dict_of", "keys_and_values", "plain", "write", "write_error"]


class Error(Exception):
    """The code failed. The message is tsr's whole report."""

    __module__ = "tsr"


def _capsule_of(array: Any) -> object:
    try:
        return array.__dlpack__(max_version=(1, 0))
    except TypeError:  # A library from before version 1.
        return array.__dlpack__()


def _plain_array(array: Any) -> object:
    if getattr(array, "mask", None) is not None and hasattr(array, "filled"):
        raise TypeError("tsr has no masked arrays; pass x.filled(np.nan)")
    try:
        # PyTorch exports a lazily negated view without its sign.
        return _capsule_of(array.resolve_neg() if hasattr(array, "resolve_neg") else array)
    except BufferError:
        if not hasattr(array.dtype, "kind"):  # Only NumPy's have.
            raise
    if array.dtype.kind in "OTU":
        return array.tolist()
    if array.dtype.kind not in "biufc":
        raise TypeError(f"tsr takes no array of {array.dtype}; pass x.astype(str)")
    return _capsule_of(array.astype(array.dtype.newbyteorder("=")))


def plain(value: Any) -> object:
    """The same as a DLPack capsule, or as exactly one of the built-in types."""
    if isinstance(value, Tensor):
        return _native.lend(value._owner, True, False)
    if hasattr(value, "__dlpack__") and not isinstance(value, Exportable):
        return _plain_array(value)
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "columns"):  # A data frame.
        return {name: value[name] for name in value.columns}
    if hasattr(value, "__array__"):
        return _plain_array(value.__array__())
    if isinstance(value, list | tuple | range):
        return tuple(value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    for number in NUMBERS:
        if isinstance(value, number):
            return number(value)
    raise TypeError(
        f"tsr takes arrays, numbers, strings, lists and dicts, not {type(value).__name__}"
    )


def keys_and_values(mapping: dict[object, object]) -> tuple[object, ...]:
    return tuple(chain.from_iterable(mapping.items()))


def dict_of(keys_then_values: tuple[list[Any], list[Any]]) -> dict[Any, Any]:
    def hashable(key: Any) -> Any:
        return tuple(map(hashable, key)) if isinstance(key, list) else key

    keys, values = keys_then_values
    return dict(zip(map(hashable, keys), values, strict=True))


def write(text: str) -> None:
    print(text, end="")


def write_error(text: str) -> None:
    print(text, end="", file=sys.stderr)
