import numpy as np


def sigmoid(x: np.ndarray) -> np.ndarray:
    shares: np.ndarray = 1 / (1 + np.exp(-x))
    return shares


def main() -> None:
    random = np.random.default_rng(3)
    n = 5000
    true_weights = np.array([1.5, -2.0, 0.0, 0.5])
    features = np.column_stack([random.standard_normal((n, 3)), np.ones(n)])
    answers = random.random(n) < sigmoid(features @ true_weights)

    weights = np.zeros(4)
    for step in range(301):
        logits = features @ weights
        if step % 100 == 0:
            print(f"step {step:3}: loss {np.mean(np.logaddexp(0, logits) - answers * logits):.4f}")
        slope = (sigmoid(logits) - answers) @ features / n
        weights -= 2 * slope

    accuracy = np.mean((features @ weights > 0) == answers)
    print(f"weights {np.round(weights, 2)}, accuracy {accuracy:.1%}")
    assert abs(weights - true_weights).max() < 0.2
    assert accuracy > 0.8
