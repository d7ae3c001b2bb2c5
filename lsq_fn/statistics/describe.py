"""The notebooks' descriptions of data: mean, deviation, centre, error and correlation."""

from collections.abc import Iterable
from math import isfinite

from returns.maybe import Maybe, Nothing, Some
from returns.pipeline import flow
from returns.result import Failure, Result, Success

from lsq_fn.data.column import Column
from lsq_fn.data.fold import Data, moments_of, moments_of_column
from lsq_fn.data.moments import Moments, exact_center, scatter_of
from lsq_fn.ground.errors import ConstantX, ConstantY, LsqError, TooFewPoints
from lsq_fn.ground.functional import curry, each
from lsq_fn.ground.geometry import Line, Point, error_line_point
from lsq_fn.ground.rounding import over_root, rounded, rounded_sqrt


def _enough(column: Column, at_least: int) -> Maybe[Moments]:
    return moments_of_column(column).bind(lambda moments: Some(moments) if moments.n >= at_least else Nothing)


def mean(column: Column) -> Maybe[float]:
    """The mean; `Nothing` if the column is empty or holds a missing or infinite value.

    Haskell: `mean :: [Double] -> Maybe Double`

    >>> mean([1e100, 1, -1e100, 1]), mean([])
    (<Some: 0.5>, <Nothing>)
    """
    return _enough(column, at_least=1).map(lambda m: rounded(m.sum_x / m.n))


def dev(column: Column) -> Maybe[float]:
    """The sample standard deviation; `Nothing` as for `mean`, and for a single value.

    Haskell: `dev :: [Double] -> Maybe Double`

    >>> dev([1, 3, 5])
    <Some: 2.0>
    """
    return _enough(column, at_least=2).map(lambda m: rounded_sqrt(m.sxx / (m.n - 1)))


def find_center(data: Data) -> Maybe[Point]:
    """The point of the two means; `Nothing` without points, or if no floats can hold it.

    Haskell: `findCenter :: [Point] -> Maybe Point`

    >>> find_center([Point(1, 2), Point(2, 4)])
    <Some: Point(x=1.5, y=3.0)>
    """
    moments = moments_of(data)
    if moments.n == 0:
        return Nothing
    x, y = map(rounded, exact_center(moments))
    return Some(Point(x, y)) if isfinite(x) and isfinite(y) else Nothing


def _square(x: float) -> float:
    return x * x


@curry
def mse(line: Line, points: Iterable[Point]) -> Maybe[float]:
    """The mean squared error in float arithmetic; `Nothing` without points, or if a square overflows.

    `Moments.mse` is the exact one.

    Haskell: `mSE :: Line -> [Point] -> Maybe Double`

    >>> mse(Line(1, 2))([Point(1, 2), Point(2, 3), Point(4, 5)])
    <Some: 7.0>
    """
    return flow(points, each(error_line_point(line)), each(_square), mean)


def correlation(data: Data) -> Result[float, LsqError]:
    """Pearson's r, which needs two points, and an x and a y that vary.

    Haskell: `correlation :: [Point] -> Either LsqError Double`

    >>> correlation([Point(1, 6), Point(2, 4), Point(3, 2)])
    <Success: -1.0>
    """
    moments = moments_of(data)
    s = scatter_of(moments)
    if moments.n < 2:
        return Failure(TooFewPoints(f"a correlation needs 2 points, but x and y have {moments.n}; add more"))
    if s.xx == 0:
        return Failure(ConstantX("every x equals the first, so there is no correlation; vary x"))
    if s.yy == 0:
        return Failure(ConstantY("every y equals the first, so there is no correlation; vary y"))
    return Success(over_root(s.xy, s.xx * s.yy))
