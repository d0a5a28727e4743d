"""N-body, arrays: leapfrog steps, with forces between all pairs."""

import numpy as np


def inputs(n=400):
    rng = np.random.default_rng(17)
    return rng.standard_normal((n, 3)), rng.standard_normal((n, 3)), rng.random(n) / n, 30


def acceleration(position, mass):
    apart = position[None, :, :] - position[:, None, :]
    pull = mass * ((apart**2).sum(axis=2) + 0.01) ** -1.5
    return (apart * pull[:, :, None]).sum(axis=1)


def run(position, velocity, mass, steps):
    dt = 0.01
    for _ in range(steps):
        position += velocity * dt / 2
        velocity += acceleration(position, mass) * dt
        position += velocity * dt / 2
    return position


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
