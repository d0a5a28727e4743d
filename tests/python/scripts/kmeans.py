import numpy as np

np.random.seed(3)


def kmeans(points, k, max_iter=100, tol=1e-6):
    centroids = points[np.random.choice(len(points), k, replace=False)]
    for iteration in range(max_iter):
        distances = np.linalg.norm(points[:, np.newaxis] - centroids, axis=2)
        labels = distances.argmin(axis=1)
        old = centroids.copy()
        for j in range(k):
            if np.any(labels == j):
                centroids[j] = points[labels == j].mean(axis=0)
        if np.abs(centroids - old).max() < tol:
            print(f"converged after {iteration + 1} iterations")
            break
    else:
        print("did not converge")
    return centroids, labels, (distances.min(axis=1) ** 2).sum()


data = np.vstack([np.random.randn(60, 2) * 0.6 + c for c in [(0, 0), (4, 4), (-3, 5)]])
np.random.shuffle(data)
for k in (2, 3, 4):
    centroids, labels, inertia = kmeans(data, k)
    print(k, round(inertia, 2), np.bincount(labels))
print(np.round(centroids, 2))
print(dict(zip(*np.unique(labels, return_counts=True))))
