"""Groups, windows and grids as selections of rows."""

import itertools
import math
import tracemalloc
from datetime import date, datetime, timedelta
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from columns import checks
from columns.checks import (
    KEY_PAIRS,
    OSLO,
    TABLE,
    TWICE,
    groups,
    ys,
)
from hypothesis import given
from hypothesis import strategies as st

from lsq_fn import errors
from lsq_fn.columns import by_axis, by_key, by_window
from lsq_fn.columns.reading import CHUNK


@pytest.mark.parametrize("hold", checks.KEY_HOLDERS.values(), ids=checks.KEY_HOLDERS)
@pytest.mark.parametrize(("low", "high"), KEY_PAIRS, ids=str)
def test_keys_of_every_kind_in_every_holder(hold, low, high):
    checks.keys_keep_their_kind(hold, low, high)


@given(
    st.lists(
        st.tuples(
            st.integers(-2, 2) | st.integers(-(2**33), 2**33) | st.integers(-(2**64), 2**64),
            st.sampled_from([0, 1, None]),
        )
    )
)
def test_groups_hold_their_rows_and_keep_their_place_without_any(rows):
    keys, weights, positions = [key for key, _ in rows], [weight for _, weight in rows], range(len(rows))
    arranged = by_key(keys, positions, positions, weights, "drop")
    assert list(arranged.keys) == sorted(set(keys))
    expected = [[i for i in positions if rows[i] == (key, 1)] for key in arranged.keys]
    assert list(map(sorted, ys(arranged))) == expected


@pytest.mark.parametrize(
    "keys",
    [
        np.array([2**64 - 1, 2**64 - 2, 2**64 - 1], np.uint64),
        np.array([127, -128, 127], np.int8),
        np.array([0.0, -1, -0.0], np.float32),
        np.array([256, 1, 256], ">i4"),
        np.array(["b", "a", "b"]),
        np.array(["2025-02", "2025-01", "2025-02"], "M8[M]"),
        np.array([2, 1, 2], "M8[ns]"),
        pd.Categorical(["b", "a", "b"], ["z", "b", "a"]),
        pd.PeriodIndex(["2025-02", "2025-01", "2025-02"], freq="M"),
        pd.cut([5, 1, 6], [0, 2, 9]),
        [2.0**53 + 2, 2**53 + 1, np.int64(2**53 + 2)],
        [TWICE.replace(fold=1), TWICE, TWICE.replace(fold=1)],
    ],
    ids=lambda keys: str(getattr(keys, "dtype", "other")),
)
def test_keys_sort_by_their_exact_value(keys):
    assert [rows for _, rows in groups(keys, 3)] == [[1], [0, 2]]


@pytest.mark.parametrize(
    "keys",
    [
        list(zip(*TABLE.values(), strict=True)),
        pd.DataFrame(TABLE),
        pd.MultiIndex.from_frame(pd.DataFrame(TABLE)),
    ],
    ids=lambda keys: type(keys).__name__,
)
def test_tuples(keys):
    checks.keys_are_tuples(keys)


def test_a_masked_key_drops_its_row_as_any_masked_entry_does():
    keys = np.ma.masked_equal([4, -999, 4], -999)
    assert groups(keys, 3) == groups(list(keys), 3) == [(4, [0, 2])]


@pytest.mark.parametrize(
    "keys", [[1, "a"], [[1], [2]], [1j, 2j], [frozenset("a"), frozenset("b")], [TWICE, datetime(2025, 1, 1)]]
)
def test_bad_keys(keys):
    with pytest.raises(errors.BadKey, match=r"sorted|hashed"):
        groups(keys, 2)


@pytest.mark.parametrize("zone", [None, OSLO])
def test_a_date_is_found_however_it_is_typed(zone):
    keys = by_key(pd.date_range("2025-03-01", periods=3, tz=zone), [1, 2, 3], [1, 2, 3], None, "fail").keys
    for key in ("2025-03-02", date(2025, 3, 2), datetime(2025, 3, 2), pd.Timestamp("2025-03-02", tz=zone)):
        assert keys.index(key) == 1


@pytest.mark.parametrize(
    "key", [-1, 0.5, "b", None, math.nan, pd.NA, pd.NaT, Decimal("NaN"), (9,), (), [0], np.ones(1), date.min]
)
def test_an_absent_key_of_any_type(key):
    x = [1, 2]
    for arranged in (
        by_key([0, 1], x, x, None, "fail"),
        by_key([date(2025, 1, 1)] * 2, x, x, None, "fail"),
        by_key([], [], [], None, "fail"),
        by_window(2, None, x, x, None, "fail"),
        by_axis(x, [x, x], 0, None, "fail"),
    ):
        assert key not in arranged.keys
        with pytest.raises(ValueError, match="not a key"):
            arranged.keys.index(key)


def test_lengths_and_labels_are_checked():
    x, other = pd.Series([1, 2]), pd.Series([1, 2], index=[1, 0])
    for arrange in (by_key, lambda *rest: by_window(1, *rest)):
        with pytest.raises(errors.IndexMismatch):
            arrange(other, x, x, None, "fail")
        for longer in ([1, 2, 3], itertools.count()):
            with pytest.raises(errors.LengthMismatch, match=r"(keys|along)\[2\]"):
                arrange(longer, x, iter(x), None, "fail")
    assert len(by_key(iter(range(CHUNK)), np.ones(CHUNK), range(CHUNK), None, "fail").keys) == CHUNK


def test_windows_of_rows():
    y = np.array([1, 2, math.nan, 4])
    assert ys(by_window(2, None, y, y, [1, 0, 1, 1], "drop")) == [[1], [1], [], [4]]
    assert ys(by_window(10**30, None, y, y, None, "drop")) == [[1], [1, 2], [1, 2], [1, 2, 4]]
    assert ys(by_window(2, None, [], [], None, "fail")) == ys(by_window(2, [], [], [], None, "fail")) == []


def starts(window, along):
    return by_window(
        window, along, np.ones(len(along)), np.ones(len(along)), None, "fail"
    ).selections.starts.tolist()


FLOATS = st.floats(allow_nan=False, allow_infinity=False) | st.integers(-9, 9).map(lambda n: n / 10)


INTEGERS = st.integers(-9, 9) | st.integers(-(2**63), 2**63 - 1) | st.sampled_from([-(2**63), 2**63 - 1])


NUMBERS = FLOATS | INTEGERS | st.decimals(-1, 1, places=1)


@given(st.lists(FLOATS) | st.lists(INTEGERS) | st.lists(NUMBERS), NUMBERS.filter(bool).map(abs))
def test_a_span_is_exact_and_open_at_its_start(along, span):
    along = sorted(along, key=Fraction)
    assert starts(span, along) == [
        sum(Fraction(a) <= Fraction(b) - Fraction(span) for a in along) for b in along
    ]


@pytest.mark.parametrize("hold", checks.KEY_HOLDERS.values(), ids=checks.KEY_HOLDERS)
def test_spans_of_time(hold):
    checks.spans_of_time(hold)


def test_long_columns_of_times_agree_with_pandas():
    times = pd.to_datetime(np.random.default_rng(0).integers(0, 9, 10_000).cumsum(), unit="s")
    for span in (timedelta(seconds=7.5), timedelta(hours=5)):
        counts = pd.Series(1, times.as_unit("ns")).rolling(span).count()
        assert (
            starts(span, times) == starts(span, times - times[0]) == (np.arange(1, 10_001) - counts).tolist()
        )


@pytest.mark.parametrize(
    ("window", "along", "error", "words"),
    [
        (0, None, ValueError, "positive"),
        (2.5, None, TypeError, "whole number"),
        (timedelta(1), None, TypeError, "along="),
        ("5min", [1, 2], TypeError, "timedelta"),
        (timedelta(0), [TWICE] * 2, ValueError, "positive"),
        (np.timedelta64(1, "M"), [TWICE] * 2, ValueError, "fixed length"),
        (2, [TWICE] * 2, TypeError, "must be a duration"),
        (timedelta(1), [1, 2], TypeError, "must be a number"),
        (1, [2, 1], errors.OutOfOrder, r"along\[1\]"),
        (1, [2, None], errors.MissingValue, r"along\[1\]"),
        (1, [2, math.inf], errors.NotFinite, r"along\[1\]"),
        (timedelta(1), [None, TWICE], errors.MissingValue, r"along\[0\]"),
        (timedelta(1), ["2025", "2026"], errors.NotNumeric, "fromisoformat"),
        (timedelta(1), [date.min, TWICE], errors.NotNumeric, r"along\[1\] is a time with a"),
    ],
)
def test_bad_windows(window, along, error, words):
    with pytest.raises(error, match=words) as caught:
        by_window(window, along, [1, 2], [1, 2], None, "drop")
    assert type(caught.value) is error


@pytest.mark.parametrize("hold", [np.array, np.ma.array, np.ndarray.tolist, list])
@pytest.mark.parametrize("axis", [0, 1, -1])
def test_each_series_of_a_grid(hold, axis):
    checks.each_series_of_a_grid(hold, axis)


def test_a_grid_names_the_full_position():
    grid = np.ones((2, 4, 3))
    grid[1, 3, 2] = math.nan
    for y in (grid, grid.tolist()):
        with pytest.raises(errors.MissingValue, match=r"y\[1, 3, 2\] is missing"):
            by_axis(range(4), y, 1, None, "fail")
    with pytest.raises(errors.BadWeight, match=r"weights\[2\]"):
        by_axis(range(4), grid, 1, [1, 1, -1, 1], "drop")
    assert ys(by_axis(range(4), np.ma.masked_invalid(grid), 1, [0, 1, 1, 1], "fail"))[-2:] == [
        [1] * 3,
        [1] * 2,
    ]


@pytest.mark.parametrize(
    ("y", "axis", "error"),
    [
        (np.ones((2, 2)), 2, errors.BadShape),
        (np.ones((2, 2)), -3, errors.BadShape),
        (3.0, 0, errors.BadShape),
        ([[1, 2], [3]], 0, errors.BadShape),
        ([[1, 2], [3, "4"]], 0, errors.NotNumeric),
        (np.ones((3, 2)), 0, errors.LengthMismatch),
        (pd.DataFrame(np.ones((2, 2)), columns=[1, 0]), 1, errors.IndexMismatch),
    ],
)
def test_bad_grids(y, axis, error):
    with pytest.raises(error):
        by_axis(pd.Series([1, 2]), y, axis, None, "fail")


def test_small_grids():
    assert ys(by_axis([], np.ones((0, 2)), 0, None, "fail")) == [[], []]
    assert ys(by_axis([1, 2], np.ones((2, 0)), 0, None, "fail")) == []
    single = by_axis([1, 2], [3, 4], 0, None, "fail")
    assert (ys(single), single.shape, single.keys.index(())) == ([[3, 4]], (), 0)


def test_the_columns_are_copies():
    x = np.array([1.0, 2.0])
    for arranged in (
        by_key([1, 1], x, x, x, "fail"),
        by_window(1, x, x, x, x, "fail"),
        by_axis(x, x, 0, x, "fail"),
    ):
        assert not any(np.shares_memory(x, column) for column in arranged.selections.observations.columns())


def test_a_mask_on_one_side_of_a_grid_excuses_a_missing_value_on_the_other():
    grid = np.array([[1, 2], [math.nan, math.nan], [5, 6]])
    assert ys(by_axis(np.ma.masked_equal([1, 0, 3], 0), grid, 0, None, "fail")) == [[1, 5], [2, 6]]
    assert ys(by_axis([1, None, 3], np.ma.masked_invalid(grid), 0, None, "fail")) == [[1, 5], [2, 6]]
    with pytest.raises(errors.MissingValue, match=r"x\[0\]"):
        by_axis([None, 2, 3], np.ma.masked_equal(np.nan_to_num(grid), 1), 0, None, "fail")


@pytest.mark.parametrize("axis", [0, 1])
@pytest.mark.parametrize("hold", [np.array, np.ma.masked_invalid])
def test_a_grid_with_missing_values_is_copied_once_and_left_unchanged(hold, axis):
    values = np.random.default_rng(0).normal(size=(500, 500)).astype(np.float32)
    values[values > 0.5] = math.nan
    grid, x = hold(values), np.arange(500.0)
    tracemalloc.start()
    series = by_axis(x, grid, axis, x, "drop").selections
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.8 * values.nbytes
    assert series.counts.tolist() == np.isfinite(np.delete(values, 0, axis)).sum(axis).tolist()
    np.testing.assert_array_equal(np.asarray(grid), values)
    assert not np.shares_memory(series.skipped, np.ma.getmaskarray(grid))


def test_an_axis_has_a_name_only_in_xarray():
    with pytest.raises(TypeError, match="no names"):
        by_axis([1, 2], np.ones((2, 2)), "time", None, "fail")
