"""Formats, string methods and numbers from text, against Python's own."""

import struct

from compare import Draw, check, each, integer, one_of


def joined(*choices: list[str]) -> object:
    return lambda d: "".join(d.pick(options) for options in choices)


def any_float(d: Draw) -> float:
    """Random bits, a short decimal, or a value at which notations change."""
    bits = float(struct.unpack("d", d.rng.bytes(8))[0])
    short = d.between(-99999, 99999) * 10.0 ** d.between(-7, 7)
    edges = [0.0, -0.0, 0.5, 2.5, 9.9999, 999999.5, 1e15, 1e16, 1e-4, 1e-5, float("inf")]
    return float(d.pick([bits, short, round(short, 2), d.pick(edges)]))


def any_integer(d: Draw) -> int:
    return d.between(-(2**40), 2**40) >> d.between(0, 41)


def text(letters: str, longest: int) -> object:
    return lambda d: "".join(d.pick(list(letters)) for _ in range(d.between(0, longest)))


ALIGN = ["", "", "", "<", ">", "^", "=", "*<", "é^", "0>", "0="]
SIGN = ["", "", "", "+", "-", " "]
ALTERNATE = ["", "", "", "#"]
WIDTH = ["", "", "1", "7", "12", "08", "013"]
GROUPING = ["", "", "", ",", "_"]
PRECISION = ["", "", ".0", ".1", ".3", ".10", ".17"]
FLOAT_CODES = ["", *"eEfFgG%"]

words = text("ab éÉ,1\t", 9)
part = text("ab é,", 2)
bound = one_of(None, integer(-11, 11))

CHECKS = [
    check("repr(x)", x=any_float, cases=300),
    check("format(x, spec)", x=any_float, cases=1000, spec=joined(
        ALIGN, SIGN, ["", "", "z"], ALTERNATE, WIDTH, GROUPING, PRECISION, FLOAT_CODES)),
    check("format(n, spec)", n=any_integer, cases=600, spec=joined(
        ALIGN, SIGN, ALTERNATE, WIDTH, GROUPING, ["", "", "", ".2"], [*FLOAT_CODES, *"dbxXo"])),
    check("format(complex(x, y), spec)", x=any_float, y=any_float, cases=200, spec=joined(
        ALIGN, SIGN, ["", "30"], PRECISION, [*FLOAT_CODES, ""])),
    check("format(s, spec)", s=words, spec=joined(ALIGN, WIDTH, PRECISION, ["", "s"]), cases=100),
    check("template % x", x=one_of(any_float, any_integer), cases=600, refuses="at most",
          unless=lambda d: abs(d.x) == float("inf"), template=joined(
              ["%"], SIGN, ALTERNATE, WIDTH, PRECISION, list("dxoeEfgGs"))),
    *each("int float", "{f}(s)", s=text("0123_+-. e", 5), cases=300),
    *each("upper lower capitalize title strip lstrip rstrip split splitlines isdigit isalpha "
          "isalnum isspace isupper islower", "s.{f}()", s=words),
    *each("strip lstrip rstrip removeprefix removesuffix partition rpartition join", "s.{f}(p)",
          s=words, p=part),
    *each("find rfind index count startswith endswith", "s.{f}(p, a, b)", s=words, p=part, a=bound,
          b=bound),
    *each("split rsplit", "s.{f}(p, n)", s=words, p=one_of(None, part), n=integer(-1, 3)),
    *each("ljust rjust center zfill", "s.{f}(n)", s=text("-+a1é", 4), n=integer(-1, 9)),
    check("s.replace(p, q, n)", s=words, p=part, q=part, n=integer(-1, 3), cases=100),
]  # fmt: skip
