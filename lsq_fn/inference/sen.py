"""Sen's interval for the Theil-Sen slope, which assumes nothing of the errors' distribution."""

from collections.abc import Iterable
from math import sqrt
from statistics import NormalDist

from returns.result import Failure, Result, Success

from lsq_fn.columns import coordinates
from lsq_fn.errors import LsqError, TooFewPoints, no_slope
from lsq_fn.exact import PairSlopes, require_not_data, rounded
from lsq_fn.geometry import Point
from lsq_fn.inference.interval import Interval
from lsq_fn.inference.student import checked_level
from lsq_fn.prelude import curry


def kendall_variance(n: int, ties: Iterable[int]) -> float:
    """The variance of Kendall's S, the rising pairs minus the falling ones, if x and y are unrelated.

    `ties` has the size of each set of equal x values, and of each set of equal y values.
    """

    def term(k: int) -> int:
        return k * (k - 1) * (2 * k + 5)

    return (term(n) - sum(map(term, ties))) / 18


@curry
def theil_sen_interval(level: float, points: Iterable[Point]) -> Result[Interval[float], LsqError]:
    """The two pair slopes that hold the true slope at this level, if the errors are independent (Sen, 1968).

    >>> theil_sen_interval(0.8)([Point(0, 0), Point(1, 3), Point(2, 4), Point(3, 6), Point(4, 9)])
    <Success: Interval(lower=1.5, upper=3.0)>
    """
    require_not_data(level, "the level")
    z = -NormalDist().inv_cdf((1 - checked_level(level)) / 2)
    x, y = coordinates(points)
    slopes = PairSlopes(x, y)
    if slopes.count == 0:
        return Failure(no_slope(len(x)))
    variance = kendall_variance(len(x), slopes.ties())
    if variance <= 0:
        return Failure(TooFewPoints("ties in x and y leave no variance for an interval; add distinct values"))
    # For a trial slope b, Kendall's S of x and y - b·x is the count of pair slopes above b, minus the count
    # below. The interval holds each b for which |S| is at most z standard deviations. Its ends are the sorted
    # slopes at these two positions, counted from 0.
    largest_s = z * sqrt(variance)
    lower = round((slopes.count - largest_s) / 2) - 1
    upper = round((slopes.count + largest_s) / 2)
    if lower < 0 or upper >= slopes.count:
        message = f"{len(x)} points cannot reach the level {level}; lower it or add points"
        return Failure(TooFewPoints(message))
    return Success(Interval(*map(rounded, slopes.at([lower, upper]))))
