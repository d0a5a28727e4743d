"""tsr's interpreter, on the arrays of NumPy, PyTorch and any other library that speaks DLPack.

>>> np.from_dlpack(tsr.evaluate("a[a > 2]", a=np.arange(5)))
array([3, 4])
"""

import threading
from typing import Any

from tsr import _hooks, _native, _running
from tsr._hooks import Error
from tsr._results import Tensor, exportable

__all__ = ["Error", "Interpreter", "Tensor", "evaluate"]
__version__ = _native.version

_native.connect(vars(_hooks))


def evaluate(code: str, /, **variables: Any) -> Any:
    """Runs code with just these variables, and gives the value of its last statement."""
    return exportable(_running.run_once(code, variables))


class Interpreter:
    """Keeps its variables and functions from one call to the next."""

    def __init__(self, threads: int | None = None) -> None:
        if threads is not None and threads < 1:
            raise ValueError(f"threads must be at least 1, not {threads}")
        self._native = _native.new_interpreter(threads or 0)
        self._busy = threading.Lock()

    def evaluate(self, code: str, /, **variables: Any) -> Any:
        """Sets the variables, runs the code, and gives the value of its last statement."""
        if not self._busy.acquire(blocking=False):
            raise RuntimeError("this interpreter is running; give each thread its own")
        try:
            return exportable(_running.run(self._native, code, variables, forgets=False))
        finally:
            self._busy.release()
