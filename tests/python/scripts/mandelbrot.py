import numpy as np


def mandelbrot(h, w, maxit=20):
    y, x = np.ogrid[-1.2 : 1.2 : h * 1j, -2 : 0.8 : w * 1j]
    c = x + y * 1j
    z = c.copy()
    divtime = maxit + np.zeros(z.shape, dtype=int)
    for i in range(maxit):
        z = z**2 + c
        diverge = z * np.conj(z) > 2**2
        divtime[diverge & (divtime == maxit)] = i
        z[diverge] = 2
    return divtime


def escape(c, limit=50):
    z = 0j
    for n in range(limit):
        if abs(z) > 2:
            return n
        z = z * z + c
    return None


shades = np.array(list(" .:-=+*#%@"))
for line in shades[mandelbrot(11, 40) * 9 // 20]:
    print("".join(line).rstrip())
print([escape(complex(re, 0.5)) for re in (-1, 0, 0.5)], (1 + 2j) * (3 - 1j), (3 + 4j).conjugate())
