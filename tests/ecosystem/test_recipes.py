"""The code on the page of recipes, against SciPy, statsmodels and direct formulas."""

import math
import re
import tracemalloc
from collections import Counter
from datetime import date
from itertools import combinations
from pathlib import Path
from types import SimpleNamespace

import dask
import dask.array as da
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import xarray as xr
from returns.maybe import Nothing
from scipy import signal, stats

import lsq_fn as lsq

PAGE = (Path(__file__).parent.parent.parent / "docs" / "recipes.md").read_text("utf-8")
exec("".join(re.findall(r"^```python\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL)), names := {})
page = SimpleNamespace(**names)
AMOUNTS = np.repeat([1.0, 2, 5, 20, 50, 100], 2)


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


def sample(x, y):
    return lsq.from_columns(x, y).unwrap()


def fitted(x, y, **options):
    return lsq.fit(x, y, **options).unwrap()


def noisy(rng, n, slope=0.1):
    x = np.sort(rng.uniform(0, 10, n))
    return x, slope * x + rng.normal(size=n)


def signals(rng, amounts, noise=0.05):
    """An instrument whose noise is a fixed share of the amount."""
    return 3 + 10 * amounts * (1 + noise * rng.normal(size=len(amounts)))


def curve_of(x, y):
    return lsq.summarize(page.weighted(sample(x, y))).unwrap()


def test_by_decade():
    dates = [date(1980, 1, 1), date(1990, 5, 5), date(2000, 1, 1), date(2020, 1, 1)]
    found = page.by_decade(dates, [1, None, 2, 3], since=dates[0]).unwrap()
    assert found == sample([0, 2, 4], [1, 2, 3])


def test_the_rivers_printed_trend():
    peer = stats.theilslopes(page.river.y, page.river.x)
    assert f"'{peer.slope:.1f} a decade ({peer.low_slope:.1f} to {peer.high_slope:.1f})" in PAGE


def test_mann_kendall(rng):
    x, y = np.arange(n := 40), noisy(rng, 40)[1].round()
    score = sum(np.sign(later - earlier) for earlier, later in combinations(y, 2))
    variance = (n * (n - 1) * (2 * n + 5) - sum(t * (t - 1) * (2 * t + 5) for t in Counter(y).values())) / 18
    assert page.mann_kendall(sample(x, y)).unwrap() == pytest.approx(
        math.erfc(abs(score) / (2 * variance) ** 0.5)
    )


@pytest.mark.parametrize("lags", [0, 1, 12])
def test_newey_west_in_any_order(rng, lags):
    x, y, order = np.arange(200), rng.normal(size=200).cumsum(), rng.permutation(200)
    peer = sm.OLS(y, sm.add_constant(x)).fit(
        cov_type="HAC", cov_kwds={"maxlags": lags, "use_correction": True}
    )
    assert page.newey_west(lags, sample(x[order], y[order])).unwrap() == pytest.approx(peer.bse[1])


def test_a_wide_frame_keeps_its_labels(rng):
    days = pd.date_range("2025", periods=30)[::-1]
    names = pd.MultiIndex.from_tuples([("US", "z"), ("EU", "a"), ("US", "b"), ("EU", "unlisted")])
    market = pd.Series(rng.normal(size=30), days).mask(np.arange(30) == 4)
    frame = pd.DataFrame(rng.normal(size=(30, 4)), days, names).mask(rng.random((30, 4)) < [0, 0.1, 0.5, 1])
    statistics, residuals = page.fit_columns(market, frame).unwrap()
    assert statistics.index.equals(names)
    for name in names[:3]:
        peer = sm.OLS(frame[name], sm.add_constant(market), missing="drop").fit()
        expected = [*peer.params, peer.pvalues.iloc[1], peer.nobs]
        assert list(statistics.loc[name, ["intercept", "slope", "p_value", "n"]]) == pytest.approx(expected)
        pd.testing.assert_series_equal(residuals[name], peer.resid.reindex(days), check_names=False)
    assert residuals[names[3]].isna().all()
    assert isinstance(page.fit_columns(market.sort_index(), frame).failure(), lsq.IndexMismatch)


def cube_of(values):
    times, rows, columns = values.shape
    coords = {
        "time": pd.date_range("1990", periods=times, freq="30D"),
        "lat": ("lat", np.linspace(60, -60, rows), {"units": "degrees_north"}),
        "lon": np.arange(columns),
        "area": (("lat", "lon"), np.ones((rows, columns))),
        "depth": 5,
    }
    return xr.DataArray(values, coords, ("time", "lat", "lon"), attrs={"units": "K"})


@pytest.mark.parametrize("chunks", [None, {"lat": 2, "lon": 3}])
@pytest.mark.parametrize("order", [("time", "lat", "lon"), ("lon", "time", "lat")])
def test_a_cube_against_scipy(chunks, order):
    values = np.random.default_rng(0).normal(288, 1, (24, 5, 4)).astype(np.float32)
    values[:, :2, :3] = np.nan  # a whole chunk of land
    values[3, 4, 0] = np.nan
    cube = cube_of(values).transpose(*order)
    result = page.trends(cube.chunk(chunks) if chunks else cube)
    assert dask.is_dask_collection(result) == bool(chunks)
    assert result.coords.identical(cube.coords)
    assert (result["detrended"].dims, result["p_value"].attrs) == (order, {})

    result = result.compute().transpose("time", "lat", "lon")
    assert result.isel(lat=[0, 1], lon=[0, 1, 2]).to_dataarray().isnull().all()
    for row, column in np.argwhere(~np.isnan(values[0])):
        cell, y = result.isel(lat=row, lon=column), values[:, row, column].astype(float)
        x, present = np.arange(24) * 30 / 3652.5, ~np.isnan(y)
        peer = stats.linregress(x[present], y[present])
        assert [cell["per_decade"].item(), cell["p_value"].item()] == pytest.approx([peer.slope, peer.pvalue])
        np.testing.assert_allclose(cell["detrended"], y - peer.intercept - peer.slope * x, atol=1e-11)
    np.testing.assert_allclose(
        result["detrended"][:, 2], signal.detrend(values[:, 2].astype(float), 0), atol=1e-11
    )
    result["per_decade"][0, 0] = 0  # the maps can be edited


def test_a_cubes_memory_depends_on_its_chunks_and_not_on_its_size(tmp_path):
    def peak(chunk_count):
        values = da.random.default_rng(0).random(
            (240, 20 * chunk_count, 100), np.float32, chunks=(-1, 20, -1)
        )
        result = page.trends(cube_of(values))
        tracemalloc.start()
        try:
            with dask.config.set(scheduler="synchronous"):
                result.to_netcdf(tmp_path / "trends.nc")
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)  # so that imports are not counted
    assert peak(32) < 1.5 * peak(4)


def test_weights_leave_blanks_out(rng):
    y = signals(rng, AMOUNTS)
    curve, peer = curve_of([0, *AMOUNTS], [3, *y]), sm.WLS(y, sm.add_constant(AMOUNTS), AMOUNTS**-2).fit()
    assert [curve.intercept, curve.slope, curve.slope_stderr.unwrap()] == pytest.approx(
        [*peer.params, peer.bse[1]]
    )


def test_the_unknowns_bounds_are_where_the_prediction_band_meets_its_mean(rng):
    y, readings = signals(rng, AMOUNTS), signals(rng, np.full(3, 30))
    amount, interval = page.unknown(curve_of(AMOUNTS, y), readings).unwrap()
    peer = sm.WLS(y, sm.add_constant(AMOUNTS), AMOUNTS**-2).fit()
    band = peer.get_prediction([[1, end] for end in interval], weights=3 / amount**2).conf_int(obs=True)
    assert [band[0, 1], peer.predict([1, amount])[0], band[1, 0]] == pytest.approx([readings.mean()] * 3)


@pytest.mark.parametrize(("truth", "k", "noise"), [(1.5, 3, 0.05), (80, 3, 0.05), (10, 1, 0.1)])
def test_the_unknowns_interval_covers_95_percent(truth, k, noise):
    rng = np.random.default_rng(k)

    def covers():
        curve = curve_of(AMOUNTS, signals(rng, AMOUNTS, noise))
        return truth in page.unknown(curve, signals(rng, np.full(k, truth), noise)).unwrap()[1]

    assert np.mean([covers() for _ in range(1500)]) == pytest.approx(0.95, abs=0.017)  # three standard errors


def test_standard_additions_end_where_the_confidence_band_meets_zero(rng):
    added = np.arange(6) * 5
    y = 0.04 * (8 + added) + rng.normal(0, 0.01, 6)
    amount, interval = page.amount_in_sample(fitted(added, y)).unwrap()
    peer = sm.OLS(y, sm.add_constant(added)).fit()
    band = peer.get_prediction([[1, -end] for end in interval]).conf_int()
    assert amount == pytest.approx(peer.params[0] / peer.params[1])
    assert [band[0, 0], band[1, 1]] == pytest.approx([0, 0], abs=1e-12)


@pytest.mark.parametrize("slope", [4, -4])
def test_limits(rng, slope):
    blanks = rng.normal(size=7)
    expected = np.array([3.3, 10]) * blanks.std(ddof=1) / 4
    assert page.limits(fitted([0, 1], [0, slope]), blanks).unwrap() == pytest.approx(expected)


@pytest.mark.parametrize(("moments", "power"), [(page.weighted, -2), (lsq.moments_of, 0)])
def test_lack_of_fit(rng, moments, power):
    x = AMOUNTS[1:]  # one level has no repeat
    y = signals(rng, x) - x**2 / 100
    levels = lsq.fold_map(moments).group_by(lambda point: point.x)(sample(x, y))
    line, means = (
        sm.WLS(y, m, x**power).fit() for m in (sm.add_constant(x), 1.0 * (x[:, None] == np.unique(x)))
    )
    assert page.lack_of_fit([lsq.Moments(), *levels.values()]).unwrap() == pytest.approx(
        means.compare_f_test(line)[1]
    )


def test_unscaled_errors(rng):
    (x, y), bars = noisy(rng, 9), rng.uniform(0.1, 2, 9)
    _, covariance = np.polyfit(x, y, 1, w=1 / bars, cov="unscaled")
    assert page.unscaled_errors(fitted(x, y, weights=bars**-2)) == pytest.approx(np.diag(covariance) ** 0.5)
    peer = sm.WLS(y, x, bars**-2).fit(cov_type="fixed scale")
    assert page.unscaled_errors(fitted(x, y, weights=bars**-2, through_origin=True)) == pytest.approx(
        (*peer.bse, 0)
    )


@pytest.mark.parametrize(("ratio", "level"), [(1, 0.95), (4, 0.8)])
def test_deming_interval(rng, ratio, level):
    def slope(rows):  # the first principal axis, once both errors are of one size
        run, rise = np.linalg.svd((rows - rows.mean(axis=0)) / [1, ratio**0.5])[2][0]
        return rise / run * ratio**0.5

    rows = np.transpose(noisy(rng, n := 15, slope=1))
    pseudovalues = [n * slope(rows) - (n - 1) * slope(np.delete(rows, i, 0)) for i in range(n)]
    expected = stats.t.interval(level, n - 2, slope(rows), stats.sem(pseudovalues))
    assert [*page.deming_interval(ratio, sample(*rows.T), level).unwrap()] == pytest.approx(expected)


def test_restarts_change_nothing(rng, tmp_path):
    points, path = sample(*noisy(rng, 30)), tmp_path / "sums.json"
    page.save(lsq.Moments(), path)
    for start in range(0, 30, 7):
        page.save(page.resumed(path.read_text(), points[start : start + 7]).unwrap(), path)
    assert page.resumed(path.read_text(), []).unwrap() == lsq.moments_of(points)
    assert isinstance(page.resumed(path.read_text()[:-9], points).failure(), lsq.BadRecord)
    assert list(tmp_path.iterdir()) == [path]


def test_line_and_range():
    x, y = np.random.default_rng(0).normal(size=(2, 50_000))
    line, ends = page.line_and_range(iter(sample(x, y)))
    assert [line.unwrap().slope, line.unwrap().intercept] == pytest.approx(np.polyfit(x, y, 1))
    assert ends == (x.min(), x.max())


def test_slopes_differ(rng):
    a, b = noisy(rng, 8), noisy(rng, 25, slope=0.4)

    def as_a_mean(x, y):  # with the slope's error and degrees of freedom
        peer = stats.linregress(x, y)
        return peer.slope, peer.stderr * (len(x) - 1) ** 0.5, len(x) - 1

    expected = stats.ttest_ind_from_stats(*as_a_mean(*a), *as_a_mean(*b), equal_var=False).pvalue
    assert page.slopes_differ(fitted(*a), fitted(*b)).unwrap() == pytest.approx(expected)


def test_exponential(rng):
    x, y = noisy(rng, 20)
    growth = page.log_moments(sample(x, np.exp(y))).bind(lsq.least_squares).unwrap()
    assert [growth.slope, growth.intercept] == pytest.approx(np.polyfit(x, y, 1))
    assert "x=2, y=0" in str(page.log_moments(sample([1, 2, 3], [1, 0, -1])).failure())


@pytest.mark.parametrize("slope", [0.2, -0.2])
def test_p_rising(rng, slope):
    x, y = noisy(rng, 12, slope)
    expected = stats.linregress(x, y, alternative="greater").pvalue
    assert page.p_rising(fitted(x, y)).unwrap() == pytest.approx(expected)


def test_data_without_an_answer():
    two, perfect = sample([1, 2], [3, 5]), fitted([1, 2, 3], [2, 4, 6])
    answers = [
        page.mann_kendall(two),
        page.mann_kendall(sample([1, 2, 3], [5, 5, 5])),
        page.newey_west(1, two),
        page.newey_west(1, two[:1]),
        page.unknown(page.curve, []),
        page.unknown(page.curve, [-5]),
        page.amount_in_sample(fitted([0, 1, 2], [1, 3, 2])),
        page.limits(page.curve, [0, 0, 0]),
        page.lack_of_fit(lsq.moments_of([point]) for point in page.river),
        page.slopes_differ(perfect, perfect),
        page.slopes_differ(page.curve, lsq.summarize(two).unwrap()),
        page.p_rising(lsq.summarize(two).unwrap()),
    ]
    assert answers == [Nothing] * len(answers)
    assert isinstance(page.deming_interval(1, two).failure(), lsq.TooFewPoints)
