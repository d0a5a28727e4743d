"""Which of NumPy's names tsr has, and whether each is accounted for.

A name that tsr has must be compared with NumPy, and one that it lacks must be in the table of
interp/library/absent.c, from which the hints and the reference page's list come.
"""

import operator
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from compare.check import Check
from compare.session import Session, TsrError

# The functions of the array API standard of 2024, but for those about devices and DLPack.
ARRAY_API = {
    "": """arange asarray empty empty_like eye full full_like linspace meshgrid ones ones_like tril
        triu zeros zeros_like astype can_cast finfo iinfo isdtype result_type abs acos acosh add
        asin asinh atan atan2 atanh bitwise_and bitwise_left_shift bitwise_invert bitwise_or
        bitwise_right_shift bitwise_xor ceil clip conj copysign cos cosh divide equal exp expm1
        floor floor_divide greater greater_equal hypot imag isfinite isinf isnan less less_equal log
        log1p log2 log10 logaddexp logical_and logical_not logical_or logical_xor maximum minimum
        multiply negative nextafter not_equal positive pow real reciprocal remainder round sign
        signbit sin sinh square sqrt subtract tan tanh trunc take take_along_axis matmul
        matrix_transpose tensordot vecdot broadcast_arrays broadcast_to concat expand_dims flip
        moveaxis permute_dims repeat reshape roll squeeze stack tile unstack argmax argmin
        count_nonzero nonzero searchsorted where unique_all unique_counts unique_inverse
        unique_values argsort sort cumulative_prod cumulative_sum max mean min prod std sum var all
        any diff""",
    "linalg.": """cholesky cross det diagonal eigh eigvalsh inv matmul matrix_norm matrix_power
        matrix_rank matrix_transpose outer pinv qr slogdet solve svd svdvals tensordot trace vecdot
        vector_norm""",
    "fft.": "fft ifft fftn ifftn rfft irfft rfftn irfftn hfft ihfft fftfreq rfftfreq fftshift"
    " ifftshift",
}

# Functions that share only a name with NumPy's, or that the tests of files check.
NOT_COMPARED = {"choose", "info", "load", "save", "loadtxt", "savetxt", "savez"}


def numpy_names() -> list[str]:
    names = [name for name in sorted(np.__all__) if not name.startswith("_")]
    for module in ("linalg", "fft", "random"):
        names += [f"{module}.{name}" for name in getattr(np, module).__all__]
    return names


def tsr_has(session: Session, name: str) -> bool:
    try:
        session.evaluate(f"{name} is None")
    except TsrError:
        return False
    return True


def shared_functions(session: Session) -> dict[str, Any]:
    """NumPy's functions that tsr has, each under the first of its names."""
    session.reset()
    functions: dict[str, Any] = {}
    for name in numpy_names():
        value = operator.attrgetter(name)(np)
        is_dtype = isinstance(value, type) and issubclass(value, np.generic)
        is_new = all(value is not other for other in functions.values())
        if callable(value) and not is_dtype and is_new and tsr_has(session, name):
            functions[name] = value
    return functions


def listed_as_absent() -> set[str]:
    table = Path(__file__).parents[2].joinpath("interp/library/absent.c").read_text()
    rows = re.findall(r'\{((?:"[^"]*"\s*)+),', table)
    return {name for row in rows for name in "".join(re.findall(r'"([^"]*)"', row)).split()}


def uncompared(session: Session, checks: Iterable[Check]) -> list[str]:
    """`random` is left out: its stream is not NumPy's, and its tests check the distributions."""
    called = {name for check in checks for name in re.findall(r"[a-z_][\w.]*", check.name)}
    called |= {name.rpartition(".")[2] for name in called if name not in numpy_names()}
    compared = [operator.attrgetter(name)(np) for name in called & set(numpy_names())]
    return [
        name
        for name, function in shared_functions(session).items()
        if not name.startswith("random.")
        and name not in NOT_COMPARED
        and all(function is not other for other in compared)
    ]


def run(session: Session, checks: Iterable[Check]) -> bool:
    """Prints each kind of gap. Names that a newer NumPy adds are reported, but are no failure."""
    session.reset()
    lacking = {name for name in numpy_names() if not tsr_has(session, name)}
    standard = [module + name for module, names in ARRAY_API.items() for name in names.split()]
    absent = listed_as_absent()
    gaps = {
        "in the array API, but not in tsr": [name for name in standard if name in lacking],
        "in tsr, but listed as absent": [name for name in absent if tsr_has(session, name)],
        "in tsr and NumPy, but never compared": uncompared(session, checks),
    }
    notes = {"in NumPy, but neither in tsr nor listed as absent": list(lacking - absent)}
    for kind, names in (gaps | notes).items():
        if names:
            print(f"names: {kind}: {' '.join(sorted(names))}")
    print(f"names: tsr has {len(numpy_names()) - len(lacking)} of NumPy's {len(numpy_names())}")
    return not any(gaps.values())
