"""Costs that have no peer: growth with size, the worst kinds of data, and the other functions."""

import tracemalloc
from datetime import timedelta
from decimal import Decimal
from functools import partial

import numpy as np
import pandas as pd
from inputs import X_OF, data, duration, print_row, seconds_in_turns
from returns.result import Success
from scipy import stats

import lsq_fn as lsq

N = 10**6


def growth():
    calls = {
        "fit": (lsq.fit, (10**6, 10**7, 10**8)),
        "fit_rolling": (lambda x, y: lsq.fit_rolling(50, x, y).unwrap().to_dict(), (10**6, 10**7)),
        "fit_by": (
            lambda x, y: lsq.fit_by(np.arange(len(x)) % 7000, x, y).unwrap().to_dict(),
            (10**6, 10**7),
        ),
        "Fits.values": (every_window_of_decimals, (8000, 80_000)),
        "theil_sen": (lambda x, y: lsq.from_columns(x, y).bind(lsq.theil_sen), (10**5, 10**6)),
    }
    print_row("Call", "Points", "Time for each", "Memory beyond the input", heading=True)
    for name, (function, sizes) in calls.items():
        for n in sizes:
            call = partial(function, *data("normal", n))
            print_row(f"`{name}`", f"{n:,}", duration(seconds_in_turns(call)[0] / n), peak_memory(call))


def shapes():
    rng, (x, y), rows = np.random.default_rng(0), data("normal", N), np.arange(N)
    names = np.array([f"site {k}" for k in range(7000)])[rng.integers(7000, size=N)]
    times = np.datetime64("2026-01-01") + rng.integers(1, 12, N).cumsum().astype("m8[s]")
    cases = {
        "7,000 groups": partial(lsq.fit_by, rng.integers(7000, size=N), x, y),
        "10 groups": partial(lsq.fit_by, rng.integers(10, size=N), x, y),
        "a million groups": partial(lsq.fit_by, rng.permutation(N), x, y),
        "7,000 text keys, in pandas": partial(lsq.fit_by, pd.Series(names), x, y),
        "7,000 text keys, in a list": partial(lsq.fit_by, names.tolist(), x, y),
        "windows of 5": partial(lsq.fit_rolling, 5, x, y),
        "windows of 200,000": partial(lsq.fit_rolling, 200_000, x, y),
        "windows of five minutes": partial(lsq.fit_rolling, timedelta(minutes=5), x, y, along=times),
        "windows of 50": partial(lsq.fit_rolling, 50, x, y),
        "the same, with flat stretches": partial(lsq.fit_rolling, 50, rows // 70 * 0.1, rows // 90 * 0.3),
        "the same, with a spike of 1e300": partial(
            lsq.fit_rolling, 50, x, np.where(rows == N // 3, 1e300, y)
        ),
        "the same, with weights": partial(lsq.fit_rolling, 50, x, y, weights=rng.uniform(0.1, 10, N)),
    }
    print_row("A million rows in", "Slopes and intercepts", heading=True)
    seconds = seconds_in_turns(*(lambda call=call: call().unwrap().slope for call in cases.values()))
    for name, time in zip(cases, seconds, strict=True):
        print_row(name, duration(time))


def cube():
    """The p-value of each cell's trend, in forty years of monthly float32 maps that are 30% missing."""
    rng, months = np.random.default_rng(0), np.arange(480)
    field = (15 + 0.002 * months[:, None, None] + rng.normal(size=(480, 100, 200))).astype("f4")
    land = np.broadcast_to(rng.random((100, 200)) < 0.3, field.shape)
    cubes = {
        "land, masked": np.ma.masked_array(field, land.copy()),
        "land, as NaN": np.where(land, np.nan, field),
        "scattered NaN": np.where(rng.random(field.shape) < 0.3, np.nan, field),
    }
    print_row(
        "Missing values", "Our time", "linregress over ours", "Peak memory over the cube's size", heading=True
    )
    for name, values in cubes.items():
        with_nan = np.ma.filled(values, np.nan)

        def ours(values=values):
            return lsq.fit_along(months, values, missing="drop").unwrap().p_value

        # Without "omit", scattered NaN would leave linregress no cell to fit.
        def theirs(values=with_nan, policy="omit" if name == "scattered NaN" else "propagate"):
            return stats.linregress(months[:, None, None], values, axis=0, nan_policy=policy).pvalue

        our_time, their_time = seconds_in_turns(ours, theirs)
        print_row(
            name, duration(our_time), f"{their_time / our_time:.1f}", f"{peak_bytes(ours) / field.nbytes:.1f}"
        )


def every_window_of_decimals(x, y):
    x, y = ([Decimal(f"{value:.3f}") for value in column.tolist()] for column in (x, y))
    return sum(1 for _ in lsq.fit_rolling(len(x) // 2, x, y).unwrap().values())


def peak_memory(call):
    return f"{peak_bytes(call) / 1e6:.0f} MB"


def peak_bytes(call):
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def kinds():
    rng, (x, y) = np.random.default_rng(0), data("normal", N)
    with_missing = np.where(rng.random(N) < 0.1, np.nan, y)
    cases = {kind: data(kind, N) for kind in X_OF if kind != "normal"} | {
        "600 decades": tuple(rng.normal(size=(2, N)) * 10 ** rng.uniform(-300, 300, (2, N))),
        "Cauchy": tuple(rng.standard_cauchy((2, N))),
        "near 1e200": (x * 1e200, y * 1e200),
        "subnormal": (x * 1e-310, y * 1e-310),
        "float32": (x.astype("f4"), y.astype("f4")),
        "a tenth missing, dropped": (x, with_missing),
        "pandas Float64, a tenth missing": (
            pd.Series(x, dtype="Float64"),
            pd.Series(with_missing, dtype="Float64"),
        ),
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


def _calls(n):
    x, y = data("normal", n)
    sample, fit = lsq.from_columns(x, y).unwrap(), lsq.fit(x, y).unwrap()
    points, perfect = list(sample), lsq.fit(x, 2 * x).unwrap()
    twice = 2 * x
    fits = lsq.fit_by(np.arange(n) // 5, x, y).unwrap()
    return {
        "from_columns(x, y)": lambda: lsq.from_columns(x, y),
        "mean(x)": lambda: lsq.mean(x),
        "dev(x)": lambda: lsq.dev(x),
        "find_center(sample)": lambda: lsq.find_center(sample),
        "fold_map(moments_of)(sample)": lambda: lsq.fold_map(lsq.moments_of)(sample),
        "traverse(Success, points)": lambda: lsq.traverse(Success, points),
        "mse(line, points)": lambda: lsq.mse(fit.line, points),
        "moments.mse(line)": lambda: fit.moments.mse(fit.line),
        "fit.predict(2.5)": lambda: fit.predict(2.5),
        "fit.predict(x)": lambda: fit.predict(x),
        "fit.residuals(x, y)": lambda: fit.residuals(x, y),
        "fit.residuals(x, y), all 0": lambda: perfect.residuals(x, twice),
        "fit.slope_interval()": fit.slope_interval,
        "fit.prediction_interval(2.5)": lambda: fit.prediction_interval(2.5),
        "fit.prediction_interval(x)": lambda: fit.prediction_interval(x),
        "fits.residuals()": fits.residuals,
        "fits.predict(2.5)": lambda: fits.predict(2.5),
        "fits.slope_interval()": fits.slope_interval,
        "list(fits.values())": lambda: list(fits.values()),
        "theil_sen(points)": lambda: lsq.theil_sen(points),
    }
