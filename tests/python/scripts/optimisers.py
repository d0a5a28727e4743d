"""Optimisers that move their argument, for experiment.py."""

import functools

import numpy as np

RATE = 1e-3
calls = []


def counted(f):
    @functools.wraps(f)
    def wrapper(*args, **kwargs):
        calls.append(f.__name__)
        return f(*args, **kwargs)

    return wrapper


@counted
def rosenbrock(p):
    x, y = p
    return np.array([-2 * (1 - x) - 400 * x * (y - x**2), 200 * (y - x**2)])


def descent(gradient, x, steps):
    """Plain steps."""
    for _ in range(steps):
        x -= RATE * gradient(x)


def adam(gradient, x, steps, betas=(0.9, 0.999)):
    """Scaled steps."""
    m = v = np.zeros_like(x)
    for t in range(1, steps + 1):
        g = gradient(x)
        m, v = betas[0] * m + (1 - betas[0]) * g, betas[1] * v + (1 - betas[1]) * g * g
        x -= 0.05 * (m / (1 - betas[0] ** t)) / (np.sqrt(v / (1 - betas[1] ** t)) + 1e-8)


if __name__ == "__main__":
    print(rosenbrock([1, 1]), rosenbrock.__name__, calls)
