from collections import namedtuple

import numpy as np

Split = namedtuple("Split", ["feature", "threshold", "left", "right"])
rng = np.random.default_rng(1)
X = rng.random((80, 2)).round(2)
y = np.logical_xor(X[:, 0] > 0.3, X[:, 1] > 0.7).astype(np.int64)
train, test = np.split(rng.permutation(len(X)), [60])


def gini(labels):
    return 1.0 - np.sum(np.square(np.bincount(labels) / labels.size))


def grow(X, y, depth=0):
    if depth == 3 or len(set(y)) == 1:
        return int(np.bincount(y).argmax())

    def cost(candidate):
        left = X[:, candidate[0]] <= candidate[1]
        return round(left.sum() * gini(y[left]) + (~left).sum() * gini(y[~left]), 9)

    f, t = min(((f, t) for f in range(X.shape[1]) for t in np.unique(X[:, f])[:-1]), key=cost)
    left = X[:, f] <= t
    return Split(f, float(t), grow(X[left], y[left], depth + 1), grow(X[~left], y[~left], depth + 1))


def predict(node, x):
    while not isinstance(node, int):
        node = node.left if x[node.feature] <= node.threshold else node.right
    return node


tree = grow(X[train], y[train])
print(tree)
predicted = np.apply_along_axis(lambda x: predict(tree, x), 1, X[test])
nearest = np.argsort(((X[test, None] - X[train]) ** 2).sum(-1), axis=1, kind="stable")[:, :3]
print("tree", (predicted == y[test]).mean(), "knn", np.mean((y[train][nearest].sum(1) > 1) == y[test]))
