import numpy as np

rng = np.random.default_rng(3)
batch, length, width, heads = 2, 5, 8, 2


def softmax(x, axis=-1):
    e = np.exp(x - x.max(axis=axis, keepdims=True))
    return e / e.sum(axis=axis, keepdims=True)


def layer_norm(x, eps: float = 1e-5):
    return (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + eps)


def attention(x, w_qkv, w_out):
    q, k, v = (
        part.reshape(*x.shape[:2], heads, -1).transpose(0, 2, 1, 3)
        for part in np.split(x @ w_qkv, 3, axis=-1)
    )
    scores = q @ k.swapaxes(-1, -2) / q.shape[-1] ** 0.5
    scores[..., np.triu(np.ones((length, length), dtype=bool), k=1)] = -np.inf
    weights = softmax(scores)
    return (weights @ v).transpose((0, 2, 1, 3)).reshape(x.shape) @ w_out, weights


angles = np.arange(length)[:, None] / 10000 ** (np.arange(0, width, 2) / width)
x = rng.standard_normal((batch, length, width)).astype(np.float32)
x[:, :, 0::2] += np.sin(angles)
x[:, :, 1::2] += np.cos(angles)
shapes = {"w_qkv": (width, 3 * width), "w_out": (width, width)}
weights = {name: rng.normal(0, 0.3, shape).astype("float32") for name, shape in shapes.items()}
out, seen = attention(layer_norm(x), **weights)
print(out.shape, out.dtype, sum(w.size for w in weights.values()), "parameters", x.nbytes, "bytes")
print(np.array2string(seen[0, 0], precision=2, floatmode="fixed", separator=", "))
