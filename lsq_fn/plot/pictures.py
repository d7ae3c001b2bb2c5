"""The two pictures. Each checks all its input first, so that an error leaves no empty figure behind."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import is_color_like
from matplotlib.typing import ColorType

from lsq_fn.columns import ArrayLike, Column, Time, unwrap_scalar
from lsq_fn.exact import Floats, Number, Ratio
from lsq_fn.geometry import Line, y_at
from lsq_fn.inference import Fit, Interval, confidence_band
from lsq_fn.plot.date_axis import DateAxis
from lsq_fn.plot.labels import label_axis, name_of
from lsq_fn.plot.legend import band_label, caption, update_legend
from lsq_fn.plot.marks import (
    BAND_LAYER,
    BAND_LEVEL,
    BAND_OPACITY,
    LINE_LAYER,
    choose_colors,
    draw_bars,
    draw_line,
    draw_points,
)
from lsq_fn.plot.points import DrawnPoints, read_points
from lsq_fn.plot.scales import Scale, number_scale, require_drawable
from lsq_fn.plot.time_check import require_same_time_scale
from lsq_fn.plumbing import expect

STEPS = 200  # along the line, so that its band is smooth


def plot_fit(
    fit: Fit | Line,
    x: Column | Iterable[Time | None],
    y: Column,
    *,
    yerr: Column | Number | None = None,
    label: str | None = None,
    color: ColorType | None = None,
    since: Time | ArrayLike | None = None,
    per: timedelta | np.timedelta64 = timedelta(days=1),
    ax: Axes | None = None,
    x_label: str | None = None,
    y_label: str | None = None,
) -> Axes:
    """Draw the points and the line, with its equation; for a `Fit`, also R², n and the 95% confidence band.

    `yerr` draws a bar that far above and below each point. It does not weight the fit.
    For several fits in one picture, pass the same `ax`, and give each a `label` for the legend.
    With `since`, x holds dates, and the line is one that was fitted to `elapsed(x, since=since, per=per)`.

    >>> x, y = [1, 2, 3, 4], [2, 5, 5, 8]
    >>> plot_fit(fit(x, y).unwrap(), x, y, yerr=0.5, label="first run", x_label="dose").get_xlabel()
    'dose'
    """
    line = _line_of(fit)
    if color is not None and not is_color_like(color):
        raise ValueError(f"color is {color!r}; give one matplotlib colour, such as 'red', 'C1' or '#1f77b4'")
    dates = _date_axis(since, per)
    numbers = x if dates is None else dates.to_numbers(x)
    points = read_points(numbers, y, yerr=yerr)

    line_xs = _even_steps(points.x_range())
    line_ys = [y_at(line, at) for at in line_xs]
    band = confidence_band(fit, line_xs, BAND_LEVEL).value_or([]) if isinstance(fit, Fit) else []
    band_ys = [bound for interval in band for bound in interval]
    all_ys = [*points.y_range(), *line_ys, *band_ys]
    longest_bar = 0 if points.yerr is None else points.yerr.max(initial=0)
    require_drawable([*line_xs, *all_ys, longest_bar])
    if dates is not None and isinstance(fit, Fit):
        require_same_time_scale(fit, points, dates)

    ax = _new_axes() if ax is None else ax
    x_scale = _set_up_x_axis(ax, points, dates, chosen=x_label, name=name_of(x))
    y_scale = number_scale(ax.yaxis, all_ys)
    label_axis(ax.yaxis, chosen=y_label, name=name_of(y), default="y")
    colors = choose_colors(ax, color, is_labelled=label is not None)

    xs, ys = points.evaluate(lambda x, y: [x_scale.position(x), y_scale.position(y)], 2)
    draw_points(ax, xs, ys, colors.points)
    if points.yerr is not None:
        draw_bars(ax, xs, ys, points.yerr, colors.points)
    along = x_scale.positions(line_xs)
    text = caption(ax, fit, points, dates, label)
    draw_line(ax, along, y_scale.positions(line_ys), colors, label=text, point_count=len(points))
    if band:
        _draw_band(ax, along, band, y_scale, colors.line)
    update_legend(ax, line_rises=line.slope >= 0, plain_text=None if label is None else text)
    return ax


def plot_residuals(
    fit: Fit | Line,
    x: Column | Iterable[Time | None],
    y: Column,
    *,
    weights: Column | None = None,
    since: Time | ArrayLike | None = None,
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
    line = _line_of(fit)
    dates = _date_axis(since, per)
    numbers = x if dates is None else dates.to_numbers(x)
    points = read_points(numbers, y, weights=weights)

    (residuals,) = points.evaluate(lambda x, y: [y - y_at(line, x)], 1)
    if points.weights is not None:
        with np.errstate(over="ignore", invalid="ignore"):  # the next check refuses what overflows
            residuals *= np.sqrt(points.weights)
    require_drawable([*points.x_range(), abs(residuals).max(initial=0)])
    if dates is not None and isinstance(fit, Fit):
        require_same_time_scale(fit, points, dates)

    ax = _new_axes() if ax is None else ax
    x_scale = _set_up_x_axis(ax, points, dates, chosen=x_label, name=name_of(x))
    kind = "residual" if weights is None else "weighted residual"
    label_axis(ax.yaxis, chosen=y_label, name=kind, default=kind)  # as a name, it replaces an earlier label
    colors = choose_colors(ax)

    (xs,) = points.evaluate(lambda x, _: [x_scale.position(x)], 1)
    draw_points(ax, xs, residuals, colors.points)
    ax.axhline(0, color=colors.line, zorder=LINE_LAYER)
    return ax


def _line_of(fit: Fit | Line) -> Line:
    return fit.line if isinstance(fit, Fit) else expect(Line, fit)


def _date_axis(since: Time | ArrayLike | None, per: timedelta | np.timedelta64) -> DateAxis | None:
    if since is None:
        return None
    return DateAxis(cast(Time, unwrap_scalar(since)), per)  # `to_numbers` refuses one that is no date


def _even_steps(xs: Sequence[Ratio]) -> list[Ratio]:
    """From the least x to the greatest."""
    if not xs:
        return []
    least, greatest = min(xs), max(xs)
    return [least + (greatest - least) * Ratio(step, STEPS) for step in range(STEPS + 1)]


def _new_axes() -> Axes:
    from matplotlib import pyplot  # only now, because it picks a backend and holds on to each figure

    return pyplot.figure(layout="constrained").add_subplot()


def _set_up_x_axis(
    ax: Axes, points: DrawnPoints, dates: DateAxis | None, *, chosen: str | None, name: str
) -> Scale:
    """Give the axis its ticks and its label. Times that no date axis can show are drawn as numbers."""
    x_range = points.x_range()
    if dates is not None and dates.can_show(x_range):
        dates.set_up(ax.xaxis, x_range)
        label_axis(ax.xaxis, chosen=chosen, name=name, default="time", unit=str(dates.zone or ""))
        return dates.scale
    label_axis(ax.xaxis, chosen=chosen, name=name, default="x", unit=str(dates or ""))
    return number_scale(ax.xaxis, x_range)


def _draw_band(
    ax: Axes, xs: Floats, band: Sequence[Interval[Ratio]], y_scale: Scale, color: ColorType
) -> None:
    ax.fill_between(
        xs,
        y_scale.positions(interval.lower for interval in band),
        y_scale.positions(interval.upper for interval in band),
        color=color,
        alpha=BAND_OPACITY,
        linewidth=0,
        zorder=BAND_LAYER,
        label=band_label(ax),
    )
