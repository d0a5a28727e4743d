"""Grouping, filtering, sorting, joining and rolling windows, beside pandas and Polars.

Each side holds its text as it does after loading a CSV file: pandas and Polars as strings, and tsr
as codes. TSR_BENCH_SCALE multiplies the 5 million rows.
"""

import os
import timeit
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl

from bench import inputs, measure, table
from bench.measure import Measurement

ROWS = round(5_000_000 * float(os.environ.get("TSR_BENCH_SCALE", "1")))
TARGETS = {"pandas": 2, "Polars": 1}


@dataclass(frozen=True)
class TableWorkload:
    """Code on the tables `t` and `people`, which gives a vector, or a table with `checked`."""

    title: str
    tsr: str
    pandas: str
    polars: str
    checked: str = "x"
    polars_order: tuple[str, ...] = ()  # its groups are put in order after the clock has stopped


WORKLOADS = [
    TableWorkload(
        "Mean by a name",
        'agg(group(t, "city"), x=("x", mean))',
        't.groupby("city")["x"].mean()',
        't.group_by("city").agg(pl.col("x").mean())',
        polars_order=("city",),
    ),
    TableWorkload(
        "Sum by two keys",
        'agg(group(t, "city", "year"), x=("x", sum))',
        't.groupby(["city", "year"])["x"].sum()',
        't.group_by("city", "year").agg(pl.col("x").sum())',
        polars_order=("city", "year"),
    ),
    TableWorkload(
        "Median by 100,000 names",
        'agg(group(t, "person"), x=("x", median))',
        't.groupby("person")["x"].median()',
        't.group_by("person").agg(pl.col("x").median())',
        polars_order=("person",),
    ),
    TableWorkload(
        "Filter on text and a number",
        't[t.city == "city-7" and t.x > 0]',
        't[(t["city"] == "city-7") & (t["x"] > 0)]',
        't.filter((pl.col("city") == "city-7") & (pl.col("x") > 0))',
    ),
    TableWorkload(
        "Sort by two columns",
        'sort(t, by=("city", "x"))',
        't.sort_values(["city", "x"])',
        't.sort("city", "x")',
    ),
    TableWorkload(
        "Left `merge` on text",
        'merge(t, people, on="person", how="left")',
        't.merge(people, on="person", how="left")',
        't.join(people, on="person", how="left", maintain_order="left")',
        checked="height",
    ),
    *[
        TableWorkload(
            f"Rolling {statistic} over {steps:,} steps",
            f"rolling(t.x, {steps}).{statistic}()",
            f't["x"].rolling({steps}).{statistic}()',
            f't["x"].rolling_{statistic}({steps})',
        )
        for statistic in ("mean", "max", "median")
        for steps in (50, 5000)
    ],
]


def columns_of(name: str) -> dict[str, np.ndarray]:
    rng = np.random.default_rng(0)
    persons = np.array([f"person-{i}" for i in rng.permutation(100_000)])
    if name == "people":
        return {"person": persons[:90_000], "height": rng.normal(170, 10, 90_000)}
    return {
        "city": np.array([f"city-{i}" for i in range(100)])[rng.integers(0, 100, ROWS)],
        "person": persons[rng.integers(0, len(persons), ROWS)],
        "year": rng.integers(1925, 2025, ROWS),
        "x": rng.standard_normal(ROWS),
    }


def path(name: str) -> Path:
    file = inputs.FOLDER / f"{name}-{ROWS}.csv"
    if not file.exists():
        unfinished = inputs.FOLDER / "unfinished.csv"
        pl.DataFrame(columns_of(name)).write_csv(unfinished)
        unfinished.rename(file)
    return file


@cache
def names_for(side: str) -> dict[str, Any]:
    read = pl.read_csv if side == "Polars" else partial(pd.read_csv, float_precision="round_trip")
    return {"pl": pl, "t": read(path("t")), "people": read(path("people"))}


def in_tsr(workload: TableWorkload) -> Measurement:
    script = f"""t = load("{path("t")}"); people = load("{path("people")}")
        result = {workload.tsr}
        best = inf; runs = 0; deadline = clock() + {measure.LEAST_SECONDS}
        while runs < {measure.LEAST_RUNS} or clock() < deadline {{
            result = None
            started = clock()
            result = {workload.tsr}
            best = min(best, clock() - started)
            runs += 1
        }}
        print(best)
        save("{measure.RESULT}", result.{workload.checked} if isinstance(result, dict) else result)
    """
    seconds = float(measure.output_of([measure.TSR], script).stdout)
    return Measurement(seconds, np.load(measure.RESULT))


def on_side(workload: TableWorkload, side: str) -> Measurement:
    if side == "tsr":
        return in_tsr(workload)
    code, names = workload.polars if side == "Polars" else workload.pandas, names_for(side)
    result = eval(code, names)
    if side == "Polars" and workload.polars_order:
        result = result.sort(workload.polars_order)
    if isinstance(result, pd.DataFrame | pl.DataFrame):
        result = result[workload.checked]
    return Measurement(measure.best_seconds(timeit.Timer(code, globals=names)), result.to_numpy())


def cells(workload: TableWorkload) -> list[str]:
    times = measure.in_turns(["tsr", *TARGETS], partial(on_side, workload))
    tsr = times.pop("tsr")
    row = [table.duration(tsr.seconds)]
    for side, peer in times.items():
        same_size = peer.result.shape == tsr.result.shape
        if not (same_size and np.allclose(tsr.result, peer.result, equal_nan=True)):
            raise RuntimeError(f"the results of tsr and {side} differ in {workload.title}")
        ratio = table.ratio(peer.seconds / tsr.seconds, TARGETS[side])
        row += [table.duration(peer.seconds), ratio]
    return row


def report(chosen: Callable[[str], bool]) -> None:
    table.heading(
        f"Tables of {ROWS:,} rows",
        "Workload", "tsr", "pandas", "Ratio (target)", "Polars", "Ratio (target)",
    )  # fmt: skip
    for workload in WORKLOADS:
        if chosen(workload.title):
            table.row(workload.title, *cells(workload))
