"""Residuals, predictions and intervals of many lines, and of any line."""

import math
import pickle
import tracemalloc
from decimal import Decimal
from fractions import Fraction

import numpy as np
import oracle
import pandas as pd
import pytest
from catalogue import COLUMNS, POINT_SETS, point_set
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

import lsq_fn as lsq

ROWS = 90
fewer = settings(max_examples=settings().max_examples // 5)
kinds = st.sampled_from(list(COLUMNS))


@st.composite
def tables(draw):
    """x, y and options, with weights of 0 among the weights."""
    rng = np.random.default_rng(draw(st.integers(0, 999)))
    x, y = (COLUMNS[draw(kinds)](rng, ROWS) for _ in "xy")
    weights = rng.integers(0, 4, ROWS) / 3 if draw(st.booleans()) else None
    return x, y, {"weights": weights, "missing": "drop", "through_origin": draw(st.booleans())}


def or_nan(result, function):
    return result.map(function).value_or(math.nan)


def assert_like_single_fits(fits, key_of_row, x, y):
    results = dict(fits.items())
    expected = [
        or_nan(results[key], lambda fit, a=a, b=b: fit.residuals(a, b))
        for key, a, b in zip(key_of_row, x, y, strict=True)
    ]
    assert_array_equal(fits.residuals(), expected)
    at = np.resize(x, len(fits))
    expected = [
        or_nan(result, lambda fit, a=a: fit.predict(a))
        for result, a in zip(results.values(), at, strict=True)
    ]
    assert_array_equal(fits.predict(at), expected)
    assert_array_equal(
        fits.predict(x[1]), [or_nan(result, lambda fit: fit.predict(x[1])) for result in results.values()]
    )
    none = lsq.Interval(math.nan, math.nan)
    expected = [
        [*result.map(lambda fit: fit.slope_interval(0.8).value_or(none)).value_or(none)]
        for result in results.values()
    ]
    assert_array_equal(np.transpose([*fits.slope_interval(0.8)]), expected)


@fewer
@given(tables(), st.sampled_from([1, 7, 28, 45]))
def test_groups(table, count):
    x, y, options = table
    keys = np.arange(ROWS) * 11 % count
    assert_like_single_fits(lsq.fit_by(keys, x, y, **options).unwrap(), keys.tolist(), x, y)


@fewer
@given(tables(), st.sampled_from([2, 3, 8]), st.sampled_from([None, np.arange(ROWS) % 4]))
def test_windows(table, window, by):
    x, y, options = table
    assert_like_single_fits(
        lsq.fit_rolling(window, x, y, by=by, min_points=2, **options).unwrap(), range(ROWS), x, y
    )


@pytest.mark.parametrize("name", POINT_SETS)
def test_residuals_are_the_nearest_floats(name):
    x, y = point_set(name, 96)
    expected = np.full(96, np.nan)
    for key in range(24):
        if e := oracle.regression(x[key::24], y[key::24]):
            pairs = zip(oracle.fractions(x[key::24]), oracle.fractions(y[key::24]), strict=True)
            if math.isfinite(oracle.nearest(e.slope)) and math.isfinite(oracle.nearest(e.intercept)):
                expected[key::24] = [oracle.nearest(b - e.intercept - e.slope * a) for a, b in pairs]
    assert_array_equal(lsq.fit_by(np.arange(96) % 24, x, y).unwrap().residuals(), expected)


@fewer
@given(kinds, kinds, st.integers(-3, 2), st.sampled_from([None, [1, 0, 2, 0.5]]))
def test_grids(x_kind, y_kind, axis, weights):
    rng = np.random.default_rng(1)
    x, series = COLUMNS[x_kind](rng, 4), COLUMNS[y_kind](rng, 120).reshape(5, 6, 4)
    fits = lsq.fit_along(x, np.moveaxis(series, 2, axis), axis=axis, weights=weights, missing="drop").unwrap()
    expected = [
        result.map(lambda fit, key=key: fit.residuals(x, series[key])).value_or([np.nan] * 4)
        for key, result in fits.items()
    ]
    assert_array_equal(fits.residuals(), np.moveaxis(np.reshape(expected, (5, 6, 4)), 2, axis))
    at = np.arange(30).reshape(5, 6)
    expected = [or_nan(result, lambda fit, key=key: fit.predict(at[key])) for key, result in fits.items()]
    assert_array_equal(fits.predict(at), np.reshape(expected, (5, 6)))
    assert fits.slope_interval().lower.shape == fits.predict(1).shape == (5, 6)


@pytest.mark.parametrize("span", [False, True])
def test_a_window_stays_within_its_group(span):
    rng = np.random.default_rng(2)
    keys, (x, y) = rng.choice(list("abc"), 120), rng.normal(size=(2, 120))
    along = np.arange(120) - 1000 * (keys == "b") if span else None

    def rolled(rows, by=None):
        return lsq.fit_rolling(6, x[rows], y[rows], along=along[rows] if span else None, by=by).unwrap()

    fits = pickle.loads(pickle.dumps(rolled(slice(None), keys)))
    for key in "abc":
        alone = rolled(keys == key)
        assert [fits[row] for row in np.flatnonzero(keys == key)] == list(alone.values())
        for name, array in fits.to_dict().items():
            assert_array_equal(array[keys == key], getattr(alone, name))


def test_a_row_with_a_missing_key_has_no_residual():
    keys, x, y = ["a", None, "a", "a"], [0, 9, 1, 2], [0, 9, 3, 0]
    assert_array_equal(lsq.fit_by(keys, x, y, missing="drop").unwrap().residuals(), [-1, np.nan, 2, -1])
    assert_array_equal(
        lsq.fit_rolling(3, x, y, by=keys, missing="drop").unwrap().residuals(), [np.nan] * 3 + [-1]
    )


def test_the_x_of_many_predictions_is_checked():
    fits = lsq.fit_by(list("aabb"), [0, 1, 0, 1], [1, 3, 5, 4]).unwrap()
    assert fits.predict(pd.Series([2, 10], ["a", "b"])).tolist() == [5, -5]
    assert_array_equal([fits.predict([None, Decimal(1)]), fits.predict(None)], [[np.nan, 4], [np.nan] * 2])
    for x, error in [
        (pd.Series([2, 10], ["b", "a"]), lsq.IndexMismatch),
        (pd.Series([2, 10]), lsq.IndexMismatch),
        ([1, 2, 3], lsq.LengthMismatch),
        (math.inf, lsq.NotFinite),
        ("2", lsq.NotNumeric),
    ]:
        with pytest.raises(error):
            fits.predict(x)
    with pytest.raises(ValueError, match=r"0\.95"):
        fits.slope_interval(95)


def test_no_rows():
    for fits in (lsq.fit_by([], [], []).unwrap(), lsq.fit_rolling(2, [], [], by=[]).unwrap()):
        assert {
            a.shape for a in (fits.residuals(), fits.predict(1), fits.predict([]), *fits.slope_interval())
        } == {(0,)}
    assert lsq.fit_along([], np.ones((0, 30))).unwrap().residuals().shape == (0, 30)


def test_any_line_uses_its_exact_coefficients():
    line = lsq.exact_line(Fraction(-(10**18), 3), Fraction(1, 3)).unwrap()
    x = 10**18 + np.array([0, 3, 6])
    assert lsq.predict(line)(x).tolist() == [0, 1, 2]
    assert lsq.residuals(line)(x)([1, 1, 1]).tolist() == [1, 0, -1]
    assert (lsq.predict(line, x[1]), lsq.residuals(line, x[1], 3)) == (1, 2)
    assert pickle.loads(pickle.dumps(lsq.predict(line)))(x[2]) == 2
    with pytest.raises(TypeError, match=r"fit\.line"):
        lsq.predict(lsq.fit([1, 2], [1, 2]).unwrap(), 1)


def test_detrending_a_cube_needs_little_more_memory_than_its_result():
    cube = np.random.default_rng(0).normal(size=(480, 6000)).astype("f4")
    cube[:, ::3] = np.nan
    fits = lsq.fit_along(np.arange(480), cube, missing="drop").unwrap()
    tracemalloc.start()
    residuals = fits.residuals()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.6 * residuals.nbytes
    for cell in (1, 274, 5999):
        assert_array_equal(residuals[:, cell], fits[cell,].unwrap().residuals(np.arange(480), cube[:, cell]))
