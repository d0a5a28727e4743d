"""FFT, arrays: the nonlinear Schrödinger equation on a square."""

import numpy as np


def inputs(n=128):
    x = np.linspace(-8, 8, n, endpoint=False)
    k = 2 * np.pi * np.fft.fftfreq(n, 16 / n)
    trap = (x**2 + x[:, None] ** 2) / 2
    return np.exp(-trap + 1j * x), trap, np.exp(-0.005j * (k**2 + k[:, None] ** 2)), n


def kick(wave, trap):
    return wave * np.exp(-0.01j * (trap + np.abs(wave) ** 2))


def run(wave, trap, drift, steps):
    for _ in range(steps):
        wave = np.fft.ifft2(drift * np.fft.fft2(kick(wave, trap)))
    return np.abs(wave)


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
