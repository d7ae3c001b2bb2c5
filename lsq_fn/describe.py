"""The notebooks' descriptions of data: mean, deviation, centre, error and correlation."""

from collections.abc import Iterable
from functools import reduce
from math import isfinite
from operator import add

from returns.maybe import Maybe, Nothing, Some
from returns.result import Failure, Result, Success

from lsq_fn.columns import Values, map_values
from lsq_fn.errors import ConstantY, LsqError
from lsq_fn.exact import Exact, Observations, Root, over_root, rounded, rounded_sqrt
from lsq_fn.geometry import Line, Point, error_line_point
from lsq_fn.moments import Data, Moments, Scatter, centered, moments_of, moments_of_arrays, scatter
from lsq_fn.plumbing import expect
from lsq_fn.prelude import curry, each, flow


def _on_the_diagonal(column: Values) -> Maybe[Moments]:
    """The moments of the points (v, v); `Nothing` if a value is missing or infinite."""
    return map_values(lambda values: moments_of_arrays(Observations(values, values)), column).map(
        lambda parts: reduce(add, parts)
    )


def mean(column: Values) -> Maybe[float]:
    """The mean; `Nothing` if the column is empty or holds a missing or infinite value.

    Haskell: `mean :: [Double] -> Maybe Double`

    >>> mean([1e100, 1, -1e100, 1]), mean([])
    (<Some: 0.5>, <Nothing>)
    """
    return _on_the_diagonal(column).bind(lambda m: Some(rounded(m.sum_x / m.n)) if m.n > 0 else Nothing)


def dev(column: Values) -> Maybe[float]:
    """The sample standard deviation; `Nothing` as for `mean`, and for a single value.

    Haskell: `dev :: [Double] -> Maybe Double`

    >>> dev([1, 3, 5])
    <Some: 2.0>
    """
    return _on_the_diagonal(column).bind(
        lambda m: Some(rounded_sqrt(m.sxx / (m.n - 1))) if m.n > 1 else Nothing
    )


def find_center(data: Data) -> Maybe[Point]:
    """The point of the two means; `Nothing` without points, or if no floats can hold it.

    Haskell: `findCenter :: [Point] -> Maybe Point`

    >>> find_center([Point(1, 2), Point(2, 4)])
    <Some: Point(x=1.5, y=3.0)>
    """
    m = moments_of(data)
    x, y = rounded(centered(m).x), rounded(centered(m).y)
    return Some(Point(x, y)) if m.n and isfinite(x) and isfinite(y) else Nothing


def _square(x: float) -> float:
    return x * x


@curry
def mse(line: Line, points: Iterable[Point]) -> Maybe[float]:
    """The mean squared error, as the notebook has it; `Nothing` without points, or if a square overflows.

    Each error and each square is rounded, so it is within a few ulps of the exact `Moments.mse`.

    Haskell: `mSE :: Line -> [Point] -> Maybe Double`

    >>> mse(Line(1, 2))([Point(1, 2), Point(2, 3), Point(4, 5)])
    <Some: 7.0>
    """
    return flow(points, each(error_line_point(expect(Line, line))), each(_square), mean)


def pearson(s: Scatter[Exact]) -> Root[Exact]:
    """r = Sxy / √(Sxx Syy). `over_root` divides and takes the root as one step, which rounds once."""
    return over_root(s.sxy, s.sxx * s.syy)


def correlation(data: Data) -> Result[float, LsqError]:
    """Pearson's r, which needs two points, and an x and a y that vary.

    Haskell: `correlation :: [Point] -> Either LsqError Double`

    >>> correlation([Point(1, 6), Point(2, 4), Point(3, 2)])
    <Success: -1.0>
    """
    flat = Failure(ConstantY("every y equals the first, so there is no correlation; vary y"))
    return scatter(moments_of(data)).bind(lambda s: Success(rounded(pearson(s))) if s.syy else flat)
