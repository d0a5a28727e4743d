"""Checks tsr against NumPy on seeded random cases, and prints the shortest of each difference."""

import argparse
import importlib
import os
import re
import sys
import zlib
from pathlib import Path

import numpy as np

from compare import (
    docstrings,
    gradients,
    names,
    programs,
    results,
    written_columns,
    written_files,
    written_tables,
)
from compare.check import Check
from compare.generators import Draw
from compare.literals import literal
from compare.programs import compiled
from compare.runner import run_case
from compare.session import Session, TsrCrashed


def chosen_checks(wanted: list[str]) -> list[tuple[str, Check]]:
    """The checks whose file is one of `wanted` or whose code uses one; all, if that is empty."""
    chosen = []
    for path in sorted(Path(__file__).with_name("functions").glob("[a-z]*.py")):
        for check in importlib.import_module(f"compare.functions.{path.stem}").CHECKS:
            if not wanted or {path.stem, *re.findall(r"\w+", check.name)} & set(wanted):
                chosen.append((path.stem, check))
    return chosen


def run_check(session: Session, check: Check, seed: int, count: int) -> list[tuple[str, str]]:
    """Each failure's program and its difference. A short run goes on until a case has a value."""
    failures: list[tuple[str, str]] = []
    any_value = False
    for index in range(max(count, check.count)):
        if index >= count and (any_value or failures):
            break
        d = Draw(np.random.default_rng([seed, zlib.crc32(check.name.encode()), index]))
        case = check.make_case(d)
        setup = "".join(f"{name} = {literal(value, d)}; " for name, value in case.variables.items())
        forced_threads = index % 8 == 7
        try:
            session.reset(forced_threads)
            found, gave_value = run_case(session, case, setup)
        except TsrCrashed as crash:
            found, gave_value = str(crash), False
        any_value |= gave_value
        if found:
            failures.append((setup + case.code, found + " (threads forced on)" * forced_threads))
    if not any_value and not failures:
        return [(check.name, "every case fails on both sides, so nothing was compared")]
    return failures


def report(failures: list[tuple[str, str]], limit: int) -> None:
    """Failures that differ only in their numbers are of one kind."""
    kinds: dict[str, tuple[str, str]] = {}
    for program, found in sorted(failures, key=lambda failure: len(failure[0])):
        kinds.setdefault(re.sub(r"\(.*?\)|[-\d.e]*\d| ", "", found)[:50], (program, found))
    for program, found in list(kinds.values())[:limit]:
        shown = program if len(program) < 1000 else f"{program[:500]} ... {program[-400:]}"
        print(f"    {shown}\n      -> {found}")


def run_surveys(session: Session, wanted: list[str]) -> list[bool]:
    """Whether each of the two that look at the whole library passes, if it is wanted."""
    passed = []
    if not wanted or "names" in wanted:
        passed.append(names.run(session, [check for _, check in chosen_checks([])]))
    if not wanted or "docstrings" in wanted:
        passed += [docstrings.run(session, bool(wanted), as_python) for as_python in (False, True)]
    return passed


def main() -> int:
    parser = argparse.ArgumentParser("./dev compare", description=__doc__)
    parser.add_argument("names", nargs="*", help="files of tests/compare/functions, or functions")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of cases")
    parser.add_argument("--show", type=int, default=3, help="differences to print for each check")
    options = parser.parse_args()
    session, total, failed = Session(), 0, 0
    for file, check in chosen_checks(options.names):
        count = max(1, round(check.count * options.scale))
        failures = run_check(session, check, options.seed, count)
        total, failed = total + count, failed + len(failures)
        if failures:
            print(f"FAIL {file}: {check.name}: {len(failures)} of {count}", flush=True)
            report(failures, options.show)
    surveys = run_surveys(session, options.names)
    if not options.names or "results" in options.names:
        surveys.append(results.run(session, options.show))
    if not options.names or "written_tables" in options.names:
        surveys.append(written_tables.run(options.seed, options.scale, options.show))
    for name in written_columns.FORMATS:
        if not options.names or name in options.names:
            surveys.append(written_columns.run(name, options.seed, options.scale, options.show))
    for kind in programs.KINDS:
        if not options.names or kind in options.names:
            surveys.append(programs.run(session, kind, options.seed, options.scale, options.show))
    if not options.names or "compiled" in options.names:
        surveys.append(compiled.run(options.seed, options.scale, options.show))
    if "gradients" in options.names or not options.names and "TSR_HEAVY_PYTHON" in os.environ:
        surveys.append(gradients.run(options.seed, options.scale, options.show))
    for name in written_files.WRITERS:
        if not options.names or name in options.names:
            surveys.append(written_files.run(name, options.seed))
    total, failed = total + len(surveys), failed + surveys.count(False)
    print(f"compare: {total - failed} passed, {failed} failed")
    return 1 if failed or not total else 0


sys.exit(main())
