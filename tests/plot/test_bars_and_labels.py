"""Error bars, and several fits in one picture."""

import io
import math
from datetime import date, timedelta
from decimal import Decimal

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

import lsq_fn as lsq
from lsq_fn.plot import plot_fit

X, Y = [1, 2, 3, 4], [2, 5, 5, 8]
FIT = lsq.fit(X, Y).unwrap()
STATISTICS = "y = 1.8x + 0.5\nR² = 0.9, n = 4"


@pytest.fixture
def ax():
    return Figure(layout="constrained").add_subplot()


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def bars(ax):
    (lines,) = ax.containers[0].lines[2]
    return [[x, bottom, top] for (x, bottom), (_, top) in lines.get_segments()]


def test_each_bar_stays_with_its_row(ax):
    plot_fit(FIT, X, [None, 5, 5, 8], yerr=iter([9, Decimal("0.5"), None, 0]), ax=ax)
    assert bars(ax) == [[2, 4.5, 5.5], [4, 8, 8]]
    assert ax.collections[0].get_offsets().tolist() == [[2, 5], [4, 8]]


def test_one_number_is_every_bar(ax):
    plot_fit(FIT, X, Y, yerr=10, ax=ax)
    assert bars(ax) == [[x, y - 10, y + 10] for x, y in zip(X, Y, strict=True)]
    assert ax.get_ylim()[0] < -8


def test_bars_follow_a_shifted_axis(ax):
    plot_fit(lsq.Line(10**20, 0), X, [10**20 + y for y in Y], yerr=1, ax=ax)
    assert bars(ax) == [[x, y - 1, y + 1] for x, y in zip(X, Y, strict=True)]


def test_many_bars_are_all_drawn_in_few_paths(ax):
    x, y, yerr = np.random.default_rng(0).uniform(size=(3, 5050))
    plot_fit(lsq.Line(0, 1), x, y, yerr=yerr, ax=ax)
    paths = ax.collections[1].get_paths()
    ends = np.vstack([path.vertices for path in paths]).reshape(-1, 6)[:, :4]
    np.testing.assert_array_equal(ends, np.column_stack([x, y - yerr, x, y + yerr]))
    assert len(paths) < 100
    assert ax.get_ylim()[1] > (y + yerr).max()


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"yerr": [1, 1, -1, 1]}, ValueError, r"yerr\[2\] is negative"),
        ({"yerr": -1}, ValueError, "yerr is -1"),
        ({"yerr": [1, 1]}, lsq.LengthMismatch, "yerr has length 2"),
        ({"yerr": [1, 1, math.inf, 1]}, lsq.NotFinite, r"yerr\[2\]"),
        ({"yerr": math.nan}, ValueError, "yerr is nan"),
        ({"yerr": "sigma"}, lsq.NotNumeric, "yerr"),
        ({"yerr": np.ones((2, 4))}, lsq.BadShape, "yerr"),
        ({"yerr": 1e305}, lsq.OutOfRange, "rescale"),
        ({"color": ["red", "blue"]}, ValueError, "one matplotlib colour"),
    ],
)
def test_bad_options_draw_nothing(ax, options, error, cause):
    with pytest.raises(error, match=cause):
        plot_fit(FIT, X, Y, **options, ax=ax)
    assert not ax.has_data()


def test_each_call_has_one_colour(ax):
    ax.set_prop_cycle(color=["red", "lime"])
    calls = {"#ff0000": {"label": "a"}, "#000000": {"color": (0, 0, 0)}, "#00ff00": {}}
    for expected, options in calls.items():
        plot_fit(FIT, X, Y, yerr=1, **options, ax=ax)
        points, lines, band = ax.collections[-3:]
        colors = [points.get_facecolor(), lines.get_color(), band.get_facecolor(), ax.lines[-1].get_color()]
        assert set(map(to_hex, colors)) == {expected}


def test_a_line_among_many_points_of_its_colour_has_an_outline(ax):
    plot_fit(FIT, X, Y, label="few", ax=ax)
    plot_fit(FIT, X * 100, Y * 100, label="many", ax=ax)
    assert [len(line.get_path_effects()) for line in ax.lines] == [0, 1]


def test_the_band_is_listed_once(ax):
    for label in ("a", "a", 0):
        plot_fit(FIT, X, Y, label=label, ax=ax)
    assert legend(ax) == [f"a: {STATISTICS}", f"a: {STATISTICS}", f"0: {STATISTICS}", "95% confidence band"]
    assert to_hex(ax.get_legend().legend_handles[-1].get_facecolor()) == to_hex("gray")
    ax.legend()
    assert legend(ax).count("95% confidence band") == 1


@pytest.mark.parametrize("made_again", [False, True])
def test_labels_are_drawn_as_typed(ax, made_again):
    labels = ["$5 to $6", "_hidden", r"a\$b $x_$"]
    for label in labels:
        plot_fit(FIT, X, Y, label=label, ax=ax)
    if made_again:
        ax.legend(loc="lower right")
    with mpl.rc_context({"svg.fonttype": "none"}):
        ax.figure.savefig(image := io.StringIO(), format="svg")
    assert [label for label in labels if f"{label}: y = 1.8x + 0.5<" not in image.getvalue()] == []


def test_latex_gets_the_users_own_formulas_but_no_label(ax):
    with mpl.rc_context({"text.usetex": True}):
        ax.plot(X, Y, label=r"$\alpha$")
        plot_fit(FIT, X, Y, label="50% a_b", ax=ax)
        plot_fit(FIT, X, Y, label="#2", ax=ax)
    assert [text.get_usetex() for text in ax.get_legend().get_texts()] == [True, False, False, True]


def test_earlier_entries_stay(ax):
    ax.legend(ax.plot(X, Y), ["by hand"], title="runs")
    ax.scatter(X, Y, label="labelled")
    plot_fit(FIT, X, Y, ax=ax)
    plot_fit(FIT.line, X, Y, ax=ax)
    assert legend(ax) == ["by hand", "labelled", STATISTICS, "y = 1.8x + 0.5", "95% confidence band"]
    assert ax.get_legend().get_title().get_text() == "runs"


def test_a_renamed_or_removed_line_leaves_no_entry_behind(ax):
    plot_fit(lsq.Line(1, 2), X, Y, ax=ax)
    plot_fit(lsq.Line(1, 3), X, Y, ax=ax)
    ax.lines[0].set_label("renamed")
    ax.lines[1].remove()
    plot_fit(lsq.Line(1, 4), X, Y, ax=ax)
    assert legend(ax) == ["renamed", "y = 4x + 1"]


def test_pandas_entries_stay(ax):
    plot_fit(FIT, X, Y, ax=pd.DataFrame({"a": Y, "b": X}).plot(ax=ax))
    assert legend(ax) == ["a", "b", STATISTICS, "95% confidence band"]


def test_ten_fits_leave_the_points_and_the_whole_legend_in_view(ax):
    days = [date(2025, 1, 1 + x) for x in X]
    for group in range(10):
        plot_fit(FIT, days, Y, since=date(2025, 1, 1), label=f"group {group}", ax=ax)
    ax.figure.draw_without_rendering()
    box = ax.get_legend().get_window_extent()
    assert not box.overlaps(ax.bbox)
    assert ax.figure.bbox.contains(*box.min)
    assert ax.figure.bbox.contains(*box.max)
    assert len({line.get_color() for line in ax.lines}) == 10


def test_the_meaning_of_x_is_given_again_when_it_changes(ax):
    for hours in (24, 24, 1, 24):
        plot_fit(FIT.line, [date(2025, 1, 2)], [1], since=date(2025, 1, 1), per=timedelta(hours=hours), ax=ax)
    days, hours = "x in days since 2025-01-01", "x in hours since 2025-01-01"
    assert [text.partition("\n")[2] for text in legend(ax)] == [days, "", hours, days]
