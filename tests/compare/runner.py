"""Runs one case on both sides."""

import copy
import re
import warnings
from typing import Any

import numpy as np

from compare.check import Case
from compare.difference import difference
from compare.session import Session, TsrError

NUMPY_NAMES = {name: getattr(np, name) for name in np.__all__} | {"np": np}


def numpy_value(case: Case) -> Any:
    variables = copy.deepcopy(case.variables)
    if callable(case.numpy):
        return case.numpy(**variables)
    names = NUMPY_NAMES | variables
    *statements, last = (case.numpy or case.code).split("; ")
    for statement in statements:
        exec(statement, names)
    return eval(last, names)


def numpy_outcome(case: Case) -> Any:
    """The value, or the exception that NumPy raises."""
    try:
        return numpy_value(case)
    except (NameError, SyntaxError):
        raise
    except Exception as error:
        return error


def tsr_outcome(session: Session, code: str) -> Any:
    try:
        return session.evaluate(code)
    except TsrError as error:
        return error


def outcome_difference(got: Any, expected: Any, case: Case) -> str | None:
    if isinstance(got, TsrError):
        if isinstance(expected, Exception) or (case.refuses and re.search(case.refuses, str(got))):
            return None
        return f"tsr fails: {got}"
    if isinstance(expected, Exception):
        if case.accepts and re.search(case.accepts, repr(expected)):
            return None
        return f"tsr gives a value, but NumPy raises {expected!r}"
    return difference(got, expected, case)


def changed_variable(session: Session, case: Case, failed: bool) -> str | None:
    exactly = Case("", {}, exact=True)
    for name, value in case.variables.items():
        if isinstance(value, np.ndarray) and (failed or name != case.writes):
            found = difference(session.evaluate(name), value, exactly)
            if found:
                return f"{name} has changed: {found}"
    return None


def run_case(session: Session, case: Case, setup: str) -> tuple[str | None, bool]:
    """What differs, or None, and whether tsr gave a value. `setup` assigns the variables."""
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        prepared = tsr_outcome(session, setup)
        if isinstance(prepared, TsrError):
            return f"tsr cannot make the variables: {prepared}", False
        got = tsr_outcome(session, case.code)
        failed = isinstance(got, TsrError)
        found = outcome_difference(got, numpy_outcome(case), case)
        return found or changed_variable(session, case, failed), not failed
