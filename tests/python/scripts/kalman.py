import numpy as np
import numpy.linalg as la

np.random.seed(7)
np.set_printoptions(formatter={"float": "{: 0.3f}".format})
dt = 0.5
F = np.array([[1, dt], [0, 1]])
H = np.array([[1.0, 0.0]])
Q = 0.01 * np.array([[dt**4 / 4, dt**3 / 2], [dt**3 / 2, dt**2]])
R = np.eye(1) * 4


def update(x, P, z):
    S = H @ P @ H.T + R
    K = P @ H.T @ la.inv(S)
    innovation = z - H @ x
    likelihood = -0.5 * (la.slogdet(2 * np.pi * S)[1] + (innovation.T @ la.solve(S, innovation)).item())
    return x + K @ innovation, (np.identity(len(x)) - K @ H) @ P, likelihood


truth = 2.0 * dt * np.arange(40)
readings = truth + 2 * np.random.randn(40)
readings[[10, 11]] = np.nan
x, P = np.zeros((2, 1)), np.diag([100.0, 100.0])
track, total = [], 0
for z in readings:
    x, P = F @ x, la.multi_dot([F, P, F.T]) + Q
    if not np.isnan(z):
        x, P, likelihood = update(x, P, z)
        total += likelihood
    track.append(x.ravel())
track = np.asarray(track)
print(track[-3:], P, sep="\n")
print(f"log likelihood {total:.3f}, raw {np.nanstd(readings - truth):.3f}", end=", ")
print(f"filtered {np.std(track[:, 0] - truth):.3f}")
