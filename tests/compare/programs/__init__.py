"""Seeded random programs, for the two ways in which tsr writes in place: sharing and lending."""

import random
import re
import textwrap
from collections.abc import Callable

from compare.programs import lending, python_meaning
from compare.programs.grammar import shrink
from compare.programs.trace import Finding, Program
from compare.session import Session, TsrCrashed

Drawer = Callable[[random.Random], tuple[Program, list[str]]]
KINDS: dict[str, Drawer] = {
    "programs": python_meaning.draw_program,
    "lending": lending.draw_program,
}
PROGRAMS = 100


def checked(session: Session, program: Program, statements: list[str]) -> Finding | None:
    try:
        return program.check(session, statements)
    except TsrCrashed as crash:
        return Finding(str(crash))


def kind_of(finding: Finding) -> str:
    return re.sub(r"\(.*?\)|[-\d.]+", "", finding.text)[:40]


def show(session: Session, program: Program, statements: list[str], finding: Finding) -> None:
    def still_fails(shorter: list[str]) -> bool:
        found = checked(session, program, shorter)
        return found is not None and kind_of(found) == kind_of(finding)

    statements = shrink(statements, still_fails)
    finding = checked(session, program, statements) or finding
    print(f"    # {program.heading()}{', threads forced on' * program.forced_threads}")
    print(textwrap.indent("\n".join(statements), "    "))
    print(f"      -> {'refused: ' * finding.is_refusal}{finding.text}", flush=True)


def run(session: Session, kind: str, seed: int, scale: float, limit: int) -> bool:
    """Whether no program differs. Shows up to `limit` differences, and as many refusals."""
    count = max(1, round(PROGRAMS * scale))
    differences: list[str] = []
    refusals: list[str] = []
    for index in range(count):
        program, statements = KINDS[kind](random.Random(f"{seed} {index}"))
        if finding := checked(session, program, statements):
            seen = refusals if finding.is_refusal else differences
            if kind_of(finding) not in seen and len(set(seen)) < limit:
                show(session, program, statements, finding)
            seen.append(kind_of(finding))
    verdict = "FAIL " if differences else ""
    print(f"{verdict}{kind}: of {count}, {len(differences)} differ and tsr refuses {len(refusals)}")
    return not differences
