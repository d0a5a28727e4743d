"""FFT, arrays: a radix-2 transform that sorts itself, as halves of a matrix."""

import numpy as np


def inputs(n=18):
    rng = np.random.default_rng(19)
    return (rng.standard_normal(2**n) + 1j * rng.standard_normal(2**n),)


def transform(signal):
    x = signal.reshape(1, -1)
    while x.shape[1] > 1:
        rows, half = x.shape[0], x.shape[1] // 2
        turned = np.exp(-1j * np.pi * np.arange(rows) / rows).reshape(-1, 1) * x[:, half:]
        x = np.concatenate((x[:, :half] + turned, x[:, :half] - turned))
    return x.ravel()


def run(signal):
    power = np.abs(transform(signal)) ** 2
    return transform(power + 0j).real / len(signal) ** 2


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
