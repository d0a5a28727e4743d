"""What is timed, in each side's spelling, and the ratios that tsr aims for."""

from dataclasses import dataclass, field, replace

from bench.inputs import CSV


@dataclass(frozen=True)
class Workload:
    code: str
    target: float  # times faster than NumPy
    numpy: str = ""  # if not `code`
    peers: dict[str, str] = field(default_factory=dict)
    peer_target: float | None = None  # times faster than the fastest of `peers`
    size: int = 10_000_000
    calls: int = 1  # evaluations between two readings of the clock
    streams: bool = False  # reads each input once and writes its result, so it waits on memory
    setups: dict[str, str] = field(default_factory=dict)  # for "tsr", "NumPy" or a peer
    title: str = ""  # if not `code`

    @property
    def name(self) -> str:
        return self.title or f"`{self.code}`"


def selection(name: str, limit: float, target: float, peer_target: float) -> Workload:
    return Workload(
        f"{name}[{name} > {limit}]",
        target,
        peers={
            "Polars": f"column.filter(column > {limit})",
            "Numba": f"compiled.above({name}, {limit})",
        },
        peer_target=peer_target,
        streams=True,
        setups={"Polars": f"column = pl.Series({name})"},
    )


def fused(code: str, target: float, peer_target: float, numpy: str = "", **peers: str) -> Workload:
    peers["numexpr"] = f"ne.evaluate({numpy or code!r})"
    return Workload(code, target, numpy, peers, peer_target, streams=True)


FUSED = [
    selection("a", 0, 7, 1.7),
    selection("f", 0, 7, 1.7),
    selection("a", 2.3, 3, 1.5),
    Workload("a[a > 0].mean()", 10, "", {"Numba": "compiled.positive_mean(a)"}, 1, streams=True),
    Workload("where(a > 0)", 2, "flatnonzero(a > 0)", streams=True),
    fused(
        "cond(a > 0, b * 2, c - 1)",
        5,
        1.5,
        numpy="where(a > 0, b * 2, c - 1)",
        Numba="compiled.choice(a, b, c)",
    ),
    fused("2*a + 3*b*c - a*a", 3.5, 1.5, Numba="compiled.polynomial(a, b, c)"),
    fused("sum((a - b) ** 2)", 4.5, 0.95, Numba="compiled.squared_distance(a, b)"),
    fused("1 / (1 + exp(-f))", 4.5, 3),
]

SINGLE_OPERATIONS = [
    Workload("a + b", 2, streams=True),
    Workload("a.sum()", 2, streams=True),
    Workload("a.reshape(-1, 1000).sum(axis=0)", 2, streams=True),
    Workload("a.reshape(-1, 4).sum(axis=1)", 5, streams=True),
    Workload("a.reshape(-1, 1000).T.flatten()", 2.5, streams=True),
    Workload("a[idx]", 2.5),
    Workload("cumsum(a)", 2.5, streams=True),
    Workload("sort(a)", 1),
    Workload("argsort(a)", 1),
    Workload("m @ m", 0.9, title="`m @ m`, 2,000 square"),
]


def on_batch(code: str, numpy: str, awkward: str) -> Workload:
    setups = {
        "tsr": "s = seq(steps, lengths=counts)",
        "Awkward": "s = ak.unflatten(steps, counts)",
    }
    return Workload(code, 2, numpy, {"Awkward": awkward}, 4, setups=setups)


BATCHES = [
    on_batch("s.max(axis=1)", "maximum.reduceat(steps, starts)", "ak.max(s, axis=1)"),
    on_batch("first(s)", "steps[starts]", "s[:, 0]"),
    on_batch("s[s > 0]", "offsets.positive_steps(steps, starts)[0]", "s[s > 0]"),
    on_batch(
        "softmax(s, axis=1)",
        "offsets.softmax(steps, starts, counts)",
        "(e := exp(s - ak.max(s, axis=1, keepdims=True))) / ak.sum(e, axis=1, keepdims=True)",
    ),
]


def resized(workload: Workload, size: int, target: float) -> Workload:
    """Against NumPy alone, with enough calls for the clock to resolve."""
    calls, title = max(1, 1_000_000 // (size + 100)), f"`{workload.code}`, {size:,} elements"
    return Workload(workload.code, target, workload.numpy, size=size, calls=calls, title=title)


SMALLER = [resized(workload, 100_000, 1.5) for workload in FUSED]

TINY_SETUP = "x = arange(10.0); y = x * 2"
TINY = [
    replace(resized(Workload(code, 4), 10, 4), setups={"tsr": TINY_SETUP, "NumPy": TINY_SETUP})
    for code in ("x[1:3]", "x + y", "x[x > 2]")
]


def program(title: str, call: str, tsr: str, python: str, lua: str) -> Workload:
    setups = {"tsr": tsr, "NumPy": python, "Lua": lua}
    return Workload(call, 1.2, "", {"Lua": call}, 0.7, setups=setups, title=f"{title} (CPython)")


PROGRAMS = [
    program(
        "A scalar loop",
        "loop(3000000)",
        tsr="fn loop(n) { total = 0; for i in range(n) { total += i * i % 7 }; return total }",
        python="def loop(n):\n total = 0\n for i in range(n): total += i * i % 7\n return total",
        lua="local function loop(n) local total = 0"
        " for i = 0, n - 1 do total = total + i * i % 7 end return total end",
    ),
    program(
        "Recursive `fib(30)`",
        "fib(30)",
        tsr="fn fib(n) = n if n < 2 else fib(n - 1) + fib(n - 2)",
        python="def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)",
        lua="local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end",
    ),
    program(
        "`x[i] = x[i-1] + 1` in a loop",
        "ramp(1000000)",
        tsr="fn ramp(n) { x = zeros(n); for i in range(1, n) { x[i] = x[i-1] + 1 }; return x[-1] }",
        python="def ramp(n):\n x = [0.0] * n\n for i in range(1, n): x[i] = x[i-1] + 1\n"
        " return x[-1]",
        lua="local function ramp(n) local x = {0.0}"
        " for i = 2, n do x[i] = x[i-1] + 1 end return x[n] end",
    ),
]

LOAD_CSV = Workload(
    f'load("{CSV}")',
    3,
    f'loadtxt("{CSV}", delimiter=",")',
    {"Polars": f'pl.read_csv("{CSV}", has_header=False)'},
    1,
    title="Loading a CSV of 500,000 by 10",
)

MAIN = FUSED + SINGLE_OPERATIONS + BATCHES + SMALLER + TINY + PROGRAMS + [LOAD_CSV]

# Expressions that nothing was tuned for. None may be slower than in NumPy.
EVERYDAY = [
    Workload(code, 1, code.replace("cond(", "where("))
    for code in (
        "a[(a > -1) & (a < 1) & (b > 0)]",
        "count_nonzero((a > 1) | (b < -1))",
        "k[k % 3 == 0]",
        "(k * 3 + 1) // 2",
        "(k > 0).mean()",
        "sqrt(f * f + g * g)",
        "abs(f - g).max()",
        "0.5 * f * (1 + tanh(0.8 * (f + 0.044715 * f * f * f)))",
        "pixels.astype(float32) / 255 - 0.5",
        "a[::2] * b[1::2] + 1",
        "a[::-1] - a",
        "(a[1:] - a[:-1]).std()",
        "table.T * 2 + 1",
        "table.T[table.T > 1]",
        "(table - row) * row",
        "table / abs(table).sum(axis=1, keepdims=True)",
        "((table - row) ** 2).sum(axis=1).argmin()",
        "(table * table).mean(axis=0)",
        "sqrt((points ** 2).sum(axis=1))",
        "cond(a > 1, 1, cond(a < -1, -1, a * b))",
    )
]

SWEEP = [
    resized(workload, 10**power, 1)
    for workload in (FUSED[0], FUSED[6], FUSED[7], SINGLE_OPERATIONS[0])
    for power in range(1, 9)
]
