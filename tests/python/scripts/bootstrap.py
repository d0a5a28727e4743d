import numpy as np

rng = np.random.default_rng(seed=11)
control = np.array([12.1, 9.8, 11.4, 10.9, 13.2, 8.7, 10.1, 11.8, 9.5, 12.6])
treated = np.array([13.4, 12.2, 14.8, 11.1, 13.9, 15.2, 12.7, 10.8])


def bootstrap(data, statistic=np.mean, *, rounds=500, level=0.95):
    samples = rng.choice(data, size=(rounds, data.size), replace=True)
    tail = 100 * (1 - level) / 2
    return tuple(np.percentile(statistic(samples, axis=1), [tail, 100 - tail]))


for statistic in (np.mean, np.median, np.std):
    low, high = bootstrap(control, statistic)
    print(f"{statistic.__name__:>6}: {statistic(control):.2f} [{low:.2f}, {high:.2f}]")

observed = treated.mean() - control.mean()
pooled = np.concatenate((control, treated))
count = 0
for _ in range(300):
    rng.shuffle(pooled)
    first, second = np.split(pooled, [len(control)])
    count += abs(second.mean() - first.mean()) >= observed - 1e-9
print("p =", round((count + 1) / 301, 4), type(count).__name__)
jackknife = np.array([np.delete(control, i).mean() for i in range(len(control))])
print("jackknife se: {se:.4f}".format(se=np.sqrt((len(control) - 1) * jackknife.var())))
