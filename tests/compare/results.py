"""What kind of result each of NumPy's functions and methods gives in Python code.

Every name is called with every list of simple arguments that NumPy accepts. tsr may refuse a call.
If it does not, the result must have NumPy's type, dtype and values, share memory with an
argument just if NumPy's does, and leave the arguments changed or unchanged as NumPy does.
"""

import operator
import re
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np

from compare.session import Session, TsrError

PROBE = """
import numpy as np

def fresh():
    return (np.array([3.0, 1.0, 2.0]), np.array([2, 0, 1]), np.array([[4.0, 1.0], [1.0, 3.0]]),
            np.array([1j, 2, 3]), np.array([True, False, True]), np.array([np.nan, 2.0, 0.0]),
            np.array([[3, 1, 2], [0, 5, 4]], np.int8), np.array([0.5, 2, 4], np.float32), [2, 0, 1])

def kind(x):
    if isinstance(x, (list, tuple)):
        name = "list" if isinstance(x, list) else "tuple"
        return f"{name}({', '.join([kind(item) for item in x[:3]])})"
    if isinstance(x, str):
        return "str"
    if isinstance(x, (np.ndarray, np.generic)):
        dtype = x.dtype.name if x.dtype.kind in "biufc" else "other"
        return f"{'array' if x.ndim else 'scalar'} of {dtype}"
    is_plain = x is None or isinstance(x, (bool, int, float, complex))
    return type(x).__name__ if is_plain else "object"

def arrays(x):
    if isinstance(x, (list, tuple)):
        return [array for item in x for array in arrays(item)]
    return [x] if isinstance(x, np.ndarray) and x.ndim and x.dtype.kind in "biufc" else []

def values(x):
    if isinstance(x, (list, tuple)):
        return " ".join([values(item) for item in x])
    if not isinstance(x, (np.ndarray, np.generic, int, float, complex, str)):
        return ""
    if isinstance(x, str) or np.asarray(x).dtype.kind not in "fc":
        return str(x)
    parts = np.round(np.stack([np.real(x), np.imag(x)]).astype(float), 5) + 0
    return f"{np.shape(x)} " + " ".join([f"{part:.3g}" for part in parts.ravel()])

def differ(xs, ys):
    return [not np.array_equal(x, y, equal_nan=True) for x, y in zip(xs, ys)]

def probe(call):
    given = fresh()
    result = call(*given)
    text = f"{kind(result)} {values(result)}" + ", changes" * any(differ(given, fresh()))
    parts = arrays(result)
    before = [part.copy() for part in parts]
    for x in given[:-1]:
        x[...] = x == 0
    return text + "".join([f", part {i} shares" for i, d in enumerate(differ(parts, before)) if d])
"""
PARAMETERS = "v, i, m, z, b, n, k, f, s"
ARGUMENTS = """v; i; m; z; b; n; s; 2; 2.5; (2, 1); [v, v]; [v]; m.T; v[::2]; v, v; i, i; s, s;
    m, m; v, i; b, v; v, 0; v, 1; m, 0; m, 1; s, 1; 2, 3; 2.5, 1.5; v, 3; v, float; v, (3,);
    m, 0, 1; m, 0, 0; v, 0, 5; v, i, v; b, v, v; v, b, v; v, i, 0; 1, 2, 3; v, copy=False;
    n, copy=False; v, copy=True; v, float, copy=False; v, float, copy=True; m, axis=0;
    m, axis=(); k; f; k, k; k, 2; f, 2; f, v; f, k; k, i; b, b; k.T; k, axis=1;
    k, axis=-1, keepdims=True; 2, -1; 1j; 2, i; 2.5, k; 2, f; i, 2.5; ("b", "a"); ["b", "a"];
    "ab"; np.array(["b", "a"]); []; (v, v); (m, m), 1; range(3); k, order="F"; k.T, order="K";
    k.T, order="A"; (2, 3), order="F"; k, (3, 2), order="F"; k, dtype=float; k, (6,), copy=True;
    f, 0, 1; k, 1, 3; k, (1, 0)"""
METHOD_ARGUMENTS = """; 0; 1; -1; v; i; b; float; int; 0, 1; 0, 5; i, v; float, copy=False;
    axis=0; axis=(); "F"; "K"; order="F"; 3, 2; 6, copy=True; np.int32; dtype=float"""

# These use files, or change settings.
SKIPPED = """dump fromfile genfromtxt info load loadtxt printoptions save savetxt savez
    savez_compressed set_printoptions seterr tofile"""

# Calls that are not compared, as regular expressions.
UNCOMPARED = {
    "NumPy leaves the result open": r"(empty\w*|ndarray|argpartition|unique_values)\( "
    r"| (int32|intc)\(n\) | reciprocal\(([iks]|k.T|range.*)[,)]",
    "docs/python.md lists the difference": r"\.eig(vals)?\(",
    "the arguments make no sense": r"""(intersect|setxor)1d\(\w,.\d,.\d | \w+(ser|ices)\(2.5,.1.5
        | z.(std|var)\(dtype | (real|imag)\("ab | einsum\(.*order""",
    "a known difference in the type of a corner case": r"""angle\(b | histogram2d\(f,.v
        | union1d\((\w,.2|2,.f) | (isreal|trim_zeros)\(([\d.j]+|range.3.)\) | poly\(\[\]
        | matrix_rank\((?![mk]\b)""",
}


def has(session: Session, code: str) -> bool:
    try:
        session.evaluate(f"{code} is None")
    except TsrError:
        return False
    return True


def calls(session: Session) -> Iterator[tuple[str, str]]:
    """Each name with each call of it. A function is taken under the first of its names."""
    names = [name for name in sorted(np.__all__) if name[0] != "_"]
    names += [f"{m}.{name}" for m in ("linalg", "fft") for name in getattr(np, m).__all__]
    for name in names:
        is_function = callable(operator.attrgetter(name)(np))
        if is_function and name not in SKIPPED.split() and has(session, f"np.{name}"):
            yield from ((name, f"np.{name}({given.strip()})") for given in ARGUMENTS.split(";"))
    for name in dir(np.ndarray):
        if name[0] == "_" or name in SKIPPED.split():
            continue
        is_method = callable(getattr(np.ndarray, name))
        ends = [f"({given.strip()})" for given in METHOD_ARGUMENTS.split(";")]
        for receiver in ("v", "i", "m", "z", "b", "k", "k.T", "f[0]"):
            yield from ((name, f"{receiver}.{name}{end}") for end in (ends if is_method else [""]))


def difference(session: Session, names: dict[str, Any], call: str) -> str | None:
    """An empty one if the two agree, and None if either refuses."""
    code = f"probe(lambda {PARAMETERS}: {call})"
    try:
        wanted = eval(code, names)
    except Exception:
        return None
    try:
        found = session.evaluate(code)
    except TsrError:
        return None
    return "" if found == wanted else " ".join(f"{found}, not {wanted}".split())


def run(session: Session, limit: int) -> bool:
    """Whether no call differs. Shows up to `limit` calls for each name."""
    names: dict[str, Any] = {}
    exec(PROBE, names)
    session.reset()
    session.evaluate(PROBE)
    passed_over = re.compile("|".join(UNCOMPARED.values()), re.VERBOSE)
    compared, differences = 0, dict[str, list[str]]()
    with warnings.catch_warnings(action="ignore"):
        for name, call in calls(session):
            found = None if passed_over.search(call) else difference(session, names, call)
            compared += found is not None
            if found:
                differences.setdefault(name, []).append(f"    {call}: {found}")
    for lines in differences.values():
        print("\n".join(lines[:limit]))
    count = sum(map(len, differences.values()))
    print(f"{'FAIL ' * bool(count)}results: of {compared} calls, {count} differ")
    return compared > 0 and not count
