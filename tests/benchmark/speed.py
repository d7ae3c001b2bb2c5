"""Each interface beside its peers. A race takes x and y, and gives our call and each peer's."""

import statistics
import subprocess
import sys
import tempfile
import warnings
from decimal import ROUND_DOWN, Context
from pathlib import Path

import numpy as np
import pandas as pd
import returns.curry
import statsmodels.api as sm
from inputs import X_OF, data, duration, print_row, seconds_in_turns
from scipy import stats
from sklearn.linear_model import LinearRegression
from statsmodels.regression.rolling import RollingOLS

import lsq_fn as lsq

WINDOW = 50
SCRIPT = """import sys, pandas, scipy.stats
table = pandas.read_csv(sys.argv[1])
print(scipy.stats.linregress(table["x"], table["y"]))"""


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


def windows(x, y):
    cloud, xs, ys = points_of(x, y), pd.Series(x), pd.Series(y)
    return lambda: list(map(lsq.least_squares, lsq.rolling(WINDOW, cloud))), {
        "RollingOLS": lambda: RollingOLS(y, with_ones(x), window=WINDOW).fit(params_only=True),
        "pandas cov / var": lambda: xs.rolling(WINDOW).cov(ys) / xs.rolling(WINDOW).var(),
    }


def robust(x, y):
    cloud = points_of(x, y)
    return lambda: lsq.theil_sen(cloud), {"theilslopes": lambda: stats.theilslopes(y, x)}


def command(x, y):
    folder = tempfile.TemporaryDirectory()  # removed when the calls are
    pd.DataFrame({"x": x, "y": y}).to_csv(Path(folder.name, "data.csv"), index=False)

    def run(*arguments):
        return lambda: subprocess.run(
            [sys.executable, *arguments], cwd=folder.name, capture_output=True, check=True
        )

    return run("-m", "lsq_fn", "data.csv", "-x", "x", "-y", "y"), {
        "pandas + linregress": run("-c", SCRIPT, "data.csv")
    }


def curried(x, y):
    def add(a, b):
        return a + b

    a, b, ours, theirs = x.item(), y.item(), lsq.curry(add), returns.curry.curry(add)
    return lambda: ours(a)(b), {"returns.curry": lambda: theirs(a)(b)}


LARGE = (10**4, 10**5, 10**6, 10**7)
ROWS = [
    ("`fit`, arrays", arrays, "linregress", {10: 4, 150: 4} | dict.fromkeys(LARGE, 2)),
    ("`fit`, arrays", arrays, "np.polyfit", dict.fromkeys(LARGE, 4)),
    ("`fit`, arrays", arrays, "scikit-learn", dict.fromkeys(LARGE, 4)),
    ("`fit`, arrays", arrays, "statsmodels OLS", dict.fromkeys(LARGE, 4)),
    ("`fit`, lists", lists, "statistics", dict.fromkeys((10**3, *LARGE[:3]), 2)),
    ("`least_squares`, points", points, "statistics", dict.fromkeys((10**3, *LARGE[:3]), 2)),
    ("`fit`, weights", weighted, "np.polyfit", dict.fromkeys(LARGE, 2)),
    ("`fit`, weights", weighted, "statsmodels WLS", dict.fromkeys(LARGE, 2)),
    ("`rolling`", windows, "RollingOLS", {10**4: 2}),
    ("`theil_sen`", robust, "theilslopes", {1000: 2, 5000: 10}),
    ("`lsq-fn`", command, "pandas + linregress", {150: 2, 10**5: 2}),
    ("`curry`", curried, "returns.curry", {1: 10}),
    ("`fit`, lists", lists, "statistics", {10: None}),
    ("`fit`, arrays", arrays, "np.polyfit", {10: None, 150: None}),
    ("`fit`, arrays", arrays, "centred NumPy", dict.fromkeys((150, *LARGE))),
    ("`fit`, arrays", arrays, "x @ y", {10**7: None}),
    ("`rolling`", windows, "pandas cov / var", {10**4: None}),
]


def report(wanted, blas_only=False):
    """Print the peer's time over ours, in bold where an ordinary kind of data misses the goal."""
    warnings.simplefilter("ignore")  # the peers complain of ill-conditioned timestamps
    print_row("Our call", "Peer", "Points", "Our time", "Goal", *X_OF, heading=True)
    for label, race, peer, goals in ROWS:
        if wanted not in f"{label} {peer}" or (
            blas_only and not (race in (arrays, weighted) and any(goals.values()))
        ):
            continue
        for n, goal in goals.items():
            goal = None if blas_only else goal
            times = {}
            for kind in X_OF:
                ours, peers = race(*data(kind, n))
                times[kind] = seconds_in_turns(ours, peers[peer])
            cells = [
                _ratio(theirs / ours, goal and kind != "many decades" and theirs / ours < goal)
                for kind, (ours, theirs) in times.items()
            ]
            print_row(label, peer, f"{n:,}", duration(times["normal"][0]), goal or "", *cells)


def _ratio(ratio, short):
    ratio = float(Context(prec=2, rounding=ROUND_DOWN).create_decimal(ratio))  # so that 1.96 is no 2.0
    text = f"{ratio:.0f}" if ratio >= 10 else f"{ratio:#.2g}".rstrip(".")
    return f"**{text}**" if short else text
