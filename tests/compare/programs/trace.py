"""What the two kinds of random program have in common. Each appends its variables to `log`."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from compare.session import Session, TsrError


@dataclass
class Finding:
    text: str
    is_refusal: bool = False  # tsr gave a message, which the contract allows.


@dataclass
class Program(ABC):
    """All of a program but its random statements."""

    forced_threads: bool

    @abstractmethod
    def check(self, session: Session, statements: list[str]) -> Finding | None: ...

    @abstractmethod
    def heading(self) -> str:
        """What a reader needs, beside the statements, to run it again."""


def run_in_tsr(
    session: Session, pieces: list[str], forced_threads: bool
) -> tuple[list[str | None], list[Any]]:
    """Each piece's error, and the log."""
    session.reset(forced_threads)
    errors: list[str | None] = []
    for piece in pieces:
        try:
            session.evaluate(piece + "\nNone")
            errors.append(None)
        except TsrError as error:
            errors.append(str(error))
    return errors, [] if errors[0] else session.evaluate("log")
