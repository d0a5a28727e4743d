"""What tsr saves, NumPy, pandas and safetensors load equal, and the reverse."""

import json
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
import pandas as pd
import safetensors.numpy

from compare import ALL, BOOL, FLOATS, INTEGERS, Case, Check, Draw, tensor

FOLDER = tempfile.TemporaryDirectory(prefix="tsr-compare-")
IN_SAFETENSORS = [name for name in ALL if name != "complex128"]
WORDS = ["Adelie", "two words", "a,b", "x;y", 'say "hi"', "line\nbreak", "tab\t.", "ñandú", "#tag"]

Maker = Callable[[Draw], Any]


def path_for(extension: str) -> str:
    return str(Path(FOLDER.name) / f"data.{extension}")


def saves(extension: str, make: Maker, read: Callable[[str, Any], Any], options: str = "") -> Check:
    """`read` gets the path, and the value for what the format does not record."""
    path = path_for(extension)

    def make_case(d: Draw) -> Case:
        code = f'save("{path}", x{options}); x'
        return Case(code, {"x": d(make)}, numpy=lambda x: read(path, x), exact=True)

    return Check(f"save as {extension} for {read.__name__}{options}", make_case, 60)


def loads(extension: str, write: Callable[[Draw, str], Any], code: str = "x") -> Check:
    """`write` makes the file, and gives what it should load as."""
    path = path_for(extension)

    def make_case(d: Draw) -> Case:
        expected = write(d, path)
        return Case(f'x = load("{path}"); {code}', {}, numpy=lambda: expected, exact=True)

    return Check(f"load {extension} from {write.__name__}", make_case, 60)


def archive(dtypes: list[str]) -> Maker:
    names = ["a", "layer.0.weight", "000", "größe", "x y"]
    return lambda d: {name: d(tensor(dtypes)) for name in names[: d.between(1, len(names))]}


def random_floats(d: Draw, *shape: int) -> np.ndarray:
    """Of every size, with every digit in use."""
    values: np.ndarray = d.rng.standard_normal(shape) * 10.0 ** d.rng.integers(-30, 30, shape)
    return values


def columns(d: Draw) -> dict[str, Any]:
    rows = d.between(1, 30)
    with_gaps = random_floats(d, rows)
    with_gaps[1::3] = np.nan
    return {
        "count": d.rng.integers(-(2**63), 2**63, rows),
        "label, long": tuple(d.pick(WORDS) for _ in range(rows)),
        "mass": with_gaps,
        "flag": d.rng.random(rows) < 0.5,
    }


# ---- What tsr saves


def numpy_load(path: str, _: Any) -> Any:
    loaded = np.load(path)
    return loaded if isinstance(loaded, np.ndarray) else dict(loaded)


def safetensors_load(path: str, x: Any) -> Any:
    loaded = safetensors.numpy.load_file(path)
    return {name: loaded.pop(name) for name in x} | loaded


def numpy_loadtxt(path: str, x: Any) -> Any:
    delimiter = {"csv": ",", "tsv": "\t", "txt": None}[path[-3:]]
    return np.loadtxt(path, x.dtype, delimiter=delimiter, ndmin=2)


def pandas_read_csv(path: str, _: Any) -> Any:
    separator = "," if path.endswith("csv") else "\t"
    frame = pd.read_csv(path, sep=separator, float_precision="round_trip")
    return {k: v.to_numpy() if v.dtype.kind in "biuf" else list(v) for k, v in frame.items()}


def json_load(path: str, x: Any) -> Any:
    return np.array(json.loads(Path(path).read_text()), x.dtype)


# ---- What tsr loads


def as_stored(d: Draw, x: np.ndarray) -> np.ndarray:
    """In either byte order and either order of axes."""
    return x.astype(x.dtype.newbyteorder(d.pick(["<", ">"])), order=d.pick(["C", "F"]))


def numpy_save(d: Draw, path: str) -> Any:
    x = d(tensor())
    with open(path, "wb") as file:
        np.lib.format.write_array(file, as_stored(d, x), version=d.pick([(1, 0), (2, 0), (3, 0)]))
    return x


def numpy_records(d: Draw, path: str) -> Any:
    rows = d.between(0, 6)
    fields = {"a": d(tensor(shape=(rows,))), "ü": d(tensor(shape=(rows, 2)))}
    fields["name"] = np.array([d.pick(WORDS) for _ in range(rows)], "U12")
    types = [(name, as_stored(d, x).dtype, x.shape[1:]) for name, x in fields.items()]
    records = np.zeros(rows, np.dtype(types, align=d.chance(0.5)))
    for name, x in fields.items():
        records[name] = x
    np.save(path, records)
    return fields


def numpy_savez(d: Draw, path: str) -> Any:
    arrays = d(archive(ALL))
    stored: dict[str, Any] = {name: as_stored(d, x) for name, x in arrays.items()}
    (np.savez if d.chance(0.5) else np.savez_compressed)(path, **stored)
    return arrays


def safetensors_save(d: Draw, path: str) -> Any:
    arrays = d(archive(IN_SAFETENSORS))
    safetensors.numpy.save_file(arrays, path, metadata={"format": "np"})
    return dict(sorted(arrays.items()))


def narrow_floats(d: Draw, path: str) -> Any:
    """Every bit pattern of float8, and random ones of bfloat16."""
    name, dtype = d.pick([
        ("F8_E4M3", ml_dtypes.float8_e4m3fn), ("F8_E4M3FNUZ", ml_dtypes.float8_e4m3fnuz),
        ("F8_E5M2", ml_dtypes.float8_e5m2), ("F8_E5M2FNUZ", ml_dtypes.float8_e5m2fnuz),
        ("F8_E8M0", ml_dtypes.float8_e8m0fnu), ("BF16", ml_dtypes.bfloat16),
    ])  # fmt: skip
    x = d.rng.permutation(256).astype(np.uint8).view(dtype)
    header = json.dumps({"w": {"dtype": name, "shape": x.shape, "data_offsets": [0, 256]}}).encode()
    Path(path).write_bytes(len(header).to_bytes(8, "little") + header + x.tobytes())
    with np.errstate(invalid="ignore"):
        return x.astype(np.float32)


def numpy_savetxt(d: Draw, path: str) -> Any:
    x = random_floats(d, d.between(1, 40), d.between(1, 6))
    layout, delimiter = d.pick(["%.18e", "%.17g", "%.3f", "%30.25e"]), d.pick(",;\t ")
    np.savetxt(path, x + 0.5 * (abs(x) > 1), layout, delimiter, header="made by NumPy")
    return np.loadtxt(path, delimiter=None if delimiter == " " else delimiter, ndmin=2)


def pandas_to_csv(d: Draw, path: str) -> Any:
    table, separator = columns(d), d.pick(",;\t|")
    pd.DataFrame(table).to_csv(
        path,
        index=False,
        sep=separator,
        decimal=d.pick(".,"),
        quoting=d.pick([0, 1, 2]),
        lineterminator=d.pick(["\n", "\r\n"]),
        encoding=d.pick(["utf-8", "utf-8-sig", "utf-16"]),
    )
    return table


def json_dump(d: Draw, path: str) -> Any:
    x = d(tensor(["bool", "int64", "float64"], empty=False))
    Path(path).write_text(json.dumps(x.tolist(), indent=d.pick([None, 2])))
    return x


def loadtxt_case(d: Draw) -> Case:
    path, delimiter = path_for("dat"), d.pick([None, ",", ";"])
    x = d(tensor(["int16", "float64"], ndim=2, empty=False, large=False))
    np.savetxt(path, x, "%.17g", delimiter or " ", header="a title", comments="")
    columns = d.pick([None, 0, -1, (0, x.shape[1] - 1)])
    options = f"skiprows=1, usecols={columns}, unpack={d.chance(0.5)}, ndmin={d.between(0, 2)}"
    return Case(f'loadtxt("{path}", {x.dtype}, delimiter={delimiter!r}, {options})', {}, exact=True)


def fromfile_case(d: Draw) -> Case:
    path, x = path_for("raw"), d(tensor(INTEGERS + FLOATS))
    reading = f'fromfile("{path}", {x.dtype}, offset={min(x.size, 1) * x.itemsize})'
    return Case(f'x.tofile("{path}"); {reading}', {"x": x}, exact=True)


def savez_case(d: Draw) -> Case:
    path = path_for("npz")
    code = f'{d.pick(["savez", "savez_compressed"])}("{path[:-4]}", x, w=y); f = load("{path}")'
    variables = {"x": d(tensor()), "y": d(tensor())}
    return Case(f"{code}; (f['arr_0'], f['w'])", variables, exact=True)


# ---- Statistics and comparisons


def finite_statistics(x: np.ndarray) -> Any:
    finite = x[np.isfinite(x)].astype(np.float64)
    measures = [f(finite) if finite.size else np.nan for f in (np.min, np.max, np.mean, np.std)]
    return np.array([np.isnan(x).sum(), np.isinf(x).sum(), *measures])


def info_case(d: Draw) -> Case:
    code = "i = info(x); concatenate([i.nan, i.inf, i.min, i.max, i.mean, i.std])"
    return Case(code, {"x": d(tensor(BOOL + INTEGERS + FLOATS))}, numpy=finite_statistics)


def compare_case(d: Draw) -> Case:
    x = d(tensor(["int8", "uint16", "float32", "float64", "complex128"]))
    variables = {"x": x, "y": d(tensor(["int32", "float64"], x.shape))}
    numpy = "int64(count_nonzero(~isclose(x, y, 0.25, 3.1, equal_nan=True)))"
    return Case("sum(compare(x, y, 0.25, 3.1).differing)", variables, numpy=numpy)


MATRIX = tensor(INTEGERS + FLOATS + BOOL, ndim=2, empty=False)

CHECKS = [
    saves("npy", tensor(), numpy_load),
    saves("npz", archive(ALL), numpy_load),
    saves("npz", archive(ALL), numpy_load, ", compress=True"),
    saves("safetensors", archive(IN_SAFETENSORS), safetensors_load),
    *(saves(extension, MATRIX, numpy_loadtxt) for extension in ["csv", "tsv", "txt"]),
    *(saves(extension, columns, pandas_read_csv) for extension in ["csv", "tsv"]),
    saves("json", tensor(BOOL + INTEGERS + FLOATS, empty=False), json_load),
    loads("npy", numpy_save),
    loads("npy", numpy_records),
    loads("npz", numpy_savez),
    loads("safetensors", safetensors_save, "{name: x[name] for name in sorted(x.keys())}"),
    loads("safetensors", narrow_floats, "float32(x.w)"),
    loads("txt", numpy_savetxt, "float64(x)"),
    loads("csv", pandas_to_csv),
    loads("json", json_dump),
    Check("loadtxt", loadtxt_case),
    Check("fromfile", fromfile_case),
    Check("savez savez_compressed", savez_case),
    Check("info", info_case, 100),
    Check("compare", compare_case, 100),
]
