import numpy as np
from numpy.lib.stride_tricks import sliding_window_view


def main() -> None:
    random = np.random.default_rng(5)
    rate = 8000
    t = np.arange(4 * rate) / rate
    signal = (
        0.5 * np.sin(2 * np.pi * 440 * t)
        + 0.2 * np.sin(2 * np.pi * 1250 * t)
        + random.standard_normal(len(t))
    )

    n = 800
    frames = sliding_window_view(signal, n)[:: n // 2]
    taper = np.hanning(n)
    power = np.mean(abs(np.fft.rfft(frames * taper)) ** 2, axis=0)
    frequencies = np.fft.rfftfreq(n, 1 / rate)

    noise = np.median(power)
    inner = power[1:-1]
    peaks = 1 + np.flatnonzero((inner > power[:-2]) & (inner > power[2:]) & (inner > 3 * noise))
    amplitudes = 2 * np.sqrt(power[peaks] - noise) / taper.sum()

    for frequency, amplitude in zip(frequencies[peaks], amplitudes, strict=True):
        print(f"{frequency:4.0f} Hz, amplitude {amplitude:.2f}")
    assert np.allclose(frequencies[peaks], [440, 1250])
    assert np.allclose(amplitudes, [0.5, 0.2], atol=0.05)
