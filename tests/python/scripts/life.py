import numpy as np


def step(board):
    neighbours = sum(np.roll(board, (i, j), (0, 1)) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j)
    return ((neighbours == 3) | (board.astype(bool) & (neighbours == 2))).astype(board.dtype)


board = np.zeros((12, 12), np.int8)
board[1:4, 1:4] = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
seen = {}
generation = 0
while (key := tuple(board.flat)) not in seen:
    seen[key] = generation
    board = step(board)
    generation += 1
print("period", generation - seen[key], "cells", np.argwhere(board).tolist())
print("\n".join("".join("#" if cell else "." for cell in row) for row in board[:5]))

rule = np.array([int(bit) for bit in np.binary_repr(30, width=8)], dtype=np.uint8)
cells = np.zeros(15, dtype=int)
cells[len(cells) // 2] = 1
for _ in range(5):
    print(*np.where(cells, "x", "_"), sep="")
    cells = rule[7 - (np.roll(cells, 1) << 2 | cells << 1 | np.roll(cells, -1))]
