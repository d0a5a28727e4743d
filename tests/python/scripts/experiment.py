"""Uses the file beside it."""

import optimisers
from optimisers import adam, rosenbrock as objective

import numpy as np


def main():
    for method in (optimisers.descent, adam):
        x = np.array([-1.0, 1.5])
        optimisers.calls.clear()
        method(objective, x, steps=100)
        print(f"{method.__name__}: {method.__doc__} {x.round(4)} after {len(optimisers.calls)} calls")
    optimisers.RATE = 0
    optimisers.descent(objective, x, 3)
    print(x.round(4))


if __name__ == "__main__":
    main()
