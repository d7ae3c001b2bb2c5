"""Each interface beside its peers. A race takes x and y, and gives our call and each peer's."""

import statistics
import warnings
from decimal import ROUND_DOWN, Context

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import returns.curry
import statsmodels.api as sm
from inputs import X_OF, data, duration, print_row, seconds_in_turns
from scipy import signal, stats
from sklearn.linear_model import LinearRegression
from statsmodels.regression.rolling import RollingOLS

import lsq_fn as lsq

WINDOW = 50
GROUPS = 7000
STOCKS = 200
STEPS = 40


def full_fit(x, y, weights=None):
    fit = lsq.fit(x, y, weights=weights).unwrap()
    return fit.slope, fit.intercept, fit.r, fit.p_value, fit.slope_stderr, fit.intercept_stderr


def with_ones(x):
    return np.column_stack([np.ones(len(x)), x])


def full_statsmodels(model):
    fit = model.fit()
    return fit.params, fit.rsquared, fit.pvalues, fit.bse


def centred(x, y):
    mean_x, mean_y = x.mean(), y.mean()
    dx = x - mean_x
    slope = dx @ (y - mean_y) / (dx @ dx)
    return slope, mean_y - slope * mean_x


def arrays(x, y):
    return lambda: full_fit(x, y), {
        "linregress": lambda: stats.linregress(x, y),
        "np.polyfit": lambda: np.polyfit(x, y, 1),
        "scikit-learn": lambda: LinearRegression().fit(x[:, None], y),
        "statsmodels OLS": lambda: full_statsmodels(sm.OLS(y, with_ones(x))),
        "centred NumPy": lambda: centred(x, y),
        "x @ y": lambda: x @ y,
    }


def lists(x, y):
    x, y = x.tolist(), y.tolist()
    return lambda: lsq.fit(x, y).unwrap().line, {"statistics": lambda: statistics.linear_regression(x, y)}


def points_of(x, y):
    return list(map(lsq.Point, x.tolist(), y.tolist()))


def points(x, y):
    cloud = points_of(x, y)
    return lambda: lsq.least_squares(cloud), {
        "statistics": lambda: statistics.linear_regression([p.x for p in cloud], [p.y for p in cloud])
    }


def weighted(x, y):
    w = np.random.default_rng(1).uniform(0.1, 10, len(x))
    roots = np.sqrt(w)
    return lambda: full_fit(x, y, w), {
        "np.polyfit": lambda: np.polyfit(x, y, 1, w=roots),
        "statsmodels WLS": lambda: full_statsmodels(sm.WLS(y, with_ones(x), weights=w)),
    }


def rolling_ols(x, y):
    return lambda: RollingOLS(y, with_ones(x), window=WINDOW).fit(params_only=True)


def stream(x, y):
    cloud = points_of(x, y)
    return lambda: list(map(lsq.least_squares, lsq.rolling(WINDOW, cloud))), {"RollingOLS": rolling_ols(x, y)}


def lines_of(result):
    fits = result.unwrap()
    return fits.slope, fits.intercept


def windows(x, y):
    xs, ys = pd.Series(x), pd.Series(y)

    def with_pandas():
        rolled = xs.rolling(WINDOW)
        slope = rolled.cov(ys) / rolled.var()
        return slope, ys.rolling(WINDOW).mean() - slope * rolled.mean()

    return lambda: lines_of(lsq.fit_rolling(WINDOW, xs, ys)), {
        "pandas": with_pandas,
        "RollingOLS": rolling_ols(x, y),
    }


def windows_within_groups(x, y):
    frame = pl.DataFrame({"key": np.arange(len(x)) % STOCKS, "x": x, "y": y})
    slope = pl.rolling_cov("x", "y", window_size=WINDOW) / pl.col("x").rolling_var(WINDOW)
    intercept = pl.col("y").rolling_mean(WINDOW) - pl.col("slope") * pl.col("x").rolling_mean(WINDOW)
    return lambda: lines_of(lsq.fit_rolling(WINDOW, frame["x"], frame["y"], by=frame["key"])), {
        "Polars": lambda: frame.with_columns(slope=slope.over("key")).select("slope", intercept.over("key")),
        "`fit_rolling` without `by`": lambda: lines_of(lsq.fit_rolling(WINDOW, frame["x"], frame["y"])),
    }


def keyed(x, y):
    return {"key": np.random.default_rng(1).integers(GROUPS, size=len(x)), "x": x, "y": y}


def groups(x, y):
    frame, database = pl.DataFrame(keyed(x, y)), duckdb.connect()
    database.from_arrow(frame.to_arrow()).create("data")
    slope = (pl.cov("x", "y") / pl.var("x")).alias("slope")
    intercept = pl.col("y") - pl.col("slope") * pl.col("x")
    query = "select key, regr_slope(y, x), regr_intercept(y, x) from data group by key"
    return lambda: lines_of(lsq.fit_by(frame["key"], frame["x"], frame["y"])), {
        "Polars": lambda: frame.group_by("key").agg(slope, pl.mean("x", "y")).with_columns(intercept),
        "DuckDB": lambda: database.sql(query).fetchnumpy(),
    }


def full_groups(x, y):
    frame = pd.DataFrame(keyed(x, y))
    return lambda: lsq.fit_by(frame["key"], frame["x"], frame["y"]).unwrap().to_dict(), {
        "pandas apply, linregress": lambda: frame.groupby("key").apply(
            lambda g: stats.linregress(g["x"], g["y"])
        )
    }


def grid(x, y):
    steps, field = np.arange(1980, 1980 + STEPS), y.reshape(STEPS, -1)
    return lambda: lines_of(lsq.fit_along(steps, field)), {"np.polyfit": lambda: np.polyfit(steps, field, 1)}


def detrended_grid(x, y):
    steps, field = np.arange(1980, 1980 + STEPS), y.reshape(STEPS, -1)
    fit = lsq.fit(x, y).unwrap()
    return lambda: lsq.fit_along(steps, field).unwrap().residuals(), {
        "signal.detrend": lambda: signal.detrend(field, axis=0),
        "`Fit.residuals`": lambda: fit.residuals(x, y),
    }


def robust(x, y):
    cloud = points_of(x, y)
    return lambda: lsq.theil_sen(cloud), {"theilslopes": lambda: stats.theilslopes(y, x)}


def curried(x, y):
    def add(a, b):
        return a + b

    a, b, ours, theirs = x.item(), y.item(), lsq.curry(add), returns.curry.curry(add)
    return lambda: ours(a)(b), {"returns.curry": lambda: theirs(a)(b)}


LARGE = (10**4, 10**5, 10**6, 10**7)
MILLION = (10**6,)
# Our call, the race, the peer, the sizes, and those of them that the manual shows.
ROWS = [
    ("`fit`, arrays", arrays, "linregress", (10, 150, *LARGE), (10, 150, *LARGE)),
    ("`fit`, arrays", arrays, "np.polyfit", (10, 150, *LARGE), (150, 10**6)),
    ("`fit`, arrays", arrays, "scikit-learn", LARGE, MILLION),
    ("`fit`, arrays", arrays, "statsmodels OLS", LARGE, MILLION),
    ("`fit`, arrays", arrays, "centred NumPy", (150, *LARGE), (10**4, 10**7)),
    ("`fit`, arrays", arrays, "x @ y", (10**7,), (10**7,)),
    ("`fit`, lists", lists, "statistics", (10, 10**3, *LARGE[:3]), (10, 10**5)),
    ("`least_squares`, points", points, "statistics", (10**3, *LARGE[:3]), (10**5,)),
    ("`fit`, weights", weighted, "np.polyfit", LARGE, (10**4, 10**6)),
    ("`fit`, weights", weighted, "statsmodels WLS", LARGE, MILLION),
    ("`fit_rolling`", windows, "pandas", (10**3, 10**6), (10**3, 10**6)),
    ("`fit_rolling`", windows, "RollingOLS", MILLION, MILLION),
    ("`fit_rolling`, `by`", windows_within_groups, "Polars", (20_000, 10**6), MILLION),
    ("`fit_rolling`, `by`", windows_within_groups, "`fit_rolling` without `by`", MILLION, MILLION),
    ("`rolling`", stream, "RollingOLS", (10**4,), (10**4,)),
    ("`fit_by`", groups, "Polars", MILLION, MILLION),
    ("`fit_by`", groups, "DuckDB", MILLION, MILLION),
    ("`fit_by`, all statistics", full_groups, "pandas apply, linregress", MILLION, MILLION),
    ("`fit_along`", grid, "np.polyfit", (4000, 10**6), (4000, 10**6)),
    ("`fit_along`, `residuals`", detrended_grid, "signal.detrend", (4000, 10**6), (4000, 10**6)),
    ("`fit_along`, `residuals`", detrended_grid, "`Fit.residuals`", MILLION, MILLION),
    ("`theil_sen`", robust, "theilslopes", (30, 100, 300, 1000, 5000), (30, 300, 1000)),
    ("`curry`", curried, "returns.curry", (1,), ()),
]


def report(wanted):
    """Print the peer's time over ours for each kind of data, and then the manual's digest."""
    warnings.simplefilter("ignore")  # the peers complain of ill-conditioned timestamps
    print_row("Our call", "Peer", "Points", "Our time", *X_OF, heading=True)
    digest = []
    for label, race, peer, sizes, shown in ROWS:
        for n in sizes if wanted in f"{label} {peer}" else ():
            times = [
                seconds_in_turns(ours, peers[peer]) for ours, peers in (race(*data(kind, n)) for kind in X_OF)
            ]
            *ordinary, worst = ratios = [theirs / ours for ours, theirs in times]
            row = label, peer, f"{n:,}", duration(times[0][0])
            print_row(*row, *map(_ratio, ratios))
            if n in shown:
                digest.append((*row, f"{_ratio(min(ordinary))} to {_ratio(max(ordinary))}", _ratio(worst)))
    print()
    print_row("Our call", "Peer", "Points", "Our time", "Ordinary data", "Sixty decades", heading=True)
    for row in digest:
        print_row(*row)


def _ratio(ratio):
    ratio = float(Context(prec=2, rounding=ROUND_DOWN).create_decimal(ratio))  # so that 1.96 is no 2.0
    return f"{ratio:.0f}" if ratio >= 10 else f"{ratio:#.2g}".rstrip(".")
