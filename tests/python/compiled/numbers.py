import math
import numpy as np

def show(*values):
    print(*(repr(np.asarray(v).tolist()) + type(v).__name__ for v in values))

def dtypes(kind):
    a, total = (np.arange(12) * 11 % 7 + 1).astype(kind), kind(1)
    for i in range(1, 12):
        a[i] = a[i - 1] * a[i] + 3
        total = total + a[i] * 2 - np.square(a[i - 1]) / 4
    show(a, total)

for kind in (np.int8, np.uint64, np.float16, np.float32, np.complex64):
    dtypes(kind)

def integers():
    n, u, w, out = 7, np.uint64(5), np.int32(9), []
    for i in range(-9, 9):
        n = (n * 31 + i // 4 - i % -5 + abs(i) ** 2 + (i << 3) - (-n >> 2)) % 1009
        u = (u * np.uint64(0x9E3779B97F4A7C15) ^ u >> 7) // np.uint64(3)
        w = w * w // 7 + ~w % 5 + w ** 2
        out.append(np.gcd(n, 60) + np.lcm(i, 4) + (u > i) + int(w > 0) + (i > 0) * True + (-2 < i <= 3 != n))
    show(n, u, w, out)

def floats():
    total, x, z, flag = 0, np.float64(0.3), 0.5j, False
    for i in range(1, 20):
        total += x ** (i / 2) + (i / 7) ** 1.5 + x ** -1 + x % 0.07 + i // 2.5 + (0 if flag else 0.5)
        x = np.tanh(np.exp(-x) + abs(np.sign(total))) + min(x, 0.2, i) * max(0, -x) + np.clip(x, 0, 0.5)
        total -= math.sqrt(i) * math.atan2(x, i) + math.floor(x * 9) + round(x * 5.5) + math.hypot(x, i)
        z = z * z / (2 + 1j) + complex(x, 1 / i).imag * np.exp(z) / 9 - abs(z) ** 2 / 50 + (z ** 2).real / 99
        flag = not flag and (x or i) > 0.5 or math.isnan(x)
        n = np.uint64(x * 10) + np.int16(x * 99) + float(i) + np.where(flag, x, 2)
    show(total, x, z, flag, n)

def lists():
    table, text, pairs, same = [[0] * 6 for _ in range(6)], "abcab", [(1, 2.5), (3, 4.5)] * 3, 0
    for i, c in enumerate(text):
        for j in reversed(range(5)):
            table[i + 1][j] = table[i][j + 1] + 1 if c == text[j] else table[i][j] * 0.5
            table[i][j] += ord(c) > 97 and text != "abc" and c in "xb" or j not in (1, 2) and c in ("a", "c")
        for (k, weight), d in zip(pairs, text):
            row = table[k]
            same += row[i] * weight if row and d != "a" else (k, 2.5)[i % 2]
    for i in reversed(range(2, 9)):
        k = 0
        while k < i:
            k += 2
            if k == 6:
                break
            if k == 2:
                continue
            same += k
        else:
            same -= 1
    show(table, same, row, k, c + d == "bb")

def stacks():
    stack, found, best, x = [4], [], (0, 0.5), np.linspace(1, 2, 9)
    while stack:
        top = stack.pop()
        for step, weight in ((1, 0.5), (2, 2)):
            for n, v in enumerate(x[:2], 1):
                best = (top, min([best[1] + v * weight, 9, sum(x[n:]) + np.round(v)]))
            if top >= step:
                stack.append(top - step)
                found.append((top, 2 ** (step - 2)))
    show(found, best)

stacks()
integers()
floats()
lists()


def rounded_pairs(out):
    for i in range(len(out)):
        out[i] = np.complex64(complex(0.1 + i, 1 / (i + 3)))
        out[0] = np.complex64(complex(np.random.rand(), i))


np.random.seed(1)
wide = np.zeros(5, np.complex128)
rounded_pairs(wide)
print(wide.tolist())
