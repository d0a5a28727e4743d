import numpy as np

SIZE, GOAL, HOLES = 4, (3, 3), {(1, 1), (2, 3)}
MOVES = {"^": (-1, 0), "v": (1, 0), "<": (0, -1), ">": (0, 1)}
ACTIONS = list(MOVES.keys())
steps_taken = 0


def move(state, action):
    global steps_taken
    steps_taken += 1
    after = tuple(int(v) for v in np.clip(np.add(state, MOVES[ACTIONS[action]]), 0, SIZE - 1))
    reward = 10 if after == GOAL else -10 if after in HOLES else -1
    return after, reward, after == GOAL or after in HOLES


rng = np.random.default_rng(0)
Q = np.zeros((SIZE, SIZE, len(ACTIONS)))
returns = []
for episode in range(60):
    state, done, total = (0, 0), False, 0
    epsilon = max(0.05, 0.9**episode)
    while not done:
        action = rng.integers(4) if rng.random() < epsilon else np.argmax(Q[state])
        after, reward, done = move(state, action)
        Q[state][action] += 0.5 * (reward + 0.9 * Q[after].max() * (not done) - Q[state + (action,)])
        state, total = after, total + reward
    returns.append(total)

print(np.array(ACTIONS)[Q.argmax(axis=-1)])
print(steps_taken, np.convolve(returns, np.ones(10) / 10, mode="valid")[::10].round(1))
