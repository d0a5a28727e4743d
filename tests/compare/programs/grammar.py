"""Random text from a grammar whose rules are lines with holes, such as `x[<index>] = <number>`."""

import random
import re
from collections.abc import Callable

Grammar = dict[str, list[str]]
HOLE = re.compile(r"<([a-z_]+)>")
DEEPEST = 4


def rules(**sections: str) -> Grammar:
    """Choices are separated by newlines or by ` ¦ `. In one, `¶` starts a new line."""
    return {
        name: [choice.strip().replace("¶", "\n") for choice in re.split(r"\n| ¦ ", text.strip())]
        for name, text in sections.items()
    }


def expand(grammar: Grammar, name: str, draw: random.Random, depth: int = 0) -> str:
    """The first choice of each rule must lead to an end, since deep holes take that one."""
    choices = grammar[name]
    is_deep = depth > DEEPEST and any(HOLE.search(choice) for choice in choices)
    choice = choices[0] if is_deep else draw.choice(choices)
    return HOLE.sub(lambda hole: expand(grammar, hole[1], draw, depth + 1), choice)


def shrink(statements: list[str], still_fails: Callable[[list[str]], bool]) -> list[str]:
    """Leaves out each statement that the failure does not need."""
    for position in reversed(range(len(statements))):
        shorter = statements[:position] + statements[position + 1 :]
        if still_fails(shorter):
            statements = shorter
    return statements
