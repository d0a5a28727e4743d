"""Loops whose rounds must each take constant time, however large their state."""

from collections.abc import Callable

from bench import table
from bench.measure import TSR, output_of

ROUNDS = 2_000

FUNCTIONS = """
fn put_one(c, i) { c[i] = i; return c }
fn put_and_tell(c, i) { c[i] = i; return i, c }
fn put_deeper(c, i) = put_one(c, i)
"""

# Each body, with what it starts from. `n` is the number of rounds.
LOOPS = {
    "c = put_one(c, i)": "c = zeros(n)",
    "y, c = put_and_tell(c, i)": "c = zeros(n)",
    "c = put_deeper(c, i)": "c = zeros(n)",
    "a, b = append(a, i), append(b, i)": "a = []; b = []",
    "xs = [*xs, i]": "xs = []",
    "v, xs = xs[-1], xs[:-1]": "xs = list(range(n))",
    "*xs, v = xs": "xs = list(range(n))",
    "xs = delete(xs, -1)": "xs = list(range(n))",
    "q = append(q[1:], i)": "q = list(range(n))",
    "d[i % 3] = append(get(d, i % 3, []), i)": "d = {}",
    'd.s = d.s + "text"': 'd = {"s": ""}',
    "a = put(a, i, 1)": "a = zeros(n)",
    "d[i] = i in d.keys()": "d = {}",
    'at = s.find(",", at) + 1': 's = "größe," * n; at = 0',
    "v = a.T.flat[i]": "a = zeros((n // 10, 10))",
    "v = lengths(s)[i]": "s = seq([arange(k % 3) for k in range(n)])",
}

PLACES = {"At top level": "{}", "In a function": "fn main() {{\n{}\n}}\nmain()"}


def seconds(body: str, place: str, rounds: int) -> float:
    timed = f"started = clock()\nfor i in range(n) {{ {body} }}\nprint(clock() - started)"
    script = FUNCTIONS + PLACES[place].format(f"n = {rounds}\n{LOOPS[body]}\n{timed}")
    return min(float(output_of([TSR], script).stdout) for _ in range(3))


def growth_cells(body: str, place: str) -> list[str]:
    short, long = (seconds(body, place, rounds) for rounds in (ROUNDS, 10 * ROUNDS))
    return [table.duration(short), table.duration(long), table.figure(long / short)]


def growth(chosen: Callable[[str], bool]) -> None:
    """A factor of 10 is linear, and one of 100 is quadratic."""
    columns = [column for place in PLACES for column in (place, "At 10 times", "Factor")]
    table.heading(f"Loops of {ROUNDS:,} rounds, and ten times as many", "Body", *columns)
    for body in filter(chosen, LOOPS):
        table.row(f"`{body}`", *(cell for place in PLACES for cell in growth_cells(body, place)))
