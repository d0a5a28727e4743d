"""N-body, loops: a Lennard-Jones fluid in a periodic square."""

import numpy as np


def inputs(n=12):
    cells = np.arange(n * n)
    position = 1.2 * np.stack((cells // n, cells % n), axis=1)
    return position, np.random.default_rng(18).standard_normal((n * n, 2)), 1.2 * n, 2 * n


def nearest(d, side):
    if d > side / 2:
        return d - side
    return d + side if d < -side / 2 else d


def forces(position, side):
    force = np.zeros_like(position)
    for i in range(len(position)):
        for j in range(i):
            dx = nearest(position[i, 0] - position[j, 0], side)
            dy = nearest(position[i, 1] - position[j, 1], side)
            r2 = dx * dx + dy * dy
            if r2 < 9:
                push = 24 * (2 / r2**6 - 1 / r2**3) / r2
                force[i, 0] += push * dx
                force[i, 1] += push * dy
                force[j, 0] -= push * dx
                force[j, 1] -= push * dy
    return force


def run(position, velocity, side, steps):
    for _ in range(steps):
        velocity += 0.004 * forces(position, side)
        position = (position + 0.004 * velocity) % side
    return velocity


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
