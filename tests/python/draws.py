"""Each distribution gives NumPy's numbers from a seed, also on the rare paths of its method."""

import numpy as np

DISTRIBUTIONS = [
    ("lognormal", 0.5, 0.25), ("standard_exponential",), ("gamma", 2.5, 2), ("chisquare", 3),
    ("f", 4, 9), ("standard_t", 5), ("standard_cauchy",), ("laplace", 1, 2), ("logistic", 1, 2),
    ("gumbel", 1, 2), ("rayleigh", 2), ("weibull", 1.5), ("pareto", 3), ("power", 2),
    ("triangular", 0, 1, 4), ("wald", 1, 2), ("zipf", 2.5), ("geometric", 0.01),
    ("binomial", 100, 0.4), ("binomial", 100000, 0.3), ("poisson", 3), ("poisson", 300),
]

for name, *parameters in DISTRIBUTIONS:
    for stream in (np.random.default_rng(7), np.random.RandomState(7)):
        drawn = getattr(stream, name)(*parameters, size=2000)
        print(name, f"{drawn[0]:.7g} {drawn[-1]:.7g} {drawn.sum():.7g}")

stream = np.random.default_rng(7)
for draw in (stream.standard_normal, stream.standard_exponential):
    drawn = draw(50000, dtype=np.float32)
    print(drawn.dtype, f"{drawn[-1]:.5g} {drawn.max():.5g}")
