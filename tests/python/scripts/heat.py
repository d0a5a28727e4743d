import numpy

nx = ny = 21
dx = 1.0 / (nx - 1)
alpha, dt = 0.1, 0.2 * dx**2 / 0.1
u = numpy.zeros((ny, nx))
u[int(0.25 / dx) : int(0.75 / dx + 1), 5:16] = 100
un = numpy.empty_like(u)


def step(new, old):
    new[1:-1, 1:-1] = old[1:-1, 1:-1] + alpha * dt / dx**2 * (
        old[2:, 1:-1] + old[:-2, 1:-1] + old[1:-1, 2:] + old[1:-1, :-2] - 4 * old[1:-1, 1:-1]
    )
    new[0, :] = new[-1, :] = 0
    new[:, 0], new[:, -1] = new[:, 1], new[:, -2]


history = []
for n in range(60):
    step(un, u)
    u, un = un, u
    if not n % 20:
        history.append(u.copy())
print([float(f"{frame.max():.3f}") for frame in history])
print(u[::5, ::5].round(2))
print("hottest row:", numpy.unravel_index(u.argmax(), u.shape)[0])

A = numpy.diag([1 + 2 * 0.5] * 9) + numpy.diag([-0.5] * 8, 1) + numpy.diag([-0.5] * 8, k=-1)
rod = numpy.sin(numpy.pi * numpy.linspace(0, 1, 11))
for _ in range(10):
    rod[1:-1] = numpy.linalg.solve(A, rod[1:-1])
with numpy.printoptions(precision=3, suppress=True):
    print(rod)
