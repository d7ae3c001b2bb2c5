"""Data that is hard to fit exactly, by name. Each entry makes its data from a random generator."""

from decimal import Decimal
from fractions import Fraction

import numpy as np

LARGEST = np.finfo(float).max


def objects(values):
    return np.fromiter(values, object)


def just_below_half_steps(rng, n):
    """Each of the three slices is near its bound, with one sign."""
    steps = 2.0**22 - rng.integers(1, 40, (3, n))
    steps[0, 1:] = 100  # 53 bits cannot fill three slices at once, so one point fixes the scale
    return steps[0] * 2.0**46 + steps[1] * 2.0**23 + steps[2]


# One column of n machine numbers.
MACHINE_COLUMNS = {
    "normal": lambda rng, n: rng.normal(size=n),
    "skewed": lambda rng, n: rng.lognormal(sigma=4, size=n),
    "all decades": lambda rng, n: rng.normal(size=n) * 10.0 ** rng.integers(-323, 307, n),
    "subnormal": lambda rng, n: rng.integers(-99, 99, n) * 5e-324,
    "tiny": lambda rng, n: rng.normal(size=n) * 2.0**-955,
    "largest": lambda rng, n: np.finfo(float).max * rng.choice([-1, 1, 0.75], n),
    "tiny beside huge": lambda rng, n: np.where(np.arange(n) == n // 2, 1e-300, 1e300),
    "one spike": lambda rng, n: np.where(np.arange(n) == n - 1, 1e30, rng.random(n)),
    "below a power of two": lambda rng, n: 1 - rng.integers(1, 2**34, n) * 2.0**-53,
    "full slices": just_below_half_steps,
    "full mantissas": lambda rng, n: np.where(np.arange(n) == 0, 1e40, 1 - 2.0**-53),
    "zeros": lambda rng, n: rng.choice([0.0, -0.0], n),
    "int64": lambda rng, n: rng.integers(-(2**63), 2**63, n),
    "int64 ends": lambda rng, n: rng.choice(np.array([-(2**63), 2**63 - 1, -1, 2**53 + 1]), n),
    "full integer slices": lambda rng, n: 2**62 + 2**45 - 2**22 - rng.integers(-3000, 3000, n),
    "uint64": lambda rng, n: np.uint64(2**64 - 1) - rng.integers(0, 2**46, n, np.uint64),
    "int8": lambda rng, n: rng.integers(-128, 128, n, np.int8),
    "uint32": lambda rng, n: rng.integers(0, 2**32, n, np.uint32),
    "bool": lambda rng, n: rng.random(n) < 0.5,
    "float32": lambda rng, n: rng.lognormal(sigma=12, size=n).astype("f4"),
    "float16": lambda rng, n: rng.normal(size=n).astype("f2"),
    "big-endian": lambda rng, n: rng.integers(-(2**63), 2**63, n).astype(">i8"),
    "strided": lambda rng, n: rng.normal(size=(n, 3))[::-1, 1],
    "broadcast": lambda rng, n: np.broadcast_to(0.1, n),
    "multiples of 3": lambda rng, n: 3 * ((1 + rng.random(n)) * 2**50).round(),
    "nearly subnormal": lambda rng, n: (1 + rng.random(n)) * 2.0 ** rng.integers(-1074, -1015, n),
    "nearly infinite": lambda rng, n: (1 + rng.random(n)) * 2.0 ** rng.integers(1019, 1024, n),
    "a few extremes": lambda rng, n: np.where(
        np.arange(n) % 50, 1 + rng.random(n), rng.choice([5e-324, 1.7e308, 1e-101], n)
    ),
    "near one": lambda rng, n: 1 + rng.integers(-9, 9, n) * 2.0**-52,
    "near 2**62": lambda rng, n: 2**62 + rng.integers(-3000, 3000, n),
}


def as_weights(column):
    return np.where(column < 0, np.zeros_like(column), column)


# The same, with patterns, Python objects and missing values.
COLUMNS = MACHINE_COLUMNS | {
    "steps": lambda rng, n: np.arange(n),
    "epoch seconds": lambda rng, n: 1.8e9 + 0.1 * np.arange(n),
    "flat stretches": lambda rng, n: np.arange(n) // 9 * 0.3,
    "full limbs": lambda rng, n: rng.choice([-1, 1]) * (2**52 - 1 - rng.integers(0, 2, n)),
    "decimals": lambda rng, n: np.array([Decimal(int(v)) / 1000 for v in rng.integers(-9999, 9999, n)]),
    "unrelated fractions": lambda rng, n: np.array([Fraction(1, int(v)) for v in rng.integers(1, 999, n)]),
    "one long decimal": lambda rng, n: np.array([Decimal("1e-1000"), *range(n - 1)]),
    "missing values": lambda rng, n: np.where(rng.random(n) < 0.2, np.nan, rng.normal(size=n)),
}


def decades(rng, x):
    return x * 10.0 ** rng.uniform(-300, 300, len(x))


def with_first(values, *first):
    return np.concatenate([np.array(first), values[len(first) :]])


def unrelated(rng, x):
    return objects(Fraction(int(v * 1e9), int(rng.integers(10**8, 10**9))) for v in x)


def nanoseconds(rng, x):
    return 1_800_000_000_000_000_000 + rng.integers(0, 10**17, len(x))


# An x and a y, made from a column of normal numbers.
POINT_SETS = {
    "noisy": lambda rng, x: (x, x + rng.standard_cauchy(len(x))),
    "nearly collinear": lambda rng, x: (x, 0.1 * x + 0.3),
    "nearly collinear on a grid": lambda rng, x: (grid := np.linspace(0, 10, len(x)), 0.7 * grid + 1.3),
    "collinear": lambda rng, x: (x, 2 * x),
    "collinear integers": lambda rng, x: (3 * np.arange(len(x)), 7 * np.arange(len(x)) + 1),
    "few decimals": lambda rng, x: (x.round(1), (2 * x + rng.normal(size=len(x))).round(1)),
    "Decimals": lambda rng, x: [objects(Decimal(f"{v:.1f}") for v in c) for c in (x, x + rng.permuted(x))],
    "duplicates": lambda rng, x: (x.round(), rng.integers(0, 3, len(x))),
    "two x values": lambda rng, x: (x > 0, rng.normal(size=len(x))),
    "two slopes, half each": lambda rng, x: (np.arange(len(x)) > 0, np.arange(len(x)) % 2),
    "two blocks of ties": lambda rng, x: (np.arange(len(x)) % 2, np.arange(len(x)) % 4 == 1),
    "timestamps": lambda rng, x: (nanoseconds(rng, x), x),
    "two clocks": lambda rng, x: (t := nanoseconds(rng, x), t + rng.integers(0, 999, len(x))),
    "600 decades": lambda rng, x: (decades(rng, x), decades(rng, x)),
    "600 decades in proportion": lambda rng, x: (wide := decades(rng, x), wide * rng.uniform(1, 2, len(x))),
    "four extremes": lambda rng, x: (
        with_first(x, 1e300, 5e-324),
        with_first(x[::-1], 1, 2, -LARGEST, 5e-324),
    ),
    "all extreme": lambda rng, x: (x * 3e307, (x + rng.permuted(x)) * 1e-310),
    "one tiny Decimal": lambda rng, x: (with_first(x, Decimal("1e-3999")), 2 * x),
    "one huge Decimal": lambda rng, x: (with_first(x, Decimal("1e3999")), rng.permuted(x)),
    "far from zero": lambda rng, x: [unrelated(rng, c) + 10**40 for c in (x, x + rng.permuted(x))],
    "unrelated Fractions": lambda rng, x: (unrelated(rng, x), unrelated(rng, x)),
    "flat": lambda rng, x: (x, np.full(len(x), 0.7)),
    "proportional but for rounding": lambda rng, x: (x, 0.1 * x),
    "dilutions": lambda rng, x: (doses := 10.0 ** (np.arange(len(x)) % 19 - 9), 2 * doses),
    "a few subnormal x": lambda rng, x: (np.where(np.arange(len(x)) % 99, x, 1e-320), np.arange(len(x))),
    "three levels": lambda rng, x: (levels := np.arange(len(x)) % 3 - 1, levels + x),
    "regular nanoseconds": lambda rng, x: (
        18 * 10**17 + 100 * np.arange(len(x), dtype=np.int64),
        np.arange(len(x)) + x,
    ),
}


def point_set(name, n):
    rng = np.random.default_rng(n)
    return POINT_SETS[name](rng, rng.normal(size=n))
