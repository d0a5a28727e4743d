"""Has gguf, Pillow, SciPy and h5py write random files, which tsr must read as they do."""

import bz2
import gzip
import io
import json
import lzma
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import gguf
import h5py
import numpy as np
import scipy.io
import scipy.sparse
from PIL import Image

Random = np.random.Generator


class Refusal(str):
    """Words of the error that is expected."""


# Each gives a file that it has written, code that reads it as x, and the array or JSON expected.
Cases = Iterator[tuple[Path, str, Any]]

NUMBERS = ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f4", "f8", "c8", "c16"]
BLOCKS = ["Q4_0", "Q4_1", "Q5_0", "Q5_1", "Q8_0", "Q2_K", "Q3_K", "Q4_K", "Q5_K", "Q6_K"]


def numbers(random: Random, dtype: str, *shape: int) -> np.ndarray:
    values = random.random(shape) * 100
    return np.asarray(values + 1j * values**2 if "c" in dtype else values).astype(dtype)


def gguf_cases(random: Random, folder: Path) -> Cases:
    """Random bytes reach every bit of a block, also the scales that are infinite or NaN."""
    path = folder / "x.gguf"
    writer = gguf.GGUFWriter(path, "test")
    writer.add_array("words", ["a", "é"])
    expected = {name: numbers(random, name, 2, 3, 4) for name in ["f2", "f4", "f8", "i1", "i8"]}
    for name, array in expected.items():
        writer.add_tensor(name, array)
    for name in BLOCKS:
        kind = gguf.GGMLQuantizationType[name]
        stored = random.integers(256, size=(700, 3 * gguf.GGML_QUANT_SIZES[kind][1]), dtype="u1")
        writer.add_tensor(name, stored, raw_dtype=kind)
        with np.errstate(invalid="ignore"):
            expected[name] = gguf.quants.dequantize(stored, kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    yield from ((path, f"x.{name}", array) for name, array in expected.items())
    yield path, "metadata(x)", {"general.architecture": "test", "words": ["a", "é"]}


def picture_cases(random: Random, folder: Path) -> Cases:
    colors = Image.fromarray(random.integers(256, size=(37, 53, 4), dtype="u1"))
    deep = Image.fromarray(random.integers(65536, size=(5, 7), dtype="u2"))
    png, jpeg, saved = folder / "x.png", folder / "x.jpg", folder / "saved.png"
    for picture in [*map(colors.convert, ["1", "L", "LA", "P", "RGB", "RGBA"]), deep]:
        picture.save(png)
        expected = np.array(Image.open(png))
        yield png, f'save("{saved}", x); x', expected.astype("u2") if picture is deep else expected
        yield (
            saved,
            "x",
            np.array(Image.open(saved)).astype("u2" if picture is deep else expected.dtype),
        )
    for mode in ["L", "RGB", "CMYK"]:
        for progressive, subsampling in [(False, -1), (True, -1), (False, 0)]:
            colors.convert(mode).save(jpeg, progressive=progressive, subsampling=subsampling)
            yield jpeg, "x", np.array(Image.open(jpeg))


def sound_cases(random: Random, folder: Path) -> Cases:
    path, saved = folder / "x.wav", folder / "saved.wav"
    for dtype, scale in {"i2": 2**15, "i4": 2**31, "f4": 1}.items():
        samples = (random.uniform(-1, 1, (1000, 3)) * scale).astype(dtype)
        scipy.io.wavfile.write(path, 16000, samples)
        yield path, f'save("{saved}", x); x.samples', (samples / scale).astype("f4")
        yield saved, "x.samples", scipy.io.wavfile.read(saved)[1]


def packed_cases(random: Random, folder: Path) -> Cases:
    array, plain = numbers(random, "i2", 1000, 700), io.BytesIO()
    np.save(plain, array)
    halves = plain.getvalue()[:1000], plain.getvalue()[1000:]
    modules: dict[str, Any] = {"gz": gzip, "xz": lzma, "bz2": bz2}
    for ending, module in modules.items():
        path, saved = folder / f"x.npy.{ending}", folder / f"saved.npy.{ending}"
        path.write_bytes(b"".join(map(module.compress, halves)))
        yield path, f'save("{saved}", x); x', array
        yield saved, "x", np.load(io.BytesIO(module.decompress(saved.read_bytes())))


def hdf5_cases(random: Random, folder: Path) -> Cases:
    path, other = folder / "x.h5", folder / "other.h5"
    arrays = {name: numbers(random, name, 40, 30) for name in [*NUMBERS, "f2"]}
    arrays |= {"flags": random.random(2000) < 0.5, "one": numbers(random, "f8")}
    large = numbers(random, "f4", 3, 1100, 1000)
    records = np.array([(1, b"ab", (0.5, 2))] * 3, [("n", ">i2"), ("s", "S3"), ("v", "f4", 2)])
    with h5py.File(other, "w") as file:
        file["secret"] = [1, 2]
    with h5py.File(path, "w", userblock_size=512) as file:
        for name, array in arrays.items():
            file[f"plain/{name}"] = array
            file[f"swapped/{name}"] = array.astype(array.dtype.newbyteorder())
        file.create_dataset("packed", data=large, chunks=(2, 64, 999), compression=1, shuffle=True)
        file.create_dataset("rows", data=large, chunks=(1, 7, 1000))
        file.create_dataset("lzf", data=np.zeros(99), compression="lzf")
        file.create_dataset("ragged", (2,), h5py.vlen_dtype("i4"))[0] = [1, 2]
        file.create_dataset("outside", (2,), "i8", external=[(str(other), 0, 16)])
        layout = h5py.VirtualLayout((2,), "i8")
        layout[:] = h5py.VirtualSource(str(other), "secret", (2,))
        file.create_virtual_dataset("virtual", layout)
        file["records"], file["words"] = records, ["é", "b"] * 50
        file["soft"], file["linked"] = (
            h5py.SoftLink("/plain/i1"),
            h5py.ExternalLink(other, "secret"),
        )
        file["by_soft_link"] = h5py.SoftLink("/linked")
        file.attrs["title"], file["rows"].attrs["range"] = "test", [0, 100]
    for name, array in arrays.items():
        yield from ((path, f"x.{group}.{name}", array) for group in ["plain", "swapped"])
    yield from ((path, f"x.{name}", large) for name in ["packed", "rows"])
    yield path, "x.soft", arrays["i1"]
    yield path, "(x.words[:2], x.ragged)", [["é", "b"], [[1, 2], []]]
    yield path, "x.records", {"n": [1] * 3, "s": ["ab"] * 3, "v": [[0.5, 2]] * 3}
    yield path, "metadata(x)", {"title": "test", "rows.range": [0, 100]}
    yield path, "x.lzf", Refusal("plugin")
    for name in ["outside", "virtual", "linked", "by_soft_link"]:
        yield path, f"x.{name}", Refusal("opens only the one it is given")


def netcdf_cases(random: Random, folder: Path) -> Cases:
    path, stored = folder / "x.nc", numbers(random, "i2", 50, 40)
    for version in [1, 2]:
        with scipy.io.netcdf_file(path, "w", version=version) as file:
            file.createDimension("time", None)
            file.createDimension("place", 40)
            for name in ["plain", "packed"]:
                variable = file.createVariable(name, "i2", ("time", "place"))
                variable[:] = stored
            variable.scale_factor, variable.add_offset = np.float64(0.1), np.float64(-3)
            variable._FillValue = np.int16(7)
        with scipy.io.netcdf_file(path, mmap=False, maskandscale=True) as file:
            yield path, "x.packed", file.variables["packed"][:].filled(np.nan)
        yield path, "x.plain", stored


def mat_cases(random: Random, folder: Path) -> Cases:
    path = folder / "x.mat"
    arrays = {name: numbers(random, name, 3, 40, 20) for name in NUMBERS}
    arrays |= {"flags": random.random((2, 3)) < 0.5, "empty": np.zeros((0, 3))}
    cells = np.array([["a", 1.5, "é"], [np.eye(2), "", {"k": 2}]], object)
    others = {
        "inner": {"deep": {"w": arrays["f4"]}, "name": "é😀"},
        "cells": cells,
        "rows": ["ab", "cd"],
        "people": np.array([("a", 1), ("b", 2)], [("name", object), ("age", object)]),
        "sparse": scipy.sparse.eye(3, format="csc"),
    }
    for compresses in [False, True]:
        scipy.io.savemat(path, arrays | others, do_compression=compresses)
        yield from ((path, f"x.{name}", array) for name, array in arrays.items())
        yield path, "x.inner.deep.w", arrays["f4"]
        yield path, "(x.inner.name, x.rows, x.people[1].name)", ["é😀", ["ab", "cd"], "b"]
        yield path, "x.cells", [["a", [[1.5]], "é"], [[[1, 0], [0, 1]], "", {"k": [[2]]}]]
        yield path, "x.sparse", Refusal("sparse")
    scipy.io.savemat(path, {"z": arrays["c16"][0], "s": "text"}, format="4")
    yield path, "x.z", arrays["c16"][0]
    yield path, "x.s", "text"


WRITERS: dict[str, Callable[[Random, Path], Cases]] = {
    "gguf": gguf_cases,
    "pictures": picture_cases,
    "sound": sound_cases,
    "packed": packed_cases,
    "hdf5": hdf5_cases,
    "netcdf": netcdf_cases,
    "mat": mat_cases,
}


def find_fault(path: Path, code: str, expected: Any) -> str | None:
    is_array = isinstance(expected, np.ndarray)
    command = [os.environ["TSR"], "-e", code, str(path), "--to", "npy" if is_array else "json"]
    done = subprocess.run(command, capture_output=True)
    if isinstance(expected, Refusal):
        return None if expected in done.stderr.decode() else f"not refused: {done.stderr!r}"
    if done.returncode:
        return done.stderr.decode().strip()
    if not is_array:
        return None if json.loads(done.stdout) == expected else done.stdout.decode()
    got = np.load(io.BytesIO(done.stdout))
    if got.dtype == expected.dtype and np.array_equal(got, expected, equal_nan=True):
        return None
    return f"{got.dtype} {got.shape} differs from {expected.dtype} {expected.shape}"


def run(name: str, seed: int) -> bool:
    passed = True
    with tempfile.TemporaryDirectory() as folder:
        for path, code, expected in WRITERS[name](np.random.default_rng(seed), Path(folder)):
            if fault := find_fault(path, code, expected):
                print(f"FAIL {name}: {code} of {path.name}\n      -> {fault}")
                passed = False
    return passed
