"""The variables that workloads use. Every side loads them from the same files."""

import re
import zlib
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import numpy as np

FOLDER = Path("build/bench")

Maker = Callable[[np.random.Generator, int], np.ndarray]


def path(name: str, size: int) -> Path:
    file = FOLDER / f"{name}-{size}.npy"
    if not file.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        unfinished = FOLDER / "unfinished.npy"
        np.save(unfinished, MAKERS[name](np.random.default_rng(zlib.crc32(name.encode())), size))
        unfinished.rename(file)
    return file


@lru_cache(maxsize=4)
def array(name: str, size: int) -> np.ndarray:
    loaded: np.ndarray = np.load(path(name, size))
    return loaded


def normal(rng: np.random.Generator, size: int) -> np.ndarray:
    return rng.standard_normal(size)


MAKERS: dict[str, Maker] = {
    "a": normal,
    "b": normal,
    "c": normal,
    "f": lambda rng, size: array("a", size).astype(np.float32),
    "g": lambda rng, size: array("b", size).astype(np.float32),
    "k": lambda rng, size: rng.integers(-1000, 1000, size, np.int32),
    "pixels": lambda rng, size: rng.integers(0, 256, size, np.uint8),
    "idx": lambda rng, size: rng.integers(0, size, size),
    "table": lambda rng, size: rng.standard_normal((size // 1000, 1000)),
    "row": lambda rng, size: rng.standard_normal(1000),
    "points": lambda rng, size: rng.standard_normal((size // 3, 3)),
    "m": lambda rng, size: rng.standard_normal((2000, 2000)),
    "counts": lambda rng, size: rng.integers(1, 20, size // 10),
    "starts": lambda rng, size: np.cumsum(array("counts", size)) - array("counts", size),
    "steps": lambda rng, size: normal(rng, array("counts", size).sum()),
}


def names_in(code: str) -> list[str]:
    """The inputs that the code mentions. The batch `s` is made of `steps` and `counts`."""
    words = set(re.findall(r"(?<![.\w])\w+", code))
    if "s" in words:
        words |= {"steps", "counts"}
    return [name for name in MAKERS if name in words]


CSV = FOLDER / "table.csv"


def write_csv() -> None:
    """500,000 rows of 10 numbers, with six decimals."""
    if not CSV.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        unfinished = FOLDER / "unfinished.csv"
        values = np.random.default_rng(0).standard_normal((500_000, 10))
        np.savetxt(unfinished, values, fmt="%.6f", delimiter=",")
        unfinished.rename(CSV)
