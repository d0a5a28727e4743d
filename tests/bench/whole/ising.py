"""Monte Carlo, loops: Metropolis sweeps of a lattice of spins."""

import numpy as np


def inputs(n=64):
    rng = np.random.default_rng(16)
    return 2 * rng.integers(0, 2, (n, n)) - 1, rng.random((n, n, n)), 0.42


def run(spin, chance, beta):
    n = len(spin)
    magnetism = np.zeros(len(chance))
    for sweep in range(len(chance)):
        for i in range(n):
            for j in range(n):
                field = (
                    spin[i - 1, j] + spin[(i + 1) % n, j] + spin[i, j - 1] + spin[i, (j + 1) % n]
                )
                cost = 2 * spin[i, j] * field
                if cost <= 0 or chance[sweep, i, j] < np.exp(-beta * cost):
                    spin[i, j] = -spin[i, j]
        magnetism[sweep] = spin.mean()
    return magnetism


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
