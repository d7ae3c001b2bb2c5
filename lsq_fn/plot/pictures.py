"""The two pictures."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import to_hex
from matplotlib.markers import MarkerStyle

from lsq_fn.columns import Column, Time
from lsq_fn.exact import Floats, Ratio, exact, rounded
from lsq_fn.geometry import Line, y_at
from lsq_fn.inference import Fit, confidence_band, equation_of, summarize
from lsq_fn.plot.clock import Clock
from lsq_fn.plot.points import Points, name_of, read_points
from lsq_fn.plot.scales import Scale, number_scale, require_drawable
from lsq_fn.plumbing import expect

CROWD = 2000  # beyond this many points, markers shrink and fade, and vector files hold them as an image
STEPS = 200  # along the line, so that its band is smooth


def plot_fit(
    fit: Fit | Line,
    x: Column | Iterable[Time | None],
    y: Column,
    *,
    since: Time | None = None,
    per: timedelta | np.timedelta64 = timedelta(days=1),
    ax: Axes | None = None,
    x_label: str | None = None,
    y_label: str | None = None,
) -> Axes:
    """Draw the points and the line, with its equation; for a `Fit`, also R², n and the 95% confidence band.

    With `since`, x holds dates, and the line is one that was fitted to `elapsed(x, since=since, per=per)`.

    >>> x, y = [1, 2, 3, 4], [2, 5, 5, 8]
    >>> plot_fit(fit(x, y).unwrap(), x, y, x_label="dose").get_xlabel()
    'dose'
    """
    line, clock = _line_of(fit), None if since is None else Clock(since, per)
    points = read_points({"x": x, "y": y}, clock)
    x_range = points.extremes(0)
    grid = [x_range[0] + (x_range[1] - x_range[0]) * Ratio(k, STEPS) for k in range(STEPS + 1) if x_range]
    heights, band = [y_at(line, at) for at in grid], _band(fit, grid)
    y_range = [*points.extremes(1), *heights, *(bound for edge in band for bound in edge)]
    require_drawable(x_range + y_range)

    ax = _new_axes() if ax is None else ax
    across, up = _x_scale(ax, x_range, clock, x_label, name_of(x)), number_scale(ax.yaxis, y_range)
    _label(ax.yaxis, y_label, name_of(y), "y")
    color = _scatter(ax, *points.floats(lambda x, y: (across(x), up(y)), 2))
    xs = _placed(across, grid)
    ax.plot(xs, _placed(up, heights), color=color, zorder=3, label=_caption(fit, points, clock))
    if band:
        label = r"95\% confidence band" if rcParams["text.usetex"] else "95% confidence band"
        lower, upper = (_placed(up, edge) for edge in band)
        ax.fill_between(xs, lower, upper, color=color, alpha=0.3, lw=0, zorder=2, label=label)
    # Searching for the "best" place takes seconds among many points; the line leaves two corners free.
    if len(points) > CROWD and rcParams["legend.loc"] == "best":
        ax.legend(loc="upper left" if line.slope >= 0 else "upper right")
    else:
        ax.legend()
    return ax


def plot_residuals(
    fit: Fit | Line,
    x: Column | Iterable[Time | None],
    y: Column,
    *,
    weights: Column | None = None,
    since: Time | None = None,
    per: timedelta | np.timedelta64 = timedelta(days=1),
    ax: Axes | None = None,
    x_label: str | None = None,
    y_label: str | None = None,
) -> Axes:
    """Draw the residuals about zero; given weights, times √weight, so that their spread should be even.

    >>> x, y = [1, 2, 3, 4], [2, 5, 5, 8]
    >>> plot_residuals(fit(x, y).unwrap(), x, y).get_ylabel()
    'residual'
    """
    line, clock = _line_of(fit), None if since is None else Clock(since, per)
    points = read_points({"x": x, "y": y} if weights is None else {"x": x, "y": y, "weights": weights}, clock)
    (residuals,) = points.floats(lambda x, y, *_: [y - y_at(line, x)])
    if weights is not None:
        with np.errstate(over="ignore"):  # refused just below
            residuals *= np.sqrt(points.floats(lambda x, y, weight: [weight])[0])
    x_range = points.extremes(0)
    require_drawable([*x_range, exact(abs(residuals).max(initial=0))])

    ax = _new_axes() if ax is None else ax
    across = _x_scale(ax, x_range, clock, x_label, name_of(x))
    _label(ax.yaxis, y_label, "residual" if weights is None else "weighted residual")
    (xs,) = points.floats(lambda x, *_: [across(x)])
    ax.axhline(0, color=_scatter(ax, xs, residuals), zorder=3)
    return ax


def _line_of(fit: Fit | Line) -> Line:
    return fit.line if isinstance(fit, Fit) else expect(Line, fit)


def _band(fit: Fit | Line, grid: Sequence[Ratio]) -> list[Sequence[Ratio]]:
    """Its lower and its upper edge, unrounded; nothing where there is no band."""
    band = confidence_band(fit, grid, 0.95).value_or(None) if isinstance(fit, Fit) else None
    return list(zip(*band, strict=True)) if band else []


def _caption(fit: Fit | Line, points: Points, clock: Clock | None) -> str:
    meaning = f"\nx in {clock}" if clock else ""
    if isinstance(fit, Line):  # its digits follow the uncertainty of the points' own fit, or else round-trip
        written = summarize(points.moments()).map(lambda own: equation_of(fit, own))
        return written.value_or(f"{fit:-}") + meaning
    r_squared = fit.r_squared.map(lambda value: f"R² = {value:.6g}, ").value_or("")
    weighted = ", weighted" * (fit.moments.n_weighted > 0)
    return f"{equation_of(fit.line, fit)}{meaning}\n{r_squared}n = {fit.n}{weighted}"


def _new_axes() -> Axes:
    from matplotlib import pyplot  # which picks a backend, and holds on to each figure

    return pyplot.figure(layout="constrained").add_subplot()


def _x_scale(ax: Axes, values: Sequence[Ratio], clock: Clock | None, label: str | None, name: str) -> Scale:
    if clock and clock.can_show(values):
        scale = clock.show_on(ax.xaxis)
        _label(ax.xaxis, label, name, "time", f" ({clock.zone})" if clock.zone else "")
        return scale
    _label(ax.xaxis, label, name, "x", f" ({clock})" if clock else "")
    return number_scale(ax.xaxis, values)


def _label(axis: Axis, chosen: str | None, name: str, default: str = "", unit: str = "") -> None:
    """The label that was asked for; or the column's name, or the one that is there, or the default."""
    if chosen is None and not name and axis.get_label_text():
        return
    text = (name or default) + unit if chosen is None else chosen
    axis.set_label_text(text, parse_math=False, usetex=False)  # a dollar sign must not start a formula


def _placed(scale: Scale, values: Iterable[Ratio]) -> Floats:
    return np.array([rounded(scale(value)) for value in values])


def _scatter(ax: Axes, xs: Floats, ys: Floats) -> str:
    """Draw the points in the style's next colour, and return the one after it for their line."""
    own, following = (to_hex(f"C{2 * len(ax.lines) + k}") for k in (0, 1))
    thinning = min(1.0, CROWD / max(len(xs), 1)) ** 0.5
    area = max(3.0, 0.6 * rcParams["lines.markersize"] ** 2 * thinning)
    alpha = max(0.35, 0.7 * thinning)  # never so faint that a lone outlier vanishes
    edge = 0 if MarkerStyle(rcParams["scatter.marker"]).is_filled() else None  # a cross is all edge
    ax.scatter(xs, ys, s=area, color=own, alpha=alpha, linewidths=edge, rasterized=len(xs) > CROWD)
    return following
