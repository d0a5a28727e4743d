"""Monte Carlo, arrays: prices of options on the mean of a random path."""

import numpy as np


def inputs(n=100_000):
    return np.random.default_rng(15), n, 50


def run(rng, paths, steps):
    rate, volatility, dt = 0.03, 0.25, 1 / steps
    price, total = np.full(paths, 100.0), np.zeros(paths)
    for _ in range(steps):
        shock = volatility * np.sqrt(dt) * rng.standard_normal(paths)
        price *= np.exp((rate - volatility**2 / 2) * dt + shock)
        total += price
    worth = np.zeros(21)
    for i in range(21):
        worth[i] = np.exp(-rate) * np.maximum(total / steps - (90 + i), 0).mean()
    return worth


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
