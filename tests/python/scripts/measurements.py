"""Writes a lab's log, reads it back and summarises it."""

import os

import numpy as np

rng = np.random.default_rng(8)
hours = np.arange(48)
temperature = 15 + 5 * np.sin(2 * np.pi * hours / 24) + rng.normal(0, 0.5, 48)
with open("log.csv", "w") as f:
    f.write("hour,temperature,station\n")
    for h, t in zip(hours, temperature):
        print(h, "" if h % 17 == 5 else f"{t:.2f}", h % 3, sep=",", file=f)

with open("log.csv") as f:
    header = f.readline().strip().split(",")
    rows = [line.rstrip("\n").split(",") for line in f]
print(header, rows[4:6])

data = np.genfromtxt("log.csv", delimiter=",", skip_header=1)
values = data[:, 1]
missing = np.isnan(values)
print("missing at", np.where(missing)[0], "mean %.3f" % np.nanmean(values))
values[missing] = np.interp(hours[missing], hours[~missing], values[~missing])
for station in np.unique(data[:, 2]).astype(int):
    own = data[data[:, 2] == station, 1]
    print(f"station {station}: n={own.size} min={own.min():.1f} max={own.max():.1f}")

np.savetxt("clean.txt", data[:3], fmt="%.1f", header="hour temperature station")
print(open("clean.txt").read(), end="")
hour, clean = np.loadtxt("clean.txt", usecols=(0, 1), unpack=True)
np.savez("results.npz", hour=hour, clean=clean)
with np.load("results.npz") as stored:
    print(stored.files, stored["clean"])
print(os.path.exists("results.npz"), os.path.splitext(os.path.join("out", "clean.txt")))
