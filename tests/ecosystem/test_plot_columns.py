"""Plots of other libraries' columns."""

from datetime import date

import dask.array as da
import numpy as np
import polars as pl
import pyarrow as pa
import pytest
import xarray as xr
from matplotlib.dates import date2num
from matplotlib.figure import Figure

import lsq_fn as lsq
from lsq_fn.plot import plot_fit, plot_residuals

X = [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("column", "label"),
    [
        (pl.Series("dose", X), "dose"),
        (pl.DataFrame({"dose": X}), "dose"),
        (pa.table({"dose": X}), "dose"),
        (pl.Series(X), None),
        (da.from_array(np.array(X)), None),
    ],
)
def test_axes_take_the_columns_names(column, label):
    ax = plot_fit(lsq.Line(0, 1), column, column, yerr=column, ax=Figure().add_subplot())
    assert (ax.get_xlabel(), ax.get_ylabel()) == (label or "x", label or "y")


@pytest.mark.parametrize("plot", [plot_fit, plot_residuals])
def test_polars_dates(plot):
    days = [date(1960 + 20 * x, 1, 1) for x in X]
    fit = lsq.fit(lsq.elapsed(days, since=days[1]).unwrap(), X).unwrap()
    ax = plot(fit, pl.Series(days), X, since=days[1], ax=Figure().add_subplot())
    np.testing.assert_allclose(ax.collections[0].get_offsets()[:, 0], date2num(days))


def test_an_origin_taken_from_an_xarray_coordinate():
    days = np.datetime64("2025-03-01", "ns") + np.arange(4) * np.timedelta64(1, "D")
    level = xr.DataArray(X, {"time": days}, name="level")
    ax = plot_fit(lsq.Line(1, 1), level.time, level, since=level.time[0], ax=Figure().add_subplot())
    assert ax.lines[0].get_label() == "y = 1x + 1\nx in days since 2025-03-01"
