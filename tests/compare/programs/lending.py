"""Random tsr programs that pass large values through functions, which write into them and may fail
midway. Each must do what it does when every value marked `$` is copied, and so is not lent."""

import random
import re
import textwrap
from dataclasses import dataclass

from compare.programs.grammar import expand, rules
from compare.programs.trace import Finding, Program, run_in_tsr
from compare.session import Session

STATEMENTS = 25
VARIABLES = "a, b, m, xs, ys, ps, d, e, s, text, k"

# A variable that is read gets its value back from the loan, so this is only done now and then.
RECORD = f"log = append(log, repr(digest(({VARIABLES}))))"

PRELUDE = """
log = list(())
fn fresh(v) {
    if type(v) == dict { return {key: fresh(v[key]) for key in v} }
    if type(v) == list { out = list(()); for x in v { out = append(out, fresh(x)) }; return out }
    if type(v) == str { return join("", (v[:1], v[1:])) }
    return v + 0 if type(v) == array else v
}
fn digest(v) {
    if type(v) == dict { return {key: digest(v[key]) for key in v} }
    if type(v) == list { return [(digest(x),) for x in v] }
    return (v.shape, (ravel(v) * arange(1, v.size + 1)).sum()) if type(v) == array else v
}
fn same(x) = x
fn put(x, i, v) { x[i] = v; return x }
fn put_twice(x, i, v) { x = put($x, i, v); return put($x, 0, x[i]) }
fn put_then(x, i, j) { x[i] = 7; x[j] = 8; return x }
fn swap(x, i, j) { x[i], x[j] = x[j], x[i]; return x }
fn both(x, v) { old = $x; x[1] = v; return old, x }
fn pair(x, y, v) { x[1] = v; y[2] = x[2]; return x, y }
fn taken(x, i, v) { old = x[i]; x[i] = v; return old, x }
fn many(x, count) { for i in range(count) { x = put($x, i % 20, i) }; return x }
fn deep(x, n, i) { x[n] = n; return deep($x, n - 1, i) if n else put($x, i, 1) }
fn broken(x, v) { x[2] = v; assert v < 0; return x }
fn guarded(x, i) { x[0] = 3; r, why = try(() => put_then($x, 1, i)); return x if why else r }
fn kept(x, v) { look = () => x[1]; x[1] = v; x[2] = look(); return x }
fn shifted(x, v) { part = x[:8]; x[2:6] = v; x[8:16] = part; return x }
fn scaled(x, v) { x[1] = v; x += 1; x[x > 90] = 0; return x }
fn scattered(x, i) { x[i] += 1; i[0] = 5; x[i] += 2; return x }
fn push(q, v) { q.append(v); return q }
fn pop(q) = (q[-1], q[:-1])
fn turn(q, v) { q = q[1:]; q = append($q, v); q[0] = v; q = [*$q, q[1]]; return q }
fn drain(q, count) { for _ in range(count) { q = q[:-1]; q[-1] = 0 }; return q }
fn inner(c, key, i, v) { c[key][i] = v; return c }
fn through(c, key, i, v) { c[key] = put($c[key], i, v); return c }
fn unpacked(c, i) { x, y = c; x[1] = 4; y[i] = 5; return x, y }
fn step(c, i) {
    c.n += 1; c.q.append(c.n); c.t += "x"
    c.w = put($c.w, i, c.n); c[c.n] = i
    return c
}
fn longer(t, more) { t += more; t = $t + "."; assert len(more) < 3; return t }
"""

SETUP = """
a = arange({n}) % 50; b = ones({n}, int64); m = zeros((20, {n} // 10), int64)
xs = list(range(40)); ys = list(range(30)); ps = (a * 2, b * 3); k = 1; text = "ab" * 600
d = {{"u": a + 1, "v": b + 1}}; e = {{i: i for i in range(30)}}
s = {{"w": a + 2, "q": list(range(25)), "t": "é" * 600, "n": 0}}
"""

# These read a variable while it is lent. In a function they see it as it was when they were made.
READERS = """
fn peeking(x, i) { x[i] = 9; x[3] = a[i] + d.u[i] + ps[0][i] + s.w[i]; x[4] = a[3]; return x }
fn counting(q) { q.append(1); q[0] = len(xs) + len(s.q); q = q[1:]; q[1] = xs[0]; return q }
"""

GRAMMAR = rules(
    i="0 ¦ 1 ¦ 2 ¦ 3 ¦ -1 ¦ 5 ¦ 1 ¦ 2 ¦ 17 ¦ 99999",
    v="4 ¦ 6 ¦ -1 ¦ -3 ¦ k ¦ <tensor_place>[<i>] ¦ len(<list_place>)",
    tensor_place="a ¦ a ¦ a ¦ b ¦ d.u ¦ d['v'] ¦ ps[0] ¦ ps[-1] ¦ s.w",
    list_place="xs ¦ xs ¦ ys ¦ s.q",
    text_place="text ¦ s.t",
    writer="""
        put(@, <i>, <v>) ¦ put(@, <i>, <v>) ¦ put_twice(@, <i>, <v>) ¦ put_then(@, <i>, <i>)
        same(@) ¦ @ ¦ swap(@, <i>, <i>) ¦ many(@, 3) ¦ many(@, 200) ¦ deep(@, 3, <i>)
        broken(@, <v>) ¦ kept(@, <v>) ¦ guarded(@, <i>) ¦ @.put(<i>, <v>) ¦ put(v=<v>, x=@, i=<i>)
        both(@, <v>)[<side>] ¦ put(put(@, 1, <v>), <i>, <v>) ¦ (put(@, <i>, <v>) if k else @)
        pair(@, @, <v>)[<side>]
    """,
    side="0 ¦ 1",
    tensor_writer="""
        <writer> ¦ <writer> ¦ <writer> ¦ shifted(@, <v>) ¦ scaled(@, <v>) ¦ scattered(@, [1, <i>])
        peeking(@, <i>) ¦ put(@, 1, <v>) + @ ¦ @ * 2 - put(@, 1, <v>) ¦ put(@[::-1], <i>, <v>)
        @[:] ¦ put(@, slice(1, 4), @[:3]) ¦ put(@, @ > 40, 1)
    """,
    list_writer="""
        <writer> ¦ <writer> ¦ push(@, <v>) ¦ turn(@, <v>) ¦ drain(@, 2) ¦ counting(@) ¦ @[1:]
        @[:-1] ¦ append(@, <v>) ¦ extend(@, (1, 2)) ¦ put(push(@, <v>), <i>, 0) ¦ (*@, <v>)
        pop(@)[1]
    """,
    # Each line names a place. It is then written as %, and passed on as @.
    simple="""
        <tensor_place> : % = <tensor_writer>
        <tensor_place> : % = <tensor_writer>
        <tensor_place> : <tensor_place> = <tensor_writer>
        <tensor_place> : k, % = taken(@, <i>, <v>)
        <tensor_place> : <tensor_place>, % = both(@, <v>)
        <tensor_place> : %, <tensor_place> = pair(@, $<tensor_place>, <v>)
        <tensor_place> : %, xs[<i>] = <tensor_writer>, <v>
        <tensor_place> : %[<i>] = <v>
        <tensor_place> : %[<i>] += (<tensor_writer>)[1]
        <tensor_place> : % += <tensor_writer>
        <tensor_place> : k = int(try(() => <tensor_writer>)[1] is None)
        <tensor_place> : ps = (<tensor_writer>, @)
        <tensor_place> : % = b = <tensor_writer>
        <tensor_place> : for x in %[:2] { %[1] = x; % = <tensor_writer> }
        <list_place> : % = <list_writer>
        <list_place> : % = <list_writer>
        <list_place> : <list_place> = <list_writer>
        <list_place> : k, % = pop(@)
        <list_place> : k, *% = <list_writer>
        <list_place> : <list_place>, % = both(@, <v>)
        <list_place> : %.append(<v>)
        <list_place> : %[<i>] = <v>
        <list_place> : for x in % { % = put(@, -1, x) }
        <text_place> : % = longer(@, "c")
        <text_place> : <text_place> = longer(longer(@, "ü"), <more>)
        <text_place> : % = @ + <more>
        <text_place> : % += <more>
        m : m = put(@, <i>, <v>)
        m : m = inner(@, <i>, <i>, <v>)
        m : m[<i>] = put(m[<i>], <i>, <v>)
        e : e = <writer>
        d : d = <nested>
        d : d = put(@, <key>, $<tensor_place>)
        d : d, k = inner(@, <key>, <i>, <v>), d.u[1]
        ps : ps = through(@, <side>, <i>, <v>)
        ps : ps = unpacked(@, <i>)
        ps : ps = pair($ps[0], $ps[<side>], <v>)
        ps : a, b = unpacked(@, <i>)
        ps : ps = swap(@, 0, <i>)
        s : s = step(@, <i>)
        s : s = step(step(@, 1), <i>)
        s : k = step(@, <i>).w[1]
        s : s = through(@, "q", <i>, <v>)
    """,
    more="'d' ¦ 'ef' ¦ 'ghi'",
    key="'u' ¦ 'v' ¦ 'u' ¦ 'z'",
    nested="inner(@, <key>, <i>, <v>) ¦ through(@, <key>, <i>, <v>) ¦ swap(@, 'u', <key>)",
)


def draw_simple(draw: random.Random) -> str:
    place, statement = expand(GRAMMAR, "simple", draw).split(" : ")
    return statement.replace("@", f"${place}").replace("%", place)


def draw_statement(draw: random.Random) -> str:
    if draw.random() < 0.1:
        return RECORD
    if draw.random() < 0.2:
        return f"for _ in range(3) {{ {draw_simple(draw)}; {draw_simple(draw)} }}"
    return draw_simple(draw)


def spelled(code: str, copies: bool) -> str:
    return re.sub(r"\$(\w+(\.[a-z]\b|\[[-\w']+\])?)", r"fresh(\1)" if copies else r"\1", code)


@dataclass
class LendingProgram(Program):
    n: int
    in_function: bool

    def pieces(self, statements: list[str], copies: bool) -> list[str]:
        setup, body = SETUP.format(n=self.n) + READERS, [*statements, RECORD]
        if self.in_function:
            code = textwrap.indent(setup + "\n".join(body), "    ")
            setup, body = f"fn main(log) {{{code}\n    return log\n}}", ["log = main(log)"]
        return [spelled(piece, copies) for piece in [PRELUDE + setup, *body]]

    def check(self, session: Session, statements: list[str]) -> Finding | None:
        lent, copied = (
            run_in_tsr(session, self.pieces(statements, copies), self.forced_threads)
            for copies in (False, True)
        )
        if lent[0][0]:
            return Finding(lent[0][0], is_refusal=True)
        if [error is None for error in lent[0]] != [error is None for error in copied[0]]:
            return Finding(f"the errors differ: {set(lent[0]) ^ set(copied[0])}")
        return None if lent[1] == copied[1] else Finding("the variables differ")

    def heading(self) -> str:
        return f"{'in a function' if self.in_function else 'at top level'}, with n = {self.n}"


def draw_program(draw: random.Random) -> tuple[Program, list[str]]:
    """A failure ends a function, so there it is made rare."""
    n = draw.choice([1100, 3000, 20000])
    program = LendingProgram(draw.random() < 0.1, n, in_function=draw.random() < 0.3)
    statements = [draw_statement(draw) for _ in range(STATEMENTS)]
    if program.in_function:
        statements = [
            s for s in statements if "=>" in s or not re.search("99999|broken|ghi|'z'|17", s)
        ]
    return program, statements
