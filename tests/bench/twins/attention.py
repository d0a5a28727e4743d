import numpy as np

BATCH, STEPS, WIDTH, HEADS = 2, 16, 32, 4


def split_heads(x: np.ndarray) -> np.ndarray:
    return x.reshape(BATCH, STEPS, HEADS, -1).transpose(0, 2, 1, 3)


def softmax(x: np.ndarray) -> np.ndarray:
    powers = np.exp(x - x.max(axis=-1, keepdims=True))
    shares: np.ndarray = powers / powers.sum(axis=-1, keepdims=True)
    return shares


def attend(x: np.ndarray, weights: dict[str, np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    q, k, v = (split_heads(x @ weights[name]) for name in ("q", "k", "v"))
    scores = q @ k.mT / np.sqrt(q.shape[-1])
    visible = np.tri(x.shape[1], dtype=bool)
    shares = softmax(np.where(visible, scores, -np.inf))
    mixed = (shares @ v).transpose(0, 2, 1, 3).reshape(x.shape)
    return mixed @ weights["out"], shares


def main() -> None:
    random = np.random.default_rng(2)
    names = ("q", "k", "v", "out")
    weights = {name: random.standard_normal((WIDTH, WIDTH)) / np.sqrt(WIDTH) for name in names}

    x = random.standard_normal((BATCH, STEPS, WIDTH))
    y, shares = attend(x, weights)
    print("where the first steps of one head look:")
    print(np.round(shares[0, 0, :4, :4], 2))
    assert y.shape == x.shape
    assert np.allclose(shares.sum(axis=-1), 1)

    altered = x.copy()
    altered[:, 10:] = 0
    later, _ = attend(altered, weights)
    assert np.allclose(later[:, :10], y[:, :10])
    assert not np.allclose(later[:, 10:], y[:, 10:])
