import copy

import numpy as np

np.random.seed(5)
x = np.r_[np.random.normal(-2, 0.7, 120), np.random.normal(3, 1.2, 80)]
model = {"weight": np.full(2, 0.5), "mean": np.array([-1.0, 1.0]), "var": np.ones(2)}
first = copy.deepcopy(model)
previous = -np.inf
for step in range(100):
    weight, mean, var = model.values()
    density = weight * np.exp(-((x[:, None] - mean) ** 2) / (2 * var)) / np.sqrt(2 * np.pi * var)
    likelihood = np.log(density.sum(1)).sum()
    if likelihood - previous < 1e-4:
        break
    previous = likelihood
    share = density / density.sum(1, keepdims=True)
    weight[:] = share.mean(0)
    for k in range(2):
        mean[k] = np.average(x, weights=share[:, k])
        var[k] = np.average((x - mean[k]) ** 2, weights=share[:, k])
print(f"{step=} {likelihood=:.2f}")
for name in model:
    print(name.ljust(7), first[name], "->", np.around(model[name], decimals=3))

kernel = lambda a, b: np.exp(-0.5 * np.subtract.outer(a, b) ** 2)
known, wanted = np.array([-2.0, 0, 1.5]), np.linspace(-1, 1, 3)
L = np.linalg.cholesky(kernel(known, known) + 1e-8 * np.eye(3))
v = np.linalg.solve(L, kernel(known, wanted))
print((v.T @ np.linalg.solve(L, np.cos(known))).round(3), (1 - np.sum(v**2, axis=0)).round(3))
