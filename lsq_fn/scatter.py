"""`Scatter`: how a cloud of points spreads about a pivot, which is the point that a line must pass through.

The pivot is the centre of the points, or the origin. Once it is chosen, only the slope is left to find.
"""

from typing import Generic, NamedTuple

from lsq_fn.exact import Exact, Ratio, Sums


class Scatter(NamedTuple, Generic[Exact]):
    """A pivot (x, y), and three sums over the points, where dx and dy are a point's offsets from the pivot.

    Haskell: `data Scatter = Scatter {pivotX, pivotY, sxx, sxy, syy :: Rational}`
    """

    x: Exact
    y: Exact
    sxx: Exact  # Σ w dx²
    sxy: Exact  # Σ w dx dy
    syy: Exact  # Σ w dy²


def about_center(sums: Sums[Exact]) -> Scatter[Exact]:
    """The scatter about the two means.

    Expanding the square turns Σw(x - x̄)² into Σwx² - x̄ Σwx. In floats that subtraction can cancel every
    correct digit; in exact numbers it loses nothing.
    """
    weight, sum_x, sum_y, sum_xx, sum_xy, sum_yy = sums
    mean_x = sum_x / weight
    mean_y = sum_y / weight
    sxx = sum_xx - mean_x * sum_x
    sxy = sum_xy - mean_x * sum_y
    syy = sum_yy - mean_y * sum_y
    return Scatter(mean_x, mean_y, sxx, sxy, syy)


def about_origin(sums: Sums[Exact]) -> Scatter[Exact]:
    """The scatter about (0, 0)."""
    # Multiplying by 0 gives a zero of the sums' own type, which may be a column.
    return Scatter(0 * sums.x, 0 * sums.y, sums.xx, sums.xy, sums.yy)


def through_pivot(s: Scatter[Exact], slope: Exact) -> tuple[Exact, Exact]:
    """The intercept and slope of the line that passes through the pivot with this slope."""
    return s.y - slope * s.x, slope


def squared_errors(s: Scatter[Ratio], slope: Ratio) -> Ratio:
    """That line's sum of squared errors, Σw(slope · dx - dy)². It is a parabola in the slope."""
    return s.sxx * slope**2 - 2 * s.sxy * slope + s.syy
