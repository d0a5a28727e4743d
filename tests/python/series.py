"""SciPy's filters, and NumPy's dates."""

import numpy as np
import scipy.signal
from scipy import signal
from scipy.signal import butter, find_peaks

t = np.arange(500) / 100
noisy = np.sin(2 * np.pi * t) + 0.5 * np.sin(2 * np.pi * 30 * t)
b, a = butter(4, [0.5, 5], btype="band", fs=100)
print(np.round(a, 3))
smooth = signal.sosfiltfilt(butter(4, 5, fs=100, output="sos"), noisy)
smooth[:50] = 0
peaks, measures = find_peaks(smooth, height=0.5, prominence=[1, None])
print(peaks, list(measures), np.round(measures["peak_heights"], 2))
frequencies, power = signal.welch(noisy, 100, window=("kaiser", 8), nperseg=100)
print(frequencies[power.argmax()], scipy.signal.lfilter([0.5], [1, -0.5], [2, 2, 2]))
print(signal.fftconvolve([1, 2, 3], [1, 1], mode="same").round())
print(signal.filtfilt(b, a, noisy).shape)

days = np.arange("2024-02-27", "2024-03-08", dtype="datetime64[D]")
when = np.array(["2024-02-28T23:30", "NaT"], dtype="datetime64[m]")
print(days)
print(repr(when), when.dtype, repr(when.dtype))
print(days[0], [days[0], when[1], days[2] - days[0]], f"{days[0]} {days[2] - days[0]}")
print(repr(when - days[0]), np.diff(days[:3]) / np.timedelta64(1, "h"))
print(days.min(), days.max(), np.max(days) > np.datetime64("2024-03"), np.isnat(when))
print(days.astype("datetime64[M]")[[0, -1]], days[days > np.datetime64("2024-03-06")])
view, kept = days[:2], days.copy()
days[0] = "2020-01-01"
days[1:3] += 1
days += np.timedelta64(1, "D")
print(view, kept[:2])
days.sort()
for day in days[:2]:
    print(day, str(day)[:7], day.astype("int64"))
