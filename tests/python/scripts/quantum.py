from functools import reduce

import numpy as np

I, X = np.eye(2), np.array([[0, 1], [1, 0]])
Y = np.array([[0, -1j], [1j, 0]])
H = np.array([[1, 1], [1, -1]]) / np.sqrt(2)
CNOT = np.block([[I, np.zeros((2, 2))], [np.zeros((2, 2)), X]])
state = np.zeros(2**3, dtype=np.complex128)
state[0] = 1
for gates in ([H, I, I], [CNOT, I], [I, CNOT], [I, I, Y]):
    state = reduce(np.kron, gates) @ state
for i in np.flatnonzero(abs(state) > 1e-12):
    print(f"|{i:03b}>  {state[i].imag:+.4f}i  p={abs(state[i]) ** 2:.2f}")
rho = np.outer(state, state.conj()).reshape(2, 4, 2, 4).trace(axis1=1, axis2=3)
print(rho.real, np.vdot(state, state).real.round(6), np.array_equal(Y, Y.conj().T))

x, dx = np.linspace(-6, 6, 80, retstep=True)
laplacian = (np.eye(80, k=1) + np.eye(80, k=-1) - 2 * np.eye(80)) / dx**2
print("levels:", np.linalg.eigvalsh(-laplacian / 2 + np.diag(x**2 / 2))[:4].round(3))
