"""Keys keep their exact values: times above all, which are found as instants or by their local clock."""

import decimal
import pickle
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal
from enum import Enum
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pytest
from columns import checks
from columns.checks import OSLO, TWICE, groups, keys_of
from hypothesis import given
from hypothesis import strategies as st

import lsq_fn as lsq
from lsq_fn.columns.arranging import hashing


def pandas_objects(items):
    return pd.array(items, dtype=object)


@pytest.mark.parametrize("hold", [list, pd.Series, pd.Categorical, pandas_objects])
@pytest.mark.parametrize(("name", "day"), checks.CLOCK_CHANGES)
def test_around_a_change_of_the_clocks(name, day, hold):
    checks.keys_around_a_change_of_the_clocks(ZoneInfo(name), day, hold)


def test_a_repeated_reading_is_ambiguous_even_if_only_one_pass_is_a_key():
    for time in (TWICE, TWICE.replace(fold=1)):
        keys = keys_of([time])
        assert "2025-10-26 02:30" not in keys
        assert keys.index(time) == 0


def test_a_numpy_time_could_be_local_or_utc_so_it_finds_no_key_with_a_zone():
    times = pd.date_range("2025-07-01", periods=9, freq="h", tz=OSLO)
    middle = times[4].to_datetime64()
    assert middle not in keys_of(times)
    assert keys_of(times.tz_convert(None)).index(middle) == 4


def test_keys_with_fixed_offsets_are_found_by_their_own_clocks():
    texts = [
        "2025-10-26 01:00+02:00",
        "2025-10-26 02:00+02:00",
        "2025-10-26 02:00+01:00",
        "2025-10-26 03:00+01:00",
    ]
    keys = keys_of(list(map(datetime.fromisoformat, texts)))
    assert [keys.index(f"2025-10-26 0{hour}:00") for hour in (1, 3)] == [0, 3]
    assert "2025-10-26 02:00" not in keys


def test_times_inside_tuples():
    times = [TWICE - timedelta(hours=1), TWICE, TWICE.replace(fold=1)]
    for column in ([("a", time) for time in times], pd.DataFrame({"site": "a", "time": times})):
        keys = keys_of(column)
        assert len(set(keys)) == 3
        assert [keys.index(("a", time)) for time in times] == [0, 1, 2]
        assert keys.index(("a", "2025-10-26 01:30")) == 0
        assert ("a", "2025-10-26 02:30") not in keys


def test_a_key_keeps_its_zone_outside_the_repeated_hour():
    (key,) = keys_of(pd.DatetimeIndex(["2025-07-01"], tz=OSLO))
    assert (type(key), key.tzinfo, key.date()) == (datetime, OSLO, date(2025, 7, 1))


@pytest.mark.parametrize("zone", [None, OSLO])
@pytest.mark.parametrize("hold", [list, pd.Series])
def test_nanoseconds(hold, zone):
    checks.keys_a_nanosecond_apart(zone, hold)


def test_nanoseconds_in_a_zone_need_pandas(monkeypatch):
    times = pd.to_datetime([1], utc=True)
    monkeypatch.setattr(
        "lsq_fn.columns.arranging.time_keys.import_module", lambda name: __import__("no_" + name)
    )
    assert "install pandas" in str(lsq.fit_by(times, [1], [1]).failure())


def test_text_finer_than_the_keys_finds_no_neighbour():
    keys = keys_of([datetime(2025, 1, 1, microsecond=5)])
    assert keys.index("2025-01-01 00:00:00.000005000") == 0
    assert "2025-01-01 00:00:00.000005001" not in keys
    assert "2025-01-01 00:00:00.000005" + "0" * 20 + "1" not in keys


@pytest.mark.parametrize("name", ["Asia/Tokyo", "America/Los_Angeles"])
def test_the_ends_of_the_calendar(name):
    zone = ZoneInfo(name)
    instants = np.array(["0001-01-01T00", "2025-01-01T00", "9999-12-31T23", "12000-01-01T00"], "M8[s]")
    keys = keys_of(pd.DatetimeIndex(instants).tz_localize("UTC").tz_convert(zone))
    assert [keys.index(key) for key in keys] == [0, 1, 2, 3]
    assert keys.index(datetime(9999, 12, 31, 23, tzinfo=UTC)) == 2

    ends = [datetime.min, datetime.max]
    keys = keys_of([end.replace(tzinfo=zone) for end in ends])
    assert [keys.index(end) for end in ends] == [0, 1]
    assert len(set(keys)) == 2
    assert datetime.max.replace(tzinfo=timezone(timedelta(hours=-23))) not in keys


def test_the_ends_of_the_nanosecond_range():
    keys = keys_of(pd.DatetimeIndex([pd.Timestamp.min, pd.Timestamp.max]))
    assert [keys.index(end) for end in (pd.Timestamp.min, pd.Timestamp.max)] == [0, 1]


@pytest.mark.parametrize(("name", "hours"), [("Asia/Tokyo", [9, 9, 23]), ("America/Lima", [0, 19, 18])])
def test_a_key_stays_in_utc_if_pandas_cannot_hold_its_local_time(name, hours):
    nanoseconds = [1 - 2**63, 1, 2**63 - 1]
    keys = keys_of(pd.to_datetime(nanoseconds, utc=True).tz_convert(ZoneInfo(name)))
    assert [key.value for key in keys] == nanoseconds
    assert [key.hour for key in keys] == hours
    assert [keys.index(pd.Timestamp(count, tz="UTC")) for count in nanoseconds] == [0, 1, 2]


def test_a_lone_key_is_found_even_if_its_type_has_no_order():
    colour = Enum("Colour", "RED BLUE")
    for key, other in ((colour.RED, colour.BLUE), (2j, 3j)):
        fits = lsq.fit_by([key, key], [0, 1], [0, 3]).unwrap()
        assert fits[key].unwrap().slope == 3
        assert other not in fits


@pytest.mark.parametrize("hold", [list, pandas_objects, pd.arrays.SparseArray])
def test_keys_with_no_hash_are_a_failure(hold):
    assert type(lsq.fit_by(hold([{"a": 1}, {"a": 2}]), [1, 2], [1, 2]).failure()) is lsq.BadKey


def test_a_lookup_does_not_grow_the_pickle():
    keys = keys_of(pd.date_range("2025", periods=50, tz=OSLO))
    before = pickle.dumps(keys)
    assert keys.index("2025-01-03") == 2
    assert pickle.dumps(keys) == before


@pytest.mark.parametrize("hold", [np.array, list])
def test_durations_in_months_are_refused(hold):
    failure = lsq.fit_by(hold(np.array([1, 2], "m8[M]")), [1, 2], [1, 2]).failure()
    assert type(failure) is lsq.BadKey
    assert "no fixed length" in str(failure)


def test_a_missing_entry_in_a_multiindex_rounds_no_integer():
    large = [2**61 + 3, 2**61 + 1]
    index = pd.MultiIndex(levels=[large, ["p"]], codes=[[0, -1, 1, 0], [0, 0, 0, 0]])
    assert groups(index, 4, "drop") == [((large[1], "p"), [2]), ((large[0], "p"), [0, 3])]


def test_decimals_beside_floats_under_the_trap():
    with decimal.localcontext() as context:
        context.traps[decimal.FloatOperation] = True
        column = [Decimal("0.5"), 0.25, Decimal("NaN"), 0.5, Decimal("sNaN")]
        assert groups(column, 5, "drop") == [(0.25, [1]), (0.5, [0, 3])]
        assert keys_of([Decimal("0.5"), Decimal(2)]).index(2.0) == 1
        assert type(lsq.fit([Decimal(1), Decimal("inf")], [1, 2]).failure()) is lsq.NotFinite
        assert lsq.fit([Decimal(1), None, 2.5], [1, 2, 4], missing="drop").unwrap().slope == 2
        assert context.traps[decimal.FloatOperation]


@given(st.lists(st.text("ab\0é\U0001f600", max_size=3), max_size=40))
def test_hashing_merges_no_texts(texts):
    array = np.array(texts, str)
    codes, shorter = hashing.encode_text(array)
    assert shorter[codes].tolist() == array.tolist()


def test_long_arrays_of_text_group_as_lists_do():
    texts = np.random.default_rng(0).integers(0, 3000, 8000).astype(">U4")[::2]
    assert groups(texts, 4000) == groups(texts.tolist(), 4000)
