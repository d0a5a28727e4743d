"""What is compared: a Check makes random Cases."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any

from compare.generators import Draw


@dataclass
class Case:
    """Statements, separated by "; ", whose last gives the value that is compared."""

    code: str
    variables: dict[str, Any]
    # NumPy's spelling, if it differs: text in which NumPy's names need no "np.", or a function
    # that takes the variables by name.
    numpy: str | Callable[..., Any] | None = None
    # Floats must be equal, where otherwise they may differ by `ulps` roundings.
    exact: bool = False
    ulps: float = 64
    # False where tsr's dtype is not NumPy's on purpose.
    same_dtype: bool = True
    # A pattern for the errors that tsr gives on purpose where NumPy gives a value.
    refuses: str | None = None
    # A pattern for the errors that NumPy gives where tsr may give a value.
    accepts: str | None = None
    # The variable that the code assigns to. Every other must keep its value.
    writes: str | None = None


@dataclass
class Check:
    name: str
    make_case: Callable[[Draw], Case]
    count: int = 40


CASE_OPTIONS = {field.name for field in fields(Case)} - {"code", "variables"}


def check(
    code: str, /, cases: int = 40, unless: Callable[[Draw], Any] | None = None, **arguments: Any
) -> Check:
    """Takes Case's options, and a generator for each variable, which are drawn in order.

    Variables for which `unless` holds are drawn again.
    """
    options = {name: arguments.pop(name) for name in CASE_OPTIONS & arguments.keys()}

    def make_case(d: Draw) -> Case:
        for _ in range(1000):
            for name, generator in arguments.items():
                d.variables[name] = d(generator)
            if not (unless and unless(d)):
                return Case(code, d.variables, **options)
        raise ValueError(f"`unless` turns down every case of {code}")

    return Check(code, make_case, cases)


def each(names: str, code: str, /, **arguments: Any) -> list[Check]:
    """A check for each of the blank-separated names, put in place of {f}."""

    def named(text: Any, name: str) -> Any:
        return text.replace("{f}", name) if isinstance(text, str) else text

    numpy = arguments.pop("numpy", None)
    return [check(named(code, f), numpy=named(numpy, f), **arguments) for f in names.split()]


def python_check(code: str, /, **arguments: Any) -> Check:
    """A check of Python code, in which NumPy is `np`."""
    return check(f"import numpy as np; {code}", **arguments)
