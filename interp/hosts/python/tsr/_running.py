"""Calls that borrow an idle interpreter, so that any thread may make them at any time."""

import threading
from collections.abc import Callable
from typing import Any

from tsr import _native

_idle: list[object] = []


def run(interpreter: object, code: str, variables: dict[str, Any], forgets: bool) -> Any:
    if not isinstance(code, str):
        raise TypeError(f"the code must be a string, not {type(code).__name__}")
    is_main = threading.get_ident() == threading.main_thread().ident
    return _native.run(interpreter, code, variables, forgets, is_main)


def _with_idle(work: Callable[..., Any], *arguments: object) -> Any:
    try:
        interpreter = _idle.pop()
    except IndexError:
        interpreter = _native.new_interpreter(0)
    try:
        return work(interpreter, *arguments)
    finally:
        _idle.append(interpreter)


def run_once(code: str, variables: dict[str, Any]) -> Any:
    return _with_idle(run, code, variables, True)


def copy(value: object) -> object:
    """The owner of a writable tensor with the same elements."""
    return _with_idle(_native.copy, value)
