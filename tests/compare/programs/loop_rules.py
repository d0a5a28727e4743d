"""The grammar of the random loops. Most rules are both tsr and Python."""

from compare.programs.grammar import Grammar, rules

# Each name keeps roughly its kind, so that most programs run for many rounds before any error.
SETUP = """
p = 3; q = -2; t = np.int64(5); w = np.int32(7); u = np.uint8(200); big = np.uint64(9)
x = 0.75; y = np.float64(-1.5); s = np.float32(0.1); h = np.float16(2.5); z = 0.5 - 1j
total = 0; flag = True
a = np.linspace(-3, 5, 12); b = np.cos(np.arange(12.0)); f = np.float32(b * 3)
n = np.arange(12) * 5 % 12; k = np.int32(n - 4); c = np.uint8(n * 21); v = a + b * 1j
mask = b > 0; half = np.float16(a); m = np.sin(np.arange(144.0)).reshape(12, 12)
g = (np.arange(144) % 7).reshape(12, 12).T; d = a[:3] * 2; row = m[1]; long = np.sin(np.arange(700))
xs = list((1, 2.5, 3, -4, 5, 6.0, 7, 8, 9, 10, 11, 12)); grid = [list((1, 2, 3)), list((4, 5, 6))]
pair = (0, 1.5); word = "abcabcaabbcc"; letter = "b"; np.random.seed(3)
options = {"rate": 0.25, "steps": n}; saved = options
"""

FUNCTIONS = """
def twice(x, by=2):
    return x * by
def clipped(x, low, high):
    if x < low:
        return low
    return high if x > high else x
def both(x, y):
    return x + y, x - y * p
def depth(i):
    return 0 if i <= 0 else 0.5 + depth(i - 1) + depth(i - 3)
def summed(r, count):
    total = 0
    for i in range(count):
        total += r[i]
    return total
def made(x):
    r = np.zeros(3)
    r[1] = x
    if x > 1:
        other = r[1:]
        r[2] += 1
        return other
    return r
def scaled(r, by):
    return r * by + 1
"""

SHOWN = "p q t w u big x y s h z total flag a b f n k c v mask half m g d row xs"

COMMON = dict(
    round="i ¦ i ¦ j",
    index="""<round> ¦ <round> ¦ <round> ¦ <round> - 1 ¦ -1 ¦ 2 ¦ n[<round>] ¦ (<whole>) % 12
        11 - i""",
    whole="""<round> ¦ p ¦ q ¦ t ¦ 2 ¦ 7 ¦ n[<index>] ¦ k[<index>] ¦ g[<index>, <index>] ¦ w
        (<whole> <whole_op> <whole>) ¦ (<whole> <whole_op> <whole>) ¦ (<whole> // (i + 1))
        (<whole> % 5) ¦ (<whole> % -3) ¦ (<whole> >> 1) ¦ (<whole> << j) ¦ (-<whole>) ¦ (~<whole>)
        abs(<whole>) ¦ len(a) ¦ m.shape[1] ¦ int(<real>) ¦ (<whole> ** 2) ¦ (<whole> ** j)
        min(<whole>, <whole>) ¦ np.gcd(<whole>, 12) ¦ <vector>.argmax() ¦ grid[i % 2][j % 3]
        np.sum(k[<part>]) ¦ np.int32(<whole>) ¦ options["steps"][i] ¦ (n[<part>] @ n[<part>])
        ord(word[<index>]) ¦ np.random.randint(0, j + 1)""",
    whole_op="+ ¦ - ¦ * ¦ & ¦ | ¦ ^",
    narrow="""u ¦ c[<index>] ¦ big ¦ np.uint8(i) ¦ (<narrow> <whole_op> <narrow>) ¦ (<narrow> + 3)
        (<narrow> // np.uint8(j)) ¦ (<narrow> >> 2) ¦ (<narrow> % 7)""",
    real="""x ¦ y ¦ s ¦ 0.5 ¦ -2.25 ¦ a[<index>] ¦ b[<index>] ¦ f[<index>] ¦ m[<index>, <index>]
        total
        m[<index>][<index>] ¦ <whole> ¦ <whole> ¦ xs[<index>] ¦ row[<index>] ¦ d[i % 3] ¦ h
        half[i]
        (<real> <op> <real>) ¦ (<real> <op> <real>) ¦ (<real> <op> <real>) ¦ (<real> <op> <narrow>)
        (<real> / (j + 1)) ¦ (<real> / y) ¦ (<real> // 0.75) ¦ (<real> % 1.5) ¦ (-<real>)
        (<real> ** 2) ¦ (abs(<real>) ** <exponent>) ¦ np.<unary>(<real>)
        np.<binary>(<real>, <real>)
        max(<real>, <real>) ¦ min(<real>, <real>, <real>) ¦ (<real> if <test> else <real>)
        float(<real>) ¦ np.float32(<real>) ¦ abs(<complex>) ¦ (<complex>).imag ¦ np.pi
        (<real> * <test>)
        twice(<real>) ¦ clipped(<real>, -1, 2.5) ¦ both(<real>, <real>)[1] ¦ depth(i)
        summed(<vector>, j)
        np.where(<test>, <real>, <real>) ¦ np.<total>(<vector>) ¦ <vector>.sum() ¦ options["rate"]
        (<vector> @ <vector>) ¦ np.dot(a[<part>], m[<part>, i])
        (long[: 60 * i] @ long[j : 60 * i + j])
        np.sum(long[j : 60 * i] ** 2) ¦ np.sum(m[i : i + 3, j : j + 3] * 2)
        np.linalg.norm(<vector>)
        np.random.randn() ¦ made(<real>)[1]
        pair[j % 2] ¦ np.around(<real>)
        np.random.rand() ¦ np.random.normal(<real>, 2) ¦ np.clip(<real>, -1, 0.5)
        twice(by=j, x=<real>)""",
    op="+ ¦ - ¦ *",
    exponent="0.5 ¦ 3 ¦ 1.5 ¦ j ¦ (j / 2) ¦ 1",
    unary="sqrt ¦ exp ¦ sin ¦ tanh ¦ floor ¦ abs ¦ sign ¦ rint ¦ log ¦ square ¦ ceil",
    binary="maximum ¦ minimum ¦ hypot ¦ arctan2 ¦ copysign ¦ fmod",
    total="sum ¦ mean ¦ max ¦ min ¦ prod",
    complex="""z ¦ v[<index>] ¦ 2j ¦ (<complex> <op> <complex>) ¦ (<complex> <op> <real>)
        (<complex> ** 2)
        (<complex> / (1 + 2j)) ¦ np.exp(<complex>) ¦ complex(<real>, i) ¦ np.conj(<complex>)
        np.complex64(<complex>) ¦ np.sum(v[<part>])""",
    test="""flag ¦ mask[<index>] ¦ (<real> <order> <real>) ¦ (<real> <order> <real>) ¦ (i % 3 == 0)
        (<whole> <order> <narrow>) ¦ (<test> and <test>) ¦ (<test> or <test>) ¦ (not <test>)
        (<real> < <real> <= <real>) ¦ (<test> & <test>) ¦ np.isnan(<real>) ¦ (<vector> > 0).any()
        (z == <complex>) ¦ bool(<real>) ¦ (word[<index>] <order> letter) ¦ (letter == "a")
        (word != "abc") ¦ (word[i] in "ac") ¦ (<whole> not in (1, 2, 7))
        (letter in ("a", "c"))""",
    order="< ¦ <= ¦ > ¦ >= ¦ == ¦ !=",
    part=": i + 1 ¦ : i + 1 ¦ : i + 1 ¦ 11 - i : ¦ i::-1",
    vector="""a[<part>] ¦ b[<part>] ¦ f[<part>] ¦ m[j, <part>] ¦ m[<part>, j] ¦ g[j][<part>]
        k[<part>]
        a[n[<part>]] ¦ (<vector> <op> <vector>) ¦ (<vector> <op> <vector>) ¦ (<vector> * <real>)
        (<real> - <vector>) ¦ (<vector> / 3) ¦ (<vector> ** 2) ¦ (-<vector>) ¦ np.<unary>(<vector>)
        np.maximum(<vector>, 0.5) ¦ np.where(<vector> > 0, <vector>, <real>)
        scaled(<vector>, <real>)
        (m[<part>, <part>] @ <vector>) ¦ <vector>.copy() ¦ np.ones(i + 1) ¦ m.T[j, <part>]
        np.<total>(m[2:9, <part>] * 2, axis=0) ¦ m[<part>, ::2].<total>(axis=-1)
        np.flip(<vector>) ¦ np.clip(<vector>, -1, 1)""",
    small="""m[i, :3] ¦ (d * 0.5 + m[:3, j]) ¦ np.array([<real>, 1.5, j]) ¦ np.zeros(3)
        np.ones_like(d) ¦ (d - <real>)
        a[i % 9 : i % 9 + 3] ¦ d[::-1]""",
    name="x ¦ y ¦ s ¦ total ¦ total",
    update="= ¦ = ¦ += ¦ -= ¦ *=",
    statement="""<name> <update> <real> ¦ <name> <update> <real> ¦ total += <real> ¦ q = <whole>
        t <update> <whole> ¦ u = <narrow> ¦ flag = <test> ¦ z = <complex>
        v[<index>] <update> <complex>
        a[<index>] <update> <real> ¦ f[<index>] <update> <real>
        m[<index>, <index>] <update> <real>
        m[<index>][<index>] = <real> ¦ k[<index>] <update> <whole> ¦ c[<index>] = <narrow>
        g[<index>, <index>] <update> <whole> ¦ mask[<index>] = <test> ¦ half[<index>] = <real>
        x, y = <real>, <real> ¦ x, y = both(<real>, x) ¦ a[i], a[j] = a[j], a[i] ¦ x = y = <real>
        a[<part>] <update> <vector> ¦ m[j, <part>] <update> <vector>
        m[<part>, j] <update> <vector>
        f[<part>] = <real> ¦ a[1:] = a[:-1] * 0.5 ¦ b[:-1] += b[1:] ¦ m[i] = m[j] ¦ d = <small>
        m[:3, :3] -= d[:, None] * m[i, :3] ¦ d += <small> ¦ d[j % 3] = <real> ¦ x, y, s = <small>
        row = m[<index>] ¦ m[:, i] -= m[:, j] * 0.5 ¦ m[1:, j] = m[:-1, j]
        row = m[:, j] ¦ row[<index>] = <real> ¦ a, b = b, a ¦ p, q = m.shape
        xs[<index>] <update> <real> ¦ grid[i % 2][j % 3] += <whole> ¦ print(i, <real>)
        y = sorted((<real>, 1.5))[0] ¦ row = np.roll(row, 1) ¦ assert <real> != 11
        pair = (<real>, i)
        letter = word[<index>] ¦ m[<part>, <part>] -= np.outer(<vector>, <vector>)
        if <test>:⟨<block>⟩ ¦ if <test>:⟨<block>⟩¶elif <test>:⟨<block>⟩¶else:⟨<block>⟩
        if <test> and <test>:⟨continue⟩ ¦ if <test> and i > 6:⟨break⟩ ¦ <loop> ¦ <loop>""",
    block="<name> += <real> ¦ <statement> ¦ <statement>¶<statement>",
    loop="""for j in range(i % 5):⟨<block>⟩ ¦ for j in range(9, i, -2):⟨<block>⟩
        for j in range(1, 12, i + 1):⟨<block>⟩¶else:⟨<name> += 1⟩ ¦ for y in <vector>:⟨<block>⟩
        for j, x in enumerate(xs[:12]):⟨<block>⟩ ¦ for x, q in zip(b, n):⟨<block>⟩
        for j, letter in enumerate(word):⟨<block>⟩
        for j in reversed(range(i % 5)):⟨<block>⟩ ¦ for j in reversed(range(2, i)):⟨<block>⟩
        for j in (2, 0, 1):⟨<block>⟩ ¦ for j, x in ((1, 2), (0, -0.5)):⟨<block>⟩
        for q in [-1, 3]:⟨<block>⟩
        for j, y in enumerate(d, 2):⟨<block>⟩ ¦ for row in m:⟨total += row[i]⟩
        p = 0¶while p < i:⟨p += 5¶<name> += <real>⟩""",
    outer="""for i in range(12): ¦ for i in range(12): ¦ for i in range(11, -1, -1):
        for i, y in enumerate(b): ¦ for i in n.copy(): ¦ for i in reversed(range(12)):""",
)

PYTHON_ONLY = dict(
    real="""math.sqrt(abs(<real>)) ¦ math.cos(<real>) ¦ math.atan2(<real>, 2) ¦ (<real> or <real>)
        (<test> + <test>) ¦ math.hypot(x, <real>) ¦ math.log(<real>) ¦ bump(a, <index>)
        sum(<vector>) ¦ min([<real>, <real>]) ¦ (xs.pop() if len(xs) > 12 else 0)
        bump(xs, j) ¦ rng.random() ¦ rng.uniform(0, 2) ¦ random.gauss(0, 1) ¦ spread(b, i % 4)""",
    whole="math.floor(<real>) ¦ round(<real>) ¦ divmod(<whole>, 3)[0] ¦ rng.integers(5)",
    statement="""xs.append(<real>) ¦ k[<index>] = <real> ¦ bump(a, <index>) ¦ grid.append((i, j))
        x = bump(row, j) ¦ swap(k, i, <index>)""",
)

PYTHON_FUNCTIONS = """
import random
random.seed(1)
rng = np.random.default_rng(2)
def swap(r, i, j):
    r[i], r[j] = r[j], r[i]
def spread(r, i):
    r[i] *= 1.25
    return r[i] if i == 0 else spread(r, i - 1) + 2 ** (i - 2)
def bump(r, i):
    r[i] += 1
    return r[i - 1] if i % 4 else i
"""

TSR_ONLY = dict(
    real="cond(<test>, <real>, <real>) ¦ options.rate ¦ (<real>).twice() ¦ (d @ [1, 2, 0.5])",
    statement="""options.steps[i] = (i + j) % 12 ¦ options["steps"][j] *= 1 ¦ saved = options
        n = options.steps ¦ total = fold((t, e) => t * 0.5 + e * x, <vector>, <real>)
        a[<part>] = recurrence((t, e) => clipped(t + e, -1, 2), <vector>)""",
)


def grammar_with(more: dict[str, str]) -> Grammar:
    return rules(**{name: f"{text}\n{more.get(name, '')}".strip() for name, text in COMMON.items()})
