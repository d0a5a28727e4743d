"""Neural networks, arrays: a convolution, a rectifier and pooling, in float32."""

import numpy as np


def inputs(n=32):
    rng = np.random.default_rng(21)
    return rng.random((8, n, n, 8), np.float32), rng.random((3, 3, 8, 16), np.float32) - 0.5


def run(images, kernel):
    count, size, k = len(images), images.shape[1] - 2, len(kernel)
    out = np.zeros((count, size, size, kernel.shape[3]), np.float32)
    for i in range(size):
        for j in range(size):
            products = images[:, i : i + k, j : j + k, :, None] * kernel
            out[:, i, j] = products.reshape(count, -1, kernel.shape[3]).sum(axis=1)
    out = np.maximum(out, np.float32(0))
    rows = np.maximum(out[:, ::2], out[:, 1::2])
    return np.maximum(rows[:, :, ::2], rows[:, :, 1::2])


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
