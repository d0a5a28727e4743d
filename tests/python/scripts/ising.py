import numpy as np
from numpy.random import rand, randint, seed


def sweep(spins, beta):
    n = len(spins)
    for _ in range(spins.size):
        a, b = randint(0, n), randint(0, n)
        s = spins[a, b]
        around = spins[(a + 1) % n, b] + spins[a, (b + 1) % n] + spins[a - 1, b] + spins[a, b - 1]
        cost = 2 * s * around
        if cost < 0 or rand() < np.exp(-cost * beta):
            s *= -1
        spins[a, b] = s


def metropolis(log_density, x, count, width=1.0):
    samples, accepted = np.empty(count), 0
    for i in range(count):
        proposal = np.random.normal(x, width)
        if np.log(np.random.uniform()) < log_density(proposal) - log_density(x):
            x, accepted = proposal, accepted + 1
        samples[i] = x
    return samples[count // 10 :], accepted / count


seed(12)
for T in np.arange(1.0, 4.0, 1.25):
    lattice = 2 * randint(2, size=(8, 8)) - 1
    for _ in range(8):
        sweep(lattice, 1.0 / T)
    energy = -(lattice * (np.roll(lattice, 1, 0) + np.roll(lattice, 1, 1))).sum()
    print("T =", T, " E =", energy, " M =", abs(lattice.mean()))
samples, rate = metropolis(lambda x: -0.5 * (x - 3) ** 2, 0, 500)
print(rate, np.quantile(samples, [0.05, 0.5, 0.95]).round(3))
for count, edge in zip(*np.histogram(samples, bins=5)):
    print(f"{edge:6.2f} | {'#' * (count // 10)}")
