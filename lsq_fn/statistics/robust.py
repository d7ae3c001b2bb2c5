"""The Theil-Sen line, which a minority of wild points cannot move far."""

from collections.abc import Iterable
from fractions import Fraction

from returns.result import Failure, Result

from lsq_fn.ground.errors import LsqError
from lsq_fn.ground.geometry import Line, Point, finite_line, iterate, point_to_tuple
from lsq_fn.ground.number import over_one_denominator
from lsq_fn.ground.rounding import divide
from lsq_fn.statistics.lines import no_slope
from lsq_fn.statistics.selection import middle_slopes


def theil_sen(points: Iterable[Point]) -> Result[Line, LsqError]:
    """The median slope of the pairs with unequal x, and the median intercept for it; correctly rounded.

    Haskell: `theilSen :: [Point] -> Either LsqError Line`

    >>> theil_sen([Point(0, 0), Point(1, 2), Point(2, -50), Point(3, 6), Point(4, 8)])
    <Success: y = 2x + 0>
    """
    pairs = list(map(point_to_tuple, iterate(points)))
    xs, x_unit = over_one_denominator([x for x, _ in pairs])
    ys, y_unit = over_one_denominator([y for _, y in pairs])
    n = len(pairs)
    if n < 2 or min(xs) == max(xs):
        return Failure(no_slope(n))
    middle = middle_slopes(xs, ys)
    rise, run = (sum(middle, Fraction(0)) / len(middle)).as_integer_ratio()
    heights = sorted([y * run - x * rise for x, y in zip(xs, ys, strict=True)])
    intercept = divide(heights[(n - 1) // 2] + heights[n // 2], 2 * run * y_unit)
    return finite_line(intercept, divide(rise * x_unit, run * y_unit))
