"""Ordinary least squares, three ways, with standard errors."""

import numpy as np

np.set_printoptions(precision=4, suppress=True)
rng = np.random.default_rng(42)
n = 200
X = rng.normal(size=(n, 3))
y = 4 + X @ np.array([1.5, -2.0, 0.0]) + rng.normal(scale=0.5, size=n)
A = np.c_[np.ones(n), X]

beta, residuals, rank, _ = np.linalg.lstsq(A, y, rcond=None)
np.testing.assert_allclose(beta, np.linalg.solve(A.T @ A, A.T @ y))
print("rank", rank, "beta", beta, "rss", residuals)

errors = np.sqrt(np.diag(residuals[0] / (n - rank) * np.linalg.inv(A.T.dot(A))))
print(f"{'term':<10}{'estimate':>10}{'se':>8}{'t':>8}")
print("-" * 36)
for name, b, se in zip(["intercept", "x1", "x2", "x3"], beta, errors):
    print(f"{name:<10}{b:>10.3f}{se:>8.3f}{b / se:>8.1f}", "*" if abs(b / se) > 2 else "")
print("R^2 = %.4f" % (1 - ((y - A @ beta) ** 2).sum() / ((y - y.mean()) ** 2).sum()))

theta = np.zeros((4, 1))
for epoch in range(1, 101):
    theta -= 0.1 * 2 / n * A.T @ (A @ theta - y.reshape(-1, 1))
    if epoch % 50 == 0:
        print("Epoch {:3d}: {}".format(epoch, theta.T))
