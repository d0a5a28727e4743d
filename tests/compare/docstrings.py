"""Runs the examples in the installed NumPy's docstrings in tsr: as tsr code, with only "np."
removed, and as Python code, with no edit at all.

For each function that both have, every statement of its docstring runs on both sides, in order.
`from numpy import linalg as LA` is another way to write "np.", so it becomes `LA = linalg`. Nothing
else is rewritten or repaired, so a statement that tsr refuses also spoils those that need it.

A *numeric example* is a statement for which all of this holds:

- It is an expression, and the docstring shows its value.
- NumPy's value, and each array that the expression reads, holds only bools and numbers of tsr's
  dtypes: it is a number, a plain ndarray, or a list or tuple of those.
- Two runs in NumPy give the same value, with random seeds ignored, since tsr has its own stream.

It *agrees* if tsr gives NumPy's shape, dtype and values, up to rounding. An error does not agree,
and neither does a difference that tsr has on purpose.
"""

import ast
import contextlib
import copy
import doctest
import io
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from unittest import mock

import numpy as np

from compare.check import Case
from compare.difference import difference
from compare.generators import ALL
from compare.names import shared_functions
from compare.session import Session, TsrCrashed, TsrError

REQUIRED_SHARE, REQUIRED_SHARE_AS_PYTHON = 0.9, 0.95

# Their examples read and write files, or show what memory happened to hold.
LEFT_OUT = {"load", "save", "info", "loadtxt", "savetxt", "savez", "empty", "empty_like"}

NO_VALUE = object()


@dataclass
class Outcome:
    function: str
    code: str
    difference: str | None
    refused: bool  # tsr gave an error, here or earlier in the docstring.


def is_numeric(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return all(map(is_numeric, value))
    if type(value) is np.ndarray or isinstance(value, np.generic):
        return value.dtype.name in ALL
    return isinstance(value, bool | int | float | complex)


def reads_only_numbers(code: str, names: dict[str, Any]) -> bool:
    read = [names.get(node.id) for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)]
    return all(is_numeric(value) for value in read if isinstance(value, np.ndarray | np.generic))


def numpy_value(example: doctest.Example, names: dict[str, Any]) -> Any:
    """Runs a statement. Gives its value if that is shown and numeric, and else NO_VALUE."""
    try:
        if not isinstance(ast.parse(example.source).body[0], ast.Expr):
            exec(example.source, names)
            return NO_VALUE
        value = eval(example.source, names)
    except Exception:
        return NO_VALUE
    counts = example.want and is_numeric(value) and reads_only_numbers(example.source, names)
    return copy.deepcopy(value) if counts else NO_VALUE


def numpy_values(examples: list[doctest.Example], seed: int) -> list[Any]:
    names: dict[str, Any] = {"np": np}
    generator = np.random.default_rng(seed)
    np.random.seed(seed)
    with (
        mock.patch("numpy.random.default_rng", lambda *_, **__: generator),
        mock.patch("numpy.random.seed"),
        contextlib.redirect_stdout(io.StringIO()),
        np.printoptions(),
    ):
        return [numpy_value(example, names) for example in examples]


def as_received(value: Any) -> Any:
    """A value in the form in which a Session gives it."""
    if isinstance(value, list | tuple):
        return [as_received(item) for item in value]
    return np.asarray(value)


def is_repeatable(value: Any, again: Any) -> bool:
    if value is NO_VALUE or again is NO_VALUE:
        return False
    return difference(as_received(again), value, Case("", {}, exact=True)) is None


def without_numpy(source: str) -> str:
    imported = re.match(r"from numpy\.?([\w.]*) import (\w+)(?: as (\w+))?\s*(#.*)?$", source)
    if not imported:
        return re.sub(r"\bnp\.", "", source).strip()
    module, name, alias, _ = imported.groups()
    return f"{alias or name} = {module + '.' if module else ''}{name}"


def outcomes(session: Session, name: str, function: Any, as_python: bool) -> Iterator[Outcome]:
    examples = doctest.DocTestParser().get_examples(function.__doc__ or "")
    session.reset()
    if as_python:
        session.evaluate("import numpy as np")
    earlier = ""
    for example, value, again in zip(
        examples, numpy_values(examples, 1), numpy_values(examples, 2), strict=True
    ):
        code = example.source.strip() if as_python else without_numpy(example.source)
        if code == "import numpy as np":
            continue
        counts = is_repeatable(value, again)
        try:
            got = session.evaluate(code)
        except (TsrError, TsrCrashed) as error:
            if counts:
                yield Outcome(name, code, f"{error}{earlier}", True)
            elif not example.want:
                earlier = f" [after `{code}` failed: {error}]"
            continue
        if counts:
            found = difference(got, value, Case("", {}))
            yield Outcome(name, code, found and found + earlier, bool(earlier))


def run(session: Session, show: bool, as_python: bool) -> bool:
    """Prints the share that agrees and, with `show`, each example that does not."""
    functions = {
        name: function
        for name, function in shared_functions(session).items()
        if name not in LEFT_OUT and not name.startswith("random.")
    }
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        results = [
            o for name, f in functions.items() for o in outcomes(session, name, f, as_python)
        ]
    differing = [outcome for outcome in results if outcome.difference]
    for outcome in differing if show else []:
        print(" ".join(f"{outcome.function}: {outcome.code} -> {outcome.difference}".split()))
    agreeing, refused = len(results) - len(differing), sum(o.refused for o in differing)
    print(
        f"docstrings as {'Python' if as_python else 'tsr'} code:"
        f" {agreeing} of {len(results)} numeric examples agree"
        f" ({agreeing / len(results):.1%}), in {len(functions)} functions"
        f" of NumPy {np.__version__}; {refused} meet an error,"
        f" and {len(differing) - refused} give another value"
    )
    return agreeing >= (REQUIRED_SHARE_AS_PYTHON if as_python else REQUIRED_SHARE) * len(results)
