"""Other libraries' arrays keep their masks, labels and exact values, or are refused with good advice."""

import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal

import astropy.units as u
import cftime
import dask.array as da
import dask.dataframe as dd
import netCDF4
import numpy as np
import pandas as pd
import pint
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse
import xarray as xr
from astropy.nddata import NDDataArray
from astropy.table import Column, MaskedColumn, Table
from astropy.time import Time
from astropy.utils.masked import Masked
from returns.maybe import Nothing, Some

import lsq_fn as lsq
from lsq_fn.columns import by_axis, by_key, by_window

X, Y = [1, 2, 3], [2, 4, 6]
FIT = lsq.fit(X, Y).unwrap()
UNITS = pint.UnitRegistry()
BIG = [2**62 + 1, None, 2**62 + 3]
MONTHS = pd.period_range("2025-01", periods=3, freq="M")

READERS = [
    lambda column: lsq.fit(X, column).alt(throw),
    lambda column: lsq.elapsed(column, since=date.min).alt(throw),
    FIT.predict,
    lsq.mean,
    lambda column: by_key(X, X, column, None, "fail"),
    lambda column: by_window(2, column, X, X, None, "fail"),
    lambda column: by_axis(X, column, 0, None, "fail"),
]


def throw(error):
    raise error


def in_netcdf(values):
    file = netCDF4.Dataset(f"{id(values)}.nc", "w", diskless=True)
    axes = [file.createDimension(f"axis{i}", size) for i, size in enumerate(values.shape)]
    variable = file.createVariable("v", "f8", axes, fill_value=-999)
    variable[:], variable.units = values, "m"
    return variable


MASKERS = {
    "astropy": lambda a: Masked(a.data, a.mask),
    "astropy items": lambda a: list(Masked(a.data, a.mask)),
    "astropy column": lambda a: MaskedColumn(a, unit="m"),
    "astropy data": lambda a: NDDataArray(a.data, mask=a.mask),
    "netCDF4": in_netcdf,
    "Dask": lambda a: da.from_array(a, chunks=2),
}


@pytest.mark.parametrize("hold", MASKERS.values(), ids=MASKERS)
def test_a_mask_counts_whoever_made_it(hold):
    column = hold(np.ma.masked_equal([2.0, -999, 6], -999))
    assert lsq.fit(X, column) == lsq.fit([1, 3], [2, 6])
    assert lsq.mean(column) == Some(4)
    np.testing.assert_array_equal(FIT.predict(column), [4, np.nan, 12])
    assert list(by_key(column, X, X, None, "fail").keys) == [2, 6]
    grid = hold(np.ma.masked_equal([[2.0, -999, 6], [1, 2, 3]], -999))
    assert np.flatnonzero(by_axis(X, grid, 1, None, "fail").selections.skipped).tolist() == [1]


def test_masked_times():
    times = da.from_array(np.ma.array(np.array([0, 1], "M8[D]"), mask=[1, 0]))
    np.testing.assert_array_equal(lsq.elapsed(times, since=date(1970, 1, 1)).unwrap(), [np.nan, 1])


@pytest.mark.parametrize(
    "column",
    [
        dd.from_pandas(pd.Series(BIG, dtype="Int64"), 2),
        dd.from_pandas(pd.DataFrame({"a": pd.array(BIG)}), 2),
        xr.DataArray(pd.array(BIG)),
        pa.UnionArray.from_sparse(pa.array([0, 1, 0], pa.int8()), [pa.array(BIG), pa.nulls(3, pa.float64())]),
    ],
    ids=["Dask", "Dask frame", "xarray", "Arrow union"],
)
def test_integers_beside_a_missing_value_are_not_rounded(column):
    assert lsq.fit(column, Y, missing="drop") == lsq.fit(BIG, Y, missing="drop")
    assert lsq.mean(column) == Nothing


def test_an_unknown_library_that_rounds_is_refused():
    class Series(list):
        dtype = "Int64"

        def __array__(self, dtype=None, copy=None):
            return np.array(list(self), float)

    assert "to a list" in str(lsq.fit(Series(BIG), Y, missing="drop").failure())
    assert lsq.fit(list(Series(BIG)), Y, missing="drop").unwrap().slope == 2
    assert lsq.fit(Series([1, None, 3]), Y, missing="drop").unwrap().slope == 2


QUANTITIES = {
    "astropy": X * u.m,
    "astropy masked": Masked(X * u.m, [0, 1, 0]),
    "astropy under a mask": np.ma.array(X * u.m),
    "astropy in pandas": pd.Series(X * u.m, copy=False),
    "astropy in xarray": xr.DataArray(X * u.m),
    "percent": X * u.percent,
    "Pint": np.array(X) * UNITS.m,
    "Pint in xarray": xr.DataArray(np.array(X) * UNITS.m),
    "Pint in Dask": da.from_array(np.array(X) * UNITS.m),
}


@pytest.mark.parametrize("column", QUANTITIES.values(), ids=QUANTITIES)
def test_a_quantity_is_refused_everywhere(column):
    for read in READERS:
        with pytest.raises(lsq.NotNumeric, match="unit"):
            read(column)


@pytest.mark.parametrize(
    "number", [2 * u.m, 2 * UNITS.m, xr.DataArray(2 * u.m)], ids=["astropy", "Pint", "xarray"]
)
def test_so_is_a_single_quantity(number):
    for use in (FIT.predict, lambda n: FIT.predict([n]), lambda n: lsq.Point(n, 1)):
        with pytest.raises(lsq.NotNumeric, match="unit"):
            use(number)


@pytest.mark.parametrize(
    "column",
    [
        Column(Y, unit="m"),
        in_netcdf(np.array(Y)),
        xr.DataArray(Y, {"mask": ("t", [True] * 3)}, "t", attrs={"units": "m"}),
        list(xr.DataArray(Y)),
        pd.Series(Y, index=["unit", "to_value", "mask"]),
        np.ma.array(np.array(Y).reshape(3, 1).view(np.matrix)),
        memoryview(np.array(Y)),
    ],
    ids=lambda column: type(column).__name__,
)
def test_a_plain_column_fits_whatever_it_is_labelled(column):
    assert lsq.fit(X, column).unwrap() == FIT


def advice(result):
    return str(result.failure()).rpartition("; ")[2]


LABELLERS = {
    "pandas": pd.Series,
    "pandas frame": lambda values, labels: pd.DataFrame({str(values): values}, labels),
    "xarray": lambda values, labels: xr.DataArray(values, {"k": labels}),
    "Dask": lambda values, labels: dd.from_pandas(pd.Series(values, labels), 1, sort=False),
}


@pytest.mark.parametrize("label", LABELLERS.values(), ids=LABELLERS)
def test_labels_count_and_both_pieces_of_advice_work(label):
    x, y = label([1, 2, 3, 4], [1, 2, 3, 4]), label([9, 6, 4, 2], [5, 3, 2, 1])
    assert type(lsq.fit(x, y).failure()) is lsq.IndexMismatch
    by_label, by_position = re.findall(r"with (.*?)(?:, or |$)", advice(lsq.fit(x, y)))
    names = {"x": x, "y": y, "xarray": xr}
    assert lsq.fit(eval(by_position, names), y) == lsq.fit([1, 2, 3, 4], [9, 6, 4, 2])
    exec(by_label, names)
    assert lsq.fit(names["x"], names["y"]).unwrap() == FIT


def test_align_is_not_advised_where_it_would_go_wrong():
    x = pd.Series(X, [1, 1, 2])
    for y in (pd.Series(Y, [2, 1, 1]), xr.DataArray(Y, {"k": [3, 2, 1]})):
        assert "align" not in advice(lsq.fit(x, y))


def test_equal_labels_of_two_types_are_equal():
    plain, nullable = pd.Index(X), pd.Index(X, dtype="Int64")
    pairs = [(plain, nullable), (plain.astype("category"), plain.astype("int64[pyarrow]"))]
    for a, b in [*pairs, [pd.MultiIndex.from_arrays([index, index]) for index in (plain, nullable)]]:
        assert lsq.fit(pd.Series(X, a), pd.Series(Y, b)).unwrap() == FIT
        assert "position 1" in str(lsq.fit(pd.Series(X, a), pd.Series(Y, b[[0, 2, 1]])).failure())


def test_a_grid_minds_the_names_of_its_axes_and_the_labels_of_its_series():
    x = xr.DataArray(X, dims="time")
    with pytest.raises(lsq.IndexMismatch, match="axis=1"):
        by_axis(x, xr.DataArray(np.ones((3, 3)), dims=["site", "time"]), 0, None, "fail")
    forward, backward = pd.Series(Y), pd.Series(Y)[::-1]
    for x, y in ((X, [forward, backward]), (forward, [backward, backward])):
        with pytest.raises(lsq.IndexMismatch):
            by_axis(x, y, 1, None, "fail")


ODD = {
    "Arrow periods": pa.array(MONTHS.array),
    "Arrow periods in pandas": pd.Series(pd.arrays.ArrowExtensionArray(pa.array(MONTHS.array))),
    "Arrow periods in Polars": pl.from_arrow(pa.table({"month": pa.array(MONTHS.array)})),
    "Arrow periods, encoded": pa.DictionaryArray.from_arrays([0, 1, 2], pa.array(MONTHS.array)),
    "Arrow times of day": pa.array(X, pa.time64("ns")),
    "Arrow text views": pa.array(["1", None, "3"], pa.string_view()),
    "Arrow reader": pa.table({"a": X}).to_reader,
    "Polars lists": pl.Series([[[1], [2, 3]]] * 3, dtype=pl.List(pl.List(pl.Int128))),
    "Polars lazy": pl.LazyFrame({"a": X}),
    "xarray data set": xr.Dataset({"a": ("t", X)}),
    "astropy table": Table([X]),
}


@pytest.mark.parametrize("column", ODD.values(), ids=ODD)
def test_an_odd_column_is_one_of_our_errors(column):
    for read in READERS:
        with pytest.raises(lsq.LsqError, match=r"; \w"):
            read(column() if callable(column) else column)


def test_what_the_callers_iterator_raises_is_not_swallowed():
    for read in [*READERS, lambda keys: by_key(keys, X, X, None, "fail")]:
        with pytest.raises(ZeroDivisionError):
            read(1 / n for n in (1, 0, 2))


def days(times):
    return lsq.elapsed(times, since=date(2025, 1, 1))


SECONDS = [timedelta(seconds=n) for n in X]
ADVICE = [
    (X * u.m, ".to_value(unit)", lambda c: c.to_value(u.cm), [100, 200, 300]),
    (np.array(X) * UNITS.m, ".to(unit).magnitude", lambda c: c.to("cm").magnitude, [100, 200, 300]),
    (MONTHS, "PeriodIndex", lambda c: days(pd.PeriodIndex(c).to_timestamp()).unwrap(), [0, 31, 59]),
    (
        pd.Series(MONTHS),
        "PeriodIndex",
        lambda c: days(pd.PeriodIndex(c).to_timestamp()).unwrap(),
        [0, 31, 59],
    ),
    (ODD["Arrow periods"], "cast it", lambda c: c.cast(pa.int64()), [660, 661, 662]),
    (ODD["Arrow periods"], ".to_pandas()", lambda c: c.to_pandas().dt.month, X),
    (ODD["Arrow periods in Polars"], ".to_arrow()", lambda c: c.to_arrow().to_pandas()["month"].dt.month, X),
    (Time(X, format="jd"), "times.jd", lambda c: c.jd, X),
    (
        [cftime.Datetime360Day(2000, 1 + n, 1) for n in X],
        "cftime.date2num(times, 'days since 2000-01-01')",
        lambda c: cftime.date2num(c, "days since 2000-01-01"),
        [30, 60, 90],
    ),
    (
        [time(6), time(12), time(18)],
        "datetime.combine",
        lambda c: days(datetime.combine(date(2025, 1, 1), t) for t in c).unwrap(),
        [0.25, 0.5, 0.75],
    ),
    *[
        (column, "np.timedelta64(1, 's')", lambda c: np.asanyarray(c, "m8") / np.timedelta64(1, "s"), X)
        for column in (SECONDS, pd.Series(SECONDS), pl.Series(SECONDS), np.array(SECONDS, "m8[ns]"))
    ],
    (["1", "2", "3"], "Decimal()", lambda c: map(Decimal, c), X),
    (np.array(X, complex), ".real", lambda c: c.real, X),
    (list(pa.array(X)), ".as_py()", lambda c: [item.as_py() for item in c], X),
    (list(da.array(X)), ".compute()", lambda c: [item.compute() for item in c], X),
    (scipy.sparse.csr_array([[1], [2], [3]]), ".toarray()", lambda c: c.toarray(), X),
    (Table([X]), "single field", lambda c: c["col0"], X),
]


@pytest.mark.parametrize(("column", "words", "follow", "x"), ADVICE, ids=[case[1] for case in ADVICE])
def test_following_the_advice_works(column, words, follow, x):
    assert words in advice(lsq.fit(column, Y))
    assert lsq.fit(follow(column), Y).unwrap() == lsq.fit(x, Y).unwrap()


@pytest.mark.parametrize(
    ("times", "words", "follow"),
    [
        (["2025-01-02"], "datetime.fromisoformat", lambda t: map(datetime.fromisoformat, t)),
        (["2025-01-02"], "pd.to_datetime", pd.to_datetime),
        ([1_735_776_000], "pd.to_datetime(times, unit='s')", lambda t: pd.to_datetime(t, unit="s")),
        ([pd.Period("2025-01-02")], "pd.PeriodIndex(times)", lambda t: pd.PeriodIndex(t).to_timestamp()),
    ],
)
def test_following_the_advice_on_dates_works(times, words, follow):
    assert words in advice(days(times))
    assert days(follow(times)).unwrap().tolist() == [1]
