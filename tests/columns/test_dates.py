"""`elapsed` makes correctly rounded numbers of dates."""

from datetime import date, datetime, timedelta
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from columns import checks
from columns.checks import (
    NAIVE,
    hours,
)
from hypothesis import given
from hypothesis import strategies as st

import lsq_fn as lsq

HOLDERS = {
    "list": list,
    "iterator": iter,
    "pandas": pd.Series,
    "pandas index": pd.DatetimeIndex,
    "pandas objects": lambda times: pd.Series(times, dtype=object),
    "pandas categories": lambda times: pd.Series(times).astype("category"),
}


@pytest.mark.parametrize("hold", HOLDERS.values(), ids=HOLDERS)
def test_every_holder_with_and_without_zones(hold):
    checks.times_with_and_without_zones(hold)


@pytest.mark.parametrize("unit", ["Y", "M", "D", "s", "10ms", "ns"])
def test_numpy_units(unit):
    times = np.array(["2024-01-01", "NaT", "2025-01-01"], f"M8[{unit}]")
    np.testing.assert_array_equal(lsq.elapsed(times, since=times[0]).unwrap(), [0, np.nan, 366])
    np.testing.assert_array_equal(
        lsq.elapsed(times, since=datetime(2024, 1, 1, 12)).unwrap(), [-0.5, np.nan, 365.5]
    )


def test_nanoseconds_are_kept():
    times = pd.Series(np.array([1, 2, 5]) + 1_800_000_000_000_000_000).astype("M8[ns]")
    for column in (times, list(times)):
        assert lsq.elapsed(column, since=times[0], per=pd.Timedelta(1, "ns")).unwrap().tolist() == [0, 1, 4]


def test_spans_beyond_int64_nanoseconds():
    times = np.array(["1700-01-01", "2200-01-01"], "M8[ns]")
    for since in (date(1, 1, 1), date(1700, 1, 1)):
        expected = [(date(year, 1, 1) - since).days for year in (1700, 2200)]
        assert lsq.elapsed(times, since=since).unwrap().tolist() == expected


def test_masked_and_empty():
    times = np.ma.array(np.array([0, 1], "M8[D]"), mask=[1, 0])
    np.testing.assert_array_equal(lsq.elapsed(times, since=date(1970, 1, 1)).unwrap(), [np.nan, 1])
    assert lsq.elapsed(times[:0], since=date(1970, 1, 1)).unwrap().tolist() == []


@pytest.mark.parametrize("times", [["2025-01-01"], np.array([1.0])])
def test_what_is_no_date(times):
    assert "times[0]" in str(hours(times, NAIVE[0]).failure())


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"since": "2025-01-01"}, TypeError),
        ({"since": pd.NaT}, TypeError),
        ({"per": 1}, TypeError),
        ({"per": timedelta(0)}, ValueError),
        ({"per": np.timedelta64(1, "Y")}, ValueError),
    ],
)
def test_a_bad_origin_or_unit_raises(options, error):
    with pytest.raises(error, match="give"):
        lsq.elapsed(NAIVE, **{"since": NAIVE[0]} | options)


TICKS = st.integers(-(2**63) + 1, 2**63 - 1)


@given(st.lists(TICKS, max_size=30), TICKS, st.integers(1, 2**63 - 1))
def test_a_list_and_an_array_are_both_correctly_rounded(ticks, since, per):
    times, expected = np.array(ticks, "M8[ns]"), [float(Fraction(tick - since, per)) for tick in ticks]
    options = {"since": np.datetime64(since, "ns"), "per": np.timedelta64(per, "ns")}
    for column in (times, list(times), list(pd.Series(times))):
        assert lsq.elapsed(column, **options).unwrap().tolist() == expected
