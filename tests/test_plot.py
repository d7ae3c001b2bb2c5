import io
import subprocess
import sys

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.figure import Figure

import lsq_fn as lsq
from lsq_fn.plot import plot_fit, plot_residuals

X, Y = [1, 2, 3, 4], [2, 5, 5, 8]
FIT = lsq.fit(X, Y).unwrap()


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
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["y = 0x + 3\nn = 2"]


def test_residuals():
    plain = plot_residuals(FIT, iter(X), iter(Y))
    np.testing.assert_allclose(plain.collections[0].get_offsets()[:, 1], [-0.3, 0.9, -0.9, 0.3])
    assert plain.lines[0].get_ydata() == [0, 0]
    weighted = plot_residuals(FIT, X, Y, weights=[4, 1, 0, None]).collections[0].get_offsets()
    np.testing.assert_allclose(np.ma.compress_rows(weighted), [[1, -0.6], [2, 0.9]])


@pytest.mark.parametrize("plot", [plot_fit, plot_residuals])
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


def test_pyplot_is_not_involved():
    code = "import sys, lsq_fn, lsq_fn.plot; "
    code += "lsq_fn.plot.plot_fit(lsq_fn.fit([1, 2], [1, 2]).unwrap(), [1], [1]); "
    assert (
        subprocess.check_output(
            [sys.executable, "-c", code + "print('matplotlib.pyplot' in sys.modules)"]
        ).strip()
        == b"False"
    )
