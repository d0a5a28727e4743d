import itertools
import time

import numpy as np

start = time.perf_counter()
np.random.seed(17)
N, softening, dt = 12, 0.1, 0.01
mass = 20.0 * np.ones((N, 1)) / N
pos, vel = np.random.randn(N, 3), np.random.randn(N, 3)
vel -= np.mean(mass * vel, 0) / np.mean(mass)


def acceleration(pos):
    delta = pos[None, :, :] - pos[:, None, :]
    inv_r3 = (delta**2).sum(-1) + softening**2
    inv_r3[inv_r3 > 0] = inv_r3[inv_r3 > 0] ** (-1.5)
    np.fill_diagonal(inv_r3, 0)
    return np.einsum("ijk,ij,j->ik", delta, inv_r3, mass[:, 0])


def energy():
    potential = 0.0
    for i, j in itertools.combinations(range(N), 2):
        potential -= mass[i, 0] * mass[j, 0] / np.sqrt(np.sum((pos[i] - pos[j]) ** 2) + softening**2)
    return 0.5 * np.sum(mass * vel**2), potential


print("kinetic %.4f potential %.4f" % energy())
acc = acceleration(pos)
for _ in range(int(np.ceil(0.3 / dt))):
    vel += acc * dt / 2.0
    pos += vel * dt
    acc = acceleration(pos)
    vel += acc * dt / 2.0
print("kinetic {:.4f} potential {:.4f}".format(*energy()))
print(np.cross(pos, mass * vel).sum(axis=0).round(4))
assert time.perf_counter() >= start
