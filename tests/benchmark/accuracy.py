"""Correct digits of the slope, intercept, r and slope's standard error, against exact fractions."""

import math
import statistics
import warnings
from fractions import Fraction

import numpy as np
import oracle
import statsmodels.api as sm
from inputs import data, print_row
from scipy import stats
from sklearn.linear_model import LinearRegression
from speed import with_ones

import lsq_fn as lsq
from lsq_fn.datasets import load_iris

RISING = np.array([3.0, 5.0, 6.0, 9.0, 12.0])
STEPS = np.arange(5)
INPUTS = {
    "Iris": (np.array(load_iris()["p_length"]), np.array(load_iris()["p_width"])),
    "normal, 10,000": data("normal", 10_000),
    "millisecond timestamps": (1_800_000_000_000 + 1000 * STEPS, RISING),
    "nanosecond timestamps": (1_800_000_000_000_000_000 + 100 * STEPS, RISING),
    "float32 Julian days": (np.float32(2_460_000) + STEPS.astype("f4"), RISING.astype("f4")),
    "near 1e160": (1e160 * (STEPS + 1), 1e160 * RISING),
    "near 1e-170": (1e-170 * (STEPS + 1), 1e-170 * RISING),
    "a tight fit": (1.0 * STEPS, 1e9 * STEPS + RISING),
    "nearly constant y": (1.0 * STEPS, 2.5 + RISING * 2.0**-51),
}


def ours(x, y):
    fit = lsq.fit(x, y).unwrap()
    return fit.slope, fit.intercept, fit.r.unwrap(), fit.slope_stderr.unwrap()


def linregress(x, y):
    fit = stats.linregress(x, y)
    return fit.slope, fit.intercept, fit.rvalue, fit.stderr


def polyfit(x, y):
    return *np.polyfit(x, y, 1), None, None


def scikit_learn(x, y):
    fit = LinearRegression().fit(x[:, None], y)
    return fit.coef_[0], fit.intercept_, None, None


def statsmodels(x, y):
    fit = sm.OLS(y, with_ones(x)).fit()
    return fit.params[1], fit.params[0], np.sqrt(fit.rsquared), fit.bse[1]


def standard_library(x, y):
    x, y = x.tolist(), y.tolist()
    return *statistics.linear_regression(x, y), statistics.correlation(x, y), None


LIBRARIES = {
    "lsq_fn": ours,
    "linregress": linregress,
    "np.polyfit": polyfit,
    "scikit-learn": scikit_learn,
    "statsmodels": statsmodels,
    "statistics": standard_library,
}


def digits(value, exact):
    """= is the nearest float, and - is a number that the library does not give."""
    if value is None:
        return "-"
    if float(value) == float(exact):
        return "="
    error = abs(Fraction(float(value)) / exact - 1) if math.isfinite(value) else 1
    return int(-math.log10(error)) if error < 1 else 0


def cell(library, x, y, truths):
    try:
        return " ".join(str(digits(*pair)) for pair in zip(library(x, y), truths, strict=True))
    except (ValueError, ArithmeticError):
        return "raises"


def report():
    warnings.simplefilter("ignore")
    rows = []  # printed last, since LAPACK writes its complaints to standard output
    for name, (x, y) in INPUTS.items():
        e = oracle.regression(x, y)
        truths = e.slope, e.intercept, e.sxy / oracle.root(e.sxx * e.syy), oracle.root(e.rss / e.df / e.sxx)
        rows.append((name, *(cell(library, x, y, truths) for library in LIBRARIES.values())))
    print_row("Input", *LIBRARIES, heading=True)
    for row in rows:
        print_row(*row)
