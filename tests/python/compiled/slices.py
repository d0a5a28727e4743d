import numpy as np

def show(*values):
    print(*(repr(np.asarray(v).tolist()) for v in values))

def products(a, f, n):
    out = np.zeros(40)
    for i in range(40):
        out[i] = a[i, :i] @ a[:i, 3] + np.dot(f[:i], f[40 - i:]) + n[:i] @ n[:i] + a[i, :i] @ f[:i]
        out[i] += (a[:3, :i] @ a[i, n[:i]]).sum() + (a[:2, :3].T @ a[:2, i:]).max() + np.linalg.norm(a[i])
    show(out)

def totals(a, f, n):
    out = np.zeros(40)
    for i in range(1, 38):
        out[i] = np.sum(a[i, :i] ** 2) + f[:i].mean() + n[:i].sum() + a[:i, i].argmin() + (f[:i] > 0).all()
        out[i] += np.sum(np.exp(a[i:i + 3, :3]) * a[:3, i, None]) + a[i].size * a.ndim + (n[:i] ** 3).astype(float).max()
        out[:3] += np.sum(a[i:i + 2, :3, None] * f[:4], axis=(0, -1)) + a[:3, :i].argmax(1) + a[i].max(axis=0)
    show(out)

def writes(a, f, n):
    for i in range(1, 39):
        a[i, :i + 1] += 0.5 * a[i, 2] * a[:i + 1, 2]
        f[1:] = f[:-1] * 0.5 + np.flip(f[1:])
        a[i:i + 2, ::-13] -= np.outer(f[:2], np.float64(f[:4]))
        n[i::7] = np.where(n[i::7] > 9, n[i::7] // 2, i)
        a[:, i] -= 0.5 * a[:, i - 1]
        a[0, i], a[i, 0] = a[i, 0], a[0, i]
    show(a[::9], f, n)

def variables(a):
    position, before, after = np.ones(3), np.zeros(5), np.ones(5)
    for i, row in enumerate(a):
        step = np.array([row[0], i, 1.5]) - position
        kept, part = position, (step * 2)[1:]
        position = position + step / 9 + np.zeros(3, dtype=int) + np.ones_like(step)
        before, after = after, before
        after[i % 5] += before[1] + kept[0] + part[1]
        view = a[i, 2:5]
        view *= 0.5
        for x in view.copy():
            rows, columns = np.ones((2, i)).shape
            position[0] += x / (rows + columns)
    view[0] = 9
    show(position, kept, part, before, after, a[-1])

for work in (products, totals, writes):
    work(np.sin(np.arange(1600.0)).reshape(40, 40), np.cos(np.arange(40, dtype=np.float32)), np.arange(40) * 7 % 40)
variables(np.sin(np.arange(400.0)).reshape(40, 10))
