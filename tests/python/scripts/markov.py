import numpy as np

states = ["sunny", "cloudy", "rainy"]
P = np.array([[0.7, 0.2, 0.1], [0.3, 0.4, 0.3], [0.2, 0.3, 0.5]])
assert np.allclose(P.sum(axis=1), 1), "rows must sum to one"
values, vectors = np.linalg.eig(P.T)
stationary = np.real(vectors[:, np.isclose(values, 1)]).flatten()
stationary /= stationary.sum()
print({s: round(p, 3) for s, p in zip(states, stationary.tolist())})
print(np.linalg.matrix_power(P, 20)[0].round(3))

np.random.seed(4)
chain = [0]
for _ in range(200):
    chain.append(np.random.choice(3, p=P[chain[-1]]))
counts = np.zeros((3, 3), int)
np.add.at(counts, (chain[:-1], chain[1:]), 1)
print(counts, np.random.choice(states, 3), sep="\n")


def viterbi(observations, emission):
    score = np.log(stationary) + np.log(emission[:, observations[0]])
    back = []
    for o in observations[1:]:
        options = score[:, None] + np.log(P)
        back.append(options.argmax(0))
        score = options.max(0) + np.log(emission[:, o])
    path = [score.argmax()]
    for pointers in reversed(back):
        path.append(pointers[path[-1]])
    return [states[i] for i in path[::-1]]


print(" -> ".join(viterbi([0, 0, 1, 1, 0], np.array([[0.9, 0.1], [0.6, 0.4], [0.1, 0.9]]))))
