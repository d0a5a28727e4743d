import math
import random

import numpy as np

rng = np.random.default_rng(2024)
for n in [10**k for k in range(2, 5)]:
    x, y = rng.uniform(-1, 1, (2, n))
    estimate = 4 * np.count_nonzero(x * x + y * y <= 1) / n
    print(f"n = {n:>7,}  pi = {estimate:.4f}  error = {abs(estimate - math.pi):.1e}")

S0, strike, r, sigma, T, steps, paths = 100.0, 105.0, 0.05, 0.2, 1.0, 12, 2_000
z = rng.standard_normal((steps, paths))
S = S0 * np.exp(np.cumsum((r - sigma**2 / 2) * T / steps + sigma * math.sqrt(T / steps) * z, axis=0))
payoff = np.maximum(S[-1] - strike, 0) * math.exp(-r * T)
cdf = lambda v: 0.5 * (1 + math.erf(v / math.sqrt(2)))
d1 = (math.log(S0 / strike) + (r + sigma**2 / 2) * T) / (sigma * T**0.5)
exact = S0 * cdf(d1) - strike * math.exp(-r * T) * cdf(d1 - sigma * T**0.5)
print(f"call {payoff.mean():.3f} ± {payoff.std(ddof=1) / paths**0.5:.3f}, {exact=:.3f}")
print("worst drawdown", round(float((1 - S / np.maximum.accumulate(S)).max()), 4))

random.seed(1)
shared = sum(len({random.randint(1, 365) for _ in range(23)}) < 23 for _ in range(100))
print("shared birthdays:", shared / 100)
