"""Stencils, arrays: Conway's game, on bytes."""

import numpy as np


def inputs(n=600):
    return (np.random.default_rng(7).random((n, n)) < 0.3).astype(np.uint8), n // 2


def run(board, steps):
    for _ in range(steps):
        rows = board[:-2] + board[1:-1] + board[2:]
        block = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]
        board[1:-1, 1:-1] = (block == 3) | ((block == 4) & (board[1:-1, 1:-1] == 1))
    return board


if __name__ == "__main__":
    print(np.abs(run(*inputs())).sum())
