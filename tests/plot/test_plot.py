import io
import subprocess
import sys
from datetime import UTC, date, datetime, timedelta
from fractions import Fraction
from zoneinfo import ZoneInfo

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib import pyplot as plt
from matplotlib.dates import date2num
from matplotlib.figure import Figure

import lsq_fn as lsq
from lsq_fn.plot import plot_fit, plot_residuals

X, Y = [1, 2, 3, 4], [2, 5, 5, 8]
FIT = lsq.fit(X, Y).unwrap()
NANOSECONDS, READINGS = [18 * 10**17 + 100 * i for i in range(5)], [3, 5, 6, 9, 12]
both_plots = pytest.mark.parametrize("plot", [plot_fit, plot_residuals])


@pytest.fixture(autouse=True)
def _no_window():
    mpl.use("agg")
    yield
    plt.close("all")


def dots(ax, which=0):
    return np.asarray(ax.collections[which].get_offsets())


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def ticks(ax):
    ax.figure.draw_without_rendering()
    return [text.get_text() for text in ax.get_xticklabels()]


def offset(axis):
    """The origin that a reader sees at the end of an axis."""
    axis.figure.draw_without_rendering()
    return Fraction(axis.get_offset_text().get_text().replace("\N{MINUS SIGN}", "-") or 0)


def svg(ax):
    with mpl.rc_context({"svg.fonttype": "none"}):
        ax.figure.savefig(image := io.StringIO(), format="svg")
    return image.getvalue()


def test_points_line_band_and_legend():
    ax = Figure().add_subplot()
    assert plot_fit(FIT, iter([*X, 9]), iter([*Y, None]), ax=ax) is ax
    points, band = ax.collections
    assert np.ma.compress_rows(points.get_offsets()).tolist() == [[1, 2], [2, 5], [3, 5], [4, 8]]
    np.testing.assert_allclose(ax.lines[0].get_xydata()[[0, -1]], [[1, 2.3], [4, 7.7]])
    assert band.get_paths()[0].vertices[:, 1].max() == pytest.approx(
        FIT.confidence_interval(4).unwrap().upper
    )
    assert ax.get_legend().get_texts()[0].get_text() == "y = 1.8x + 0.5\nR² = 0.9, n = 4"


def test_what_is_undefined_is_left_out():
    ax = plot_fit(lsq.fit([1, 2], [3, 3]).unwrap(), [1, 2], [3, 3])
    assert legend(ax) == ["y = 0x + 3\nn = 2"]


def test_residuals():
    plain = plot_residuals(FIT, iter(X), iter(Y))
    np.testing.assert_allclose(plain.collections[0].get_offsets()[:, 1], [-0.3, 0.9, -0.9, 0.3])
    assert plain.lines[0].get_ydata() == [0, 0]
    weighted = plot_residuals(FIT, X, Y, weights=[4, 1, 0, None]).collections[0].get_offsets()
    np.testing.assert_allclose(np.ma.compress_rows(weighted), [[1, -0.6], [2, 0.9]])


@both_plots
def test_labels_stay_text_and_the_style_is_the_users(plot):
    with mpl.rc_context({"axes.prop_cycle": mpl.cycler(color=["red", "lime"])}):
        before = dict(mpl.rcParams.copy())
        ax = plot(FIT, X, Y, x_label="cost ($) vs $x_1")
        assert dict(mpl.rcParams.copy()) == before
    image = svg(ax)
    assert ">cost ($) vs $x_1<" in image
    assert "#00ff00" in image
    assert "#ff0000" in image


def test_a_crowd_makes_a_small_file():
    x, y = np.random.default_rng(0).normal(size=(2, 100_000))
    assert len(svg(plot_fit(lsq.fit(x, y).unwrap(), x, y))) < 1_000_000


def test_pyplot_is_involved_only_without_axes():
    code = """if True:
        import sys, datetime, lsq_fn, lsq_fn.plot, matplotlib.figure
        day, line = datetime.date(2025, 1, 1), lsq_fn.Line(0, 1)
        for plot in (lsq_fn.plot.plot_fit, lsq_fn.plot.plot_residuals):
            plot(line, [day], [1], since=day, ax=matplotlib.figure.Figure().add_subplot())
        assert "matplotlib.pyplot" not in sys.modules"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
    assert [plot(FIT, X, Y).figure.number for plot in (plot_fit, plot_residuals)] == plt.get_fignums()


@both_plots
@pytest.mark.parametrize(
    ("arguments", "options", "error", "cause"),
    [
        ((lsq.fit(X, Y), X, Y), {}, TypeError, "unwrap"),
        ((FIT, X, Y[:3]), {}, lsq.LengthMismatch, "y has length 3"),
        ((FIT, [0, 1e301], [0, 1]), {}, lsq.OutOfRange, "rescale"),
        ((lsq.Line(0, 1e300), [0, 1e300], [0, 1]), {}, lsq.OutOfRange, "rescale"),
        ((FIT, X, Y), {"since": date(2025, 1, 1)}, lsq.NotNumeric, "not a date"),
        ((FIT, [date(2025, 1, 1)], [1]), {}, lsq.NotNumeric, "since="),
    ],
)
def test_bad_input_leaves_no_empty_figure(plot, arguments, options, error, cause):
    with pytest.raises(error, match=cause):
        plot(*arguments, **options)
    assert plt.get_fignums() == []


@both_plots
@pytest.mark.parametrize("options", [{}, {"since": date(2025, 1, 1)}])
def test_no_points(plot, options):
    assert "<svg" in svg(ax := plot(FIT, [None], [1], **options))
    assert len(dots(ax)) == 0


def test_a_negative_weight_is_refused():
    with pytest.raises(lsq.BadWeight):
        plot_residuals(FIT, X, Y, weights=[1, 1, -1, 1])


@both_plots
@pytest.mark.parametrize("marker", ["o", "x", "+", "1"])
def test_every_marker_leaves_ink(plot, marker):
    with mpl.rc_context({"scatter.marker": marker}):
        ax = plot(FIT, X, Y)
    ax.figure.canvas.draw()
    with_points = np.array(ax.figure.canvas.buffer_rgba())
    ax.collections[0].set_alpha(0)
    ax.figure.set_layout_engine("none")
    ax.figure.canvas.draw()
    assert (with_points != np.array(ax.figure.canvas.buffer_rgba())).any(axis=2).sum() > 40


def test_latex_gets_no_comment_and_none_of_the_users_text():
    with mpl.rc_context({"text.usetex": True}):
        ax = plot_fit(FIT, pd.Series(X, name="a_b %"), Y, ax=Figure().add_subplot())
    assert legend(ax)[1] == r"95\% confidence band"
    assert not ax.xaxis.label.get_usetex()


@pytest.mark.parametrize(
    ("column", "label"),
    [
        (pd.Series(X, name="$a_1$\0"), r"$a_1$\x00"),
        (pd.Series(X, name=0), "0"),
        (pd.Index(X, name="dose"), "dose"),
        (pd.DataFrame({"name": X}), "name"),
        (pd.Series(X), None),
        (np.array(X)[:, None], None),
    ],
)
def test_axes_take_the_columns_names(column, label):
    ax = plot_fit(FIT, column, column)
    assert (ax.get_xlabel(), ax.get_ylabel()) == (label or "x", label or "y")


def test_a_chosen_label_comes_first_and_an_earlier_one_stays():
    ax = plot_fit(FIT, pd.Series(X, name="dose"), Y, x_label="", y_label="signal")
    assert (ax.get_xlabel(), plot_fit(FIT, X, Y, ax=ax).get_ylabel()) == ("", "signal")


def test_a_bare_line_has_no_band():
    ax = plot_fit(lsq.Line(1, 2), X, Y)
    assert ax.lines[0].get_xydata()[[0, -1]].tolist() == [[1, 3], [4, 9]]
    assert (len(ax.collections), legend(ax)) == (1, ["y = 2x + 1"])
    assert dots(plot_residuals(lsq.Line(1, 2), X, Y))[:, 1].tolist() == [-1, 0, -2, -1]
    assert legend(plot_fit(lsq.Line(1, 1.000000002), [1], [1])) == ["y = 1.000000002x + 1.0"]


@pytest.mark.parametrize("bare", [False, True])
def test_nanoseconds(bare):
    fit = lsq.fit(NANOSECONDS, READINGS).unwrap()
    ax = plot_fit(fit.line if bare else fit, NANOSECONDS, READINGS)
    assert legend(ax)[0].startswith("y = 0.022(x - 1.8e+18) + 2.6")
    assert ax.lines[0].get_xydata()[[0, -1]].tolist() == [[0, 2.6], [400, 11.4]]
    for picture in (ax, plot_residuals(fit, NANOSECONDS, READINGS)):
        assert [offset(picture.xaxis) + int(x) for x in dots(picture)[:, 0]] == NANOSECONDS


@settings(max_examples=8)
@given(*[st.integers(10**13, 10**40).flatmap(lambda far: st.sampled_from([far, -far]))] * 2)
def test_what_is_read_off_the_axes_is_the_data(x0, y0):
    x, y = [x0 + v for v in X], [y0 + v for v in Y]
    ax = plot_fit(lsq.fit(x, y).unwrap(), x, y, ax=Figure().add_subplot())
    shift = np.array([offset(ax.xaxis) - x0, offset(ax.yaxis) - y0], float)
    near = plot_fit(FIT, X, Y, ax=Figure().add_subplot())
    for part in (dots, lambda a: a.lines[0].get_xydata(), lambda a: a.collections[1].get_paths()[0].vertices):
        np.testing.assert_allclose(part(ax) + shift, part(near), atol=1e-12)


def test_pictures_on_one_axis_share_its_origin():
    top, bottom = Figure().subplots(2, sharex=True)
    later = [x + 5000 for x in NANOSECONDS]
    plot_fit(lsq.Line(0, 0), NANOSECONDS, READINGS, ax=top)
    assert dots(plot_residuals(lsq.Line(0, 0), later, READINGS, ax=bottom))[0, 0] == 5000
    (used := Figure().add_subplot()).plot([1.7e18, 1.9e18], [0, 1])
    assert dots(plot_fit(lsq.Line(0, 0), NANOSECONDS, READINGS, ax=used), 0)[0, 0] == 1.8e18


DAYS = [date(1960 + 20 * i, 1, 1) for i in range(4)]


@pytest.mark.parametrize("column", [iter, pd.to_datetime, lambda days: np.array(days, "M8[M]")])
@pytest.mark.parametrize("since", [DAYS[1], np.datetime64("1980-01-01", "ns"), pd.Timestamp("1980")])
def test_dates(column, since):
    clock = {"since": since, "per": timedelta(days=365.25)}
    fit = lsq.fit(lsq.elapsed(DAYS, **clock).unwrap(), Y).unwrap()
    ax, residuals = (plot(fit, column(DAYS), Y, **clock) for plot in (plot_fit, plot_residuals))
    np.testing.assert_allclose(dots(ax), np.transpose([date2num(DAYS), Y]))
    np.testing.assert_allclose(dots(residuals), np.transpose([date2num(DAYS), [-0.3, 0.9, -0.9, 0.3]]))
    np.testing.assert_allclose(ax.lines[0].get_xydata()[-1], [date2num(DAYS[-1]), 7.7])
    assert legend(ax)[0].startswith("y = 0.09x + 4.1\nx in years since 1980-01-01\n")
    assert "2000" in ticks(ax)


@pytest.mark.parametrize(
    ("per", "words"),
    [
        (timedelta(hours=1), "hours"),
        (np.timedelta64(1, "W"), "weeks"),
        (pd.Timedelta(1, "ns"), "nanoseconds"),
        (timedelta(days=365), "steps of 365 days"),
        (timedelta(minutes=15), "steps of 15 minutes"),
    ],
)
def test_the_legend_names_the_unit(per, words):
    ax = plot_fit(lsq.Line(0, 0), DAYS, Y, since=datetime(1960, 1, 1, 6, 30), per=per)
    assert legend(ax)[0].endswith(f"x in {words} since 1960-01-01 06:30:00")


def test_the_axis_is_in_the_zone_of_since():
    times = [datetime(2025, 6, 1, hour, tzinfo=UTC) for hour in X]
    ax = plot_fit(FIT.line, times, Y, since=datetime(2025, 6, 1, tzinfo=ZoneInfo("Asia/Kolkata")))
    np.testing.assert_allclose(dots(ax)[:, 0], date2num(times), rtol=1e-14)
    assert (ax.get_xlabel(), "09:00" in ticks(ax)) == ("time (Asia/Kolkata)", True)


@pytest.mark.parametrize(("start", "unit"), [("2025-06-01", "ns"), ("-20000", "D"), ("0001-01-01", "D")])
def test_times_that_no_date_axis_can_show_are_counted(start, unit):
    since, per = np.datetime64(start, unit), np.timedelta64(1, unit)
    ax = plot_fit(FIT.line, since + per * np.array([0, 1, 2, 3]), Y, since=since, per=per)
    assert dots(ax)[:, 0].tolist() == [0, 1, 2, 3]
    assert " since " in ax.get_xlabel()
    assert "1.0" in ticks(ax)


BESIDE = {
    "same": lambda ax: ax,
    "twinx": lambda ax: ax.twinx(),
    "sharex": lambda ax: ax.figure.add_subplot(212, sharex=ax),
}


@both_plots
@pytest.mark.parametrize("beside", BESIDE.values(), ids=BESIDE)
def test_beside_what_pandas_drew(plot, beside):
    series = pd.Series(Y, pd.date_range("2025", periods=4, freq="MS"))
    arguments, since = (FIT.line, series.index, series), series.index[0]
    with pytest.raises(ValueError, match="x_compat=True"):
        plot(*arguments, since=since, ax=beside(series.plot(ax=Figure().add_subplot())))
    first = series.plot(ax=Figure().add_subplot(), x_compat=True)
    formatter = first.xaxis.get_major_formatter()
    ax = plot(*arguments, since=since, ax=beside(first))
    np.testing.assert_allclose(dots(ax)[:, 0], first.lines[0].get_xydata()[:, 0])
    assert ax.get_xlim()[0] < dots(ax)[0, 0] < dots(ax)[-1, 0] < ax.get_xlim()[1]
    assert first.xaxis.get_major_formatter() is formatter


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax: pd.Series([1, 2, 3], pd.to_datetime(["2025-01-01", "2025-01-03", "2025-04-09"])).plot.bar(
            ax=ax
        ),
        lambda ax: ax.bar(["Jan", "Feb"], [1, 2]),
        lambda ax: ax.plot([2024, 2025], [1, 2]),
    ],
)
def test_dates_are_refused_beside_numbers_or_categories(draw):
    draw(ax := Figure().add_subplot())
    with pytest.raises(ValueError, match="not dates"):
        plot_fit(FIT.line, DAYS[2:], Y[2:], since=DAYS[0], ax=ax.twinx())


@pytest.mark.parametrize(
    "draw",
    [lambda ax: ax.axhline(0), lambda ax: ax.plot(date2num(DAYS), Y), lambda ax: ax.bar(DAYS[:1], [1])],
)
def test_dates_join_an_axis_that_has_room_for_them(draw):
    draw(ax := Figure().add_subplot())
    plot_fit(FIT.line, DAYS[1:], Y[1:], since=DAYS[0], ax=ax)
    assert "2000" in ticks(ax)


def test_r_squared_through_the_origin_is_called_uncentred():
    ax = plot_fit(lsq.fit(X, Y, through_origin=True).unwrap(), X, Y)
    assert legend(ax)[0] == f"y = {59 / 30:.6g}x\nuncentred R² = {59**2 / (30 * 118):.6g}, n = 4"


def test_a_perfect_line_has_no_rounding_noise():
    celsius = np.array([-3.3, 0.1, 12.7, 36.6])
    fahrenheit = celsius * 1.8 + 32
    fit = lsq.fit(celsius, fahrenheit).unwrap()
    assert legend(plot_fit(fit, celsius, fahrenheit))[0] == "y = 1.8x + 32\nR² = 1, n = 4"
