"""Descriptions of data: mean, standard deviation, centre, mean squared error and correlation."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from math import isfinite
from operator import add

from returns.maybe import Maybe, Nothing, Some
from returns.result import Failure, Result, Success

from lsq_fn.columns import Values, map_values
from lsq_fn.errors import ConstantY, LsqError
from lsq_fn.exact import Array, Exact, Observations, Ratio, Root, over_root, rounded, sums_of
from lsq_fn.geometry import Line, Point, error_line_point
from lsq_fn.moments import Data, centered, moments_of, scatter_of
from lsq_fn.plumbing import expect
from lsq_fn.prelude import curry, each, flow
from lsq_fn.scatter import Scatter

# One column


@dataclass(frozen=True, slots=True)
class Totals:
    """What the mean and the standard deviation need to know of a column, exactly."""

    n: int
    total: Ratio
    total_of_squares: Ratio

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(
            self.n + other.n,
            self.total + other.total,
            self.total_of_squares + other.total_of_squares,
        )


def mean(column: Values) -> Maybe[float]:
    """The mean; `Nothing` if the column is empty or holds a missing or infinite value.

    Haskell: `mean :: [Double] -> Maybe Double`

    >>> mean([1e100, 1, -1e100, 1]), mean([])
    (<Some: 0.5>, <Nothing>)
    """
    return _totals_of(column).bind(_mean)


def dev(column: Values) -> Maybe[float]:
    """The sample standard deviation; `Nothing` as for `mean`, and for a single value.

    Haskell: `dev :: [Double] -> Maybe Double`

    >>> dev([1, 3, 5])
    <Some: 2.0>
    """
    return _totals_of(column).bind(_standard_deviation)


def _mean(t: Totals) -> Maybe[float]:
    return Some(rounded(t.total / t.n)) if t.n > 0 else Nothing


def _standard_deviation(t: Totals) -> Maybe[float]:
    if t.n < 2:
        return Nothing
    variance = (t.total_of_squares - t.total**2 / t.n) / (t.n - 1)
    return Some(rounded(Root(variance)))


def _totals_of(column: Values) -> Maybe[Totals]:
    """`Nothing` if a value is missing or infinite."""
    totals_of_chunks = map_values(_totals_of_array, column)
    return totals_of_chunks.map(lambda totals: reduce(add, totals))


def _totals_of_array(values: Array) -> Totals:
    sums = sums_of(Observations(values, values))  # it takes two columns, but only the sums of x are used
    return Totals(len(values), sums.x, sums.xx)


# Points


def find_center(data: Data) -> Maybe[Point]:
    """The point of the two means; `Nothing` without points, or if a mean is beyond the float range.

    Haskell: `findCenter :: [Point] -> Maybe Point`

    >>> find_center([Point(1, 2), Point(2, 4)])
    <Some: Point(x=1.5, y=3.0)>
    """
    moments = moments_of(data)
    if moments.n == 0:
        return Nothing
    center = centered(moments)
    return Maybe.do(Point(x, y) for x in _finite_float(center.x) for y in _finite_float(center.y))


def _finite_float(value: Ratio) -> Maybe[float]:
    nearest = rounded(value)
    return Some(nearest) if isfinite(nearest) else Nothing


@curry
def mse(line: Line, points: Iterable[Point]) -> Maybe[float]:
    """The mean squared error of a line; `Nothing` without points, or if a square overflows.

    Each error and each square is rounded, so the last digit or so may differ from the exact `Moments.mse`.

    Haskell: `mSE :: Line -> [Point] -> Maybe Double`

    >>> mse(Line(1, 2))([Point(1, 2), Point(2, 3), Point(4, 5)])
    <Some: 7.0>
    """
    expect(Line, line)
    return flow(points, each(error_line_point(line)), each(_square), mean)


def _square(x: float) -> float:
    return x * x  # where this overflows to infinity, x**2 would raise


def correlation(data: Data) -> Result[float, LsqError]:
    """Pearson's r, which needs two points, and an x and a y that vary.

    Haskell: `correlation :: [Point] -> Either LsqError Double`

    >>> correlation([Point(1, 6), Point(2, 4), Point(3, 2)])
    <Success: -1.0>
    """
    return scatter_of(data).bind(_with_varying_y).map(pearson).map(rounded)


def _with_varying_y(s: Scatter[Ratio]) -> Result[Scatter[Ratio], LsqError]:
    if s.syy == 0:
        return Failure(ConstantY("every y equals the first, so there is no correlation; vary y"))
    return Success(s)


def pearson(s: Scatter[Exact]) -> Root[Exact]:
    """r = Sxy / √(Sxx Syy). `over_root` divides and takes the root as one step, so that r is rounded once."""
    return over_root(s.sxy, s.sxx * s.syy)
