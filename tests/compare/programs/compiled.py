"""Seeded random loops must do the very same with and without being compiled: print the same, end
in the same error, and leave the same bits in every variable."""

import os
import random
import re
import subprocess
import tempfile
import textwrap
from pathlib import Path

from compare.programs import loop_rules
from compare.programs.grammar import expand, shrink

PROGRAMS = 60
STATEMENTS = 7


def indented(text: str) -> str:
    """Turns each ⟨block⟩ into indented lines."""
    while match := re.search(r"⟨([^⟨⟩]*)⟩", text):
        block = "\n" + textwrap.indent(match[1], "    ")
        text = text[: match.start()] + block + text[match.end() :]
    return text


class Loop:
    def __init__(self, draw: random.Random) -> None:
        self.is_python, self.is_in_function = draw.random() < 0.6, draw.random() < 0.5
        more = loop_rules.PYTHON_ONLY if self.is_python else loop_rules.TSR_ONLY
        grammar = loop_rules.grammar_with(more)
        self.head = expand(grammar, "outer", draw)
        self.statements = [indented(expand(grammar, "statement", draw)) for _ in range(STATEMENTS)]

    def shown(self) -> str:
        """Each variable's type, and its value with every digit."""
        each = "print('{0}', type({0}), np.asarray({0}).dtype, np.asarray({0}).tolist())"
        return (
            "\n".join(each.format(name) for name in loop_rules.SHOWN.split())
            + "\nprint(repr(xs), letter, saved, options, pair, grid, np.random.rand())\n"
        )

    def in_language(self, text: str) -> str:
        return text if self.is_python else text.replace("np.", "").replace("def ", "fn ")

    def source(self, statements: list[str]) -> str:
        body = textwrap.indent("\n".join(["j = i * 7 % 5", *statements]), "    ")
        loop = f"for turn in range(3):\n{textwrap.indent(self.head + chr(10) + body, '    ')}\n"
        work = loop_rules.SETUP + loop
        if self.is_in_function:
            work = f"p = 2\ndef main():{textwrap.indent(work + self.shown(), '    ')}main()\n"
        start = "import math\nimport numpy as np" + loop_rules.PYTHON_FUNCTIONS
        return self.in_language(start * self.is_python + loop_rules.FUNCTIONS + work)

    def outcome(self, statements: list[str], folder: Path, mode: str) -> list[str]:
        script = folder / ("loop.py" if self.is_python else "loop.tsr")
        script.write_text(self.source(statements))
        done = subprocess.run(
            [os.environ["TSR"], "-i", str(script)],
            input="" if self.is_in_function else self.in_language(self.shown()),
            env=os.environ | {"TSR_COMPILE": mode, "XDG_CACHE_HOME": str(folder)},
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )
        return [f"status {done.returncode}", *(done.stderr + done.stdout).splitlines()]

    def difference(self, statements: list[str], folder: Path) -> str:
        plain, compiled = (self.outcome(statements, folder, mode) for mode in ("never", "always"))
        for one, other in zip([*plain, ""], [*compiled, ""], strict=False):
            if one != other:
                at = max(len(os.path.commonprefix([one, other])) - 60, 0)
                return f"{one[:8]} {one[at : at + 200]}\n         compiled: {other[at : at + 200]}"
        return ""


def show(loop: Loop, folder: Path) -> None:
    statements = shrink(loop.statements, lambda shorter: bool(loop.difference(shorter, folder)))
    print(f"    # {'Python' if loop.is_python else 'tsr'}{', in a function' * loop.is_in_function}")
    print(textwrap.indent("\n".join([loop.head, *statements]), "    "))
    print(f"      -> {loop.difference(statements, folder)}", flush=True)


def run(seed: int, scale: float, limit: int) -> bool:
    count, differences = max(1, round(PROGRAMS * scale)), 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for index in range(count):
            loop = Loop(random.Random(f"{seed} {index}"))
            if loop.difference(loop.statements, folder):
                differences += 1
                if differences <= limit:
                    show(loop, folder)
        units = len(list(folder.glob("tsr/compiled/*")))
    passed = not differences and units > 0
    print(f"{'FAIL ' * (not passed)}compiled: of {count}, {differences} differ; {units} were built")
    return passed
