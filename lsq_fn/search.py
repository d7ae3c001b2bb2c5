"""Finding the best line by comparing lines' errors, which the Haskell notebook left unfinished."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import accumulate, count, groupby, islice

from returns.converters import result_to_maybe
from returns.maybe import Maybe, Nothing
from returns.result import Result

from lsq_fn.errors import LsqError
from lsq_fn.exact import ZERO, Ratio, approximate_root
from lsq_fn.geometry import Line, Point, exact_line, find_intercept_line
from lsq_fn.moments import Data, exact_mse, moments_of, scatter_of
from lsq_fn.pairs import distinct_pairs
from lsq_fn.plumbing import items_of
from lsq_fn.prelude import cat_maybes, curry, each, flow, uncurry
from lsq_fn.scatter import Scatter, squared_errors, through_pivot

SLOPES_TRIED = 30  # the step halves each time, and 2⁻³⁰ is about 10⁻⁹: finer than a line's six printed digits


def pair_lines(points: Iterable[Point]) -> tuple[Line, ...]:
    """The line through each pair of at most 3,000 points, where there is one.

    Haskell: `pairLines :: [Point] -> [Line]`

    >>> print(*pair_lines([Point(0, 0), Point(1, 1), Point(1, 3)]), sep="; ")
    y = 1x + 0; y = 3x + 0
    """
    return flow(points, distinct_pairs, each(uncurry(find_intercept_line)), cat_maybes)


@curry
def best_line(points: Data, candidates: Iterable[Line]) -> Maybe[Line]:
    """The candidate of least exact error, the first on a tie; `Nothing` without points or candidates.

    Haskell: `bestLine :: [Point] -> [Line] -> Maybe Line`

    >>> best_line([Point(1, 2), Point(2, 3)])([Line(0, 2), Line(1, 1)])
    <Some: y = 1x + 1>
    """
    moments = moments_of(points)
    if moments.n == 0:
        return Nothing
    best = min(items_of(candidates), key=partial(exact_mse, moments), default=None)
    return Maybe.from_optional(best)


def search_lines(data: Data) -> Result[tuple[Line, ...], LsqError]:
    """The lines of a search that turns the flat line about the centre, and ends at the least-squares line.

    Each line has less error than the one before it.

    Haskell: `searchLines :: [Point] -> Either LsqError [ExactLine]`

    >>> print(*search_lines([Point(0, 0), Point(2, 3)]).unwrap(), sep="; ")
    y = 0x + 1.5; y = 1.5x + 0
    """
    return scatter_of(data).map(search_path).bind(_as_lines)


def search_path(s: Scatter[Ratio]) -> list[tuple[Ratio, Ratio]]:
    """The intercept and slope of each line that the search moves to, ending with the best line."""
    cost = partial(squared_errors, s)
    steepest = approximate_root(s.syy / s.sxx)  # the best slope is r times this, and |r| is at most 1
    slopes = list(islice(better_slopes(cost, first_step=steepest), SLOPES_TRIED))
    limit = vertex(cost, near=slopes[-1])
    without_repeats = (slope for slope, _ in groupby([*slopes, limit]))
    return [through_pivot(s, slope) for slope in without_repeats]


def better_slopes(cost: Callable[[Ratio], Ratio], first_step: Ratio) -> Iterator[Ratio]:
    """Slopes without end, from 0: try a step each way, keep the best of the three, and halve the step.

    The cost must be a parabola. If its lowest point is within one step of the current slope, then it is
    within half a step of the next slope, so the smaller steps can still reach it.
    """

    def turn(slope: Ratio, step: Ratio) -> Ratio:
        return min(slope, slope - step, slope + step, key=cost)

    steps = (first_step / 2**k for k in count())
    return accumulate(steps, turn, initial=ZERO)


def vertex(parabola: Callable[[Ratio], Ratio], near: Ratio) -> Ratio:
    """Where a parabola is lowest, from three of its values.

    The two differences below are a parabola's exact derivatives at `near`. The first derivative is linear,
    so one step of Newton's method finds its zero.
    """
    left, middle, right = map(parabola, (near - 1, near, near + 1))
    first_derivative = (right - left) / 2
    second_derivative = left - 2 * middle + right
    return near - first_derivative / second_derivative


def _as_lines(path: Iterable[tuple[Ratio, Ratio]]) -> Result[tuple[Line, ...], LsqError]:
    """Fails if the last line is beyond the float range. Earlier lines that are beyond it are left out."""
    lines = list(each(uncurry(exact_line), path))
    within_range = flow(lines, each(result_to_maybe), cat_maybes)
    return lines[-1].map(lambda _: within_range)
