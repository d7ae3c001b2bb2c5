"""A fit is not drawn with its own points against another unit or origin of time."""

from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure

import lsq_fn as lsq
from lsq_fn.plot import plot_fit, plot_residuals
from lsq_fn.plot.date_axis import DateAxis
from lsq_fn.plot.points import read_points
from lsq_fn.plot.time_check import require_same_time_scale

START, YEAR = date(2001, 1, 1), timedelta(days=365.25)
RIGHT = {"since": START, "per": YEAR}
N = 1000
RNG = np.random.default_rng(0)
ALL_DAYS = np.datetime64(START) + np.arange(2 * N).astype("m8[D]")
ALL_LEVELS = 370 + np.arange(2 * N) / 200 + RNG.normal(0, 0.3, 2 * N)
DAYS, LEVELS = ALL_DAYS[:N], ALL_LEVELS[:N]
BARS = RNG.uniform(0.1, 1, N)
WEIGHTS = {"none": None, "uneven": BARS**-2, "some zero": np.where(np.arange(N) % 9, BARS**-2, 0)}
both_plots = pytest.mark.parametrize("plot", [plot_fit, plot_residuals])


def fitted(y=LEVELS, **options):
    return lsq.fit(lsq.elapsed(DAYS, **RIGHT).unwrap(), y, **options).unwrap()


def is_refused(plot, *arguments, **options):
    ax = Figure().add_subplot()
    try:
        plot(*arguments, **options, ax=ax)
    except ValueError as error:
        if "since= and per=" not in str(error):
            raise
    return not ax.has_data()


@both_plots
@pytest.mark.parametrize("weights", WEIGHTS.values(), ids=WEIGHTS)
def test_a_forgotten_unit(plot, weights):
    fit = fitted(weights=weights)
    assert is_refused(plot, fit, DAYS, LEVELS, since=START)
    assert not is_refused(plot, fit, DAYS, LEVELS, **RIGHT)


@pytest.mark.parametrize("wrong", [{"per": timedelta(days=365)}, {"since": START + timedelta(days=1)}])
def test_a_slight_difference_shows_when_the_weights_are_known(wrong):
    options = RIGHT | wrong
    with_holes = np.where(np.arange(N) % 7, LEVELS, np.nan)
    assert is_refused(plot_fit, fitted(with_holes, missing="drop"), DAYS, with_holes, **options)
    assert is_refused(plot_fit, fitted(through_origin=True), DAYS, LEVELS, yerr=BARS, **options)
    assert is_refused(plot_fit, fitted(weights=BARS**-2), DAYS, LEVELS, yerr=BARS, **options)
    weights = WEIGHTS["some zero"]
    assert is_refused(plot_residuals, fitted(weights=weights), DAYS, LEVELS, weights=weights, **options)


@pytest.mark.parametrize("wrong", [{"per": 100 * YEAR}, {"since": date(1995, 1, 1)}])
def test_a_large_difference_shows_when_they_are_not(wrong):
    assert is_refused(plot_fit, fitted(weights=BARS**-2), DAYS, LEVELS, **RIGHT | wrong)


@pytest.mark.parametrize("weights", WEIGHTS.values(), ids=WEIGHTS)
def test_other_points_are_shown(weights):
    fit = fitted(weights=weights)
    for days, levels in [(ALL_DAYS, ALL_LEVELS), (ALL_DAYS[N:], ALL_LEVELS[N:]), (DAYS, LEVELS[::-1])]:
        assert not is_refused(plot_fit, fit, days, levels, **RIGHT)


def test_an_x_that_was_rounded_to_float32_passes():
    years = lsq.elapsed(DAYS, **RIGHT).unwrap().astype(np.float32)
    assert not is_refused(plot_fit, lsq.fit(years, LEVELS).unwrap(), DAYS, LEVELS, **RIGHT)


ROW = st.tuples(st.integers(-(10**6), 10**6), st.integers(-99, 99), st.sampled_from([0, 1e-9, 0.3, 1, 1e9]))


@settings(max_examples=200)
@given(st.lists(ROW, min_size=2, max_size=8), st.booleans())
def test_the_fits_own_points_are_never_refused(rows, through_origin):
    x, y, weights = zip(*rows, strict=True)
    result = lsq.fit(x, y, weights=weights, through_origin=through_origin)
    result.map(lambda fit: require_same_time_scale(fit, read_points(x, y), DateAxis(START, YEAR)))
