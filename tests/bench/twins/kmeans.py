import numpy as np


def squared_distances(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    distances: np.ndarray = np.sum((points[:, None] - centres) ** 2, axis=-1)
    return distances


def kmeans(points: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    centres = points[:1]
    while len(centres) < k:
        farthest = squared_distances(points, centres).min(axis=1).argmax()
        centres = np.vstack([centres, points[farthest]])
    while True:
        labels = squared_distances(points, centres).argmin(axis=1)
        moved = np.stack([points[labels == label].mean(axis=0) for label in range(k)])
        if np.array_equal(moved, centres):
            return centres, labels
        centres = moved


def main() -> None:
    random = np.random.default_rng(1)
    true_centres = np.array([[0.0, 0.0], [6.0, 1.0], [2.0, 7.0]])
    points = np.repeat(true_centres, 500, axis=0) + random.standard_normal((1500, 2))

    centres, labels = kmeans(points, 3)
    for centre, count in zip(centres, np.bincount(labels), strict=True):
        print(f"{count} points around ({centre[0]:.2f}, {centre[1]:.2f})")
    assert np.all(squared_distances(true_centres, centres).min(axis=1) < 0.2**2)
