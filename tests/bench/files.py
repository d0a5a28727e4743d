"""Loading large files. A format adds its row to WORKLOADS."""

import json
import os
import timeit
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import pyarrow.parquet as pq

from bench import inputs, measure, table
from bench.measure import Measurement

# Every file is this share of its stated size, for a quick run.
SCALE = float(os.environ.get("TSR_BENCH_SCALE", "1"))


def written_once(name: str, write: Callable[[Path], object]) -> Path:
    path = inputs.FOLDER / f"{SCALE:g}-{name}"
    if not path.exists():
        unfinished = inputs.FOLDER / f"unfinished-{name}"
        write(unfinished)
        unfinished.rename(path)
    return path


@dataclass
class Peer:
    load: Callable[[Path], Any]
    digest: Callable[[Any], list[float]]  # of what `load` gave, to agree with tsr's
    target: float


@dataclass
class FileWorkload:
    title: str
    file_name: str
    write: Callable[[Path], None]
    code: str  # tsr's, of `path`
    digest: str  # a vector of numbers, of its `result`
    result_bytes: str  # likewise, the memory that the result holds
    memory_target: float  # the peak, as a multiple of that
    peers: dict[str, Peer]

    def path(self) -> Path:
        return written_once(self.file_name, self.write)


def sales(rows_at_full_scale: int) -> pl.DataFrame:
    rows, random = int(rows_at_full_scale * SCALE), np.random.default_rng(1)

    def names(prefix: str, count: int) -> pl.Series:
        known = pl.Series([f"{prefix} {i}" for i in range(count)])
        return known.gather(random.integers(count, size=rows))

    columns = {
        "id": np.arange(rows),
        "day": np.datetime64("2015-01-01") + random.integers(3650, size=rows),
        "city": names("City", 100),
        "customer": names("Customer", 100_000),
        "units": random.integers(1000, size=rows),
        "price": np.round(random.lognormal(3, 1, rows), 2),
        "share": np.round(random.random(rows), 4),
    }
    return pl.DataFrame(columns)


def digest_of_sales(t: pl.DataFrame) -> list[float]:
    sums = [t["units"].sum(), t["price"].sum(), t["day"].cast(pl.Date).dt.year().cast(int).sum()]
    return [*map(float, sums), t["customer"].n_unique(), (t["city"] == "City 7").sum()]


SALES_DIGEST = (
    "[result.units.sum(), result.price.sum(), year(datetime(result.day)).sum(),"
    ' len(unique(result.customer)), sum(result.city == "City 7")]'
)


def bytes_of_sales(text_columns: int) -> str:
    row = (7 - text_columns) * 8 + text_columns * 4
    return f"len(result.id) * {row} + sum([len(s) + 8 for s in unique(result.customer)])"


def json_peers(load: Callable[[Path], Any], read: Callable[[Path], Any]) -> dict[str, Peer]:
    return {
        "json": Peer(load, lambda records: digest_of_sales(pl.DataFrame(records)), 2),
        "Polars": Peer(read, digest_of_sales, 0.8),
    }


def json_lines(path: Path) -> list[Any]:
    with path.open() as lines:
        return [json.loads(line) for line in lines]


CSV = FileWorkload(
    "A 1 GB CSV with text and dates",
    "sales.csv",
    lambda path: sales(18_000_000).write_csv(path),
    'load(path, dates="day")',
    SALES_DIGEST,
    bytes_of_sales(2),
    1.3,
    {"Polars": Peer(lambda path: pl.read_csv(path, try_parse_dates=True), digest_of_sales, 1)},
)

JSON = FileWorkload(
    "100 MB of JSON records",
    "sales.json",
    lambda path: sales(870_000).write_json(path),
    "table(load(path))",
    SALES_DIGEST,
    bytes_of_sales(3),
    2,
    json_peers(lambda path: json.loads(path.read_bytes()), pl.read_json),
)

JSON_LINES = replace(
    JSON,
    title="100 MB of JSON Lines",
    file_name="sales.jsonl",
    write=lambda path: sales(870_000).write_ndjson(path),
    peers=json_peers(json_lines, pl.read_ndjson),
)

PARQUET = FileWorkload(
    "Parquet, 5 million rows",
    "sales.parquet",
    lambda path: pq.write_table(sales(5_000_000).to_arrow(), path),
    "load(path)",
    SALES_DIGEST,
    bytes_of_sales(2),
    1.5,
    {"PyArrow": Peer(pq.read_table, lambda t: digest_of_sales(pl.DataFrame(t)), 1)},
)

WORKLOADS = [CSV, JSON, JSON_LINES, PARQUET]


def in_tsr(workload: FileWorkload) -> Measurement:
    """A new process, which loads once. The result ends in the bytes that it holds."""
    script = f"""path = "{workload.path()}"
        started = clock(); result = {workload.code}; print(clock() - started)
        save("{measure.RESULT}", append(float64({workload.digest}), {workload.result_bytes}))
    """
    seconds = float(measure.output_of([measure.TSR], script).stdout)
    return Measurement(seconds, np.load(measure.RESULT))


def in_peer(workload: FileWorkload, peer: Peer) -> Measurement:
    path, loaded = workload.path(), []
    seconds = timeit.timeit(lambda: loaded.append(peer.load(path)), number=1)
    return Measurement(seconds, np.array(peer.digest(loaded[0]), float))


def cells_of(workload: FileWorkload) -> list[str]:
    def on_side(side: str) -> Measurement:
        return in_tsr(workload) if side == "tsr" else in_peer(workload, workload.peers[side])

    peers = measure.in_turns(["tsr", *workload.peers], on_side)
    tsr, ratios = peers.pop("tsr"), []
    for name, peer in peers.items():
        if not np.allclose(tsr.result[:-1], peer.result, rtol=1e-9):
            raise RuntimeError(f"the results of tsr and {name} differ")
        ratio = table.ratio(peer.seconds / tsr.seconds, workload.peers[name].target)
        ratios.append(f"{name} {table.duration(peer.seconds)}: {ratio}")
    peak = measure.peak_bytes(f'path = "{workload.path()}"; result = {workload.code}')
    times = table.figure(peak / tsr.result[-1])
    if peak > workload.memory_target * tsr.result[-1]:
        times = f"**{times}**"
    return [
        table.megabytes(workload.path().stat().st_size),
        table.duration(tsr.seconds),
        "; ".join(ratios),
        table.megabytes(peak),
        f"{times} ({workload.memory_target:g})",
    ]


def report(chosen: Callable[[str], bool]) -> None:
    columns = ("File MB", "tsr", "Peer: ratio (target)", "Peak MB", "Times the result (target)")
    table.heading("Files", "Workload", *columns)
    for workload in WORKLOADS:
        if chosen(workload.title):
            table.row(workload.title, *cells_of(workload))
