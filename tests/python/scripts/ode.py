from functools import partial

import numpy as np


def rk4(f, y0, ts, args=()):
    ys = np.empty((len(ts),) + np.shape(y0))
    ys[0] = y0
    for i, (t, h) in enumerate(zip(ts[:-1], np.diff(ts))):
        y = ys[i]
        k1 = f(t, y, *args)
        k2 = f(t + h / 2, y + h / 2 * k1, *args)
        k3 = f(t + h / 2, y + h / 2 * k2, *args)
        k4 = f(t + h, y + h * k3, *args)
        ys[i + 1] = y + h / 6 * (k1 + 2 * k2 + 2 * k3 + k4)
    return ys


def sir(t, state, beta, gamma):
    s, i, _ = state
    return np.array([-beta * s * i, beta * s * i - gamma * i, gamma * i])


days, step = np.linspace(0, 100, 101, retstep=True)
S, I, R = rk4(sir, [0.99, 0.01, 0], days, args=(0.4, 0.1)).T
print(f"step {step}, peak {I.max():.2%} on day {days[I.argmax()]:g}, spared {S[-1]:.4f}")

decay = partial(lambda t, y, rate: -rate * y, rate=2.0)
errors = [abs(rk4(decay, 1.0, np.linspace(0, 1, n + 1))[-1] - np.exp(-2)) for n in (8, 16, 32)]
order, _ = np.polyfit(np.log([8, 16, 32]), np.log(errors), 1)
print("order", round(-order, 1), ["%.2e" % e for e in errors])
