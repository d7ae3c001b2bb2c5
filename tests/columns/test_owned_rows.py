"""Windows within groups, the rows that each selection owns, and columns with a value for each key."""

import itertools
import math
import pickle
from datetime import date, timedelta
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from lsq_fn import errors
from lsq_fn.columns import by_axis, by_key, by_window, values_for_keys, without_rows


def windows(window, along, by, missing="drop"):
    """For each row of the input, the rows in its window."""
    positions = range(len(by))
    arranged = by_window(window, along, positions, positions, None, missing, by)
    ranges = arranged.selections
    assert (np.diff(ranges.starts) >= 0).all()
    assert (np.diff(ranges.stops) >= 0).all()
    assert list(arranged.keys) == list(positions)
    return [
        ranges.observations.y[ranges.starts[i] : ranges.stops[i]].tolist() for i in arranged.selection_of_key
    ]


KEYS = st.sampled_from([None, 3, -1, 2**62, -(2**62)])
FLOATS = st.floats(allow_nan=False, allow_infinity=False) | st.integers(-9, 9).map(lambda n: n / 10)
INTEGERS = st.integers(-9, 9) | st.integers(-(2**63), 2**63 - 1) | st.integers(2**53 - 4, 2**53 + 4)
NUMBERS = FLOATS | INTEGERS | st.decimals(-1, 1, places=1)


@given(st.lists(KEYS, max_size=60) | st.lists(st.sampled_from(["a", "b", None])), st.integers(1, 5))
def test_a_window_of_rows_stays_within_its_group(keys, window):
    expected = [
        [j for j in range(i + 1) if key is not None and keys[j] == key][-window:]
        for i, key in enumerate(keys)
    ]
    assert windows(window, None, keys) == expected


@given(
    st.one_of(st.lists(st.tuples(KEYS, numbers)) for numbers in (FLOATS, INTEGERS, NUMBERS)),
    NUMBERS.filter(bool).map(abs),
)
def test_a_span_stays_within_its_group(rows, span):
    keys = [key for key, _ in rows]
    ascending = {key: iter(sorted((n for k, n in rows if k == key), key=Fraction)) for key in keys}
    along = [next(ascending[key]) for key in keys]
    expected = [
        [
            j
            for j in range(i + 1)
            if key is not None and keys[j] == key and Fraction(along[i]) - Fraction(along[j]) < Fraction(span)
        ]
        for i, key in enumerate(keys)
    ]
    assert windows(span, along, keys) == expected


def test_long_groups_of_times_agree_with_pandas():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"a": rng.integers(0, 3, 9000), "b": rng.choice(["p", "q"], 9000), "one": 1})
    frame["t"] = pd.to_datetime(rng.integers(0, 2**49, 9000).cumsum())
    span = timedelta(days=200)
    found = windows(span, frame["t"], frame[["a", "b"]])
    for _, group in frame.groupby(["a", "b"]):
        assert [len(found[row]) for row in group.index] == group.rolling(span, on="t")["one"].count().tolist()


def test_faults_within_groups_name_the_rows_of_the_input():
    with pytest.raises(errors.OutOfOrder, match=r"along\[2\] is less than along\[0\]"):
        windows(1, [5, 3, 4, 2], ["b", "a", "b", "a"])
    with pytest.raises(errors.MissingValue, match=r"by\[1\]"):
        windows(2, None, ["a", None], "fail")
    with pytest.raises(errors.LengthMismatch, match=r"by\[2\]"):
        by_window(2, None, [1, 2], [1, 2], None, "fail", itertools.count())
    assert windows(9, [1, 7, 0, 2], ["a", None, None, "a"]) == [[0], [], [], [0, 3]]
    assert windows(2, None, np.ma.masked_equal([4, 0, 4], 0), "fail") == [[0], [], [0, 2]]


X = np.arange(10.0, 16.0)
Y = np.array([1, 2, math.nan, 4, 5, 6])
WEIGHTS = [1, 0, 1, 1, 2, 1]
BY = ["b", "a", "b", None, "a", "b"]
CUBE = np.arange(36.0).reshape(2, 6, 3) + Y[:, None] * 0
NAN = math.nan


@pytest.mark.parametrize("step", [1, 4])
@pytest.mark.parametrize(
    ("arrange", "y", "x", "owners"),
    [
        (lambda: by_key(BY, X, Y, WEIGHTS, "drop"), Y, X, [1, 0, NAN, NAN, 0, 1]),
        (lambda: by_window(2, None, X, Y, WEIGHTS, "drop"), Y, X, [0, 1, NAN, 3, 4, 5]),
        (lambda: by_window(2, None, X, Y, WEIGHTS, "drop", BY), Y, X, [2, 0, NAN, NAN, 1, 4]),
        (
            lambda: by_axis(X, CUBE, 1, WEIGHTS, "drop"),
            CUBE,
            X[:, None],
            np.arange(6).reshape(2, 1, 3) + CUBE * 0,
        ),
    ],
    ids=["groups", "windows", "windows within groups", "grid"],
)
def test_owned_rows_go_back_to_their_places(arrange, y, x, owners, step):
    arranged = pickle.loads(pickle.dumps(arrange()))
    firsts = range(0, len(arranged.keys), step)
    blocks = {first: arranged.owned_rows(slice(first, first + step)) for first in firsts}

    def gathered(value_of):
        values = [
            np.where(False if rows.skipped is None else rows.skipped, NAN, value_of(first, rows))
            for first, rows in blocks.items()
        ]
        return arranged.in_input_order(np.concatenate(values))

    unowned = np.isnan(owners)
    assert_array_equal(gathered(lambda first, rows: first + rows.owners), owners)
    assert_array_equal(gathered(lambda _, rows: rows.y), np.where(unowned, NAN, y))
    assert_array_equal(gathered(lambda _, rows: rows.x), np.where(unowned, NAN, x))


def test_sums_alone_own_no_rows():
    arranged = without_rows(["a", "b"], by_key([1, 2], [1, 2], [1, 2], None, "fail").selections)
    assert (arranged.shape, arranged.selection_of_key) == ((2,), None)
    with pytest.raises(TypeError, match="no rows"):
        arranged.owned_rows(slice(0, 2))


def read(column, arranged):
    rows = values_for_keys("x", column, arranged)
    values = rows.by_name["x"].tolist()
    return [None if rows.skipped is not None and rows.skipped[i] else value for i, value in enumerate(values)]


DAYS = [date(2025, 1, 1), date(2025, 1, 2)]
GROUPS = by_key(DAYS[::-1], [1, 2], [1, 2], None, "fail")
WINDOWS = by_window(2, None, [1, 2], [1, 2], None, "fail", ["b", "a"])
SERIES = by_axis([1, 2, 3], np.ones((3, 2)), 0, None, "fail")
GRID = by_axis(X, CUBE, 1, None, "drop")


@pytest.mark.parametrize("arranged", [GROUPS, WINDOWS, SERIES], ids=["groups", "windows", "grid"])
def test_one_value_for_each_key(arranged):
    values = [Decimal("0.1"), None]
    for column in (values, iter(values), pd.Series(values, pd.Index(list(arranged.keys)))):
        assert read(column, arranged) == values
    for column in ([1], [1, 2, 3], itertools.count()):
        with pytest.raises(errors.LengthMismatch):
            read(column, arranged)
    for labels in (list(arranged.keys)[::-1], ["p", "q"]):
        with pytest.raises(errors.IndexMismatch, match="position 0"):
            read(pd.Series(values, pd.Index(labels)), arranged)
    with pytest.raises(errors.NotFinite, match=r"x\[1\]"):
        read([1, math.inf], arranged)


def test_labels_are_compared_by_value():
    assert read(pd.Series([7, 8], pd.to_datetime(DAYS)), GROUPS) == [7, 8]
    assert read(pd.Series([7, 8]), SERIES) == [7, 8]


def test_the_values_for_a_grid_have_the_shape_of_its_keys():
    table = [[1, 2, 3], [None, 5, 6]]
    for column in (table, pd.DataFrame(table), np.ma.masked_invalid(np.array(table, float))):
        assert read(column, GRID) == [1, 2, 3, None, 5, 6]
    with pytest.raises(errors.LengthMismatch, match=r"\(2, 3\)"):
        read(np.ones((3, 2)), GRID)
    with pytest.raises(errors.IndexMismatch):
        read(pd.DataFrame(table, columns=[0, 2, 1]), GRID)
    with pytest.raises(errors.NotNumeric, match=r"x\[1, 0\]"):
        read([[1, 2, 3], ["4", 5, 6]], GRID)
