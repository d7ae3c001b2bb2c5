"""The fitted lines. Each is worked out in exact numbers, and handed to `exact_line`."""

from collections.abc import Iterable

from returns.result import Failure, Result

from lsq_fn.columns import coordinates
from lsq_fn.errors import LsqError, NoUniqueLine, no_slope
from lsq_fn.exact import ZERO, Exact, Number, PairSlopes, Ratio, at_root, positive
from lsq_fn.geometry import Line, Point, exact_line
from lsq_fn.moments import Data, centered, moments_of, scatter_of
from lsq_fn.prelude import curry, uncurry
from lsq_fn.scatter import Scatter, through_pivot


def coefficients(s: Scatter[Exact]) -> tuple[Exact, Exact]:
    """The intercept and slope of least squared error."""
    return through_pivot(s, slope=s.sxy / s.sxx)


def least_squares(data: Data, *, through_origin: bool = False) -> Result[Line, LsqError]:
    """The line of least mean squared error.

    Haskell: `leastSquares :: [Point] -> Either LsqError ExactLine`

    >>> least_squares([Point(0, 1), Point(1, 2), Point(2, 6)])
    <Success: y = 2.5x + 0.5>
    """
    return scatter_of(data, through_origin).map(coefficients).bind(uncurry(exact_line))


@curry
def deming(variance_ratio: Number, data: Data) -> Result[Line, LsqError]:
    """The line for errors in both x and y, given var(y errors) / var(x errors); 1 is orthogonal regression.

    The line passes through the centre. With excess = Syy - ratio · Sxx, its slope is

        (excess + √(excess² + 4 · ratio · Sxy²)) / (2 · Sxy)

    That root is seldom a fraction. `at_root` tries ever closer fractions in its place, until the intercept
    and slope round to the same floats as the true ones. The line remembers those close fractions.

    Haskell: `deming :: Double -> [Point] -> Either LsqError ExactLine`

    >>> deming(1)([Point(0, 0), Point(4, 4), Point(1, 3), Point(3, 1)])
    <Success: y = 1x + 0>
    """
    ratio = positive(variance_ratio, "the variance ratio, var(y errors) / var(x errors),")
    moments = moments_of(data)
    if moments.n < 2:
        return Failure(no_slope(moments.n))

    s = centered(moments)
    excess = s.syy - ratio * s.sxx
    if s.sxy == 0:
        return _uncorrelated_deming(s, excess)

    def coefficients_for(root: Ratio) -> tuple[Ratio, Ratio]:
        return through_pivot(s, slope=(excess + root) / (2 * s.sxy))

    intercept, slope = at_root(excess**2 + 4 * ratio * s.sxy**2, coefficients_for)
    return exact_line(intercept, slope)


def _uncorrelated_deming(s: Scatter[Ratio], excess: Ratio) -> Result[Line, LsqError]:
    """With Sxy = 0 the line is flat or vertical: along the axis with more spread, relative to its errors."""
    if excess < 0:
        return exact_line(s.y, ZERO)
    if excess > 0:
        return Failure(NoUniqueLine("x and y are uncorrelated and the best line is vertical; swap x and y"))
    return Failure(NoUniqueLine("x and y are uncorrelated and no direction is best; add points"))


def theil_sen(points: Iterable[Point]) -> Result[Line, LsqError]:
    """The median slope of the pairs with unequal x, and the median intercept for it.

    `PairSlopes` stands for the sorted slopes of `pair_lines`, which would be too many to list.

    Haskell: `theilSen :: [Point] -> Either LsqError ExactLine`

    >>> theil_sen([Point(0, 0), Point(1, 2), Point(2, -50), Point(3, 6), Point(4, 8)])
    <Success: y = 2x + 0>
    """
    x, y = coordinates(points)
    slopes = PairSlopes(x, y)
    if slopes.count == 0:
        return Failure(no_slope(len(x)))
    slope = slopes.median()
    return exact_line(slopes.median_intercept(slope), slope)
