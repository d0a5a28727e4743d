"""Random elementwise expressions over every dtype, alone or under one consumer.

Inner operations are those whose results IEEE 754 fixes, so both sides must agree exactly. The
others stand only at the top, where a last-place difference cannot flip a comparison.
"""

from compare import ALL, BOOL, COMPLEX, FLOATS, INTEGERS, Case, Check, Draw, shape, tensor
from compare.generators import narrowed

ARITHMETIC = ["({} + {})", "({} - {})", "({} * {})"]
COMPARISONS = [f"({{}} {operator} {{}})" for operator in ("<", "<=", ">", ">=", "==", "!=")]
BITWISE = ["({} & {})", "({} | {})", "({} ^ {})", "(~{})", "({} << {})", "({} >> {})"]
OTHERS = [
    "({} / {})", "({} // {})", "({} % {})", "(-{})", "abs({})", "sign({})", "square({})",
    "maximum({}, {})", "minimum({}, {})", "floor({})", "ceil({})", "trunc({})", "isnan({})",
    "isinf({})", "isfinite({})", "logical_and({}, {})", "logical_not({})", "where({}, {}, {})",
]  # fmt: skip
# `* 1` avoids bools, whose `** 2` NumPy makes int8, though their `power` is int64.
ROUNDED = [
    "sqrt({})", "exp({})", "log({})", "sin({})", "cos({})", "tanh({})", "arctan({})", "log1p({})",
    "arctan2({}, {})", "hypot({}, {})", "(({} * 1) ** 2)", "({} ** 3)", "({} ** 0.5)",
]  # fmt: skip
LITERALS = ["0", "1", "2", "3", "(-1)", "7", "200", "True", "0.5", "2.0", "(-1.5)"]

# Single int64 numbers do not wrap, divide by zero or shift backward.
# `where` does not wrap a literal, as NumPy's does.
REFUSED = "overflow|by zero|shift count is negative|does not fit"


class Builder:
    def __init__(self, d: Draw, dtypes: list[str], forms: list[str]) -> None:
        self.d, self.forms = d, forms
        self.sizes = d(shape((1, 4)))
        self.dtypes = [d.pick(dtypes) for _ in range(d.between(1, 3))]

    def variable(self, whole: bool = False) -> str:
        d = self.d
        if d.variables and not whole and d.chance(0.3):
            return d.pick(list(d.variables))
        sizes = self.sizes if whole else narrowed(d, self.sizes)
        if sizes and d.chance(0.01):
            sizes = (*sizes[:-1], sizes[-1] + 1)
        name = f"v{len(d.variables)}"
        d.variables[name] = d(tensor(self.dtypes, sizes))
        return name

    def apply(self, form: str, depth: int) -> str:
        """One operand is never a literal, since plain numbers alone follow Python's rules."""
        count = form.count("{}")
        kept = self.d.between(0, count - 1)
        return form.format(*(self.operand(depth, i != kept) for i in range(count)))

    def operand(self, depth: int, may_be_literal: bool = False) -> str:
        if may_be_literal and self.d.chance(0.3):
            return self.d.pick(LITERALS)
        if depth == 0 or self.d.chance(0.2):
            return self.variable()
        return self.apply(self.d.pick(self.forms), depth - 1)

    def case(self, code: str, exact: bool = True, ulps: float = 8) -> Case:
        variables = self.d.variables
        return Case(code, variables, exact=exact, ulps=ulps, refuses=REFUSED)


def real_builder(d: Draw) -> Builder:
    return Builder(d, BOOL + INTEGERS + FLOATS * 3, ARITHMETIC * 4 + COMPARISONS + OTHERS)


def real_expression(d: Draw) -> Case:
    builder = real_builder(d)
    return builder.case(builder.apply(d.pick(builder.forms), d.between(0, 3)))


def integer_expression(d: Draw) -> Case:
    builder = Builder(d, BOOL + INTEGERS, ARITHMETIC + BITWISE * 2 + ["({} // {})", "({} % {})"])
    return builder.case(builder.apply(d.pick(builder.forms), d.between(0, 2)))


def rounded_expression(d: Draw) -> Case:
    builder = real_builder(d)
    return builder.case(builder.apply(d.pick(ROUNDED), d.between(0, 2)), exact=False)


def complex_expression(d: Draw) -> Case:
    builder = Builder(d, COMPLEX * 4 + FLOATS[1:] + ["int8", "int64"], ["({} + {})", "({} - {})"])
    top = d.pick([*ARITHMETIC, "({} == {})", "({} != {})", "abs({})", "conj({})", "exp({})"])
    case = builder.case(builder.apply(top, 1), exact=False, ulps=64)
    for value in d.variables.values():
        value[~(abs(value + 0.0) < 10)] = 1
    return case


def consumed_expression(d: Draw) -> Case:
    builder = real_builder(d)
    x = builder.variable(whole=True)
    value = f"({x} + {builder.operand(2)})"
    mask = d.pick(COMPARISONS).format(x, builder.operand(2, may_be_literal=True))
    axis = d.pick([None, *range(-len(builder.sizes), len(builder.sizes))])
    consumers = [
        f"{value}[{mask}]",
        f"{x}[{mask}]",
        f"{value}.max(axis={axis})",
        f"{value}.argmin(axis={axis})",
        f"{value}[{mask}].min()",
        f"{mask}.sum(axis={axis})",
        f"{mask}.any(axis={axis})",
        f"all({mask}, axis={axis})",
        f"where({mask}, {value}, {builder.operand(1, may_be_literal=True)})",
    ]
    return builder.case(d.pick(consumers))


def cast(d: Draw) -> Case:
    """Values that the target can hold, since C leaves other float conversions undefined."""
    source = d.pick(ALL)
    target = d.pick(COMPLEX if source in COMPLEX else ALL)
    bounded = source in FLOATS and target in INTEGERS
    x = d(tensor(source, low=0 if bounded else None))
    return Case(f"x.astype({target})", {"x": x}, exact=True)


CHECKS = [
    Check("real expressions", real_expression, 2000),
    Check("integer expressions", integer_expression, 700),
    Check("rounded expressions", rounded_expression, 700),
    Check("complex expressions", complex_expression, 300),
    Check("consumed expressions", consumed_expression, 1000),
    Check("casts with astype", cast, 500),
]
