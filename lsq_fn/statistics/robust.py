"""The Theil-Sen line, which a minority of wild points cannot move far."""

from collections.abc import Iterable
from fractions import Fraction

from returns.result import Failure, Result

from lsq_fn.ground.errors import LsqError
from lsq_fn.ground.geometry import Line, Point, finite_line, point_to_tuple
from lsq_fn.ground.number import over_one_denominator
from lsq_fn.ground.rounding import divide, rounded
from lsq_fn.statistics.lines import no_slope
from lsq_fn.statistics.selection import middle_slopes


def theil_sen(points: Iterable[Point]) -> Result[Line, LsqError]:
    """The median slope of the pairs with unequal x, and the median intercept for it; correctly rounded.

    Haskell: `theilSen :: [Point] -> Either LsqError Line`

    >>> theil_sen([Point(0, 0), Point(1, 2), Point(2, -50), Point(3, 6), Point(4, 8)])
    <Success: y = 2x + 0>
    """
    integers, unit = over_one_denominator(value for point in points for value in point_to_tuple(point))
    pairs = list(zip(integers[::2], integers[1::2], strict=True))
    n = len(pairs)
    if n < 2 or not (middle := middle_slopes(pairs)):
        return Failure(no_slope(n))
    slope = sum(middle, Fraction(0)) / len(middle)
    rise, run = slope.as_integer_ratio()
    heights = sorted(y * run - x * rise for x, y in pairs)
    return finite_line(divide(heights[(n - 1) // 2] + heights[n // 2], 2 * run * unit), rounded(slope))
