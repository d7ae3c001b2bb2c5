"""The fitted lines. Each is worked out in exact numbers, and handed to `exact_line`."""

from collections.abc import Iterable

from returns.result import Failure, Result

from lsq_fn.columns import coordinates
from lsq_fn.errors import LsqError, NoUniqueLine, no_slope
from lsq_fn.exact import ZERO, Exact, Number, PairSlopes, Ratio, at_root, positive
from lsq_fn.geometry import Line, Point, exact_line
from lsq_fn.moments import Data, Scatter, centered, moments_of, scatter
from lsq_fn.prelude import curry


def through_pivot(s: Scatter[Exact], slope: Exact) -> tuple[Exact, Exact]:
    """The intercept and slope of the line through the scatter's pivot."""
    return s.y - slope * s.x, slope


def coefficients(s: Scatter[Exact]) -> tuple[Exact, Exact]:
    """The intercept and slope of least squared error."""
    return through_pivot(s, slope=s.sxy / s.sxx)


def least_squares(data: Data, *, through_origin: bool = False) -> Result[Line, LsqError]:
    """The line of least mean squared error.

    Haskell: `leastSquares :: [Point] -> Either LsqError Line`

    >>> least_squares([Point(0, 1), Point(1, 2), Point(2, 6)])
    <Success: y = 2.5x + 0.5>
    """
    return scatter(moments_of(data), through_origin).bind(lambda s: exact_line(*coefficients(s)))


@curry
def deming(variance_ratio: Number, data: Data) -> Result[Line, LsqError]:
    """The line for errors in both x and y, given var(y errors) / var(x errors); 1 is orthogonal regression.

    Its slope has a root in it. `at_root` takes one so fine that both coefficients round correctly, and the
    line remembers that close fraction, through the exact centre.

    Haskell: `deming :: Double -> [Point] -> Either LsqError Line`

    >>> deming(1)([Point(0, 0), Point(4, 4), Point(1, 3), Point(3, 1)])
    <Success: y = 1x + 0>
    """
    ratio = positive(variance_ratio, "the variance ratio, var(y errors) / var(x errors),")
    m = moments_of(data)
    s = centered(m)
    excess = s.syy - ratio * s.sxx

    def with_root(root: Ratio) -> tuple[Ratio, Ratio]:
        return through_pivot(s, slope=(excess + root) / (2 * s.sxy))

    if m.n < 2:
        return Failure(no_slope(m.n))
    if s.sxy != 0:
        return exact_line(*at_root(excess**2 + 4 * ratio * s.sxy**2, with_root))
    if excess < 0:
        return exact_line(s.y, ZERO)
    shape = "the best line is vertical; swap x and y" if excess else "no direction is best; add points"
    return Failure(NoUniqueLine(f"x and y are uncorrelated and {shape}"))


def theil_sen(points: Iterable[Point]) -> Result[Line, LsqError]:
    """The median slope of the pairs with unequal x, and the median intercept for it.

    `PairSlopes` stands for the sorted slopes of `pair_lines`, which would be too many to list.

    Haskell: `theilSen :: [Point] -> Either LsqError Line`

    >>> theil_sen([Point(0, 0), Point(1, 2), Point(2, -50), Point(3, 6), Point(4, 8)])
    <Success: y = 2x + 0>
    """
    x, y = coordinates(points)
    slopes = PairSlopes(x, y)
    if slopes.count == 0:
        return Failure(no_slope(len(x)))
    slope = slopes.median()
    return exact_line(slopes.median_intercept(slope), slope)
