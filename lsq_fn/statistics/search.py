"""The Haskell notebook's unwritten ending: looking for the best line, with no formula for it."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import groupby

from returns.converters import result_to_maybe
from returns.maybe import Maybe
from returns.pipeline import flow
from returns.result import Failure, Result

from lsq_fn.data.fold import Data, moments_of
from lsq_fn.data.moments import Moments, exact_center, exact_mse
from lsq_fn.ground.errors import LsqError
from lsq_fn.ground.functional import cat_maybes, curry, each, uncurry
from lsq_fn.ground.geometry import Line, Point, find_intercept_line, finite_line
from lsq_fn.ground.pairs import distinct_pairs
from lsq_fn.ground.rounding import root, rounded
from lsq_fn.statistics.describe import mse
from lsq_fn.statistics.lines import no_slope

TOLERANCE = Fraction(1, 10**10)
MAX_LINES = 200


def pair_lines(points: Iterable[Point]) -> tuple[Line, ...]:
    """The line through each pair of at most 3,000 points, where there is one.

    Haskell: `pairLines :: [Point] -> [Line]`

    >>> print(*pair_lines([Point(0, 0), Point(1, 1), Point(1, 3)]), sep="; ")
    y = 1x + 0; y = 3x + 0
    """
    return flow(points, distinct_pairs, each(uncurry(find_intercept_line)), cat_maybes)


@curry
def best_line(points: Iterable[Point], candidates: Iterable[Line]) -> Maybe[Line]:
    """The candidate of least `mse`, the first on a tie; `Nothing` if none has an `mse`.

    Haskell: `bestLine :: [Point] -> [Line] -> Maybe Line`

    >>> best_line([Point(1, 2), Point(2, 3)])([Line(0, 2), Line(1, 1)])
    <Some: y = 1x + 1>
    """
    return flow(candidates, each(_with_mse(tuple(points))), cat_maybes, _least)


@curry
def _with_mse(points: tuple[Point, ...], line: Line) -> Maybe[tuple[float, Line]]:
    return mse(line, points).map(lambda error: (error, line))


def _least(scored: Iterable[tuple[float, Line]]) -> Maybe[Line]:
    return Maybe.from_optional(min(scored, key=lambda pair: pair[0], default=None)).map(lambda pair: pair[1])


def search_lines(data: Data) -> Result[tuple[Line, ...], LsqError]:
    """The trail of a search that turns the flat line about the centre for as long as the error falls.

    It has at most 200 lines, and ends at the least-squares line to about 1e-9.

    Haskell: `searchLines :: [Point] -> Either LsqError [Line]`

    >>> print(*search_lines([Point(0, 0), Point(2, 3)]).unwrap(), sep="; ")
    y = 0x + 1.5; y = 1.5x + 0
    """
    moments = moments_of(data)
    if moments.sxx == 0:
        return Failure(no_slope(moments.n))
    trail = [finite_line(rounded(intercept), rounded(slope)) for intercept, slope in _turns(moments)]
    lines = tuple(line for line, _ in groupby(cat_maybes(map(result_to_maybe, trail))))
    return trail[-1].map(lambda last: (*lines[:-1][: MAX_LINES - 1], last))


def _turns(m: Moments) -> Iterator[tuple[Fraction, Fraction]]:
    """Exact (intercept, slope) pairs, each better than the last. The best slope is always within a step."""
    x, y = exact_center(m)

    def error(slope: Fraction) -> Fraction:
        return exact_mse(m, y - slope * x, slope)

    def is_best(slope: Fraction) -> bool:
        return error(slope - 1) == error(slope + 1)  # a parabola is symmetric about its lowest point alone

    # An intercept of 0 would never come within a relative tolerance, so that line is tried by name.
    hits_origin = x != 0 and is_best(y / x)
    # No fitted line is steeper than the cloud's height over its width.
    slope, step = Fraction(0), root(m.syy / m.sxx)
    yield y, slope
    while not is_best(slope):
        turned = min(slope, slope - step, slope + step, key=error)
        if turned != slope:
            yield y - turned * x, turned
        slope, step = turned, step / 2
        if step <= TOLERANCE * abs(slope):
            if hits_origin:
                yield Fraction(0), y / x
            if hits_origin or step * abs(x) <= TOLERANCE * abs(y - slope * x):
                return
