"""Seeded random tables, as pandas, Polars, Python's csv and tsr write them with their defaults.

Each must load equal, or with a warning that names an option. What tsr saves must load equal, unless
saving warned. The losses that the manual lists are not drawn: text that spells plain numbers, a
header that nothing tells from the numbers below it, and an apostrophe before a formula.
"""

import csv
import json
import math
import os
import re
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pandas as pd
import polars as pl

Table = dict[str, list[Any]]
T = TypeVar("T")

CASES = 600
WORDS = ["ant", "Bee", "Zoë", "東京", "x", "New York", "n/a b", "O'Neil", "v2", "room 7"]
PIECES = [*WORDS, *"#,;|\t\"'\n :", "# ", ", ", "1", "2.5", "80;90", "'a'", '""', "\r\n"]
CODES = ["007", "00720", "61801", "+4420794600", "12E3", "0123", "12345678901234567890123"]
AMOUNTS = ["$9.50", "$1,200.00", "(5)", "12%", "5-", "€ 3", "-$4"]
NAMES = ["id", "name", "mass (kg)", "a;b", "x,y", "#", "#id", "# of rooms", "it's", " pad"]


class Dice:
    def __init__(self, *seed: int) -> None:
        self.random = np.random.default_rng(seed)

    def below(self, count: int) -> int:
        return int(self.random.integers(count))

    def pick(self, choices: list[T]) -> T:
        return choices[self.below(len(choices))]

    def awkward_text(self) -> str:
        pieces = [self.pick(PIECES) for _ in range(self.below(3))]
        pieces.insert(self.below(len(pieces) + 1), self.pick(WORDS))
        return "".join(pieces)

    def column(self, rows: int, is_for_tsr: bool) -> list[Any]:
        gapless: list[Callable[[], Any]] = [
            lambda: self.below(2000) - 500,
            lambda: self.below(2) == 1,
        ]
        others: list[Callable[[], Any]] = [
            lambda: float(self.random.normal() * 10.0 ** (self.below(12) - 5)),
            lambda: self.below(100) / 4,
            lambda: self.pick(WORDS),
            self.awkward_text,
        ]
        foreign = [] if is_for_tsr else [lambda: self.pick(CODES), lambda: self.pick(AMOUNTS)]
        draw = self.pick([*gapless, *others, *foreign])
        share = 0 if is_for_tsr and draw in gapless else self.pick([0, 0, 0.3])
        cells = [draw() if self.random.random() >= share else None for _ in range(rows)]
        cells[self.below(rows)] = "007" if draw in foreign[:1] else draw()
        return cells

    def table(self, is_for_tsr: bool) -> Table:
        rows, table = self.pick([1, 2, 3, 8, 40]), {}
        for position in range(self.pick([1, 1, 2, 3, 5])):
            cells = self.column(rows, is_for_tsr)
            year = str(2020 + position)
            name = self.pick([self.pick(NAMES), self.pick(WORDS), self.pick(WORDS), year])
            table[name] = cells
        return table


def with_pandas(table: Table, path: Path) -> Table:
    pd.DataFrame(table).to_csv(path)
    return {"c0": list(range(len(next(iter(table.values()))))), **table}


def with_pandas_alone(table: Table, path: Path) -> Table:
    pd.DataFrame(table).to_csv(path, index=False)
    return table


def with_polars(table: Table, path: Path) -> Table:
    pl.DataFrame(table).write_csv(path)
    return table


def with_csv(table: Table, path: Path) -> Table:
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([list(table), *zip(*table.values(), strict=True)])
    return table


def filled(cells: list[Any]) -> list[Any]:
    gap = "" if any(isinstance(cell, str) for cell in cells) else math.nan
    return [gap if cell is None else cell for cell in cells]


def same_cell(a: Any, b: Any) -> bool:
    return bool(a == b or (a != a and b != b)) and isinstance(a, bool) == isinstance(b, bool)


def is_equal(loaded: Any, table: Table) -> bool:
    return (
        isinstance(loaded, dict)
        and list(loaded) == list(table)
        and all(
            len(loaded[name]) == len(cells) and all(map(same_cell, loaded[name], filled(cells)))
            for name, cells in table.items()
        )
    )


def tsr(code: str, *files: Path) -> subprocess.CompletedProcess[str]:
    command = [os.environ["TSR"], "-e", code, *map(str, files), "--to", "json"]
    return subprocess.run(command, capture_output=True, text=True)


def find_fault(dice: Dice, folder: Path) -> str | None:
    writer = dice.pick([with_pandas, with_pandas_alone, with_polars, with_csv, None])
    table = dice.table(is_for_tsr=writer is None)
    path = folder / ("t.csv" if writer else dice.pick(["t.csv", "t.tsv", "t.txt"]))
    if writer:
        table = writer(table, path)
    else:
        source = folder / "t.json"
        source.write_text(json.dumps({name: filled(cells) for name, cells in table.items()}))
        saving = tsr(f'save("{path}", x)', source)
    loading = tsr("x", path)
    warned = re.search(r"^warning: .*\w=", (loading if writer else saving).stderr, re.MULTILINE)
    if warned or (loading.returncode == 0 and is_equal(json.loads(loading.stdout), table)):
        return None
    written = path.read_bytes().decode()
    return f"{path.name} {written!r}\n      -> {(loading.stderr or loading.stdout).strip()}"


def run(seed: int, scale: float, show: int) -> bool:
    count = max(1, round(CASES * scale))
    with tempfile.TemporaryDirectory() as folder:
        found = [find_fault(Dice(seed, index), Path(folder)) for index in range(count)]
    faults = sorted(filter(None, found), key=len)
    if faults:
        print(f"FAIL written_tables: {len(faults)} of {count}")
    for fault in faults[:show]:
        print(f"    {fault}")
    return not faults
