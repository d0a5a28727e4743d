import math

import numpy as np


def sieve(limit):
    is_prime = np.ones(limit + 1, dtype=bool)
    is_prime[:2] = False
    for p in range(2, math.isqrt(limit) + 1):
        if is_prime[p]:
            is_prime[p * p :: p] = False
    return np.nonzero(is_prime)[0]


def factors(n):
    found = {}
    for p in map(int, primes):
        while n % p == 0:
            found[p] = found.get(p, 0) + 1
            n //= p
    return found


def quicksort(xs):
    if len(xs) <= 1:
        return xs
    pivot, *rest = xs
    return quicksort([x for x in rest if x < pivot]) + [pivot] + quicksort([x for x in rest if x >= pivot])


primes = sieve(10_000)
gaps = np.diff(primes)
print(primes, len(primes), (gaps == 2).sum(), primes[gaps.argmax()])
print(" * ".join(f"{p}^{k}" if k > 1 else str(p) for p, k in factors(75600).items()))
print(pow(7, 560, 561), pow(17, -1, 3120), math.gcd(84, 36), divmod(-17, 5), bin(37), f"{255:#06x}")
print(quicksort([3, 6, 1, 8, 1, 9, 2]), sum(int(digit) for digit in str(2**60)))
row = [1]
for _ in range(5):
    print(" ".join(map(str, row)).center(12).rstrip())
    row = [a + b for a, b in zip([0] + row, row + [0])]
