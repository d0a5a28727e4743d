"""A two-layer network on a spiral, with its own backpropagation and a gradient check."""

import numpy as np

np.random.seed(0)
N, D, K = 30, 2, 3
X = np.zeros((N * K, D))
y = np.zeros(N * K, dtype="uint8")
for j in range(K):
    ix = range(N * j, N * (j + 1))
    r = np.linspace(0.0, 1, N)
    t = np.linspace(j * 4, (j + 1) * 4, N) + np.random.randn(N) * 0.2
    X[ix] = np.c_[r * np.sin(t), r * np.cos(t)]
    y[ix] = j

params = {"W1": 0.5 * np.random.randn(D, 16), "b1": np.zeros((1, 16))}
params.update(W2=0.5 * np.random.randn(16, K), b2=np.zeros((1, K)))


def loss_and_gradients(p):
    hidden = np.maximum(0, np.dot(X, p["W1"]) + p["b1"])
    scores = hidden.dot(p["W2"]) + p["b2"]
    probs = np.exp(scores - np.max(scores, axis=1, keepdims=True))
    probs /= np.sum(probs, axis=1, keepdims=True)
    loss = -np.log(probs[range(len(X)), y]).mean()
    dscores = probs
    dscores[range(len(X)), y] -= 1
    dscores /= len(X)
    dhidden = dscores @ p["W2"].T
    dhidden[hidden <= 0] = 0
    grads = dict(W2=hidden.T @ dscores, b2=dscores.sum(0), W1=X.T @ dhidden, b1=dhidden.sum(0))
    return loss, grads, np.mean(np.argmax(scores, axis=1) == y)


def numerical_gradient(f, x, h=1e-5):
    grad = np.zeros_like(x)
    it = np.nditer(x, flags=["multi_index"], op_flags=["readwrite"])
    while not it.finished:
        ix = it.multi_index
        old = x[ix]
        x[ix] = old + h
        high = f()
        x[ix] = old - h
        grad[ix] = (high - f()) / (2 * h)
        x[ix] = old
        it.iternext()
    return grad


numeric = numerical_gradient(lambda: loss_and_gradients(params)[0], params["W2"])
print("gradient check:", np.allclose(numeric, loss_and_gradients(params)[1]["W2"], atol=1e-7))
velocity = {name: np.zeros_like(value) for name, value in params.items()}
for i in range(151):
    loss, grads, accuracy = loss_and_gradients(params)
    for name, p in params.items():
        velocity[name] = 0.9 * velocity[name] - 0.3 * grads[name]
        p += velocity[name]
    if i % 50 == 0:
        print("iteration %d: loss %.4f, accuracy %.2f" % (i, loss, accuracy))
