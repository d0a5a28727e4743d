"""Random arguments.

A generator is a function of a Draw, which holds the random stream and, as attributes, the
variables drawn before. Wherever a generator is expected a constant will do, and the other way
round, so `tensor(shape=lambda d: (d.n, d.n))` is a square matrix once `n` is drawn.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np

BOOL = ["bool"]
SIGNED = ["int8", "int16", "int32", "int64"]
UNSIGNED = ["uint8", "uint16", "uint32", "uint64"]
INTEGERS = SIGNED + UNSIGNED
FLOATS = ["float16", "float32", "float64"]
COMPLEX = ["complex64", "complex128"]
INEXACT = FLOATS + COMPLEX
REALS = INTEGERS + FLOATS
NUMBERS = REALS + COMPLEX
ALL = BOOL + NUMBERS

T = TypeVar("T")


class Draw:
    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng
        self.variables: dict[str, Any] = {}

    def __getattr__(self, name: str) -> Any:
        return self.variables[name]

    def __call__(self, generator: Any) -> Any:
        """The value of a generator, also of one that gives another generator."""
        while callable(generator):
            generator = generator(self)
        return generator

    def chance(self, probability: float) -> bool:
        return bool(self.rng.random() < probability)

    def between(self, low: int, high: int) -> int:
        """Both ends included."""
        return int(self.rng.integers(low, high + 1))

    def pick(self, options: Sequence[T]) -> T:
        return options[self.between(0, len(options) - 1)]


Generator = Callable[[Draw], Any]


def one_of(*options: Any) -> Generator:
    return lambda d: d(d.pick(options))


flag = one_of(False, True)


def integer(low: Any = -5, high: Any = 5) -> Generator:
    """A plain integer, both ends included."""
    return lambda d: d.between(d(low), d(high))


def real(low: Any = -5.0, high: Any = 5.0) -> Generator:
    return lambda d: round(float(d.rng.uniform(d(low), d(high))), 2)


number = one_of(integer(), real())


def any_dtype(dtypes: Sequence[str] = ALL) -> Generator:
    return lambda d: np.dtype(d.pick(dtypes))


def list_of(item: Any, count: Any = 2) -> Generator:
    return lambda d: tuple(d(item) for _ in range(d(count)))


def shape(ndim: Any = (0, 4), empty: bool = True, large: bool = True) -> Generator:
    """`ndim` is a count or a (least, most) pair. A large shape spans several kernel blocks."""

    def draw(d: Draw) -> tuple[int, ...]:
        count = d(ndim)
        if isinstance(count, tuple):
            count = d.between(*count)
        sizes = [d.between(1, 5 if count < 4 else 3) for _ in range(count)]
        if sizes and empty and d.chance(0.08):
            sizes[d.between(0, count - 1)] = 0
        elif sizes and large and d.chance(0.12):
            longest = 1500 // int(np.prod(sizes[1:]))
            sizes[0] = d.between(6, d.pick([min(40, longest), longest]))
            d.rng.shuffle(sizes)
        return tuple(sizes)

    return draw


random_shape = shape


def tensor(
    dtypes: Any = ALL,
    shape: Any = None,
    ndim: Any = (0, 4),
    low: Any = None,
    high: Any = None,
    special: bool = True,
    empty: bool = True,
    large: bool = True,
    distinct: bool = False,
) -> Generator:
    """A tensor of one of `dtypes`, with `shape` or else a random one.

    Values lie from `low` to `high` (-9 to 9), with many ties unless `distinct`. With `special`
    and no bounds, some tensors also hold NaN, infinities, -0.0 or their integer dtype's extremes.
    """

    def draw(d: Draw) -> np.ndarray:
        choices = d(dtypes)
        dtype = np.dtype(d.pick(choices) if isinstance(choices, list) else choices)
        sizes = d(random_shape(ndim, empty, large) if shape is None else shape)
        least, most = (-9 if low is None else d(low)), (9 if high is None else d(high))
        values = np.array(fill(d, dtype, sizes, least, most, distinct), dtype)
        if special and not distinct and low is None and high is None and d.chance(0.25):
            add_special_values(d, values)
        return values

    return draw


def fill(d: Draw, dtype: np.dtype, sizes: Any, low: float, high: float, distinct: bool) -> Any:
    if dtype.kind == "b":
        return d.rng.random(sizes) < d.pick([0.1, 0.5, 0.5, 0.9])
    if dtype.kind in "iu":
        first = max(int(np.ceil(low)), int(np.iinfo(dtype).min))
        if distinct:
            return (first + d.rng.permutation(int(np.prod(sizes)))).astype(dtype).reshape(sizes)
        return d.rng.integers(first, max(first, int(high)) + 1, sizes)
    quarters = not distinct and d.chance(0.5)

    def part() -> Any:
        values = d.rng.uniform(low, high, sizes)
        rounded = np.round(values * 4) / 4 if quarters else np.round(values, 9 if distinct else 3)
        return np.clip(rounded, low, high) + 0.0

    return part() + 1j * part() if dtype.kind == "c" else part()


def add_special_values(d: Draw, values: np.ndarray) -> None:
    specials: list[Any] = []
    if values.dtype.kind in "iu":
        specials = [np.iinfo(values.dtype).min, np.iinfo(values.dtype).max, 0]
    elif values.dtype.kind == "f":
        specials = d.pick([[np.nan], [np.nan, np.inf, -np.inf, 0.0, -0.0]])
    for _ in range(d.between(1, 3) if specials and values.size else 0):
        values.flat[d.between(0, values.size - 1)] = d.pick(specials)


def like(name: str, dtypes: Any = None, **options: Any) -> Generator:
    """A tensor with the shape of an earlier variable, and its dtype unless `dtypes` is given."""
    return lambda d: tensor(dtypes or d.variables[name].dtype, d.variables[name].shape, **options)


def narrowed(d: Draw, sizes: Sequence[int]) -> tuple[int, ...]:
    """A shape that broadcasts to `sizes`."""
    if d.chance(0.4):
        return tuple(sizes)
    return tuple(1 if d.chance(0.3) else size for size in sizes[d.between(0, len(sizes)) :])


def broadcastable(name: str, dtypes: Any = ALL, **options: Any) -> Generator:
    """A tensor that broadcasts to the shape of an earlier variable."""
    return lambda d: tensor(dtypes, narrowed(d, d.variables[name].shape), **options)


def axis(name: str, none: bool = True, many: bool = False, extra: int = 0) -> Generator:
    """An axis of an earlier variable that has `extra` more axes; now and then out of range.

    With `none` it may be None, and with `many` a list of axes.
    """

    def draw(d: Draw) -> Any:
        count = np.ndim(d.variables[name]) + extra
        if none and (count == 0 or d.chance(0.2)):
            return None
        if count == 0 or d.chance(0.03):
            return d.pick([count + 1, -count - 2])
        axes = [int(k) - d.pick([0, count]) for k in d.rng.permutation(count)]
        return tuple(axes[: d.between(1, count)]) if many and d.chance(0.4) else axes[0]

    return draw
