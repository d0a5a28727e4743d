import numpy as np
from numpy import fft, pi

fs = 256
t = np.arange(0, 2, 1 / fs)
clean = np.sin(2 * pi * 12 * t) + 0.5 * np.cos(2 * pi * 40 * t + pi / 4)
signal = clean + np.random.default_rng(5).normal(0, 0.4, t.size)

spectrum = fft.rfft(signal)
freqs = fft.rfftfreq(len(signal), d=1 / fs)
amplitude = 2 * abs(spectrum) / len(t)
for i in sorted(np.argpartition(amplitude, -2)[-2:]):
    print(f"{freqs[i]:5.1f} Hz  {amplitude[i]:.3f}  {np.angle(spectrum[i], deg=True):+.1f}°")
spectrum[amplitude < 0.2] = 0
print("rms after filtering: %.4f" % np.sqrt(np.mean((fft.irfft(spectrum) - clean) ** 2)))


def recursive_fft(x):
    x = np.asarray(x, dtype=complex)
    N = x.shape[0]
    if N == 1:
        return x
    if N % 2:
        raise ValueError(f"size must be a power of 2, got {N}")
    even, odd = recursive_fft(x[::2]), recursive_fft(x[1::2])
    factor = np.exp(-2j * np.pi * np.arange(N // 2) / N)
    return np.concatenate([even + factor * odd, even - factor * odd])


print(np.allclose(recursive_fft(signal[:32]), np.fft.fft(signal[:32])))
print(np.round(recursive_fft([1, 2, 0, 5]), 6) + 0)
frames = np.array([signal[i : i + 64] * np.hanning(64) for i in range(0, len(t) - 63, 128)])
print((20 * np.log10(np.abs(fft.rfft(frames)))).argmax(1), fft.fftshift(fft.fftfreq(4)))
