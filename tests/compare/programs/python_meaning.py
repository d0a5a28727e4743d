"""Runs random Python programs in CPython and in tsr, and compares all variables at each step."""

import contextlib
import functools
import random
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from compare.programs.grammar import expand
from compare.programs.python_rules import DTYPES, GRAMMAR, PRELUDE, SETUP, VARIABLES
from compare.programs.trace import Finding, Program, run_in_tsr
from compare.session import Session

STATEMENTS = 20
LARGEST, LONGEST = 2000, 30
RECORD = f"log.append([state(v) for v in ({VARIABLES})])"

compiled = functools.lru_cache(200)(functools.partial(compile, filename="<program>", mode="exec"))


def attempt(code: str, names: dict[str, Any]) -> str | None:
    """The error, if there is one."""
    with warnings.catch_warnings(action="ignore"):
        try:
            exec(compiled(code), names)
        except Exception as error:
            return f"{type(error).__name__}: {error}"
    return None


def replayed(statements: list[str]) -> dict[str, Any]:
    names: dict[str, Any] = {}
    for statement in [PRELUDE, *statements]:
        attempt(statement, names)
    return names


def leaves(value: Any) -> Iterator[Any]:
    """The numbers and arrays within, and for each container a number that is as large."""
    if isinstance(value, list | tuple | set | dict):
        yield len(value) * LARGEST // LONGEST
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    elif not isinstance(value, str):
        yield value


def is_tame(value: Any) -> bool:
    """Whether sums of it are exact. Its memory must also be in C's order, as that of all tsr's
    results is, since the order decides whether `reshape` copies."""
    x = np.asarray(value)
    owner = x.base if isinstance(x.base, np.ndarray) else x
    is_exact = np.all(np.abs(x) <= LARGEST) and np.all(x * 4.0 % 1 == 0)
    return bool(is_exact) and owner.flags.c_contiguous


def difference(wanted: Any, found: Any) -> str | None:
    """The first one, after the subscripts that lead to it."""
    if isinstance(wanted, np.ndarray) and isinstance(found, np.ndarray):
        if (wanted.dtype, wanted.shape) != (found.dtype, found.shape):
            return f" is {found.dtype} {found.shape}, not {wanted.dtype} {wanted.shape}"
        at = next(map(tuple, np.argwhere(wanted != found).tolist()), None)
        return None if at is None else f"{list(at)} is {found[at]}, not {wanted[at]}"
    if isinstance(wanted, list) and isinstance(found, list) and len(wanted) == len(found):
        parts = enumerate(map(difference, wanted, found), -1)  # The first is the type's name.
        return next((f"[{i}]{part}" for i, part in parts if part), None)
    is_same = isinstance(wanted, str) and isinstance(found, str) and wanted == found
    return None if is_same else f" is {found!r:.200}, not {wanted!r:.200}"


@dataclass
class PythonProgram(Program):
    setup: str
    in_function: bool

    def pieces(self, statements: list[str]) -> list[str]:
        if not self.in_function:
            return [PRELUDE + self.setup, *(p for s in statements for p in (s, RECORD))]
        body = self.setup + "".join(f"{statement}\n{RECORD}\n" for statement in statements)
        return [PRELUDE, f"def main():{textwrap.indent(body, '    ')}", "main()"]

    def check(self, session: Session, statements: list[str]) -> Finding | None:
        pieces, names = self.pieces(statements), dict[str, Any]()
        expected = [attempt(piece, names) for piece in pieces]
        errors, log = run_in_tsr(session, pieces, self.forced_threads)
        for wanted, found in zip(expected, errors, strict=True):
            if found and not wanted:
                return Finding(found, is_refusal=True)
            if wanted and not found:
                return Finding(f"tsr accepts what raises {wanted}")
        for wanted_state, state in zip(names["log"], log, strict=False):
            for name, x, y in zip(VARIABLES.split(", "), wanted_state, state, strict=True):
                if found := difference(x, y):
                    return Finding(name + found)
        return None if len(log) == len(names["log"]) else Finding("another statement fails")

    def heading(self) -> str:
        place = "in a function" if self.in_function else "at top level"
        return f"{place}, after {'; '.join(self.setup.strip().splitlines()[:3])}"


def draw_program(draw: random.Random) -> tuple[Program, list[str]]:
    """CPython tries each statement as it is drawn, and few of those that fail are kept."""
    n = draw.choice([3, 4, 6, 50, 130, 300])
    setup = SETUP.format(n=n, first=draw.choice(DTYPES), second=draw.choice(DTYPES))
    program = PythonProgram(draw.random() < 0.1, setup, in_function=draw.random() < 0.4)
    statements: list[str] = []
    names = replayed([setup])
    while len(statements) < STATEMENTS:
        statement = expand(GRAMMAR, "statement", draw)
        error = attempt(statement, names)
        may_fail = not program.in_function and draw.random() < 0.2
        with contextlib.suppress(TypeError):
            if (may_fail or not error) and all(map(is_tame, leaves(eval(VARIABLES, names)))):
                statements.append(statement)
                continue
        names = replayed([setup, *statements])
    return program, statements
