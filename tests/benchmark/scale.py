"""Costs that have no peer: growth with size, the worst kinds of data, and the other functions."""

import tracemalloc

import numpy as np
import pandas as pd
from inputs import X_OF, data, duration, print_row, seconds_in_turns

import lsq_fn as lsq

N = 10**6


def growth():
    print_row("Points", "`fit`, per point", "Memory beyond the input", heading=True)
    for n in (10**6, 10**7, 10**8):
        x, y = data("normal", n)
        (seconds,) = seconds_in_turns(lambda x=x, y=y: lsq.fit(x, y))
        print_row(f"{n:,}", duration(seconds / n), peak_memory(lambda x=x, y=y: lsq.fit(x, y)))


def peak_memory(call):
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{peak / 1e6:.0f} MB"


def kinds():
    rng, (x, y) = np.random.default_rng(0), data("normal", N)
    gappy = np.where(rng.random(N) < 0.1, np.nan, y)
    cases = {kind: data(kind, N) for kind in X_OF if kind != "normal"} | {
        "600 decades": tuple(rng.normal(size=(2, N)) * 10 ** rng.uniform(-300, 300, (2, N))),
        "Cauchy": tuple(rng.standard_cauchy((2, N))),
        "near 1e200": (x * 1e200, y * 1e200),
        "subnormal": (x * 1e-310, y * 1e-310),
        "float32": (x.astype("f4"), y.astype("f4")),
        "a tenth missing, dropped": (x, gappy),
        "pandas Float64, a tenth missing": (pd.Series(x, dtype="Float64"), pd.Series(gappy, dtype="Float64")),
    }
    print_row("Data", "Time of `fit`, over normal data", "Memory beyond the input", heading=True)
    for kind, columns in cases.items():

        def call(columns=columns):
            return lsq.fit(*columns, missing="drop").unwrap()

        seconds, normal = seconds_in_turns(call, lambda: lsq.fit(x, y))
        print_row(kind, f"{seconds / normal:.1f}", peak_memory(call))


def functions():
    print_row("Call", "150 points", "100,000 points", heading=True)
    small, large = _calls(150), _calls(10**5)
    for name in small:
        print_row(f"`{name}`", *map(duration, seconds_in_turns(small[name], large[name])))
    print()
    print_row("Data", "Memory of `theil_sen`, 100,000 points", heading=True)
    for kind in ("normal", "many decades"):
        sample = lsq.from_columns(*data(kind, 10**5)).unwrap()
        print_row(kind, peak_memory(lambda sample=sample: lsq.theil_sen(sample)))


def _calls(n):
    x, y = data("normal", n)
    sample, fit = lsq.from_columns(x, y).unwrap(), lsq.fit(x, y).unwrap()
    points = list(sample)
    return {
        "from_columns(x, y)": lambda: lsq.from_columns(x, y),
        "mean(x)": lambda: lsq.mean(x),
        "dev(x)": lambda: lsq.dev(x),
        "find_center(sample)": lambda: lsq.find_center(sample),
        "mse(line, points)": lambda: lsq.mse(fit.line, points),
        "moments.mse(line)": lambda: fit.moments.mse(fit.line),
        "fit.predict(2.5)": lambda: fit.predict(2.5),
        "fit.predict(x)": lambda: fit.predict(x),
        "fit.slope_interval()": fit.slope_interval,
        "fit.prediction_interval(2.5)": lambda: fit.prediction_interval(2.5),
        "fit.prediction_interval(x)": lambda: fit.prediction_interval(x),
        "theil_sen(points)": lambda: lsq.theil_sen(points),
    }
