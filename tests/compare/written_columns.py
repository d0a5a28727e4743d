"""Seeded random Parquet and JSON files, as PyArrow, Polars, pandas and Python's json write them.

tsr loads each and prints it as JSON, which must hold what the writer was given. tsr then saves the
table as Parquet, and PyArrow and Polars must read the same from that.
"""

import datetime
import decimal
import json
import math
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from compare.written_tables import Dice, tsr

CASES = 200
INTEGERS = [pa.int8(), pa.int16(), pa.int32(), pa.int64(), pa.uint8(), pa.uint32(), pa.uint64()]
TIMES = [pa.date32(), pa.timestamp("ms"), pa.timestamp("us", "UTC"), pa.duration("us")]
DECIMALS = [pa.decimal128(7, 2), pa.decimal128(15, 0), pa.decimal128(38, 18)]
LEAVES = [*INTEGERS, *TIMES, *DECIMALS, pa.bool_(), pa.float32(), pa.float64(), *[pa.string()] * 3]
CODECS = ["none", "snappy", "gzip", "brotli", "zstd", "lz4"]
ENCODINGS = {
    "BOOLEAN": ["PLAIN", "RLE"],
    "INT32": ["PLAIN", "DELTA_BINARY_PACKED", "BYTE_STREAM_SPLIT"],
    "INT64": ["PLAIN", "DELTA_BINARY_PACKED", "BYTE_STREAM_SPLIT"],
    "FLOAT": ["PLAIN", "BYTE_STREAM_SPLIT"],
    "DOUBLE": ["PLAIN", "BYTE_STREAM_SPLIT"],
    "BYTE_ARRAY": ["PLAIN", "DELTA_LENGTH_BYTE_ARRAY", "DELTA_BYTE_ARRAY"],
    "FIXED_LEN_BYTE_ARRAY": ["PLAIN", "DELTA_BYTE_ARRAY", "BYTE_STREAM_SPLIT"],
}


def draw_type(dice: Dice) -> Any:
    leaf = dice.pick(LEAVES)
    record = pa.struct({"p": leaf, "q": dice.pick(LEAVES)})
    return dice.pick([*[leaf] * 6, pa.list_(leaf), pa.list_(leaf, 2), record, pa.list_(record)])


def draw_leaf(dice: Dice, kind: Any) -> Any:
    if pa.types.is_integer(kind):
        limits = np.iinfo(kind.to_pandas_dtype())
        wide = int(dice.random.integers(limits.min, limits.max, dtype=limits.dtype, endpoint=True))
        return dice.pick([wide, dice.below(100)])
    if pa.types.is_decimal(kind):
        digits = "".join(str(dice.below(10)) for _ in range(1 + dice.below(kind.precision)))
        return decimal.Decimal(f"{dice.pick(['', '-'])}{digits}e-{kind.scale}")
    if pa.types.is_floating(kind):
        return (dice.below(4000) - 2000) / 8
    if kind in TIMES:
        return dice.below(40000) - 10000
    return dice.awkward_text() if kind == pa.string() else dice.below(2) == 1


def draw_value(dice: Dice, kind: Any, nulls: float) -> Any:
    if pa.types.is_fixed_size_list(kind):
        return [draw_value(dice, kind.value_type, nulls) for _ in range(kind.list_size)]
    if dice.random.random() < nulls:
        return None
    if pa.types.is_list(kind):
        return [draw_value(dice, kind.value_type, nulls) for _ in range(dice.below(4))]
    if pa.types.is_struct(kind):
        return {field.name: draw_value(dice, field.type, nulls) for field in kind}
    return draw_leaf(dice, kind)


def draw_table(dice: Dice) -> Any:
    rows, columns = dice.pick([0, 1, 2, 9, 70, 700]), {}
    for name in "abcd"[: 1 + dice.below(4)]:
        kind, nulls = draw_type(dice), dice.pick([0, 0, 0.02, 0.4, 1])
        columns[name] = pa.array([draw_value(dice, kind, nulls) for _ in range(rows)], kind)
    return pa.table(columns)


def with_pyarrow(dice: Dice, table: Any, path: Path) -> None:
    options = {
        "compression": dice.pick(CODECS),
        "data_page_version": dice.pick(["1.0", "2.0"]),
        "row_group_size": dice.pick([None, 50]),
        "data_page_size": dice.pick([None, 64]),
        "dictionary_pagesize_limit": dice.pick([None, 64]),
        "write_batch_size": dice.pick([None, 13]),
        "write_statistics": dice.below(3) > 0,
        "write_page_checksum": dice.below(2) == 1,
        "store_decimal_as_integer": dice.below(2) == 1,
    }
    pq.write_table(table, path, **options)
    if dice.below(2):
        leaves = pq.ParquetFile(path).schema
        chosen = {leaf.path: dice.pick(ENCODINGS[leaf.physical_type]) for leaf in leaves}
        pq.write_table(table, path, use_dictionary=False, column_encoding=chosen, **options)


def with_polars(dice: Dice, table: Any, path: Path) -> None:
    codec: Any = dice.pick(["uncompressed", *CODECS[1:]])
    pl.DataFrame(table).write_parquet(path, compression=codec, row_group_size=dice.pick([None, 50]))


def with_pandas(dice: Dice, table: Any, path: Path) -> None:
    table.to_pandas(types_mapper=pd.ArrowDtype).to_parquet(path, compression=dice.pick(CODECS[1:]))


def by_column(kind: Any, values: list[Any], depth: int = 0) -> Any:
    """As tsr holds them: a null list is empty, and lists of records are a record of lists."""

    def each(change: Callable[[Any], Any], items: list[Any], below: int = depth) -> list[Any]:
        return [each(change, item, below - 1) if below else change(item) for item in items]

    def field_of(field: Any) -> Any:
        return by_column(field.type, each(lambda v: (v or {}).get(field.name), values), depth)

    if pa.types.is_struct(kind):
        return {field.name: field_of(field) for field in kind}
    if pa.types.is_nested(kind):
        return by_column(kind.value_type, each(lambda v: v or [], values), depth + 1)
    return each(lambda v: v or "", values) if "string" in str(kind) else values


def columns_of(table: Any) -> Any:
    return by_column(pa.struct(table.schema), table.to_pylist())


def agrees(found: Any, expected: Any) -> bool:
    if isinstance(found, dict):
        return list(found) == list(expected) and all(agrees(found[k], expected[k]) for k in found)
    if isinstance(found, list):
        return len(found) == len(expected) and all(map(agrees, found, expected))
    if expected is None or expected != expected:
        return found is None or (isinstance(found, float) and math.isnan(found))
    if isinstance(expected, datetime.timedelta):
        return bool(np.timedelta64(expected) == np.timedelta64(int(found.split()[0]), "us"))
    if isinstance(expected, datetime.date):
        return bool(np.datetime64(found) == np.datetime64(str(expected).removesuffix("+00:00")))
    return bool(found == (float(expected) if isinstance(found, float) else expected))


def parquet_fault(dice: Dice, folder: Path) -> str | None:
    table, writer = draw_table(dice), dice.pick([*[with_pyarrow] * 3, with_polars, with_pandas])
    path, saved = folder / "t.parquet", folder / "saved.parquet"
    writer(dice, table, path)
    run = tsr(f'save("{saved}", x); x', path)
    title = f"{writer.__name__}, {table.num_rows} rows of {table.schema.types}"
    if run.returncode or not agrees(json.loads(run.stdout), columns_of(table)):
        return f"{title}\n      -> {(run.stderr if run.returncode else run.stdout)[:300].strip()}"
    readings = {"PyArrow": pq.read_table(saved), "Polars": pl.read_parquet(saved).to_arrow()}
    for reader, reading in readings.items():
        if not agrees(json.loads(run.stdout), columns_of(reading)):
            return f"{title}\n      -> {reader} reads something else from what tsr saved"
    return None


def draw_json(dice: Dice, depth: int) -> Any:
    character = chr(dice.pick([dice.below(0xD800), 0x10000 + dice.below(2**20)]))
    draws: list[Callable[[], Any]] = [
        lambda: dice.pick([None, True, False, -(2**63), 2**64 - 1, dice.below(100)]),
        lambda: float(dice.random.normal() * 10.0 ** (dice.below(600) - 300)),
        lambda: dice.awkward_text() + character,
        lambda: [*(draw_json(dice, depth - 1) for _ in range(dice.below(4))), "no tensor"],
        lambda: {dice.pick(["a", "é", "\0", ""]): draw_json(dice, depth - 1) for _ in range(3)},
    ]
    return dice.pick(draws if depth else draws[:3])()


def json_fault(dice: Dice, folder: Path) -> str | None:
    records = [{"k": draw_json(dice, 3)} for _ in range(dice.pick([1, 5, 50, 3000]))]
    path, escapes = folder / dice.pick(["t.json", "t.jsonl"]), dice.below(2) == 1
    parts: list[Any] = records if path.suffix == ".jsonl" else [records]
    indent = dice.pick([None, 1])
    path.write_text("\n".join(json.dumps(p, ensure_ascii=escapes, indent=indent) for p in parts))
    run = tsr("x", path)
    if not run.stderr and json.dumps(json.loads(run.stdout)) == json.dumps(records):
        return None
    return f"{path.read_text()[:300]!r}\n      -> {(run.stderr or run.stdout)[:300].strip()}"


FORMATS = {"parquet": (parquet_fault, 1), "json": (json_fault, 0.2)}


def run(name: str, seed: int, scale: float, show: int) -> bool:
    find_fault, share = FORMATS[name]
    count = max(1, round(CASES * share * scale))
    with tempfile.TemporaryDirectory() as folder:
        found = [find_fault(Dice(seed, index), Path(folder)) for index in range(count)]
    faults = sorted(filter(None, found), key=len)
    if faults:
        print(f"FAIL {name}: {len(faults)} of {count}")
    for fault in faults[:show]:
        print(f"    {fault}")
    return not faults
