"""Python programs that share and write. Their numbers are exact, so no order of sums shows."""

from compare.programs.grammar import rules

VARIABLES = "a, b, c, m, w, xs, ys, ps, t, d, s, k, text"

PRELUDE = """
import copy
import numpy as np
log = []
def state(v):
    if isinstance(v, np.ndarray): return v.copy()
    if isinstance(v, list): return ["list"] + [state(item) for item in v]
    if isinstance(v, tuple): return ["tuple"] + [state(item) for item in v]
    if isinstance(v, dict): return ["dict"] + [[repr(key), state(v[key])] for key in v]
    if isinstance(v, set): return ["set"] + sorted([repr(int(item)) for item in v])
    return repr(v + 0 if isinstance(v, (float, np.floating)) else v)
def same(x): return x
def bump(x, by=1):
    x += by
    return x
def rebind(x):
    x = x + 1
    x[0] = 5
    return x
def clear(x):
    x[...] = 0
    return 1
def poke(x, i, v):
    old = x[i]
    x[i] = v
    return old
def exchange(x, y):
    x[:], y[:] = y.copy(), x.copy()
def smear(out, x):
    out[1:] = x[:-1] + x[1:]
def push(items, item):
    items.append(item)
    return items
def gather(*items, **named): return items, named
def remember(item, seen=[]):
    seen.append(item)
    return seen
def counter(x):
    def step():
        nonlocal x
        x += 1
        return x
    return step
"""

SETUP = """
n = {n}
a = np.arange(n, dtype=np.{first}) % 7
b = (np.arange(n) * 3 % 5).astype(np.{second})
m = np.arange(3.0 * n).reshape(3, n) % 11
c = m[1]
w = np.ones((3, n), np.{second})
xs = [3, 1, 2, 1]
ys = [[0, 1], xs]
ps = [a, np.zeros(n)]
t = (b, xs)
d = dict(u=a * 2, v=c)
s = set(xs)
k = 2
text = "ab"
f = lambda: a
it = iter(xs)
"""

DTYPES = ["float64", "float64", "int64", "int64", "float32", "int32"]

EXPRESSIONS = rules(
    name="a ¦ b ¦ c",
    grid_name="m ¦ w",
    i="0 ¦ 1 ¦ -1 ¦ 2 ¦ -2",
    key="'u' ¦ 'v' ¦ 'z' ¦ 1 ¦ (1, 2)",
    small="0 ¦ 1 ¦ 2 ¦ 3 ¦ -1 ¦ 5",
    dtype="float ¦ int ¦ np.float32 ¦ np.int32 ¦ np.int16 ¦ bool",
    op="+ ¦ - ¦ * ¦ + ¦ -",
    update="+= ¦ -= ¦ *= ¦ += ¦ -= ¦ //= ¦ %=",
    compare="> ¦ < ¦ == ¦ != ¦ >=",
    slice=": ¦ 1: ¦ :-1 ¦ ::2 ¦ ::-1 ¦ 1:3 ¦ :0 ¦ -2: ¦ 3:1 ¦ 2::-2",
    number="""
        <small> ¦ <small> ¦ 2.5 ¦ -0.5 ¦ True ¦ k ¦ <row>[<i>] ¦ <grid>[<i>, <i>] ¦ <vector>.sum()
        np.max(<vector>) ¦ len(<list>) ¦ <list>[<i>] ¦ clear(<row>) ¦ poke(<row>, <i>, <small>)
        int(<row>[<i>]) ¦ (<number> <op> <number>) ¦ next(it, 0) ¦ sum(<list>) ¦ xs.pop()
        <row>[<i>].item() ¦ max(<number>, <small>) ¦ (<number> or <small>) ¦ np.float32(<small>)
    """,
    row="""
        <name> ¦ <name> ¦ <name> ¦ <name> ¦ <row>[::-1] ¦ <row>[:] ¦ <row>[...] ¦ <grid>[<i>]
        <grid>.T[:, <i>] ¦ ps[<i>] ¦ t[0] ¦ d[<key>] ¦ d.get(<key>, <name>) ¦ same(<row>) ¦ f()
        np.asarray(<row>) ¦ np.flip(<row>) ¦ <row>[None][0] ¦ bump(<row>) ¦ <row>.real ¦ <row>.T
        np.squeeze(<row>[:, None]) ¦ (<row> if k else <row>) ¦ np.asarray(<row>, dtype=<dtype>)
        <name>.reshape(-1) ¦ <name>.ravel() ¦ <grid_name>.ravel()[n:2 * n] ¦ <row>.view()
        np.split(<grid>, 3)[<i>][0] ¦ list(<grid>)[<i>] ¦ np.ascontiguousarray(<name>)
        <row>.astype(<dtype>, copy=False) ¦ np.atleast_2d(<row>)[0]
        <grid_name>.reshape(n, 3)[:, 1]
    """,
    vector="""
        <row> ¦ <row> ¦ <row> ¦ (<vector> <op> <vector>) ¦ (<vector> <op> <number>) ¦ (-<vector>)
        (<number> <op> <vector>) ¦ <row>.copy() ¦ np.array(<row>) ¦ <row>.astype(<dtype>) ¦ (+<row>)
        np.where(<mask>, <vector>, <number>) ¦ np.roll(<vector>, <small>) ¦ np.sort(<vector>)
        <matrix>.sum(axis=0) ¦ np.maximum(<vector>, <vector>) ¦ rebind(<row>) ¦ <row>.flatten()
        <row>[np.arange(n)[::-1]] ¦ (<vector> % 4) ¦ abs(<vector>) ¦ np.clip(<vector>, 0, 3)
        np.zeros_like(<row>) ¦ np.concatenate([<row>[1:], <row>[:1]]) ¦ sum(ps) ¦ (<row> * 1)
        np.add(<vector>, <vector>, out=<row>) ¦ np.cumsum(<mask>) ¦ np.array(list(<row>))
    """,
    mask="""
        (<name> <compare> <small>) ¦ (<vector> <compare> <number>) ¦ (<mask> & <mask>) ¦ (~<mask>)
    """,
    grid="<grid_name> ¦ <grid_name> ¦ <grid>[::-1] ¦ <grid>[:, ::-1] ¦ <grid>.T.T ¦ same(<grid>)",
    matrix="""
        <grid> ¦ <grid> ¦ (<matrix> <op> <vector>) ¦ (<matrix> <op> <matrix>) ¦ <grid>.copy()
        np.stack([<vector>, <vector>, <vector>]) ¦ np.array([<row>, <row>, <row>])
        <grid>[[2, 0, 0]] ¦ np.tile(<vector>, (3, 1)) ¦ (<matrix> - <grid>[:, :1])
        (<matrix> * <number>)
    """,
    picks="[0, 2] ¦ [1, 1] ¦ np.array([2, 0]) ¦ [-1, 0] ¦ np.argsort(<name>, kind='stable')[:2]",
    list="""
        xs ¦ xs ¦ ys[<i>] ¦ t[1] ¦ <list>[<slice>] ¦ (<list> + <list>) ¦ (<list> * 2) ¦ list(<list>)
        [<number>, <small>] ¦ [0, 0] ¦ sorted(<list>) ¦ [x + 1 for x in <list>] ¦ same(<list>)
        push(<list>, <small>) ¦ <row>[:3].tolist() ¦ <list>.copy() ¦ [*<list>, <small>] ¦ list(it)
        remember(<small>) ¦ list(reversed(<list>)) ¦ [x for x in <list> if x <compare> k]
        sorted(s)
    """,
    set="s ¦ set(<list>) ¦ {<small>, <small>} ¦ (s | <set>) ¦ (s & <set>) ¦ (<set> - s) ¦ s.copy()",
)

STATEMENTS = rules(
    statement="<bind> ¦ <bind> ¦ <write> ¦ <write> ¦ <write> ¦ <change> ¦ <change> ¦ <block>",
    bind="""
        <name> = <row> ¦ <name> = <row> ¦ <name> = <vector> ¦ <name> = <vector> ¦ k = <number>
        <grid_name> = <matrix> ¦ <name>, <name> = <row>, <vector> ¦ <name> = <name> = <vector>
        a, b, c = <matrix> ¦ xs = <list> ¦ ps = [<row>, <vector>] ¦ t = (<vector>, <list>)
        s = <set> ¦ ys = [<list>] * 2 ¦ ys = [<list> for _ in range(2)] ¦ ys = ys[<slice>] + [xs]
        k, *xs = <list> ¦ d = {'u': <row>, 'v': <vector>} ¦ d = dict(d) ¦ d = {**d, <key>: <row>}
        ps = list(<grid>) ¦ d = {key: x <op> 1 for key, x in d.items()} ¦ ps = [p[::-1] for p in ps]
        ps = list(d.values()) ¦ f = lambda: <row> ¦ f = lambda x=<vector>: x ¦ f = counter(<row>)
        it = iter(<list>) ¦ it = (x * k for x in <list>) ¦ it = iter(<row>[:4])
        it = map(lambda x: x + k, <list>) ¦ t, d = gather(<vector>, <list>, u=<row>, v=<vector>)
        k = <list> == <list> ¦ k = <row> is <name> ¦ k = <number> in <list> ¦ text = f'{<list>}{k}'
        k = bool(np.shares_memory(<name>, <row>)) ¦ ps = copy.deepcopy(ps) ¦ ys = copy.copy(ys)
        t = copy.deepcopy(t) ¦ <name>, *ps = <row>, *ps ¦ <name> = (<name> := <vector>) <op> <name>
        ps = list(map(same, ps)) ¦ ps = sorted(ps, key=np.sum)
    """,
    write="""
        <row>[<i>] = <number> ¦ <row>[<i>] <update> <number> ¦ <row>[<slice>] = <number>
        <row>[:] = <vector> ¦ <row>[1:] = <vector>[:-1] ¦ <row>[:-1] <update> <vector>[1:]
        <row>[1:] = <row>[:-1] <op> <row>[1:] ¦ <name> <update> <vector> ¦ <name> <update> <number>
        <row>[<mask>] = <number> ¦ <row>[<mask>] <update> <number> ¦ <row>[b > 1] = <vector>[b > 1]
        <row>[<picks>] = <number> ¦ <row>[<picks>] <update> <vector>[:2] ¦ <row>[:2] = <list>[:2]
        <grid>[<i>] = <vector> ¦ <grid>[:, <i>] <update> <number> ¦ <grid_name> <update> <matrix>
        <grid_name> <update> <vector> ¦ <grid>[<i>, <i>] = <number>
        <grid>[<i>][<i>] <update> <number> ¦ <grid>[<picks>] = <vector>
        <grid>[:, <mask>] = <number> ¦ <grid>[<matrix> > 2] = <number>
        <grid>[[0, 1]] = <grid>[[1, 0]] ¦ <grid>[<picks>, <picks>] <update> 1
        <grid>[...] = <matrix> ¦ <row>[0], <row>[1] = <row>[1], <row>[0]
        m[0], m[1] = <row>, <vector> ¦ <row>.sort() ¦ <row>.fill(<number>)
        np.add.at(<row>, <picks>, <small>) ¦ np.copyto(<row>, <vector>)
        np.multiply(<vector>, <number>, out=<row>) ¦ exchange(<row>, <row>) ¦ smear(<row>, <row>)
        bump(<row>, <vector>) ¦ ps[<i>] <update> <vector> ¦ d[<key>] <update> <number>
        <grid>.sort(axis=0) ¦ np.fill_diagonal(<grid>, <small>) ¦ <grid>.flat[<i>] = <number>
        np.put(<row>, <picks>, <small>) ¦ np.negative(<vector>, out=<row>, where=<mask>)
        <grid>[:, :3] = <grid>[:, :3].T ¦ <grid>[:, :3] += <grid>[:, :3].T
        <name>[:] = <name>[0] = <number> ¦ <grid>[1:] -= <grid>[0]
    """,
    change="""
        <list>.append(<number>) ¦ <list>.extend(<list>) ¦ xs += <list> ¦ xs *= 2 ¦ <list>.sort()
        <list>[<i>] = <number> ¦ <list>[<i>] <update> <number> ¦ <list>[<slice>] = <list>
        k <update> <number> ¦ del <list>[<i>] ¦ del <list>[<slice>]
        <list>.insert(<small>, <small>) ¦ <list>.remove(<small>) ¦ <list>.reverse()
        ys[<i>] += <list> ¦ ys[<i>] = <list> ¦ ys.append(<list>) ¦ xs += <row>[:2]
        ps[<i>] = <vector> ¦ ps.append(<vector>) ¦ ps.reverse() ¦ ps[0], ps[-1] = ps[-1], ps[0]
        d[<key>] = <vector> ¦ del d[<key>] ¦ d.update(z=<row>)
        d.setdefault(<key>, <vector>)[0] = 4 ¦ <name> = d.pop(<key>, <row>) ¦ d |= {<key>: <row>}
        s.add(<small>) ¦ s.discard(<small>) ¦ s ^= <set> ¦ s |= <set> ¦ s -= <set>
        text += str(len(<list>)) ¦ <list>.sort(key=lambda x: -x) ¦ t += (k,)
        xs[0], xs[-1] = xs[-1], xs[0] ¦ k = xs[k] = <i> ¦ <name> = ps.pop()
    """,
    block="""
        for p in ps:¶    p <update> <number>
        for p in <grid>:¶    p <update> <vector>
        for p, q in zip(ps, <matrix>):¶    p -= q
        for key, p in d.items():¶    p[<i>] = <number>
        for j, x in enumerate(<row>[:3]):¶    <row>[j - 2] += x
        for x in xs:¶    if x <compare> <small>: xs.remove(x)
        for x in <list>:¶    if len(xs) < 9: xs.append(x)
        for j in range(3):¶    <write>¶    <bind>
        for j in range(2):¶    <name> = <vector>¶    ps.append(<name>)¶    <write>
        for x in it:¶    <write>¶    break
        if <number> <compare> <number>:¶    <write>¶else:¶    <change>
        def f(x=<row>):¶    x[<i>] += 1¶    return <vector>
        ps = [g() for g in [lambda: <name>[::j] for j in (1, -1)]]
    """,
)

GRAMMAR = EXPRESSIONS | STATEMENTS
