"""Operations on a batch, written by hand in NumPy over its packed steps and their offsets."""

import numpy as np


def positive_steps(steps: np.ndarray, starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The kept steps and the new lengths."""
    kept = steps > 0
    return steps[kept], np.add.reduceat(kept, starts, dtype=np.int64)


def softmax(steps: np.ndarray, starts: np.ndarray, counts: np.ndarray) -> np.ndarray:
    powers = np.exp(steps - np.repeat(np.maximum.reduceat(steps, starts), counts))
    result: np.ndarray = powers / np.repeat(np.add.reduceat(powers, starts), counts)
    return result
