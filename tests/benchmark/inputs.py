"""The kinds of data that the benchmark runs on, and the clock."""

import timeit
from statistics import median

import numpy as np

X_OF = {
    "normal": lambda rng, n: rng.normal(size=n),
    "skewed": lambda rng, n: rng.lognormal(size=n),
    "few decimals": lambda rng, n: rng.uniform(0, 100, n).round(2),
    "integers": lambda rng, n: rng.integers(0, 10_000, n),
    "timestamps": lambda rng, n: 1_800_000_000_000_000_000 + rng.integers(1, 2 * 10**9, n).cumsum(),
    "many decades": lambda rng, n: rng.normal(size=n) * 10 ** rng.uniform(-30, 30, n),
}


def data(kind, n, seed=2027):
    """x of the kind, and a y that follows it loosely and is of the same kind (a reading, for timestamps)."""
    rng = np.random.default_rng([seed, n])
    x = X_OF[kind](rng, n)
    if kind == "timestamps":
        return x, 20 + np.arange(n) / n + rng.normal(size=n)
    y = 2 * x + X_OF[kind](rng, n)
    return x, y.round(2) if kind == "few decimals" else y


def seconds_in_turns(*calls, rounds=7):
    """Each call's median time. They take turns, so that a busy spell slows them alike."""
    timers = [timeit.Timer(call, setup="import gc; gc.enable()") for call in calls]
    warm = [timer.timeit(1) for timer in timers]
    once = [timer.timeit(1) if first < 0.3 else first for timer, first in zip(timers, warm, strict=True)]
    loops = [max(1, int(0.02 / time)) for time in once]
    laps = [
        [timer.timeit(count) / count for timer, count in zip(timers, loops, strict=True)]
        for _ in range(rounds if max(once) < 0.3 else 3)
    ]
    return list(map(median, zip(*laps, strict=True)))


def duration(seconds):
    size, unit = next(
        pair for pair in ((1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")) if seconds >= pair[0]
    )
    return f"{seconds / size:.3g} {unit}" if seconds / size < 999.5 else f"{seconds / size:.0f} {unit}"


def print_row(*cells, heading=False):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
    if heading:
        print("|" + "---|" * len(cells))
