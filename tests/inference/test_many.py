"""Groups, windows and grids: every entry is exactly what `fit` gives for its rows alone."""

import dataclasses
import importlib
import pickle
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from unittest.mock import patch

import numpy as np
import pytest
from catalogue import COLUMNS, as_weights
from hypothesis import given, settings
from hypothesis import strategies as st
from returns.maybe import Maybe

import lsq_fn as lsq
from lsq_fn.exact import Sums
from lsq_fn.inference import fits_of_sums, sums_by

FITS = lsq.fit_by([0], [1], [1]).unwrap()
STATISTICS = [name for name in vars(lsq.Fits) if isinstance(getattr(FITS, name, None), np.ndarray)]
kinds = st.sampled_from(list(COLUMNS))


def assert_same(fits, alone):
    """`alone` maps some of the positions to the `Result` of `fit`."""
    keys, columns = list(fits), {name: getattr(fits, name).ravel() for name in STATISTICS}
    results = list(fits.values())
    for i, result in alone.items():
        assert fits[keys[i]] == results[i] == result
        fit = result.value_or(None)
        for name, column in columns.items():
            if fit or name != "n":
                value = getattr(fit, name, np.nan)
                value = value.value_or(np.nan) if hasattr(value, "value_or") else value
                assert repr(float(column[i])) == repr(float(value)), (keys[i], name)


@st.composite
def tables(draw, n):
    rng = np.random.default_rng(draw(st.integers(0, 999)))
    x, y = (COLUMNS[draw(kinds)](rng, n) for _ in "xy")
    weights = draw(st.none() | kinds.map(lambda kind: as_weights(COLUMNS[kind](rng, n))))
    return x, y, weights, {"missing": "drop", "through_origin": draw(st.booleans())}


def fit_of(rows, x, y, weights, options):
    return lsq.fit(x[rows], y[rows], weights=None if weights is None else weights[rows], **options)


fewer = settings(max_examples=settings().max_examples // 4)


@fewer
@given(tables(90), st.sampled_from([1, 5, 12, 60]), st.randoms())
def test_groups(table, count, random):
    x, y, weights, options = table
    keys = np.array([random.randrange(count) for _ in x])
    fits = lsq.fit_by(keys, x, y, weights=weights, **options).unwrap()
    assert_same(fits, {i: fit_of(keys == key, *table) for i, key in enumerate(sorted(set(keys)))})


@fewer
@given(tables(70), st.sampled_from([1, 2, 3, 9, 40, 99]), st.booleans())
def test_windows(table, window, spans):
    x, y, weights, options = table
    along = np.arange(70) ** 2 // 40 if spans else np.arange(70)
    starts = np.searchsorted(along, along - window, side="right")
    fits = lsq.fit_rolling(
        window, x, y, along=along if spans else None, min_points=1, weights=weights, **options
    ).unwrap()
    alone = {i: fit_of(slice(start, i + 1), *table) for i, start in enumerate(starts)}
    assert_same(fits, {i: result for i, result in alone.items() if fits.n[i]})


@settings(max_examples=settings().max_examples // 10)
@given(tables(6), kinds, st.integers(-3, 2))
def test_grids(table, kind, axis):
    x, _, weights, options = table
    series = COLUMNS[kind](np.random.default_rng(0), 6 * 25).reshape(5, 5, 6)
    fits = lsq.fit_along(x, np.moveaxis(series, 2, axis), axis=axis, weights=weights, **options).unwrap()
    assert fits.slope.shape == (5, 5)
    assert_same(
        fits, {i: fit_of(slice(6), x, y, weights, options) for i, y in enumerate(series.reshape(-1, 6))}
    )


@pytest.mark.parametrize("window", [2, 3, 5])
def test_ties_in_short_windows(window):
    x, y = np.arange(300), np.random.default_rng(0).normal(size=300)
    alone = {i: lsq.fit(x[i + 1 - window : i + 1], y[i + 1 - window : i + 1]) for i in range(window, 300)}
    assert_same(lsq.fit_rolling(window, x, y).unwrap(), alone)


def test_a_window_that_is_not_full():
    x, y = [1, 2, 3, 4, 5], [1, 3, None, 7, 9]
    fits = lsq.fit_rolling(3, x, y, missing="drop").unwrap()
    assert (fits.n.tolist(), np.isnan(fits.r_squared).all()) == ([1, 2, 2, 2, 2], True)
    assert "min_points is 3" in str(fits[4].failure())
    assert lsq.fit_rolling(3, x, y, along=x, missing="drop").unwrap().slope[1:].tolist() == [2] * 4


@pytest.mark.parametrize(("min_points", "error"), [(4, ValueError), (0, ValueError), (1.5, TypeError)])
def test_a_bad_min_points(min_points, error):
    with pytest.raises(error, match="min_points"):
        lsq.fit_rolling(3, [1], [1], min_points=min_points)


@fewer
@given(st.lists(st.integers(-(2**70), 2**70), min_size=120, max_size=120), st.booleans(), st.booleans())
def test_fits_from_the_sums_of_each_group(numbers, weighted, through_origin):
    keys, (x, y) = np.arange(60) % 29, np.array(numbers, object).reshape(2, 60)
    weights = np.arange(60) % 3 if weighted else None
    groups = sums_by(keys, x, y, weights)
    units = Sums(1, Fraction(1, 10), 1, Fraction(1, 100), Fraction(1, 10), 1)
    fits = fits_of_sums(groups.keys.tolist(), groups.n, groups.n_weighted, groups.sums, units, through_origin)
    table = x * Fraction(1, 10), y, weights, {"through_origin": through_origin}
    assert_same(fits, {key: fit_of(keys == key, *table) for key in range(29)})


def test_fits_are_a_frozen_mapping():
    fits = lsq.fit_by(list("aabbc"), [1, 2, 1, 2, 1], [1, 3, 1, 4, 1]).unwrap()
    assert (len(fits), "a" in fits, "z" in fits, 3 in fits, fits.get([])) == (3, True, False, False, None)
    assert list(fits.to_dict()) == list(fits["a"].unwrap().to_dict())
    for same in (fits, pickle.loads(pickle.dumps(fits))):
        assert same == fits
        for array in same.to_dict().values():
            with pytest.raises(ValueError, match="WRITEABLE"):
                array.flags.writeable = True
    with pytest.raises(dataclasses.FrozenInstanceError):
        fits.slope = None


def test_threads_may_share_fits():
    x, y, w = np.random.default_rng(0).random((3, 120_000))
    keys, names = np.minimum(np.arange(120_000) // 3, 6000), ["sigma", "r", "r_squared", "t_value"]
    alone = lsq.fit_by(keys, x, y, weights=w).unwrap()
    with ThreadPoolExecutor(4) as pool:
        for _ in range(8):
            shared = lsq.fit_by(keys, x, y, weights=w).unwrap()
            assert shared.slope.size == 6001
            for name, array in zip(names, pool.map(shared.__getattribute__, names), strict=True):
                np.testing.assert_array_equal(array, getattr(alone, name))


def test_a_duration_needs_times():
    with pytest.raises(TypeError, match="along="):
        lsq.fit_rolling(np.timedelta64(2, "D"), [1], [1])


def test_no_rows():
    for fits in (lsq.fit_by([], [], []), lsq.fit_rolling(2, [], []), lsq.fit_along([1, 2], np.ones((2, 0)))):
        assert {array.shape for array in fits.unwrap().to_dict().values()} == {(0,)}
        assert len(str(fits.unwrap()).splitlines()) == 1
    assert np.isnan(lsq.fit_along([], np.ones((0, 50))).unwrap().slope).all()


def test_a_statistic_is_computed_once_and_only_when_asked_for():
    module = importlib.import_module("lsq_fn.inference.many.batch")
    with patch.object(module, "nearest", wraps=module.nearest) as rounding:
        fits, calls = lsq.fit_rolling(3, range(99), np.arange(99) ** 2).unwrap(), []
        for name in ("n", "slope", "intercept", "sigma", "sigma"):
            getattr(fits, name)
            calls.append(rounding.call_count)
    assert calls == [0, 2, 2, 3, 3]


def test_the_table_is_short():
    lines = str(lsq.fit_rolling(3, range(2000), np.arange(2000) ** 2).unwrap()).splitlines()
    assert (len(lines), lines[6]) == (14, "... 1,988 more")
    assert lines[1].split()[:5] == ["2", "3", "2", "0.57735", "-0.333333"]
    assert lines[-2] == "1,998 of 2,000 keys have a line."
    assert lines[-1].startswith("The first without is 0: this window has 1 usable point,")


@pytest.mark.parametrize("with_line", [0, 1, 15, 16])
def test_a_land_mask_does_not_fill_the_table_with_failures(with_line):
    cube = np.full((3, 100), np.nan)
    cube[:, 40 : 40 + with_line] = [[1], [2], [4]]
    text = str(lsq.fit_along([1, 2, 3], cube, missing="drop").unwrap())
    assert f"{with_line} of 100 keys" in text
    assert text.count("usable") == 1
    assert text.count(" 1.5 ") == (with_line if with_line <= 15 else 10)


def test_comparing_and_searching_build_no_fit():
    fits = lsq.fit_rolling(3, range(99), np.arange(99) ** 2).unwrap()
    with patch("lsq_fn.inference.many.batch.summarize") as summarize:
        assert (fits == {}, fits == 3, 50 in fits, 99 in fits) == (
            False,
            False,
            True,
            False,
        )
    assert not summarize.called


def test_fits_equal_any_mapping_with_the_same_items():
    fits, other = (lsq.fit_by(list("aabb"), [1, 2, 1, 2], [1, 3, 1, y]).unwrap() for y in (4, 5))
    assert fits == dict(reversed(list(fits.items()))) == fits
    assert fits != other
    assert fits != dict(zip("ac", fits.values(), strict=True))
    assert (("a", fits["a"]) in fits.items(), fits["b"] in fits.values(), len(fits.values())) == (
        True,
        True,
        2,
    )


def test_fit_and_fits_have_the_same_statistics():
    fit = lsq.fit([1, 2, 3], [1, 3, 4]).unwrap()
    of_one = {
        name for name in dir(fit) if isinstance(getattr(fit, name), (Maybe, int, float)) and name[0] != "_"
    }
    assert of_one - {"through_origin"} == set(STATISTICS)


@pytest.mark.parametrize(
    "call", [lambda *c: lsq.fit_rolling(50, *c), lambda *c: lsq.fit_by(c[0] // 0.01, *c)]
)
def test_memory_for_each_row(call):
    x, y = np.random.default_rng(0).normal(size=(2, 300_000))
    lsq.fit(x, y).unwrap().to_dict()  # SciPy's import is no part of it
    tracemalloc.start()
    call(x, y).unwrap().to_dict()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 300 * len(x)
