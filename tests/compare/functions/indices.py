"""Every kind of index in every mix, read and assigned, valid or not."""

from typing import Any

import numpy as np

from compare import ALL, INTEGERS, Case, Check, Draw, shape, tensor
from compare.generators import narrowed


class IndexBuilder:
    """Writes a random index into the variable x, and adds the tensors in it as variables."""

    def __init__(self, d: Draw) -> None:
        self.d = d
        d.variables["x"] = d(tensor(ALL, ndim=(1, 4), special=False))
        self.picked_shape = d(shape((1, 2), large=False))

    def bind(self, value: np.ndarray) -> str:
        name = f"i{len(self.d.variables)}"
        self.d.variables[name] = value
        return name

    def position(self, size: int) -> str:
        wrong = size == 0 or self.d.chance(0.03)
        return str(self.d.pick([size, -size - 1]) if wrong else self.d.between(-size, size - 1))

    def range(self, size: int) -> str:
        d = self.d
        start, stop = (d.pick(["", str(d.between(-size - 2, size + 2))]) for _ in range(2))
        step = ":0" if d.chance(0.005) else d.pick(["", "", "", ":", ":2", ":3", ":-1", ":-2"])
        return f"{start}:{stop}{step}"

    def positions(self, size: int) -> str:
        d = self.d
        sizes = d(shape((1, 2), large=False)) if d.chance(0.05) else narrowed(d, self.picked_shape)
        slack = int(d.chance(0.04))
        low, high = max(-size - slack, -127), min(max(size - 1 + slack, 0), 127)
        return self.bind(d(tensor(INTEGERS + ["int64"] * 8, sizes, low=low, high=high)))

    def mask(self, sizes: tuple[int, ...]) -> str:
        if self.d.chance(0.03):
            sizes = (*sizes[:-1], sizes[-1] + 1)
        return self.bind(self.d(tensor("bool", sizes)))

    def index(self, kinds: list[str]) -> str:
        d = self.d
        entries: list[str] = []
        left = d.x.shape + ((2,) if d.chance(0.02) else ())
        while left and not (entries and d.chance(0.2)):
            kind, used = d.pick(kinds), 1
            if kind == "mask":
                used = d.between(1, len(left))
                entries.append(self.mask(left[:used]))
            elif kind == "...":
                if "..." in entries and not d.chance(0.05):
                    continue
                used = d.between(0, len(left))
                entries.append(kind)
            elif kind == "None":
                used = 0
                entries.append(kind)
            else:
                entries.append(getattr(self, kind)(left[0]))
            left = left[used:]
        return ", ".join(entries)


BASIC = ["position"] * 3 + ["range"] * 5 + ["...", "None"]
ADVANCED = BASIC + ["positions"] * 6 + ["mask"] * 3
UFUNCS = {"+=": "add", "^=": "bitwise_xor"}

# NumPy lets a bad position pass when the result is empty anyway; an error is as good.
UNCHECKED_BY_NUMPY = "out of (range|bounds)"


def selection(d: Draw, index: str) -> Any:
    """x[index] in NumPy, or None if that fails."""
    try:
        return eval(f"x[{index}]", dict(d.variables))
    except (IndexError, ValueError):
        return None


def lenience(selected: Any) -> str | None:
    return UNCHECKED_BY_NUMPY if selected is not None and selected.size == 0 else None


def read(d: Draw, kinds: list[str]) -> Case:
    index = IndexBuilder(d).index(kinds)
    return Case(f"x[{index}]", d.variables, exact=True, refuses=lenience(selection(d, index)))


def read_through_text(d: Draw) -> Case:
    index = IndexBuilder(d).index(BASIC)
    return Case(f'x["{index}"]', d.variables, numpy=f"x[{index}]", exact=True)


def assignment(d: Draw, operator: str) -> Case:
    index = IndexBuilder(d).index(d.pick([BASIC, ADVANCED, ADVANCED]))
    selected = selection(d, index)
    sizes = () if selected is None else narrowed(d, selected.shape)
    if sizes and d.chance(0.04):
        sizes = (*sizes[:-1], sizes[-1] + 2)
    if operator == "+=" and d.x.dtype.kind in "iu":
        # Small enough that no sum leaves the dtype, which tsr would refuse to store.
        d.variables["x"] = d.x.astype(d.pick(["int32", "int64", "uint64"]))
    if operator == "^=":
        d.variables["x"] = d(tensor(INTEGERS + ["bool"], d.x.shape))
    d.variables["v"] = d(tensor(d.x.dtype, sizes, special=False))
    # An update applies once for each time that an index occurs. ufunc.at reads past the end of a
    # vector that it should broadcast, so it gets the values in full.
    values = f"broadcast_to(v, shape(x[{index}]))"
    numpy = f"{UFUNCS[operator]}.at(x, s_[{index}], {values}); x" if operator != "=" else None
    return Case(
        f"x[{index}] {operator} v; x",
        d.variables,
        numpy=numpy,
        exact=operator == "=",
        refuses=lenience(selected),
        accepts="boolean array indexing assignment requires",
        writes="x",
    )


def overlapping_assignment(d: Draw) -> Case:
    builder = IndexBuilder(d)
    target = builder.range(len(d.x))
    source = d.pick([f"x[{builder.range(len(d.x))}]", f"x[::-1][{target}]", f"x[{target}][::-1]"])
    return Case(f"x[{target}] = {source}; x", d.variables, exact=True, writes="x")


MASKS = ["begin_mask", "end_mask", "ellipsis_mask", "new_axis_mask", "shrink_axis_mask"]


def strided_entry(begin: int, end: int, stride: int, bits: set[str]) -> str:
    if "ellipsis_mask" in bits:
        return "..."
    if "new_axis_mask" in bits:
        return "None"
    if "shrink_axis_mask" in bits:
        return str(begin) if stride > 0 else "::0"
    return f"{'' if 'begin_mask' in bits else begin}:{'' if 'end_mask' in bits else end}:{stride}"


def strided_slice(d: Draw) -> Case:
    d.variables["x"] = d(tensor(ALL, ndim=(1, 4), special=False))
    count = d.between(1, d.x.ndim + 1)
    begin, end = ([d.between(-4, 4) for _ in range(count)] for _ in range(2))
    strides = [d.pick([1, 1, 1, 2, -1, -2]) for _ in range(count)]
    bits = [{mask for mask in MASKS if d.chance(0.2)} for _ in range(count)]
    masks = [sum((mask in own) << i for i, own in enumerate(bits)) for mask in MASKS]
    index = ", ".join(map(strided_entry, begin, end, strides, bits))
    code = f"strided_slice(x, {begin}, {end}, {strides}, *{masks})"
    return Case(code, d.variables, numpy=f"x[{index}]", exact=True)


def few_columns(d: Draw) -> Case:
    """Enough rows for several tasks, and a few picks in each."""
    rows = d.pick([(300,), (40_000,), (150, 7)])
    d.variables["x"] = d(tensor(ALL, (*rows, 5), special=False))
    d.variables["i"] = d(tensor("int64", (d.between(1, 7),), low=-5, high=d.pick([4, 4, 5])))
    code = d.pick(["x[..., i]", "x[::-2, ..., i]", "x[..., i] = 1; x", "x[..., i] = x[..., :1]; x"])
    return Case(code, d.variables, numpy=code.replace(":1]", ":1].copy()"), exact=True, writes="x")


CHECKS = [
    Check("indexing a few columns", few_columns, 40),
    Check("basic indexing", lambda d: read(d, BASIC), 1500),
    Check("advanced indexing", lambda d: read(d, ADVANCED), 3500),
    Check("indexing by strided_slice", strided_slice, 500),
    Check("indexing by text", read_through_text, 500),
    Check("indexed assignment", lambda d: assignment(d, "="), 3200),
    Check("indexed addition", lambda d: assignment(d, "+="), 700),
    Check("indexed exclusive or", lambda d: assignment(d, "^="), 300),
    Check("overlapping assignment", overlapping_assignment, 300),
]
