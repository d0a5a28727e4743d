import numpy as np
from numpy.linalg import eigh, svd

np.set_printoptions(precision=3, suppress=True)
rng = np.random.RandomState(0)
X = rng.randn(150, 2) @ rng.rand(2, 5) + 0.05 * rng.randn(150, 5)
X -= X.mean(axis=0)
X /= X.std(axis=0, ddof=1)

values, vectors = eigh(np.cov(X, rowvar=False))
order = np.argsort(values)[::-1]
values, vectors = values[order], vectors[:, order]
vectors *= np.sign(vectors[0])
ratio = values / values.sum()
print("explained:", ratio, "cumulative:", ratio.cumsum())
k = int(np.searchsorted(np.cumsum(ratio), 0.99) + 1)
print(f"{k} components keep {ratio[:k].sum():.1%}")
print((X @ vectors[:, :k])[:3])

U, S, Vt = svd(X, full_matrices=False)
print(U.shape, S.shape, Vt.shape, np.allclose(S**2 / (len(X) - 1), values))
print("error: {:.3e}".format(np.linalg.norm(X - (U[:, :k] * S[:k]) @ Vt[:k], "fro")))
