"""Data and checks that the tests here share with those of other libraries, in tests/ecosystem."""

import math
import pickle
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import numpy as np
import oracle
import pandas as pd
import pytest

import lsq_fn as lsq
from lsq_fn import Point, errors
from lsq_fn.columns import by_axis, by_key, by_window
from lsq_fn.columns.reading import CHUNK

BIG = [2**62 + 1, 2**62 + 2, 2**62 + 7]


UNSIGNED = [2**64 - 1, 2**64 - 2, 2**64 - 9]


DECIMALS = [Decimal("0.1"), Decimal("0.2"), Decimal("0.7")]


Y = [1.0, 3.0, 4.0]


OSLO = ZoneInfo("Europe/Oslo")


TWICE = datetime(2025, 10, 26, 2, 30, tzinfo=OSLO)  # the clocks show this time twice


TABLE = {"site": ["b", "a", "b", None, "b"], "year": [2, 9, 1, 1, 2]}


KEY_PAIRS = [
    (-3, 5),
    (2**62 + 1, 2**62 + 2),
    (-(2**63), 2**63 - 1),
    (-0.5, math.inf),
    (False, True),
    ("a", "é"),
    (Decimal("0.1"), Decimal("0.2")),
    (date(2024, 2, 29), date(2025, 1, 1)),
    (datetime(2024, 2, 29, 1), datetime(2025, 1, 1)),
    (datetime(2025, 1, 1, tzinfo=OSLO), datetime(2025, 7, 1, tzinfo=OSLO)),
    (timedelta(-1), timedelta(hours=1)),
]


NAIVE = [datetime(2025, 3, 29), None, datetime(2025, 3, 31)]


ZONED = [time and time.replace(tzinfo=OSLO) for time in NAIVE]  # the clocks go forward in between


def ys(arranged):
    """Each entry's y values that count."""
    rows = arranged.selections
    y, weights = rows.observations.y, rows.observations.weights
    skipped = np.zeros(y.shape, bool) if rows.skipped is None else rows.skipped
    assert not y[skipped].any()
    skipped = skipped if weights is None else skipped | (weights == 0)
    assert len(arranged.keys) == math.prod(arranged.shape) == len(rows.counts)
    picks = range(len(skipped)) if skipped.ndim == 2 else map(slice, rows.starts, rows.stops)
    return [y[pick][~skipped[pick]].tolist() for pick in picks]


def groups(keys, size, missing="fail"):
    arranged = by_key(keys, range(size), range(size), None, missing)
    copy = pickle.loads(pickle.dumps(arranged.keys))
    assert [copy.index(key) for key in arranged.keys] == list(range(len(copy)))
    assert copy[:] == list(copy)
    return list(zip(arranged.keys, map(sorted, ys(arranged)), strict=True))


def hours(times, since):
    return lsq.elapsed(times, since=since, per=timedelta(hours=1))


def every_number_counts(hold, values):
    with_missing, longer = [values[0], None, *values[1:]], [1.0, 99.0, 3.0, 4.0]
    expected = oracle.sums(values, Y)
    assert oracle.sums_in(lsq.moments_of_columns(hold(values), Y).unwrap()) == expected
    assert (
        oracle.sums_in(lsq.moments_of_columns(hold(with_missing), longer, missing="drop").unwrap())
        == expected
    )
    assert list(lsq.from_columns(hold(with_missing), longer, missing="drop").unwrap()) == list(
        map(Point, values, Y)
    )
    assert lsq.fit(longer, hold(with_missing)).failure() == lsq.fit([1, 2], [1, None]).failure()
    fit = lsq.fit(values, Y).unwrap()
    predictions = [math.nan if value is None else fit.predict(value) for value in with_missing]
    np.testing.assert_allclose(fit.predict(hold(with_missing)), predictions, rtol=1e-14)


def a_bad_column_is_named(column, kind, where, advice):
    failures = [
        ("x", lsq.fit(column, Y)),
        ("y", lsq.from_columns(Y, column)),
        ("weights", lsq.fit(Y, Y, weights=column)),
    ]
    for name, result in failures:
        assert type(result.failure()) is kind
        assert name + where in str(result.failure())
        assert advice in str(result.failure())


def positions_count_across_chunks(hold):
    x = [*range(CHUNK + 2), None, 5]
    assert f"x[{CHUNK + 2}]" in str(lsq.fit(hold(x), np.ones(len(x))).failure())
    assert lsq.fit(hold(x), hold(x), missing="drop").unwrap().n == CHUNK + 3


KEY_HOLDERS = {
    "list": list,
    "iterator": iter,
    "objects": lambda keys: np.array(keys, object),
    "pandas": lambda keys: pd.Series(pd.array(keys)),
    "pandas categories": lambda keys: pd.Categorical(pd.array(keys)),
}


def keys_keep_their_kind(hold, low, high):
    found = groups(hold([high, low, high]), 3)
    assert found == [(low, [1]), (high, [0, 2])]
    assert isinstance(found[0][0], type(low))
    assert groups(hold([high, None, low, high]), 4, "drop") == [(low, [2]), (high, [0, 3])]
    with pytest.raises(errors.MissingValue, match=r"keys\[1\]"):
        groups(hold([high, None, low, high]), 4)


def spans_of_time(hold):
    times = [(TWICE.astimezone(UTC) + timedelta(minutes=m)).astimezone(OSLO) for m in (0, 30, 60, 60, 200)]
    arranged = by_window(timedelta(hours=1), hold(times), range(5), range(5), None, "fail")
    assert ys(arranged) == [[0], [0, 1], [1, 2], [1, 2, 3], [4]]


def keys_are_tuples(keys):
    assert groups(keys, 5, "drop") == [(("a", 9), [1]), (("b", 1), [2]), (("b", 2), [0, 4])]
    with pytest.raises(errors.MissingValue, match=r"keys\[3\]"):
        groups(keys, 5)


def each_series_of_a_grid(hold, axis):
    grid = 2**62 + np.arange(24).reshape(2, 3, 4)
    arranged, series = (
        by_axis(range(grid.shape[axis]), hold(grid), axis, None, "fail"),
        np.moveaxis(grid, axis, -1),
    )
    assert list(arranged.keys) == arranged.keys[:] == list(np.ndindex(series.shape[:-1]))
    assert ys(arranged) == [series[key].tolist() for key in arranged.keys]
    assert arranged.keys.index((1, 2)) == arranged.shape[1] + 2


def times_with_and_without_zones(hold):
    np.testing.assert_array_equal(hours(hold(NAIVE), date(2025, 3, 29)).unwrap(), [0, np.nan, 48])
    np.testing.assert_array_equal(hours(hold(ZONED), ZONED[0]).unwrap(), [0, np.nan, 47])
    np.testing.assert_array_equal(
        hours(hold(ZONED), pd.Timestamp("2025-03-29", tz=UTC)).unwrap(), [-1, np.nan, 46]
    )
    for times, since in ((NAIVE[1:], ZONED[0]), (ZONED[1:], NAIVE[0])):
        assert "time zone" in str(hours(hold(times), since).failure())
        assert "times[1]" in str(hours(hold(times), since).failure())


def keys_of(column):
    return by_key(column, range(len(column)), range(len(column)), None, "fail").keys


CLOCK_CHANGES = [
    ("Europe/Oslo", date(2025, 10, 26)),
    ("Europe/Oslo", date(2025, 3, 30)),
    ("America/Sao_Paulo", date(2018, 2, 18)),  # back, across midnight
    ("Australia/Lord_Howe", date(2025, 4, 5)),  # back by half an hour
    ("Pacific/Apia", date(2011, 12, 30)),  # forward by a whole day
]


def keys_around_a_change_of_the_clocks(zone, day, hold):
    """There is a key for every half hour. A local reading finds one exactly if the clocks showed it once."""
    midnight = datetime(day.year, day.month, day.day, tzinfo=UTC)
    instants = [midnight + timedelta(minutes=30 * step) for step in range(-6, 40)]
    readings = [instant.astimezone(zone).replace(tzinfo=None) for instant in instants]
    keys = keys_of(hold([instant.astimezone(zone) for instant in instants]))

    assert [key.replace(tzinfo=None) for key in keys] == readings
    assert list(keys) == keys[:] == instants
    assert len(set(keys)) == len(instants)
    for forms in (instants, keys, map(str, keys), [instant.astimezone(zone) for instant in instants]):
        assert list(map(keys.index, forms)) == list(range(len(instants)))

    unusual = 0
    for reading in pd.date_range(readings[0], readings[-1], freq="30min").to_pydatetime():
        for form in (reading, str(reading), pd.Timestamp(reading)):
            if readings.count(reading) == 1:
                assert keys.index(form) == readings.index(reading)
            else:
                assert form not in keys
                unusual += 1
    assert unusual > 0


def keys_a_nanosecond_apart(zone, hold):
    noon = pd.Timestamp("2025-07-01 12:00", tz=zone).as_unit("ns")
    times = [noon + pd.Timedelta(step, "ns") for step in (0, 1, 1000, 2 * 3600 * 10**9 + 1)]
    keys = keys_of(hold(times))
    assert [pd.Timestamp(key).hour for key in keys] == [12, 12, 12, 14]
    for forms in (times, keys, map(str, keys), [str(time.tz_localize(None)) for time in times]):
        assert list(map(keys.index, forms)) == [0, 1, 2, 3]
    assert "2025-07-01 12:00:00.000000002" not in keys
