"""Results that other libraries take by DLPack."""

from collections.abc import Iterator
from typing import Any

from tsr import _native, _running

MAIN_MEMORY = (1, 0)


class Exportable:
    _owner: object = None  # Of the elements, where they lie in tsr's memory.

    def __dlpack_device__(self) -> tuple[int, int]:
        return MAIN_MEMORY

    def __dlpack__(
        self,
        *,
        stream: object = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        if stream is not None or (dl_device is not None and tuple(dl_device) != MAIN_MEMORY):
            raise BufferError("tsr's tensors are in main memory, and take no stream")
        is_versioned = max_version is not None and max_version[0] >= 1
        if self._owner and not copy:
            is_read_only, is_reversed = _native.traits(self._owner)
            # Only version 1 can say read-only, and a negative stride makes PyTorch abort.
            if (is_versioned or not is_read_only) and (copy is False or not is_reversed):
                return _native.lend(self._owner, is_versioned, False)
        if copy is False:
            raise BufferError("this result can be given only as a copy")
        return _native.lend(_running.copy(self), is_versioned, True)


class Tensor(Exportable):
    """Elements in tsr's memory. np.from_dlpack and torch.from_dlpack take them with no copy."""

    def __init__(self, owner: object) -> None:
        self._owner = owner

    def _ask(self, code: str) -> Any:
        return _running.run_once(code, {"x": self})

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(self._ask("list(x.shape)"))

    @property
    def dtype(self) -> str:
        return str(self._ask("x.dtype"))

    def tolist(self) -> Any:
        return self._ask("x.tolist()")

    def __len__(self) -> int:
        return int(self._ask("len(x)"))

    def __iter__(self) -> Iterator[Any]:
        return iter(self._ask("list(x)"))

    def __bool__(self) -> bool:
        return bool(self._ask("True if x else False"))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy as np

        array = np.from_dlpack(self)
        return array.astype(array.dtype if dtype is None else dtype, copy=bool(copy))

    def __repr__(self) -> str:
        elements = self._ask("repr(x) if x.size <= 100 else None")
        if not elements:
            return f"tsr.Tensor(shape={self.shape}, dtype={self.dtype})"
        return f"tsr.Tensor({elements})".replace("\n", "\n" + " " * len("tsr.Tensor("))


class Int(int, Exportable):
    pass


class Float(float, Exportable):
    pass


class Complex(complex, Exportable):
    pass


NUMBERS: dict[type, type] = {int: Int, float: Float, complex: Complex}


def exportable(result: object) -> Any:
    """A number stays one of Python's, and goes to from_dlpack as well."""
    number = NUMBERS.get(type(result))
    return number(result) if number else result
