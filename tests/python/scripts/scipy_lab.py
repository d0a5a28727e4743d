"""A lab report's worth of SciPy, written as people write it."""
import math

import numpy as np
import scipy.special
from scipy import integrate, linalg, ndimage, optimize, signal, stats
from scipy.fft import dct, idct, next_fast_len
from scipy.integrate import odeint, quad, solve_ivp
from scipy.optimize import brentq, curve_fit, fsolve, minimize

np.set_printoptions(precision=4, suppress=True)
rng = np.random.default_rng(7)


def lorentzian(x, amplitude, centre, width, floor):
    return amplitude * width**2 / ((x - centre) ** 2 + width**2) + floor


x = np.linspace(-5, 5, 60)
y = lorentzian(x, 4, 0.7, 0.9, 1) + rng.normal(0, 0.1, x.size)
popt, pcov = curve_fit(lorentzian, x, y, p0=[max(y), x[np.argmax(y)], 1, min(y)], sigma=np.full(60, 0.1))
for name, value, error in zip(["amplitude", "centre", "width", "floor"], popt, np.sqrt(np.diag(pcov))):
    print(f"{name:10s} = {value:.3f} +/- {error:.3f}")
popt[0] *= 2
print(np.round(popt, 3))

# Maximum likelihood, with a record of the search.
data = stats.gamma.rvs(3, scale=2, size=200, random_state=rng)
tried, path = [], []


def negative_log_likelihood(params, sample):
    shape, scale = params
    if shape <= 0 or scale <= 0:
        return np.inf
    value = -sum((shape - 1) * np.log(sample) - sample / scale) + len(sample) * (math.lgamma(shape) + shape * math.log(scale))
    tried.append((params.copy(), value))
    return value


result = minimize(negative_log_likelihood, x0=[2, 2], args=(data,), method="L-BFGS-B",
                  bounds=[(0.1, None), (0.1, None)], callback=lambda p: path.append(p))
print(result.success, np.round(result.x, 3), f"{result.fun:.3f}", np.round(np.array(path)[-1], 3))
print(f"{min(value for _, value in tried):.3f}", np.array([p for p, _ in tried])[0])
print(np.round(stats.gamma.fit(data, floc=0), 3), np.round(stats.norm.fit(data), 3))

# A portfolio, with constraints.
covariance = np.array([[0.10, 0.02, 0.04], [0.02, 0.08, 0.01], [0.04, 0.01, 0.20]])
best = minimize(lambda w: w @ covariance @ w, np.ones(3) / 3, method="SLSQP", bounds=[(0, 1)] * 3,
                constraints={"type": "eq", "fun": lambda w: np.sum(w) - 1}, options={"ftol": 1e-12, "disp": False})
print(np.round(best["x"], 3))
limits = [optimize.LinearConstraint([[1, 2]], -np.inf, 1), optimize.NonlinearConstraint(lambda v: v[0] ** 2 + v[1], -np.inf, 1)]
print(minimize(optimize.rosen, [0.5, 0], constraints=limits, bounds=optimize.Bounds([0, -0.5], [1, 2]), tol=1e-12).x.round(3))
print(minimize(optimize.rosen, [1.3, 0.7], method="Newton-CG", jac=optimize.rosen_der, hess=optimize.rosen_hess, tol=1e-10).x.round(3))
print(optimize.leastsq(lambda p: p - [1, 2], [0, 0])[0], optimize.root(lambda v: v**3 - 8, 1, jac=lambda v: [3 * v**2]).x)
print(optimize.fmin(lambda v: (v[0] - 1) ** 2, 0, disp=False).round(3), f"{optimize.fminbound(math.cos, 0, 6):.3f}")
print(np.round(stats.lognorm.fit(data, floc=0), 3), np.round(stats.expon.fit(data), 3), np.round(stats.t.fit(data, 8, loc=5, scale=2)[1:], 2))


def sir(state, t, beta, gamma):
    state[state < 0] = 0
    s, i, r = state
    rates = np.zeros(3)
    rates[0] = -beta * s * i
    rates[2] = gamma * i
    rates[1] = -rates[0] - rates[2]
    return rates


days = np.linspace(0, 30, 7)
infected = odeint(sir, (0.99, 0.01, 0), days, args=(0.6, 0.2))[:, 1]
print(infected)
rates, _ = curve_fit(lambda t, b, g: odeint(sir, (0.99, 0.01, 0), t, args=(b, g))[:, 1], days, infected, (0.5, 0.25))
print(np.round(rates, 3))


def hits_ground(t, state):
    return state[0]


hits_ground.terminal, hits_ground.direction = True, -1
flight = solve_ivp(lambda t, s: (s[1], -9.81 - 0.1 * s[1] * abs(s[1])), [0, 10], [0, 20], events=hits_ground, dense_output=True)
print(flight.status, flight.t_events[0], flight.sol(1.0), flight.y.shape)

area, error = quad(lambda v, k: v**3 / (math.exp(k * v) - 1), 0, 50, args=(1,))
print(f"{area:.8f} {error < 1e-6} {integrate.simpson(y, x=x):.4f} {integrate.dblquad(lambda b, a: a * b, 0, 1, 0, lambda a: a)[0]:.4f}")
print(f"{brentq(lambda e: e - 0.3 * math.sin(e) - 1, 0, math.pi):.8f} {optimize.newton(lambda v: v**3 - 5, 1):.6f}")
readings = [1.0, 2.0, 6.0]
print(minimize(lambda p, d: sum((v - p[0]) ** 2 for v in d), [0], args=(readings)).x)
print(fsolve(lambda p: [p[0] ** 2 + p[1] ** 2 - 4, p[0] * p[1] - 1], [2, 0.5]))
print(f"{optimize.minimize_scalar(lambda v: -scipy.special.j1(v), bounds=(0, 3), method='bounded').x:.3f}")

before, after = rng.normal(10, 2, 15), rng.normal(11, 2, 15)
t, p = stats.ttest_ind(before, after, equal_var=False)
low, high = stats.t.interval(0.95, len(before) - 1, loc=before.mean(), scale=stats.sem(before))
print(f"t = {t:.3f}, p = {p:.4f}, [{low:.2f}, {high:.2f}]", stats.ttest_rel(before, after).df)
print(np.array(stats.ttest_1samp(before, 10).confidence_interval()))
line = stats.linregress(before, after)
print(f"{line.slope:.3f} {line.intercept_stderr:.3f} {stats.spearmanr(before, after).pvalue:.4f} {stats.skew(data):.3f} {stats.kurtosis(data):.3f}")
chi2, p, dof, expected = stats.chi2_contingency([[12, 5, 9], [4, 11, 8]])
print(f"{chi2:.3f} {p:.4f} {dof}", stats.binom.cdf([2, 5], n=10, p=0.3), stats.f.sf(3.2, 2, 20).round(4))

print(signal.savgol_filter(y, 9, 2)[:4], signal.medfilt(y, 5)[:3], signal.detrend(y)[:2], abs(signal.hilbert(y))[:2])
image = rng.random((6, 6))
print(ndimage.gaussian_filter(image, 1)[0], ndimage.sobel(image)[1], signal.convolve2d(image, np.ones((2, 2)), "valid")[0])
print(linalg.expm([[0, 1], [-1, 0]]), linalg.lu([[1.0, 2], [3, 4]])[1], linalg.eigh(covariance, np.diag([1, 2, 3]))[0])
print(np.allclose(idct(dct(y, norm="ortho"), norm="ortho"), y), next_fast_len(1001))
