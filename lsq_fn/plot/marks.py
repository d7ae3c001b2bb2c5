"""Colours, points, error bars and lines, in the user's matplotlib style. Positions here are floats."""

from dataclasses import dataclass

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import same_color
from matplotlib.markers import MarkerStyle
from matplotlib.patheffects import withStroke
from matplotlib.typing import ColorType

from lsq_fn.exact import Floats

MANY_POINTS = 2000  # beyond this, markers shrink and fade, and vector files hold them as an image
POINTS_THAT_HIDE_A_LINE = 200

# A marker's area is in square points, and its opacity is between 0 and 1.
AREA_FACTOR = 0.6  # times the area that the user's style gives a marker
MIN_AREA = 3.0
MAX_OPACITY = 0.7
MIN_OPACITY = 0.35  # a lone outlier must not vanish

BAND_LEVEL = 0.95
BAND_OPACITY = 0.3

BARS_IN_A_PATH = 100  # fewer make too many objects, and many more are slower to render

# What lies on top of what. matplotlib puts the points at 1.
BARS_LAYER = 0.9
BAND_LAYER = 2
LINE_LAYER = 3


@dataclass(frozen=True)
class Colors:
    """The colour of the points and their bars, and that of the line and its band."""

    points: ColorType
    line: ColorType


def choose_colors(ax: Axes, color: ColorType | None = None, *, is_labelled: bool = False) -> Colors:
    """One colour for the whole fit, so that fits can be told apart.

    Only a fit with no label and no colour, on empty axes, gets two: its line then stands out from its points.
    """
    if color is not None:
        return Colors(points=color, line=color)
    is_alone = not is_labelled and not ax.has_data()
    first = _next_color(ax)
    return Colors(points=first, line=_next_color(ax) if is_alone else first)


def draw_points(ax: Axes, xs: Floats, ys: Floats, color: ColorType) -> None:
    """Draw a marker at each point."""
    thinning = _thinning(len(xs))
    area = AREA_FACTOR * rcParams["lines.markersize"] ** 2
    is_filled = MarkerStyle(rcParams["scatter.marker"]).is_filled()
    ax.scatter(
        xs,
        ys,
        s=max(MIN_AREA, area * thinning),
        color=color,
        alpha=max(MIN_OPACITY, MAX_OPACITY * thinning),
        linewidths=0 if is_filled else None,  # a cross is nothing but its edge
        rasterized=len(xs) > MANY_POINTS,
    )


def draw_bars(ax: Axes, xs: Floats, ys: Floats, yerr: Floats, color: ColorType) -> None:
    """Draw a bar from y - yerr to y + yerr at each point."""
    if len(xs) <= MANY_POINTS:
        ax.errorbar(xs, ys, yerr, fmt="none", color=color, alpha=MAX_OPACITY, zorder=BARS_LAYER)
        return
    # `errorbar` makes an object for each bar, which is slow. A NaN lifts the pen, so a path can hold many.
    pen_up = np.full(len(xs), np.nan)
    bars = np.column_stack([xs, ys - yerr, xs, ys + yerr, pen_up, pen_up])
    paths = [
        bars[start : start + BARS_IN_A_PATH].reshape(-1, 2) for start in range(0, len(xs), BARS_IN_A_PATH)
    ]
    opacity = MIN_OPACITY * _thinning(len(xs))
    ax.add_collection(
        LineCollection(paths, color=color, alpha=opacity, linewidth=0.5, zorder=BARS_LAYER, rasterized=True)
    )


def draw_line(ax: Axes, xs: Floats, ys: Floats, colors: Colors, *, label: str, point_count: int) -> None:
    """Draw the fitted line. Where it would vanish among points of its own colour, it gets an outline."""
    (line,) = ax.plot(xs, ys, color=colors.line, zorder=LINE_LAYER, label=label)
    if point_count > POINTS_THAT_HIDE_A_LINE and same_color(colors.line, colors.points):
        line.set_path_effects([withStroke(linewidth=2 * line.get_linewidth(), foreground=ax.get_facecolor())])


def _thinning(count: int) -> float:
    """A factor for area and opacity: 1 for few points, and less as they crowd."""
    return float(np.sqrt(MANY_POINTS / max(count, MANY_POINTS)))


def _next_color(ax: Axes) -> ColorType:
    """Take a colour from the axes' cycle. The only public way to do so is to draw a line."""
    (empty_line,) = ax.plot([], [])
    empty_line.remove()
    return empty_line.get_color()
