"""The checks of tests/columns, on the columns of Polars, Arrow, xarray and pendulum."""

import math
from datetime import date, time, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pendulum
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pytest
import pytz
import xarray as xr
from columns import checks
from columns.checks import (
    BIG,
    DECIMALS,
    KEY_PAIRS,
    NAIVE,
    OSLO,
    TABLE,
    UNSIGNED,
    ZONED,
    Y,
    groups,
    hours,
    ys,
)

import lsq_fn as lsq
from lsq_fn.columns import by_axis, values_for_keys

NUMBER_HOLDERS = {
    "pandas Arrow": (lambda v: pd.Series(v, dtype="int64[pyarrow]"), BIG),
    "pandas Arrow decimals": (lambda v: pd.Series(v, dtype=pd.ArrowDtype(pa.decimal128(5, 2))), DECIMALS),
    "Polars": (pl.Series, BIG),
    "Polars UInt64": (lambda v: pl.Series(v, dtype=pl.UInt64), UNSIGNED),
    "Polars Int128": (lambda v: pl.Series(v, dtype=pl.Int128), [2**100 + 1, 2**100, 3]),
    "Polars booleans": (pl.Series, [True, False, True]),
    "Polars decimals": (pl.Series, DECIMALS),
    "Polars frame": (lambda v: pl.DataFrame({"a": v}), BIG),
    "Arrow": (pa.array, BIG),
    "Arrow booleans": (pa.array, [True, False, True]),
    "Arrow decimals": (pa.array, DECIMALS),
    "Arrow chunks": (lambda v: pa.chunked_array([v[:1], v[1:]], pa.uint64()), UNSIGNED),
    "Arrow dictionary": (lambda v: pa.array(v).dictionary_encode(), BIG),
    "Arrow encoded nulls": (lambda v: pa.array(v).dictionary_encode(null_encoding="encode"), BIG),
    "Arrow runs": (lambda v: pc.run_end_encode(pa.array(v)), BIG),
    "Arrow table": (lambda v: pa.table({"a": v}), BIG),
}


@pytest.mark.parametrize(("hold", "values"), NUMBER_HOLDERS.values(), ids=NUMBER_HOLDERS)
def test_every_number_counts_at_its_own_value(hold, values):
    checks.every_number_counts(hold, values)


BAD = [
    (pl.Series([None, "2", "3"]), lsq.NotNumeric, "[1]", "float()"),
    (pa.array([None, "2", "3"]), lsq.NotNumeric, "[1]", "float()"),
    (pl.Series([None, date(2025, 1, 1), None]), lsq.NotNumeric, "[1]", "elapsed"),
    (pa.array([1, 2, 3], pa.timestamp("ns")), lsq.NotNumeric, "[0]", "elapsed"),
    (pl.Series([timedelta(1)] * 3), lsq.NotNumeric, "[0]", "divide"),
    (pl.Series([1, 2, math.nan], strict=False), lsq.MissingValue, "[2]", "missing='drop'"),
    (pl.DataFrame({"a": Y, "b": Y}), lsq.BadShape, " has shape (3, 2)", "select"),
    (pl.Series([[1, 2]] * 3), lsq.BadShape, "[0]", "flat column"),
    (pl.Series([{"a": 1, "b": 2}] * 3), lsq.BadShape, "[0]", "select"),
    (pl.col("a"), lsq.BadShape, " is of type Expr", "pass a list"),
]


@pytest.mark.parametrize(("column", "kind", "where", "advice"), BAD, ids=map(str, range(len(BAD))))
def test_a_bad_column_names_itself_the_position_and_how_to_fix_it(column, kind, where, advice):
    checks.a_bad_column_is_named(column, kind, where, advice)


@pytest.mark.parametrize("hold", [pl.Series, pa.array])
def test_positions_count_across_chunks(hold):
    checks.positions_count_across_chunks(hold)


KEY_HOLDERS = {
    "pandas Arrow": lambda keys: pd.Series(pd.arrays.ArrowExtensionArray(pa.array(keys))),
    "Polars": pl.Series,
    "Arrow": pa.array,
    "Arrow chunks": lambda keys: pa.chunked_array([pa.array(keys)[:2], pa.array(keys)[2:]]),
    "Arrow dictionary": lambda keys: pa.array(keys).dictionary_encode(),
    "xarray": lambda keys: xr.DataArray(np.array(keys, object)),
}


@pytest.mark.parametrize("hold", KEY_HOLDERS.values(), ids=KEY_HOLDERS)
@pytest.mark.parametrize(("low", "high"), KEY_PAIRS, ids=str)
def test_keys_of_every_kind_in_every_holder(hold, low, high):
    checks.keys_keep_their_kind(hold, low, high)


@pytest.mark.parametrize("hold", KEY_HOLDERS.values(), ids=KEY_HOLDERS)
def test_spans_of_time(hold):
    checks.spans_of_time(hold)


@pytest.mark.parametrize(
    "keys",
    [
        pl.Series(["b", "a", "b"], dtype=pl.Enum(["z", "b", "a"])),
        pa.array(["b", "a", "b"], pa.string_view()),
    ],
    ids=lambda keys: str(getattr(keys, "dtype", "other")),
)
def test_keys_sort_by_their_exact_value(keys):
    assert [rows for _, rows in groups(keys, 3)] == [[1], [0, 2]]


@pytest.mark.parametrize(
    "keys",
    [
        pl.DataFrame(TABLE),
        pl.DataFrame(TABLE).to_struct(),
        pa.table(TABLE),
        pa.table(TABLE).to_struct_array(),
        pd.Series(pd.arrays.ArrowExtensionArray(pa.table(TABLE).to_struct_array())),
        pd.Index(pd.arrays.ArrowExtensionArray(pa.table(TABLE).to_struct_array())),
    ],
    ids=lambda keys: type(keys).__name__,
)
def test_tuples(keys):
    checks.keys_are_tuples(keys)


@pytest.mark.parametrize("hold", [xr.DataArray])
@pytest.mark.parametrize("axis", [0, 1, -1])
def test_each_series_of_a_grid(hold, axis):
    checks.each_series_of_a_grid(hold, axis)


@pytest.mark.parametrize(
    "hold", [pl.DataFrame, pa.table, lambda t: pa.table(t).to_pandas(types_mapper=pd.ArrowDtype)]
)
def test_a_frame_keeps_the_values_of_each_column(hold):
    frame = hold({"a": [2**62 + 1, None], "b": [0.5, 1.5]})
    assert ys(by_axis([1, 2], frame, 0, None, "drop")) == [[2**62 + 1], [0.5, 1.5]]


TIME_HOLDERS = {
    "pandas Arrow": lambda times: pd.Series(pd.arrays.ArrowExtensionArray(pa.array(times))),
    "Polars": pl.Series,
    "Arrow": pa.array,
    "Arrow dictionary": lambda times: pa.array(times).dictionary_encode(),
    "xarray": lambda times: xr.Dataset(coords={"t": pd.DatetimeIndex(times)}).t,
    "pendulum": lambda times: [time and pendulum.instance(time, tz=None) for time in times],
}


@pytest.mark.parametrize("hold", TIME_HOLDERS.values(), ids=TIME_HOLDERS)
def test_every_holder_with_and_without_zones(hold):
    checks.times_with_and_without_zones(hold)


@pytest.mark.parametrize("times", [pl.Series([3]), pl.Series([{"a": NAIVE[0]}])])
def test_what_is_no_date(times):
    assert "times[0]" in str(hours(times, NAIVE[0]).failure())


def test_subclasses_of_the_standard_times():
    since, per = pendulum.datetime(2025, 3, 29, tz="Europe/Oslo"), pendulum.duration(hours=1)
    np.testing.assert_array_equal(lsq.elapsed(ZONED, since=since, per=per).unwrap(), [0, np.nan, 47])
    assert hours([pendulum.date(2025, 3, 2)], pendulum.date(2025, 3, 1)).unwrap().tolist() == [24]


@pytest.mark.parametrize("hold", [list, pd.Series])
@pytest.mark.parametrize(("name", "day"), checks.CLOCK_CHANGES)
def test_clock_changes_under_pytz(name, day, hold):
    checks.keys_around_a_change_of_the_clocks(pytz.timezone(name), day, hold)


@pytest.mark.parametrize("hold", [pl.Series, pa.array, lambda times: list(map(pendulum.instance, times))])
@pytest.mark.parametrize(("name", "day"), checks.CLOCK_CHANGES)
def test_clock_changes_in_other_holders(name, day, hold):
    checks.keys_around_a_change_of_the_clocks(ZoneInfo(name), day, hold)


@pytest.mark.parametrize("zone", [None, OSLO])
@pytest.mark.parametrize("hold", [pl.from_pandas, pa.array])
def test_nanosecond_keys(hold, zone):
    checks.keys_a_nanosecond_apart(zone, lambda times: hold(pd.Series(times)))


def test_times_of_day_are_never_rounded_into_one_key():
    whole = pl.Series([2000, None, 1000]).cast(pl.Time)
    assert groups(whole, 3, "drop") == [(time(microsecond=1), [2]), (time(microsecond=2), [0])]

    finer = pl.Series([1001, 1002]).cast(pl.Time)
    assert type(lsq.fit_by(finer, [1, 2], [1, 2]).failure()) is lsq.BadKey
    assert "cannot be read" in str(lsq.fit_by(finer.to_arrow(), [1, 2], [1, 2]).failure())
    assert len(checks.keys_of(finer.cast(pl.Duration("ns")))) == 2  # as the message advises


def test_keys_in_a_dictionary_of_text_views():
    keys = pa.DictionaryArray.from_arrays([0, None, 1, 0], pa.array(["q", "p"], pa.string_view()))
    for column in (keys, pa.chunked_array([keys[:1], keys[1:]]), pd.arrays.ArrowExtensionArray(keys)):
        assert groups(column, 4, "drop") == [("p", [2]), ("q", [0, 3])]


def test_structs_nest_and_keep_their_labels():
    keys = pa.array([{"a": 1, "b": {"c": "q", "d": 2}}, None, {"a": 1, "b": {"c": "p", "d": 3}}])
    in_pandas = pd.Series(pd.arrays.ArrowExtensionArray(keys), index=[2, 1, 0])
    for column in (keys, pl.Series(keys), in_pandas):
        assert groups(column, 3, "drop") == [((1, ("p", 3)), [2]), ((1, ("q", 2)), [0])]
    assert type(lsq.fit_by(in_pandas, pd.Series(Y), Y).failure()) is lsq.IndexMismatch


def test_text_keys_stay_out_of_the_categories_that_polars_shares():
    own = pl.Series(["the user's own"], dtype=pl.Categorical)
    assert groups(pl.Series(["a private key"]), 1) == [("a private key", [0])]
    assert "the user's own" in list(own.dtype.categories)
    assert "a private key" not in list(own.dtype.categories)


MONTHS = pd.date_range("2025", periods=3, freq="MS")


def cube():
    values = np.arange(12.0).reshape(2, 3, 2)
    return xr.DataArray(values, {"time": MONTHS}, ["lat", "time", "lon"])


def test_an_axis_by_its_name():
    assert ys(by_axis(Y, cube(), "time", None, "fail")) == ys(by_axis(Y, cube(), 1, None, "fail"))
    with pytest.raises(lsq.BadShape, match="'lat', 'time', 'lon'"):
        by_axis(Y, cube(), "depth", None, "fail")


def test_an_index_that_is_not_from_pandas():
    grid = cube().assign_coords(xr.Coordinates.from_xindex(xr.indexes.RangeIndex.arange(2.0, dim="lat")))
    x = xr.DataArray(Y, {"time": MONTHS})
    assert ys(by_axis(x, grid, "time", None, "fail")) == ys(by_axis(x, cube(), "time", None, "fail"))
    with pytest.raises(lsq.IndexMismatch):
        by_axis(x[::-1], grid, "time", None, "fail")
    with pytest.raises(lsq.IndexMismatch):
        lsq.fit(grid[:, 0, 0], xr.DataArray([1, 2], {"lat": [1.0, 0.0]})).alt(throw)


def throw(error):
    raise error


@pytest.mark.parametrize("times", [cube().time, xr.DataArray(MONTHS.tz_localize(OSLO).array)])
def test_one_of_xarrays_times_is_a_time(times):
    assert lsq.elapsed(times, since=times[1]).unwrap().tolist() == [-31, 0, 28]
    assert checks.keys_of(times).index(times[1]) == 1


def test_the_values_for_a_grids_keys_must_not_be_transposed():
    arranged = by_axis(Y, cube(), "time", None, "fail")
    first_month = cube().isel(time=0)
    assert values_for_keys("x", first_month, arranged).by_name["x"].tolist() == [0, 1, 6, 7]
    for wrong in (first_month.T, first_month.assign_coords(lon=[10, 20])):
        with pytest.raises(lsq.IndexMismatch):
            values_for_keys("x", wrong, arranged)
