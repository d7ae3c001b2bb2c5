"""Columns of numbers keep their exact values, or are refused with the position and some advice."""

import array
import itertools
import math
import pickle
from collections import deque
from datetime import date
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from columns import checks
from columns.checks import (
    BIG,
    UNSIGNED,
    Y,
)

import lsq_fn as lsq
from lsq_fn import Point
from lsq_fn.columns.reading import CHUNK

HOLDERS = {
    "list": (list, BIG),
    "iterator": (iter, UNSIGNED),
    "deque": (deque, BIG),
    "big beside floats": (tuple, [2**53 + 1, 0.5, 10**400]),
    "2**53 + 1 beside floats": (list, [2**53 + 1, 0.5, 1e300]),
    "all kinds": (list, [Fraction(1, 3), Decimal("0.1"), True]),
    "objects": (lambda v: np.array(v, object), BIG),
    "pandas floats": (pd.Series, [0.1, 0.2, 0.7]),
    "pandas Int64": (lambda v: pd.Series(v, dtype="Int64"), BIG),
    "pandas UInt64": (lambda v: pd.array(v, dtype="UInt64"), UNSIGNED),
    "pandas Float32": (lambda v: pd.Series(v, dtype="Float32"), [0.5, 0.25, 3.0]),
    "pandas boolean": (lambda v: pd.Series(v, dtype="boolean"), [True, False, True]),
    "pandas index": (lambda v: pd.Index(v, dtype="Int64"), BIG),
    "pandas categories": (lambda v: pd.Series(v, dtype="Int64").astype("category"), BIG),
    "pandas frame": (lambda v: pd.DataFrame({"a": pd.array(v, dtype="Int64")}), BIG),
}


@pytest.mark.parametrize(("hold", "values"), HOLDERS.values(), ids=HOLDERS)
def test_every_number_counts_at_its_own_value(hold, values):
    checks.every_number_counts(hold, values)


@pytest.mark.parametrize(
    "column",
    [
        range(1, 4),
        array.array("i", [1, 2, 3]),
        {"a": 1, "b": 2, "c": 3}.values(),
        np.array([[1], [2], [3]]),
        np.ma.array([[1], [2], [3]]),
        np.array([1, 2, 3], np.longdouble),
        [np.uint64(1), np.float16(2), np.array(3)],
        pd.RangeIndex(1, 4),
        pd.Series([1, 2, 3], dtype="Sparse[int]"),
    ],
    ids=lambda column: type(column).__name__,
)
def test_other_holders(column):
    assert lsq.fit(column, Y) == lsq.fit([1, 2, 3], Y)


def test_long_doubles_keep_their_bits():
    third = np.longdouble(1) / 3
    assert lsq.moments_of_columns(np.array([third]), [0]).unwrap().sum_x == Fraction(
        *third.as_integer_ratio()
    )


@pytest.mark.parametrize("marker", [None, math.nan, pd.NA, pd.NaT, np.datetime64("NaT", "s"), Decimal("NaN")])
def test_marks_of_missing(marker):
    assert type(lsq.fit([1, marker, 3], Y).failure()) is lsq.MissingValue
    assert lsq.fit([1, marker, 3], Y, missing="drop") == lsq.fit([1, 3], [1, 4])


BAD = [
    ([1, "2", 3], lsq.NotNumeric, "[1]", "float()"),
    (np.array(["1", "2", "3"]), lsq.NotNumeric, "[0]", "float()"),
    (pd.Series([None, "2", "3"]), lsq.NotNumeric, "[1]", "float()"),
    ("abc", lsq.NotNumeric, " is text", "not its name"),
    (np.ones(3, complex), lsq.NotNumeric, "[0]", ".real"),
    ([1, 2, date(2025, 1, 1)], lsq.NotNumeric, "[2]", "elapsed"),
    (np.arange(3).astype("M8[ns]"), lsq.NotNumeric, "[0]", "elapsed"),
    (np.ma.array(np.arange(3).astype("M8[ns]"), mask=[1, 0, 0]), lsq.NotNumeric, "[1]", "elapsed"),
    (pd.date_range("2025", periods=3, tz="UTC"), lsq.NotNumeric, "[0]", "elapsed"),
    (np.arange(3).astype("m8[ns]"), lsq.NotNumeric, "[0]", "divide"),
    ([1, object(), 3], lsq.NotNumeric, "[1]", "convert"),
    ([1, 2, math.inf], lsq.NotFinite, "[2]", "remove"),
    ([Decimal("0.1"), Decimal("inf"), 3], lsq.NotFinite, "[1]", "remove"),
    ([1, None, math.inf], lsq.MissingValue, "[1]", "missing='drop'"),
    ([1, Decimal("1e999999999"), 3], lsq.OutOfRange, "[1]", "rescale"),
    ([1, 2, 10**4000], lsq.OutOfRange, "[2]", "rescale"),
    ([1, 2, 3, 4], lsq.LengthMismatch, "[3]", "one length"),
    (np.ones((3, 2)), lsq.BadShape, " has shape (3, 2)", "select"),
    (np.ones((1, 3)), lsq.BadShape, " has shape (1, 3)", "select"),
    (pd.DataFrame({"a": Y, "b": Y}), lsq.BadShape, " has shape (3, 2)", "select"),
    ([(1, 2)] * 3, lsq.BadShape, "[0]", "flat column"),
    ({1, 2, 3}, lsq.BadShape, " is of type set", "pass a list"),
    ({1: 1, 2: 2, 3: 3}, lsq.BadShape, " is of type dict", "pass a list"),
    (np.float64(3), lsq.BadShape, " is of type float64", "pass a list"),
]


@pytest.mark.parametrize(("column", "kind", "where", "advice"), BAD, ids=map(str, range(len(BAD))))
def test_a_bad_column_names_itself_the_position_and_how_to_fix_it(column, kind, where, advice):
    checks.a_bad_column_is_named(column, kind, where, advice)


def test_dropping_hides_no_infinity_and_no_negative_weight():
    masked = np.ma.array(Y, mask=[0, 1, 0])
    for x in ([1, None, 3], masked):
        assert type(lsq.fit(x, [1, math.inf, 3], missing="drop").failure()) is lsq.NotFinite
        assert "weights[1]" in str(lsq.fit(x, Y, weights=[1, -1, 1], missing="drop").failure())


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
@pytest.mark.parametrize(("value", "error"), [(math.inf, lsq.NotFinite), (math.nan, lsq.MissingValue)])
def test_a_zero_beside_it_hides_no_fault(value, error, dtype):
    for length in (3, 100, 20_000):
        zeros, faulty = np.zeros((2, length), dtype)
        faulty[1] = value
        for x, y in ((zeros, faulty), (faulty, zeros), (zeros.astype(int), faulty)):
            assert type(lsq.fit(x, y).failure()) is error


def test_masked_entries_are_always_dropped():
    masked = np.ma.masked_invalid([1, math.inf, 3])
    for x in (masked, list(masked), masked.astype(">f8"), masked.astype(np.longdouble)):
        assert lsq.fit(x, Y) == lsq.fit(x, [1, None, 4]) == lsq.fit([1, 3], [1, 4])
        assert type(lsq.from_columns(x, Y).unwrap().x) is np.ndarray


def test_unequal_indexes():
    x, other = pd.Series(Y, index=[0, np.nan, 2]), pd.Series(Y, index=[0, np.nan, 5])
    for result in (lsq.fit(x, other), lsq.fit(Y, x.to_frame(), weights=other)):
        assert type(result.failure()) is lsq.IndexMismatch
        assert "position 2" in str(result.failure())
    assert lsq.fit(x, x.copy()).unwrap().slope == 1


@pytest.mark.parametrize("n", [3, CHUNK])
def test_an_endless_iterator_is_a_length_mismatch(n):
    assert f"x[{n}]" in str(lsq.fit(itertools.count(), np.ones(n)).failure())


@pytest.mark.parametrize("hold", [list, iter, lambda v: pd.Series(v, dtype="Int64")])
def test_positions_count_across_chunks(hold):
    checks.positions_count_across_chunks(hold)


def test_a_sample_keeps_chunks_of_different_kinds_exact():
    sample = lsq.from_columns([2**60 + 1] * CHUNK + [0.5], [1] * CHUNK + [0.5]).unwrap()
    assert (sample[0], sample[-1], sample.y.dtype) == (Point(2**60 + 1, 1), Point(0.5, 0.5), float)


def test_a_sample_owns_its_read_only_columns():
    x = np.array([1.0, 2.0, 3.0])
    sample = lsq.from_columns(x, Y).unwrap()
    x[0] = 9
    assert sample == lsq.from_columns([1, 2, 3], Y).unwrap() != sample[::-1]
    assert list(sample[1:]) == [Point(2, 3), Point(3, 4)]
    for column in (sample.x, sample[1:].y, pickle.loads(pickle.dumps(sample)).x):
        with pytest.raises(ValueError, match="read-only"):
            column[0] = 0
        with pytest.raises(ValueError, match="WRITEABLE"):
            column.flags.writeable = True
    with pytest.raises(TypeError, match="from_columns"):
        lsq.Sample(x, x)
